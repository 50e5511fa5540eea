import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { FAULTY_PAGES, rowsPage } from '../../fixtures/faulty-pages.ts';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const TELLS_LOAD = `<script>onload = () => did('loaded')</script>`;
const tokens = ({ text }) => encode(text).length;

/** A slow machine takes longer over these pages than one call waits. */
async function finishLoading(page) {
  await expect.poll(() => page.site.deeds, { timeout: 60_000 }).toEqual(['loaded']);
  await page.call('navigate', {});
}

test('50,000 rows give an outline within the budget, and the last can be found and clicked', async () => {
  const page = await open(TELLS_LOAD + rowsPage(50_000));
  await finishLoading(page);
  expect(page.last.text).toContain('Part 1 ');
  expect(tokens(page.last)).toBeLessThanOrEqual(LIMITS.outlineTokens);
  expect((await page.call('find', { query: 'Part 50000' })).status).toBe('ok');
  expect(await page.act(click(page.ref('button "Hold"', 'Part 50000')))).toContain('"Held"');
}, 120_000);

test.each(['/mutating', '/deep', '/frames', '/flood'])(
  'the page %s stays usable',
  async (path) => {
    const page = await open({ ...FAULTY_PAGES, '/': TELLS_LOAD + FAULTY_PAGES[path] });
    await finishLoading(page);
    const count = page.ref('button "Count"');
    for (const n of [1, 2]) expect(await page.act(click(count))).toContain(`Count ${n}`);
    for (const reply of page.replies) expect(tokens(reply)).toBeLessThanOrEqual(LIMITS.outlineTokens);
    expect((await page.call('read', {})).text).toContain('Count 2');
    if (path !== '/frames') return;
    await page.call('find', { query: 'Frame 100' });
    expect(await page.act(click(page.ref('button "Frame 100"')))).toContain('Frame 100 done');
  },
  120_000,
);

test('words and controls keep their order at a depth that no stack holds', async () => {
  const page = await open(`<main></main><script>let at = document.querySelector('main');
    for (let n = 0; n < 1800; n++) at = at.appendChild(document.createElement('div'));
    at.innerHTML = '<p>First <b>bold</b> words</p><p hidden>Never</p><p><button>Second</button></p><p>Third</p>'</script>`);
  expect(page.last.text).toMatch(/First bold words\n.*button "Second".*\nThird/);
  expect(page.last.text).not.toContain('Never');
});

test('a flooded console keeps its errors and a bounded number of lines', async () => {
  const page = await open(
    `<script>console.error('The first error');
    for (let n = 0; n < 2000; n++) console.log('line ' + n)</script>`,
    {},
  );
  const lines = (await page.call('read', { what: 'console' })).text.split('\n').slice(2, -1);
  expect(lines.slice(0, 2)).toEqual(['... 1701 earlier entries were not kept', 'error: The first error']);
  expect([lines.length, lines.at(-1)]).toEqual([301, 'log: line 1999']);
});

test('the refs of pages long gone are forgotten, and those of an open tab are not', async () => {
  const page = await open({ '/': FAULTY_PAGES['/calm'], '/links': repeat(150, (n) => `<a href=#${n}>${n}</a> `) });
  const count = page.ref('button "Count"');
  await page.call('navigate', { tab: 'new', url: `${page.site.origin}/links` });
  const first = page.ref('link "1"');
  const newest = () => Number(page.ref('link').slice(1));
  while (newest() < Number(first.slice(1)) + 1_300)
    await page.go('reload').then(() => page.call('read', { what: 'outline' }));
  expect((await page.attempt(click(first))).text).toContain('too old');
  expect(await page.act(click(count))).toContain('Count 1');
});

test("a page's frames leave no machines behind", async () => {
  const page = await open({ ...FAULTY_PAGES, '/': '<iframe src=THERE/calm></iframe><iframe src=/calm></iframe>' });
  const machines = () => Object.keys(page.engine.actor.getSnapshot().children[page.last.tab].getSnapshot().children);
  const { length } = machines();
  await page.go('reload');
  expect(machines()).toHaveLength(length);
});

test('a huge page that is laid out on demand is opened and read, with no script blamed', async () => {
  const rows = (block) => repeat(1_000, (n) => `<tr><td>Item ${block}-${n}<td>${n * 7}<td><button>Edit</button>`);
  const lazy = (block) =>
    `<div style="content-visibility:auto;contain-intrinsic-size:auto 25000px"><table>${rows(block)}</table></div>`;
  const page = await open(`<h1>Stock</h1>${repeat(30, lazy)}`);
  expect(page.last.text).toMatch(/^ok.*Item 1-1 /s);
  expect((await page.call('read', { query: 'Item 30-999' })).text).toContain('| Item 30-999 | 6993 |');
});
