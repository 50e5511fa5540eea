import { expect, test } from 'vitest';
import { select } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('ant-design.jsx');
const field = (name) => `combobox "${name}"`;

test('select picks one option of an Ant Design select', async () => {
  const page = await open('Selects');
  for (const [name, label] of [
    ['Empty', 'Orange'],
    ['Filled', 'Pear'],
    ['Described', 'Pear'],
    ['Searchable', 'Part 85'],
    ['Long', 'Part 90'],
    ['Long', 'Part 3'],
  ]) {
    await page.act(select(field(name), label));
    await page.holds({ [name]: [label] });
  }
});

test('an Ant Design select whose search does not match labels is scrolled through instead', async () => {
  const page = await open('Selects');
  await page.act(select(field('Searched by value'), 'Part 40'));
  await page.holds({ 'Searched by value': ['Part 40'] });
});

test('values are the whole choice of an Ant Design select, also where it only counts some', async () => {
  const page = await open('Selects');
  for (const [name, values] of [
    ['Several', ['Cherry', 'Pear']],
    ['Several parts', ['Part 2', 'Part 850']],
    ['Counted', ['Part 31', 'Part 5']],
  ]) {
    await page.act({ do: 'select', target: field(name), values });
    await page.holds({ [name]: values });
  }
});

test('scroll moves an Ant Design list both ways, and not the page', async () => {
  const page = await open('Selects');
  await page.act({ do: 'click', target: field('Long') });
  const scroll = (text) => page.act({ do: 'scroll', target: field('Long'), text });
  expect(await scroll('bottom')).toMatch(/now at the end[\s\S]*Part 1000/);
  expect(await scroll('up')).toMatch(/now at 99%[\s\S]*Part 990/);
  expect(await scroll('top')).toMatch(/now at the top[\s\S]*"Part 1"/);
  expect(await scroll('up')).toContain('already at the top');
});

test('an Ant Design table is collected across its pages', async () => {
  const page = await open('Table');
  const rows = Array.from({ length: 45 }, (_, at) => `Part ${at + 1},${at % 3}`);
  expect(await page.collect({ to: 'button "Next Page"' })).toEqual(['part,shelf', ...rows]);
});
