import { test } from 'vitest';
import { click, select } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('tag-lists.js');
const FRUIT = 'combobox "Fruit"';

test.each(['Shoelace', 'Tom'])('select picks one option: %s', async (widget) => {
  const page = await open(widget);
  await page.act(select(FRUIT, 'Orange'), click('"Save"'));
  await page.holds(['Orange']);
});

test.each(['ShoelaceSeveral', 'TomSeveral'])('values are the whole choice: %s', async (widget) => {
  const page = await open(widget);
  await page.act({ do: 'select', target: FRUIT, values: ['Apricot', 'Pear'] }, click('"Save"'));
  await page.holds(['Apricot', 'Pear']);
});
