import { text } from 'node:stream/consumers';
import { serveSite } from '../support/site.ts';

export const PASSWORD = 'c0rrect-h0rse-battery';

const escaped = (words) => words.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const page = (response, body) =>
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(`<!doctype html>${body}`);

const SIGN_IN = `<h1>Sign in</h1><form method=post action=/session><label>User <input name=user></label>
  <label>Password <input name=password type=password></label><button>Sign in</button></form>`;

const SCRIPT = `<script>
  const post = (path, body, method = 'POST') => fetch(path, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const answer = await post('/members', Object.fromEntries(new FormData(event.target)));
    const { id, error } = await answer.json();
    document.querySelector('[role=status]').textContent = error ?? 'Welcome, ' + event.target.who.value + ', as member ' + id;
    document.querySelector('#id').textContent = id ?? '';
  };
  async function remove(button, id, question) {
    if (confirm(question) && (await post('/members/' + id, {}, 'DELETE')).ok) button.closest('tr').remove();
  }
</script>`;

/** A club's list of members. `club.answer(member, response)` may stand in for the answer to a new one. */
export async function openClub() {
  const club = { members: [], posted: [], paid: [], signIns: 0, save: 'Add', isOpen: true, answer: undefined };
  const rowOf = ({ id, who, boats }) => {
    const question = `Remove ${who}${boats ? ` and ${boats} boats` : ''}?`;
    return `<tr><td>${escaped(who)}<td><button onclick="remove(this, ${id}, ${escaped(JSON.stringify(question))})">Delete</button>
      <td><button onclick="post('/fees/${id}', {})">Pay now</button>`;
  };
  const routes = {
    '/': (request, response) =>
      club.isOpen || request.headers.cookie
        ? page(
            response,
            `<h1>Members</h1><a href=/rules>Rules</a><form><label>Name <input name=who required></label><label>Note <textarea name=note></textarea></label>
            <label>Level <select name=level><option>Guest<option>Skipper</select></label><button>${club.save}</button></form>
            <p role=status></p><b id=id></b><table>${club.members.map(rowOf).join('')}</table>${SCRIPT}`,
          )
        : page(response, SIGN_IN),
    '/rules': '<h1>Rules</h1>',
    async '/session'(request, response) {
      const isRight = new URLSearchParams(await text(request)).get('password') === PASSWORD;
      club.signIns += Number(isRight);
      response.writeHead(303, { location: '/', ...(isRight && { 'set-cookie': 'member=1' }) }).end();
    },
    async '/members'(request, response) {
      const member = JSON.parse(await text(request));
      club.posted.push(member);
      if (await club.answer?.(member, response)) return;
      club.add(member.who, member);
      response.writeHead(201).end(JSON.stringify({ id: club.members.at(-1).id }));
    },
  };
  const site = await serveSite(routes);
  let count = 100;
  return Object.assign(club, {
    site,
    url: site.origin,
    close: site.close,
    names: () => club.members.map(({ who }) => who),
    add(who, more = {}) {
      const id = ++count;
      club.members.push({ id, who, ...more });
      routes[`/members/${id}`] = (_, response) => {
        club.members = club.members.filter((member) => member.id !== id);
        response.writeHead(204).end();
      };
      routes[`/fees/${id}`] = (_, response) => response.end(String(club.paid.push(who)));
    },
  });
}

export const refuse = (response, status, error) => response.writeHead(status).end(JSON.stringify({ error }));

export const addingFlow = (url) => `goto ${url}
type "Name" \${name}
click button "Add"
wait Welcome, \${name}
`;
