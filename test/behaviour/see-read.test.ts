import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const inside = ({ text }) => /<page untrusted>\n(.*)\n<\/page>$/s.exec(text)?.[1];
const read = async (markup, args = {}) => inside(await (await open(markup)).call('read', args));

async function pagesOf(page, args) {
  const replies = [];
  for (let from = 0; !Number.isNaN(from); from = Number(/continue with from: (\d+)/.exec(page.last.text)?.[1]))
    replies.push(await page.call('read', { ...args, from }));
  for (const { text } of replies) expect(countTokens(text)).toBeLessThanOrEqual(4000);
  expect(replies.length).toBeGreaterThan(1);
  return replies.map(inside);
}

test('headings, lists and links with their addresses are Markdown', async () => {
  expect(
    await read(`<h1>Guide</h1><p>See <a href="/a?b=1">the <b>map</b></a>, or <a href="mailto:desk@shop.example">write</a>.
      <ol start=3><li>Pack<ul><li>Tent</ul><li>Leave</ol><a href=/card><h2>Card</h2><p>${'Long '.repeat(30)}</p></a>`),
  ).toContain(
    '# Guide\nSee [the map](/a?b=1), or [write](mailto:desk@shop.example).\n3. Pack\n  * Tent\n4. Leave\n## [Card](/card)\nLong Long',
  );
});

test('a table keeps each cell in its column', async () => {
  expect(
    await read(`<table><tr><th><th colspan=2>Tides<tr><th rowspan=2>Brest<td>6|1<td><tr><td>|<td>2
      <tr style="cursor:pointer"><td hidden>x<td>Cork<td><input value="4  m"><td><a href=/c>Chart</a></table>`),
  ).toBe('|  | Tides |  |\n|---|---|---|\n| Brest | 6\\|1 |  |\n|  | \\| | 2 |\n| Cork | 4  m | [Chart](/c) |');
});

test.each([
  ['plain', '<pre>  if (a) {\n\tgo("```");\n\n  }</pre>'],
  ['coloured', '<pre><code>  <b>if</b> (a) <i>{</i>\n\t<a href=/go>go</a>(<span>"```"</span>);\n\n  }\n</code></pre>'],
  ['set line by line', '<pre><div>  <b>if</b> (a) {</div><div>\tgo("```");</div><div><br></div><div>  }</div></pre>'],
])('%s code is exact', async (_, markup) => {
  expect(await read(markup)).toBe('````\n  if (a) {\n\tgo("```");\n\n  }\n````');
});

test('the values of fields are whole and exact, and a password is not among them', async () => {
  const long = `  first\n\n${'word '.repeat(400)}\n\tlast `;
  expect(
    await read(`<p><label>Body <textarea>${long}</textarea></label><p>City: <input value=" St  Ives"><p><label>Empty <input></label>
      <p><label><input type=checkbox checked> Urgent</label><p><label>Key <input type=password value=made-up-key></label>`),
  ).toBe(`Body:\n\`\`\`\n${long}\n\`\`\`\nCity:  St  Ives\nEmpty: (empty)\n[x] Urgent\nKey: (secret)`);
});

test('a target is read alone, and a list with its options', async () => {
  const page = await open(
    '<p>Before<article><p>Inside</article><select aria-label=Size><option>S<option selected>M</select>',
  );
  expect(inside(await page.call('read', { target: 'css=article' }))).toBe('Inside');
  expect(inside(await page.call('read', { target: 'combobox "Size"' }))).toBe('Size: M\nOptions: S | M');
});

test("a query keeps the sections that mention it, and a long table's rows come with its head", async () => {
  const page = await open(`<h2>Returns</h2><p>Thirty days.<p>Keep the reçu.<h2>Stock</h2>
    <table><tr><th>Part<th>Count${repeat(300, (i) => `<tr><td>Part ${i}x<td>${i * 2}`)}</table>`);
  expect(inside(await page.call('read', { query: 'RECU' }))).toBe('## Returns\nThirty days.\nKeep the reçu.');
  expect(inside(await page.call('read', { query: 'part 250x' }))).toBe(
    '## Stock\n| Part | Count |\n|---|---|\n| Part 250x | 500 |',
  );
  expect((await page.call('read', { query: 'absent' })).text).toContain('Nothing on the page mentions that');
});

test("a frame's text stands in its place", async () => {
  expect(await read({ '/': '<p>Before</p><iframe src=/inner></iframe><p>After', '/inner': 'Within' })).toBe(
    'Before\nWithin\nAfter',
  );
});

test.each(['application/json', 'text/plain'])('a file of type %s is read as it is', async (kind) => {
  const body = '{"tides":  [1,\n  2]}';
  expect(await read({ '/': (_, response) => response.writeHead(200, { 'content-type': kind }).end(body) })).toContain(
    body,
  );
});

test('sections that Chrome lays out only on demand are read whole', async () => {
  const section = (i) => `<section style="content-visibility:auto;min-height:3000px"><h2>Part ${i}</h2></section>`;
  expect(await read(repeat(6, section))).toBe(repeat(6, (i) => `## Part ${i}\n`).trim());
});

test('pages of at most 4,000 tokens add up to the whole text', async () => {
  const lines = Array.from({ length: 900 }, (_, i) => `Entry ${i} of the ship's log, 晴れ.`);
  const page = await open(lines.map((line) => `<p>${line}`).join(''));
  expect((await pagesOf(page)).join('\n')).toBe(lines.join('\n'));
  expect((await page.call('read', { from: 999_999 })).text).toMatch(/^failed 1: bad-arguments.*past the end/);
});

test('one endless line is paged between characters', async () => {
  const line = '👩‍👩‍👧é'.repeat(900);
  const pages = await pagesOf(await open(`<p>${line}`));
  expect(pages.join('')).toBe(line);
  for (const text of pages) expect(text).toMatch(/^(👩‍👩‍👧|é)+$/u);
});

test('the outline can be read unfolded, page by page, and its refs work', async () => {
  const page = await open(`<ul>${repeat(500, (i) => `<li>Crate ${i} <button onclick="did(${i})">Open</button>`)}</ul>`);
  expect((await pagesOf(page, { what: 'outline' })).join('\n').match(/button "Open"/g)).toHaveLength(500);
  await page.act(click(page.ref('button', 'Crate 499 ')));
  await page.saw('499');
});

test.each([
  ['lines', (n) => `line ${n} lorem ipsum dolor sit amet\n`],
  ['one line', (n) => `word${n} lorem ipsum dolor sit amet `],
])('a query reaches each of its matches in a long text of %s', async (_, filler) => {
  const log = `${repeat(2_000, filler)}FATAL disk full ${repeat(2_000, filler)}FATAL no memory`;
  const page = await open({ '/': (_, response) => response.writeHead(200, { 'content-type': 'text/plain' }).end(log) });
  const { text } = await page.call('read', { query: 'fatal' });
  expect(text).toMatch(/FATAL disk full.*….*FATAL no memory/s);
  expect(text).not.toContain('more characters');
});

test("a query keeps a long table's head with its rows, and all of a table whose heading has it", async () => {
  const page = await open(
    `<h1>Stock</h1><table><tr><th>Part<th>Count${repeat(300, (n) => `<tr><td>Nut ${n}x<td>${n}`)}</table>`,
  );
  expect((await page.call('read', { query: 'nut 250x' })).text).toContain(
    '| Part | Count |\n|---|---|\n| Nut 250x | 250 |\n</',
  );
  expect((await page.call('read', { query: 'stock' })).text).toContain('| Nut 2x | 2 |');
});

test('a miss on a page that is still arriving says so', async () => {
  let finish;
  const page = await open({
    '/': (_, response) => {
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .write(`<h1>Report</h1>${repeat(200, (n) => `<p>Row ${n}`)}<script src=/never></script>`);
      finish = () => response.end('<p>Total');
    },
    '/never': (_, response) => setTimeout(() => response.end(), 5_500),
  });
  for (const tool of ['find', 'read'])
    expect((await page.call(tool, { query: 'Total' })).text).toContain('still loading');
  finish();
  await expect
    .poll(async () => (await page.call('find', { query: 'Total' })).text, { timeout: 10_000 })
    .toContain('Total');
  expect((await page.call('find', { query: 'Average' })).text).not.toContain('still loading');
});

test('an address is given once, a long menu has none, and a query for a row gives that row', async () => {
  const row = (i) =>
    `<tr><td><input type=checkbox aria-label="Choose Oar ${i}"><td><a href=/oar/${i}>Oar ${i}</a><td><a href=/ash>Ash</a>`;
  const page = await open(`<nav>${repeat(13, (i) => `<a href=/area/${i}>Area ${i}</a> `)}</nav><h1>Oars</h1>
    <button>Filter</button><table><tr><th><th>Name<th>Wood${repeat(3, row)}</table>`);
  const { text } = await page.call('read', {});
  expect(text).toContain('| [ ] | [Oar 1](/oar/1) | [Ash](/ash) |\n| [ ] | [Oar 2](/oar/2) | Ash |');
  expect(text).toMatch(/Area 12 Area 13/);
  expect((await page.call('read', { target: 'css=nav' })).text).toContain('[Area 13](/area/13)');
  const one = (await page.call('read', { query: 'Oar 2' })).text;
  expect(one).toContain('[Oar 2](/oar/2) | [Ash](/ash)');
  expect(one).not.toMatch(/Oar 1|Filter|Area/);
});

test('a selector with several matches gives them all, and the cells of a row on one line', async () => {
  const row = (i) => `<tr><td class=name>Buoy ${i}<td>Red<td class=depth><b class=depth>${i} m</b>`;
  const page = await open(`<table><thead><tr><th>Name<th>Colour<th>Depth<tbody>${[1, 2].map(row).join('')}</table>
    <p class=name hidden>Sunk</p>`);
  expect((await page.call('read', { target: 'css=.name, .depth' })).text).toContain('>\nBuoy 1 | 1 m\nBuoy 2 | 2 m\n<');
  expect((await page.call('read', { target: 'css=tbody' })).text).toContain('1 m |\n| Buoy 2');
});

test('a gap between the passages that a query keeps is marked', async () => {
  const page = await open(`<h1>Tides</h1><p>Neap is low<p>Then<p>${'Other words. '.repeat(150)}<p>Neap is weak`);
  expect((await page.call('read', { query: 'neap' })).text).toContain('Neap is low\nThen\n…\nNeap is weak');
});
