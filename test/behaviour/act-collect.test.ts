import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WAITS } from '../../core/limits.ts';
import { scratchFolder } from '../cdp/wire.ts';
import { repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const collect = (more) => ({ do: 'collect', text: 'rows.csv', ...more });
const paging = (more) => collect({ target: 'css=table', to: '"Next"', ...more });
const boats = (count, from = 1) => Array.from({ length: count }, (_, i) => `Boat ${from + i}`);
const table = (names) => `<table><tr><th>Name${names.map((name) => `<tr><td>${name}`).join('')}</table>`;

async function withFiles(pages, settings) {
  const files = scratchFolder(onTestFinished);
  const page = await open(pages, { files, ...settings });
  const text = (name = 'rows.csv') => readFileSync(join(files, name), 'utf8');
  return Object.assign(page, { files, text, rows: () => text().trimEnd().split('\n').slice(1) });
}

/** A server's pages, each with the markup for the next. */
const served = (pages, pager = (next, isLast) => (isLast ? '' : `<a href="/?page=${next}">Next</a>`)) => ({
  '/': (request, response) => {
    const at = Number(request.url.split('=')[1] ?? 0);
    const body = Array.isArray(pages[at]) ? table(pages[at]) : pages[at];
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      .end(body + pager((at + 1) % pages.length, at === pages.length - 1));
  },
});

describe('pages', () => {
  const THREE = [boats(3), boats(3, 4), boats(1, 7)];

  it.each([
    ['is gone', undefined],
    [
      'is disabled by a class',
      (next, isLast) => `<li class="${isLast ? 'page-item disabled' : ''}"><a href="/?page=${next}">Next</a>`,
    ],
    [
      'has a twin',
      (next, isLast) =>
        repeat(2, () => `<button ${isLast ? 'disabled' : ''} onclick="location = '/?page=${next}'">Next</button>`),
    ],
    ['leads back to the first', (next) => `<a href="/?page=${next}">Next</a>`],
  ])('are all taken once, where on the last the control %s', async (_, pager) => {
    const page = await withFiles(served(THREE, pager));
    const text = await page.act(paging());
    expect(page.rows()).toEqual(boats(7));
    expect(text).toContain(`Collected 7 rows from 3 pages in ${join(page.files, 'rows.csv')}.`);
    expect(text).toContain('Name\nBoat 1\nBoat 2\nBoat 3\n</page>');
  });

  it('are followed from refs, into JSON of the chosen columns', async () => {
    const pageOf = (i) =>
      `<table><tr><th>Name<th>Port<th>Price in €<tr><td><a href=/b/${i}>Boat ${i}</a><td>Oslo<td>=${i}</table>`;
    const page = await withFiles(served([1, 2, 3].map(pageOf)));
    const step = {
      do: 'collect',
      text: 'out/rows.json',
      target: page.ref('link "Boat 1"'),
      to: page.ref('link "Next"'),
    };
    expect((await page.attempt({ ...step, values: ['Size'] })).text).toMatch(/no-option[\s\S]*Name \| Port \| Price/);
    await page.act({ ...step, values: ['price', 'name'] });
    expect(JSON.parse(page.text('out/rows.json'))).toEqual(
      [1, 2, 3].map((i) => ({ 'Price in €': `=${i}`, Name: `Boat ${i}` })),
    );
  });

  it('lose a row that the page before had, but none that only reads like another', async () => {
    const shifted = await withFiles(served([boats(4), boats(4, 3)]));
    await shifted.act(paging());
    expect(shifted.rows()).toEqual(boats(6));
    const twins = [
      ['a', 'a', 'b'],
      ['b', 'c', 'a'],
      ['a', 'a'],
    ];
    const alike = await withFiles(served(twins));
    await alike.act(paging());
    expect(alike.rows()).toEqual(twins.flat());
  });

  it.each([
    ['replaces its rows late', 'at', 5],
    ['draws all its rows anew with more', '0', 5],
  ])('are taken from a script that %s', async (_, from, size) => {
    const page =
      await withFiles(`<table></table><button onclick="setTimeout(draw, 300)">Next</button><script>let at = -${size};
      function draw() { at += ${size}; $('button').disabled = at === 10;
        $('table').innerHTML = '<tr><th>Name' + ${JSON.stringify(boats(15))}.slice(${from}, at + ${size}).map((name) => '<tr><td>' + name).join('') }
      draw()</script>`);
    await page.act(paging());
    expect(page.rows()).toEqual(boats(15));
  });

  it('widen the file for a column that only a later card has', async () => {
    const cards = (more) => `<ul>${repeat(2, (i) => `<li><b class=name>${more ? 'B' : 'A'}, ${i}</b>${more}`)}</ul>`;
    const page = await withFiles(served([cards(''), cards('<i class=badge>Sale</i>')]));
    await page.act(paging({ target: 'css=ul' }));
    expect(page.text()).toBe('name,badge\n"A, 1",\n"A, 2",\n"B, 1",Sale\n"B, 2",Sale\n');
  });

  it('are said to be unread where their control is not found, or does nothing', async () => {
    const page = await withFiles(`${table(boats(2))}<button>Next</button>`);
    expect(await page.act(paging({ to: '"Older"' }))).toContain('was not found, so only this page was read');
    expect(await page.act(paging())).toContain('brought no new rows');
    expect(page.rows()).toEqual(boats(2));
  });

  it('are turned only by way of the gate', async () => {
    const page = await withFiles(`${table(boats(2))}<button onclick="did('deleted')">Delete all</button>`);
    expect((await page.attempt(paging({ to: '"Delete all"' }))).handoff?.kind).toBe('delete');
    await page.saw();
  });

  it('go on where the time ran out, or from the start if the page has moved', async () => {
    const page = await withFiles(served(THREE));
    const { collect: limit } = WAITS;
    onTestFinished(() => void Object.assign(WAITS, { collect: limit }));
    const stop = async () => {
      WAITS.collect = -1;
      expect((await page.attempt(paging())).text).toMatch(/deadline\. Out of time, with 3 rows/);
      WAITS.collect = limit;
    };
    await stop();
    await page.act(paging());
    expect(page.rows()).toEqual(boats(7));
    await page.go('/?page=1');
    await stop();
    await page.act({ do: 'goto', text: page.site.origin }, paging());
    expect(page.rows()).toEqual(boats(7));
  });
});

describe('a list that scrolls', () => {
  it('is followed as it loads, though rows read alike', async () => {
    const page = await withFiles({
      '/': `<ul id=feed></ul><p id=end>Loading…</p><script>let count = 0;
        new IntersectionObserver(async ([{ isIntersecting }]) => { if (!isIntersecting || count >= 90) return; await fetch('/wait?ms=60');
          for (let i = 0; i < 30; i++) feed.insertAdjacentHTML('beforeend', '<li style="height:60px">Boat ' + (count++ >> 1)) }).observe(end)</script>`,
    });
    await page.act(collect({ target: 'css=#feed' }));
    expect(page.rows()).toEqual(boats(45, 0).flatMap((name) => [name, name]));
  });

  it('is taken whole where it reuses its rows, from wherever it stands', async () => {
    const page =
      await withFiles(`<div id=pane style="height:300px;overflow:auto"><div style="height:9000px;position:relative">${repeat(12, () => '<div style="position:absolute;height:30px"></div>')}</div></div>
      <script>const rows = pane.firstChild.children;
        pane.onscroll = () => { const first = Math.floor(pane.scrollTop / 30);
          for (let i = first; i < Math.min(300, first + 12); i++) { rows[i % 12].style.top = i * 30 + 'px'; rows[i % 12].textContent = 'Boat ' + Math.floor(i / 20) } };
        pane.scrollTop = 4000; pane.onscroll()</script>`);
    await page.act(collect({ target: 'css=#pane' }));
    expect(page.rows()).toEqual(boats(15, 0).flatMap((name) => Array(20).fill(name)));
  });

  it('passes through no reply, however long it is', async () => {
    const page = await withFiles(table(boats(2_500)));
    expect((await page.act(collect())).length).toBeLessThan(250);
    expect(page.rows()).toEqual(boats(2_500));
  });
});

describe('the file', () => {
  it('is never one that this task did not make, nor outside its folder', async () => {
    const page = await withFiles(table(boats(2)));
    const outside = scratchFolder(onTestFinished);
    writeFileSync(join(page.files, 'theirs.csv'), 'kept');
    symlinkSync(outside, join(page.files, 'link'));
    await page.act(collect(), collect());
    await page.call('done', { status: 'success' });
    for (const text of [
      'rows.csv',
      'theirs.csv',
      '../rows.csv',
      'link/rows.csv',
      '.git/rows.csv',
      join(outside, 'rows.csv'),
    ])
      expect([text, (await page.attempt(collect({ text }))).code]).toEqual([text, 'bad-file']);
    expect((await page.attempt(collect({ text: 'rows.sh' }))).code).toBe('bad-arguments');
    expect([page.text('theirs.csv'), page.rows(), existsSync(join(outside, 'rows.csv'))]).toEqual([
      'kept',
      boats(2),
      false,
    ]);
  });

  it('holds no secret', async () => {
    const page = await withFiles(table(['plumkettle9', 'Bo']), {
      secrets: { KEY: { value: 'plumkettle9', origins: ['localhost'] } },
    });
    await page.act(collect());
    expect(page.rows()).toEqual(['[secret]', 'Bo']);
  });
});
