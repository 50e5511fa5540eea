import { expect, test } from 'vitest';
import { click, select } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('lists.jsx');

test.each(['Single', 'Unsearchable', 'Remote'])('select picks from a react-select: %s', async (widget) => {
  const page = await open(widget);
  await page.act(select('combobox "Fruit"', 'Cherry'));
  await page.holds('Cherry');
});

test('select picks several from a react-select', async () => {
  const page = await open('Several');
  await page.act({ do: 'select', target: 'combobox "Fruit"', values: ['Pear', 'Apple'] });
  await page.holds(['Pear', 'Apple']);
});

test('an option that a react-select lacks fails with those that it has', async () => {
  const page = await open('Single');
  const { text } = await page.attempt(select('combobox "Fruit"', 'Mango'));
  expect(text).toMatch(/^failed 1: no-option/);
  expect(text).toContain('Apple | Apricot');
  await page.saw();
});

test('a virtual list scrolls to its end, and a ref of a row that has gone is refused', async () => {
  const page = await open('Virtual');
  const first = page.ref('button "Open"', 'Part 2 ');
  await page.act({ do: 'scroll', target: page.ref('list "Parts"'), text: 'bottom' });
  await page.act(click(page.ref('button "Open"', 'Part 999')));
  expect((await page.attempt(click(first))).text).toMatch(/^failed 1: stale-ref/);
  await page.saw('"Part 999"');
});

test('every row of a react-window list is collected', async () => {
  const page = await open('Virtual');
  expect((await page.collect({ target: 'css=[role=list]' })).slice(1)).toEqual(
    Array.from({ length: 1_000 }, (_, at) => `Part ${at + 1} Open`),
  );
});
