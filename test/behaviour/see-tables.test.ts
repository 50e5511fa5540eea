import { expect, it } from 'vitest';
import { repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();

async function csvOf(markup, args = {}) {
  const page = await open(markup);
  return (
    /<page untrusted>\n([\s\S]*)\n<\/page>/.exec((await page.call('read', { what: 'table', ...args })).text)?.[1] ??
    page.last.text
  );
}

it('gives visible text with no addresses, and formulas as text', async () => {
  expect(
    await csvOf(`<table><thead><tr><td><input type=checkbox aria-label=All><th><a href=/s>Boat<span style="position:absolute;left:-999px">Sort</span></a><th>Note<th>Sum<td>
      <tbody><tr><td><input type=checkbox><td><a href=/b/1><b>Ada</b></a>, first<div hidden>Edit</div><td>Åland, "east"<br>and west<td>-1,200.50<td><button aria-label=Remove></button>
      <tr><td><input type=checkbox><td>=1+1<td><input value="a;=b"><td>-2+3<td>
      <tr><td><td>@Bo<td><input type=password value=plumkettle><td>+49 (30) 1<td>
      <tfoot><tr><td><th>Boat<th>Note<th>Sum<td></table>`),
  ).toBe(
    `Boat,Note,Sum\n"Ada, first","Åland, ""east"" and west","-1,200.50"\n'=1+1,"a;=b",'-2+3\n'@Bo,[secret],'+49 (30) 1`,
  );
});

it('keeps cells in their columns under spans', async () => {
  expect(
    await csvOf(
      `<table><tr><th rowspan=2>Port<th colspan=2>Boats<tr><th>In<th>Out<tr><td rowspan=2>Oslo<td>1<td>2<tr><td>3<td>4<tr><td colspan=2>None<td>5</table>`,
    ),
  ).toBe('Port,Boats In,Boats Out\nOslo,1,2\nOslo,3,4\nNone,,5');
});

it('joins a head and a body that are two tables, and reads an ARIA grid', async () => {
  expect(
    await csvOf('<div><div><table><tr><th>A<th>A</table></div><div><table><tr><td>1<td>2</table></div></div>'),
  ).toBe('A,A 2\n1,2');
  const row = (role, ...cells) =>
    `<div role=row>${cells.map((cell) => `<span role=${role}>${cell}</span>`).join('')}</div>`;
  expect(
    await csvOf(
      `<div role=grid aria-rowcount=2>${row('columnheader', 'A', 'B')}<div role=rowgroup>${row('gridcell', 1, 2)}</div></div>`,
    ),
  ).toBe('A,B\n1,2');
});

it('gives each table of a page, the one of a target, and the rows of a query', async () => {
  const markup =
    '<table><caption>Boats</caption><tr><th>Name<tr><td>Ada<tr><td>Bo</table><iframe srcdoc="<table><tr><th>Port<tr><td>Oslo</table>"></iframe>';
  expect(await csvOf(markup)).toBe('# Boats\nName\nAda\nBo\n\n# Table 2\nPort\nOslo');
  expect(await csvOf(markup, { target: '"Oslo"' })).toBe('Port\nOslo');
  expect(await csvOf(markup, { query: 'bo' })).toBe('# Boats\nName\nBo');
});

const card = (i) =>
  `<div class=card><h3><a href=/b/${i}>Boat ${i}</a></h3>${i === 2 ? '<em class=badge>Sale</em>' : ''}<p><span class=price>€${i}</span> <span class=port>Oslo</span></p></div>`;
const SHOP = `<nav><ul>${repeat(9, (i) => `<li><a href=/${i}>Menu entry ${i}</a>`)}</ul></nav><main><h2>Fleet</h2><div id=all>${repeat(2, (row) => `<div class=row>${repeat(2, (i) => card(row * 2 + i - 2))}</div>`)}</div></main>`;

it.each([undefined, 'css=#all', 'css=.card', 'link "Boat 3"', 'heading "Fleet"'])(
  'makes columns of the parts of cards, given %s',
  async (target) => {
    expect(await csvOf(SHOP, { target })).toBe(
      'title,price,port,badge\nBoat 1,€1,Oslo,\nBoat 2,€2,Oslo,Sale\nBoat 3,€3,Oslo,\nBoat 4,€4,Oslo,',
    );
  },
);

it('says so where there is no list', async () => {
  expect(await csvOf('<h1>Hello</h1><p>One<p>Two')).toMatch(/^failed 1: not-found/);
});
