import fc from 'fast-check';
import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** Applies one list of mutations on each click, or the first `?done` of them before anything looks. */
const pageFor = (
  rounds,
) => `<body style="font-size:9px"><button id=next>Next</button><div></div><div></div><div></div><script>
const boxes = [...document.querySelectorAll('div')];
const roots = [boxes[0], boxes[1].attachShadow({ mode: 'open' }), boxes[2].attachShadow({ mode: 'closed' })];
const items = [];
let count = 0;
const KINDS = [
  (name) => '<button>' + name + '</button>',
  (name) => '<a href="/x">' + name + '</a> beside',
  (name) => '<span>' + name + '</span>',
  (name) => '<input type=checkbox aria-label=' + name + '>',
  (name) => '<input aria-label=' + name + '>',
  (name) => '<span class=listens>' + name + '</span>',
];
const fresh = () => 'w' + (++count).toString(26).replace(/\\d/g, (digit) => 'qrstuvwxyz'[digit]);
const wire = (item) => item.querySelector('.listens')?.addEventListener('click', () => {});
const MUTATIONS = {
  add(item, n) {
    const added = document.createElement('p');
    added.style.margin = 0;
    added.innerHTML = KINDS[n % KINDS.length](fresh());
    wire(added);
    items.push(added);
    n % 2 && item ? item.before(added) : roots[n % 7 % 3].append(added);
  },
  remove(item) { item.remove(); items.splice(items.indexOf(item), 1) },
  move(item, n) { roots[n % 3].append(item) },
  rebuild(item) { item.innerHTML += ''; wire(item) },
  hide(item) { item.hidden = !item.hidden },
  veil(item) { item.style.visibility = item.style.visibility ? '' : 'hidden' },
  rename({ firstChild }) { firstChild.ariaLabel ? firstChild.ariaLabel = fresh() : firstChild.firstChild.data = fresh() },
  disable({ firstChild }) { firstChild.disabled = !firstChild.disabled },
  fill({ firstChild }) { firstChild.type === 'text' ? firstChild.value = fresh() : firstChild.checked = !firstChild.checked },
};
for (const root of roots) root.innerHTML = '<p style="margin:0">' + fresh() + '</p>';
for (let n = 0; n < 9; n++) MUTATIONS.add(undefined, n);
const rounds = ${JSON.stringify(rounds)};
const play = () => { for (const [kind, at, n] of rounds.shift()) if (items.length > 1 || kind === 'add') MUTATIONS[kind](items[at % items.length], n) };
for (let done = Number(location.search.slice(1)); done > 0; done--) play();
next.onclick = play;
</script>`;

const kinds = ['add', 'add', 'remove', 'move', 'rebuild', 'hide', 'veil', 'rename', 'disable', 'fill'];
const mutation = fc.tuple(fc.constantFrom(...kinds), fc.nat(99), fc.nat(99));
const scripts = fc.array(fc.array(mutation, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 8 });

const linesOf = ({ text }) =>
  text
    .split('\n')
    .slice(2, -1)
    .filter((line) => !/^t\d+ /.test(line));
const withoutRefs = (lines) => lines.map((line) => line.replace(/\[e\d+\] /g, ''));

/** What a caller who reads only the replies believes each ref to be. */
function learn(beliefs, reply) {
  if (/^t\d+ /m.test(reply.text)) beliefs.clear();
  for (const { kind, refs } of reply.changes) if (kind === 'removed') for (const ref of refs) beliefs.delete(ref);
  for (const line of linesOf(reply).filter((each) => !each.startsWith('- ')))
    for (const [, ref, control] of line.matchAll(/\[(e\d+)\] (.*?)( beside)?$/g)) beliefs.set(ref, control);
  return beliefs;
}

test('after random mutations, the deltas add up to the outline, and that equals the outline of a fresh page', async () => {
  const property = fc.asyncProperty(scripts, async (rounds) => {
    const page = await open(pageFor(rounds));
    const beliefs = learn(new Map(), page.last);
    for (const _ of rounds) learn(beliefs, await page.attempt(click(page.ref('button "Next"'))));
    const incremental = await page.call('navigate', {});
    expect(beliefs).toEqual(learn(new Map(), incremental));
    expect(withoutRefs(linesOf(incremental))).toEqual(withoutRefs(linesOf(await page.go(`/?${rounds.length}`))));
  });
  await fc.assert(property, { seed: 3, numRuns: 12, endOnFailure: true });
}, 180_000);
