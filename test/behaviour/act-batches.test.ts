import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { click, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const goto = (text) => ({ do: 'goto', text });
const read = (target, text) => ({ do: 'read', target, text });
const find = (text) => ({ do: 'find', text });

test('a batch goes, acts and ends in a result, and the next reply owes the rest', async () => {
  const page = await open({
    '/': 'Start',
    '/tides': `<h1>Tides</h1><input aria-label=Port><p id=out></p><p id=count>No lookups</p>
      <button onclick="setTimeout(() => { out.textContent = 'High at ' + $('input').value; count.textContent = 'Looked up' }, 50)">Look up</button>
      <a href=/about>About</a>`,
    '/about': '<p>Kept since 1820</p>',
  });
  const tides = goto(`${page.site.origin}/tides`);
  const lookUp = (port) => [type('"Port"', port), click('"Look up"'), read('css=#out')];
  expect(await page.act(tides, ...lookUp('Brest'))).toBe('ok\n<page untrusted>\nHigh at Brest\n</page>');
  expect(await page.act({ do: 'hover', target: '"Tides"' })).toMatch(/Tides[\s\S]*Looked up[\s\S]*link "About"/);

  expect(await page.act(...lookUp('Cork'))).not.toContain('Port');
  expect(await page.act({ do: 'hover', target: '"Tides"' })).toMatch(/textbox "Port" = "Cork"/);

  expect(await page.act(click('"About"'), find('1820'))).toMatch(/t\d+ \S+\/about\n.*Kept since 1820/);
  expect(await page.act(goto('back'))).toContain('button "Look up"');
  const missed = await page.attempt(goto('forward'), read('css=table'));
  expect(missed).toMatchObject({ code: 'not-found', step: 2, text: expect.stringContaining('Kept since 1820') });
});

test('one batch reads several pages within the limit of a reply, and follows a new tab', async () => {
  const chapter = (name) => repeat(900, (i) => `<p>${name} has a line of number ${i} in it</p>`);
  const page = await open({
    '/': '<a href=/late target=_blank>Notes</a>',
    '/late': (_, response) => setTimeout(() => response.end('Late notes'), 100),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`/${name}`, chapter(`Chapter ${name}`)])),
  });
  const steps = ['a', 'b', 'c'].flatMap((name) => [goto(`${page.site.origin}/${name}`), read()]);
  const text = await page.act(...steps, goto(page.site.origin));
  expect(text).toMatch(/\(step 2\)\nChapter a[\s\S]*\(step 4\)\nChapter b[\s\S]*\(end of step 6\)[\s\S]*link "Notes"/);
  expect(text).toMatch(/^Step 4: \d+ more characters/m);
  expect(countTokens(text)).toBeLessThan(LIMITS.replyTokens);
  expect(await page.act(click('"Notes"'), read())).toContain('Late notes');
  await page.call('navigate', { close: true });
});

test('what went wrong is told once, beside a result and across a goto', async () => {
  const page = await open({
    '/': `<button onclick="fetch('/broken', { method: 'POST' }).then(() => note.textContent = 'Not saved')">Save</button>
      <p id=note role=alert></p><form><input aria-label=Name required><button>Add</button></form><p id=sum>Sum 3</p>`,
    '/broken': (_, response) => response.writeHead(500).end(),
    '/list': 'The list',
  });
  expect(await page.act(click('"Add"'), read('css=#sum'))).toMatch(/Sum 3\n! \[e\d+\] textbox "Name"/);
  expect(await page.act(read('css=#sum'))).not.toContain('!');
  const text = await page.act(click('"Save"'), goto(`${page.site.origin}/list`), read());
  expect(text).toMatch(/! before the goto: Not saved\n! sent: POST \/broken 500\nThe list/);
  expect(page.last.data.problems).toMatchObject([{ kind: 'request', outcome: 500 }]);
});

test('goto stops at dialogs and at a page that does not load, and saves a download', async () => {
  const page = await open({
    '/': `<input aria-label=Note oninput="onbeforeunload = (event) => event.preventDefault()">
      <button onclick="did(confirm('Sure?'))">Ask</button>`,
    '/two': 'Second page',
    '/cut': (request) => request.socket.destroy(),
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a'),
  });
  const to = (path) => goto(page.site.origin + path);
  expect(await page.act(to('/file'), find('Ask'))).toMatch(/button "Ask"[\s\S]*! download: .*a.*\.txt/);
  expect(await page.attempt(click('"Ask"'), to('/two'))).toMatchObject({ code: 'dialog-open', step: 2 });
  const kept = await page.attempt({ do: 'accept' }, type('"Note"', 'x'), to('/two'), read());
  expect(kept).toMatchObject({ code: 'dialog-open', step: 3, data: { awaitsLeave: true } });
  await page.saw('true');
  expect(await page.act({ do: 'dismiss' }, to('/two'), { do: 'accept' }, read())).toContain('Second page');
  expect(await page.attempt(to('/cut'), read())).toMatchObject({ code: 'unreachable', step: 1 });
});

test('goto keeps to the allowed origins, works when read-only, and asks for HTTP credentials', async () => {
  const pages = {
    '/': 'Start',
    '/away': (_, response) => response.writeHead(302, { location: page.site.other }).end(),
    '/locked': ({ headers }, response) =>
      headers.authorization
        ? response.end('Inside the vault')
        : response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
  };
  const page = await open(pages, (site) => ({ origins: [site.origin], readOnly: true }));
  const { origin, other } = page.site;
  expect(await page.attempt(read(), goto(other))).toMatchObject({ code: 'blocked-origin', step: 2 });
  expect(await page.attempt(read(), goto('file:///etc/hostname'))).toMatchObject({ status: 'failed', step: 2 });
  expect(await page.attempt(goto(`${origin}/away`), read())).toMatchObject({ code: 'blocked-origin', step: 1 });
  expect(page.site.requests.filter((url) => url.startsWith(other))).toEqual([]);

  const { handoff } = await page.attempt(goto(`${origin}/locked`), read());
  page.engine.handoffControl.answer(handoff.id, { outcome: 'credentials', username: 'ada', password: 'made-up-7' });
  expect((await page.call('ask', { handoff: handoff.id })).text).toMatch(/^ok[\s\S]*Inside the vault/);
});

test('a batch that stops says which steps ran, and a confirm loses none of their changes', async () => {
  const page = await open({
    '/': '<a href=/edit>Edit</a>',
    '/edit': `<input aria-label=Town><button onclick="confirm('Sure?')">Ask</button>`,
  });
  const asking = await page.act(click('"Edit"'), type('"Town"', 'Ely'), click('"Ask"'));
  expect(asking).toMatch(/Steps 1 to 3 ran[\s\S]*\/edit\nconfirm dialog/);
  expect(await page.act({ do: 'dismiss' })).toContain('"Town" = "Ely"');
  expect((await page.attempt(type('"Town"', 'Rye'), type('"Ask"', 'x'))).text).toMatch(/^failed 2: .*\nStep 1 ran\./);
  expect((await page.attempt(type('"Town"', 'Rye'), click('Ask'))).text).not.toMatch(/Step 1 ran/);
});

test('wait holds a batch until its target is there and holds a text, a value or a state', async () => {
  const page = await open(`<p id=state>Idle</p><input aria-label=Total><input type=checkbox aria-label=Paid>
    <button onclick="did([state.textContent, $('input').value, $('[type=checkbox]').checked, !$('a').hidden])">Look</button>
    <a href=/ hidden>Receipt</a><script>
      const next = [() => state.textContent = 'All done', () => $('input').value = '12.50', () => $('[type=checkbox]').checked = true, () => $('a').hidden = false];
      const start = () => setInterval(() => next.shift()?.(), 120);
    </script><button onclick="start()">Start</button>`);
  const wait = (target, text) => ({ do: 'wait', target, text });
  const waits = [wait('css=#state', 'done'), wait(page.ref('textbox'), '12.5'), wait('"Paid"', 'checked')];
  await page.act(click('"Start"'), ...waits, wait('link "Receipt"'), click('"Look"'));
  await page.saw('All done,12.50,true,true');
  expect((await page.attempt(wait('css=input', '1'))).code).toBe('ambiguous');
});

test('type with no target sends keys to the focus, clears nothing, and stops at a control', async () => {
  const page = await open(`<canvas tabindex=0 width=80 height=40></canvas><textarea aria-label=Notes>One</textarea>
    <input aria-label=Jump oninput="$('button').focus()"><button onclick="did('pressed')">Next</button><script>
      let keys = '';
      $('canvas').onkeydown = ({ key }) => key === 'Enter' ? did(keys) : (keys += key);
    </script>`);
  const keys = (text) => ({ do: 'type', text });
  expect(await page.act(click('css=canvas'), keys('Zoë 1\n+2\n'))).toContain('nothing was read back');
  expect(await page.act({ do: 'press', target: '"Notes"', text: 'End' }, keys(' two\nthree'))).toContain(
    'One two\\nthree',
  );
  expect((await page.attempt(click('"Jump"'), keys('a b'))).text).toMatch(/^failed 2: not-applied.*after 1 of 3/);
  expect((await page.attempt(keys(' '))).code).toBe('wrong-kind');
  await page.saw('Zoë 1', 'Zoë 1+2');
});

test('keys for the focus meet the gate, at Enter and in a password field', async () => {
  const form = `<form onsubmit="did('sent'); return false"><input aria-label=User><input aria-label=Password type=password
    oninput="this.value.length === 9 && did(this.value)"><button>Delete account</button></form><canvas tabindex=0></canvas>`;
  const page = await open(form, (site) => ({ secrets: { KEY: { value: 'made-up-7', origins: [site.origin] } } }));
  const keys = (text) => ({ do: 'type', text });
  expect((await page.attempt(click('"User"'), keys('ada\tguessed'))).handoff.kind).toBe('password');
  expect((await page.attempt(keys('{{KEY}}\n'))).status).toBe('handoff');
  expect((await page.attempt(click('css=canvas'), keys('{{KEY}}'))).code).toBe('wrong-kind');
  await page.saw('made-up-7');
  expect(page.replies.map(({ text }) => text).join()).not.toMatch(/made-up|guessed/);
});

test("a step's note stands before the result of a later step", async () => {
  const page = await open('<input aria-label=Berth autofocus><p>Harbour');
  const text = await page.act({ do: 'type', text: '7' }, { do: 'find', text: 'Harbour' }, { do: 'press', text: 'End' });
  expect(text).toMatch(/typed into textbox "Berth"\n\(step 2\)/);
});
