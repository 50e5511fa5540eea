import { expect, test } from 'vitest';
import { click, press, select, type } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('ag-grid.js');

test('an AG Grid is scrolled each way, and sorted', async () => {
  const page = await open('Parts');
  const scroll = (text) => page.act({ do: 'scroll', target: 'css=[role=grid]', text });
  expect(await scroll('bottom')).toMatch(/now at the end[\s\S]*Part 1000/);
  expect(await scroll('up')).toMatch(/now at 99%/);
  expect(await scroll('right')).toMatch(/now at 1\d%[\s\S]*Month 5/);
  expect(await scroll('left')).toContain('now at the left');
  expect(await scroll('top')).toContain('now at the top');
  // The part with the least in stock.
  expect(await page.act(click('"Stock"'))).toContain('Part 298');
  await page.holds([['stock', 'asc']]);
});

test('the cells of an AG Grid are edited, and its rows selected', async () => {
  const page = await open('Parts');
  await page.act({ do: 'dblclick', target: '"Shelf 2"' }, type('textbox "Input Editor"', 'Bin 9'), press('Enter'));
  await page.holds({ part: 'Part 2', stock: 48, note: 'Bin 9', state: 'New' });
  await page.act({ do: 'dblclick', target: 'css=[row-index="2"] [col-id=state]' }, select('combobox "New"', 'Worn'));
  await page.holds({ part: 'Part 3', stock: 85, note: 'Shelf 3', state: 'Worn' });
  await page.act({ do: 'check', target: page.ref('checkbox', '"Part 4"') });
  await page.holds(['Part 4']);
});

test('every row of an AG Grid is collected, with its pinned column', async () => {
  const page = await open('Parts');
  const rows = Array.from({ length: 1_000 }, (_, at) => `Part ${at + 1},Shelf ${at + 1}`);
  expect(await page.collect({ values: ['Part', 'Note'] })).toEqual(['Part,Note', ...rows]);
  expect(page.last.text).toMatch(/more columns, which it has not drawn/);
});
