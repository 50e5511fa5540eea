import { expect, test } from 'vitest';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** Rows that are built anew from `names` on every `draw`. */
const rebuilt = (row, names = ['Ann', 'Bob', 'Cy']) => `<button onclick="names.reverse(); draw()">Sort</button>
  <button onclick="names.shift(); draw()">Shift</button><div id=all></div><script>const names = ${JSON.stringify(names)};
  const draw = () => all.innerHTML = names.map((name, i) => \`${row}\`).join(''); draw()</script>`;
const OPEN = '<button onclick="did(names[#{i}])">Open</button>';
const ROWS = {
  'list items': `<li>#{name} ${OPEN}</li>`,
  'numbered rows': `<div role=row><span>#{i + 1}</span> <span>#{name}</span> ${OPEN}</div>`,
  'cards with the button first': `<div class=card><div class=tools>${OPEN}</div><h3 style="display:inline">#{name}</h3></div>`,
};
const kinds = Object.entries(ROWS).map(([kind, row]) => [kind, row.replaceAll('#{', '${')]);
const firstOpen = (page) => /\[(e\d+)\] button "Open"/.exec(page.last.text)[1];

test.each(kinds.filter(([kind]) => kind !== 'numbered rows'))('a ref follows its row among %s', async (_, row) => {
  const page = await open(rebuilt(row));
  await page.act(click('"Sort"'), click(firstOpen(page)));
  await page.saw('Ann');
});

test.each(kinds)('a ref whose row has gone from %s lands on no other', async (_, row) => {
  const page = await open(rebuilt(row));
  expect((await page.attempt(click('"Shift"'), click(firstOpen(page)))).text).toMatch(/^failed 2: stale-ref/);
  await page.saw();
});

test('a ref does not follow a re-render when two rows read the same', async () => {
  const page = await open(rebuilt(kinds[0][1], ['Ann', 'Ann']));
  expect((await page.attempt(click('"Shift"'), click(firstOpen(page)))).text).toMatch(/^failed 2: stale-ref/);
  await page.saw();
});

test('a row that this batch relabels fails the next step on it, and shows its new state', async () => {
  const page = await open(`<ul><li><span>Invoice 1</span>
    <button onclick="did($('span').textContent); $('span').textContent = 'Invoice 2'">Archive</button></ul>`);
  const archive = page.ref('button "Archive"');
  expect((await page.attempt(click(archive), click(archive))).text).toMatch(/^failed 2: stale-ref.*Invoice 2/s);
  await page.saw('Invoice 1');
});

test("a name that the batch's own step changed does not stop it", async () => {
  const page = await open(`<button onclick="did(this.textContent); this.textContent = 'Pause'">Play</button>`);
  await page.act(click(page.ref('button')), click(page.ref('button')));
  await page.saw('Play', 'Pause');
});

test('a name that changed unseen fails the step and is shown', async () => {
  const feeds = [];
  const page = await open({
    '/': `<button onclick="did('clicked')">Follow</button><script>new EventSource('/feed').onmessage = ({ data }) => {
      $('button').textContent = data; did('renamed') }</script>`,
    '/feed': (_, response) =>
      feeds.push(response.writeHead(200, { 'content-type': 'text/event-stream' })) && response.write(':\n\n'),
  });
  await expect.poll(() => feeds.length).toBe(1);
  feeds.pop().write('data: Unfollow\n\n');
  await page.saw('renamed');
  expect((await page.attempt(click(page.ref('button "Follow"')))).text).toMatch(/^failed 1: stale-ref.*"Unfollow"/s);
  await page.saw('renamed');
});

test('refs count up across pages, and those of an earlier page fail', async () => {
  const page = await open(`<button onclick="did('clicked')">Next</button>`);
  const old = page.ref('button');
  await page.go('/?again');
  expect(Number(page.ref('button').slice(1))).toBeGreaterThan(Number(old.slice(1)));
  expect((await page.attempt(click(old))).text).toMatch(/^failed 1: stale-ref/);
  await page.saw();
});

const menu = (base) => `<nav>${repeat(4, (i) => `<a href="${base}/${i}">Area ${i}</a> `)}</nav>`;

test('a menu that repeats is one line, and its refs carry on', async () => {
  const page = await open({ '/': menu(''), '/1': `${menu('')}<h1>One</h1>`, '/3': `${menu('')}<h1>Three</h1>` });
  const [first, third, last] = [1, 3, 4].map((i) => page.ref(`link "Area ${i}"`));
  const text = await page.act(click(first));
  expect(text).toContain(`menu links as before: ${first}-${last}\n# One`);
  expect(await page.act(click(third))).toContain('# Three');
  expect((await page.call('navigate', {})).text).toContain(`[${third}] link "Area 3"`);
});

test.each([
  ['whose links lead elsewhere', (site) => `${site.origin}/other`],
  ['on another origin', (site) => `${site.other}/same`],
])('a like menu %s is printed anew', async (_, address) => {
  const page = await open({ '/': menu('HERE'), '/other': menu('/v2'), '/same': menu('HERE') });
  const old = page.ref('link "Area 1"');
  expect((await page.go(address(page.site))).text).toContain('link "Area 4"');
  expect((await page.attempt(click(old))).text).toMatch(/^failed 1: stale-ref/);
});

test('nameless twins keep their refs by their places, unless a sibling has come or gone', async () => {
  const page = await open(`<div id=all></div><button onclick="count--; draw()">Fewer</button><script>let count = 4;
    const draw = () => all.innerHTML = Array.from({ length: count }, (_, i) =>
      '<p><button onclick="did(' + i + '); draw()">Ring</button>').join(''); draw()</script>`);
  const [, second, third] = [...page.last.text.matchAll(/\[(e\d+)\] button "Ring"/g)].map((match) => match[1]);
  expect(await page.act(click(third), click(second), click(third))).toBe('ok\nno change');
  expect((await page.attempt(click('"Fewer"'), click(second))).text).toMatch(/^failed 2: stale-ref/);
  await page.saw('2', '1', '2');
});

test('rows that read the same are told apart by their ids', async () => {
  const row = '<li data-id=#{name}>Refund <button onclick="did(this.parentNode.dataset.id)">Open</button></li>';
  const page = await open(rebuilt(row.replaceAll('#{', '${'), ['k4', 'k9', 'k20']));
  await page.act(click('"Sort"'), click(firstOpen(page)));
  await page.saw('k4');
});
