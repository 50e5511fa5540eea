import { expect, test } from 'vitest';
import { click, press, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const form = (handlers, more = '') => `<p><input id=field aria-label=Entry ${handlers}>${more}</p>
  <p style="margin-top: 150px"><input aria-label=Note> <button onclick="did(field.value)">Save</button>`;
const CLAMPS = form('onchange="this.value = Math.min(10, this.value)"');

test.each([
  ['clamps it', CLAMPS, [], '10'],
  ['drops it', form(`onblur="this.value = ''"`), [], '(nothing)'],
  ['lengthens it', form(`onblur="this.value = '500'"`), [], '500'],
  ['clamps it at a Tab', CLAMPS, [press('Tab')], '10'],
  ['drops it at an Escape', form(`onkeydown="if (event.key === 'Escape') this.value = 7"`), [press('Escape')], '7'],
])('nothing is saved from a field that %s as it is left', async (_, markup, keys, held) => {
  const page = await open(markup);
  const reply = await page.attempt(type('"Entry"', '50'), ...keys, click('"Save"'));
  expect(reply).toMatchObject({ code: 'not-applied', step: keys.length + 2 });
  expect(reply.text).toContain(`Entry now holds: ${held}`);
  await page.saw();
});

test('the click is held back in a later call too, and only once', async () => {
  const page = await open(CLAMPS);
  await page.act(type('"Entry"', '50'));
  expect((await page.attempt(click('"Save"'))).code).toBe('not-applied');
  await page.act(click('"Save"'));
  await page.saw('10');
});

test('typing in the next field stops the batch, and a change that a reply has told of stops nothing more', async () => {
  const page = await open(CLAMPS);
  expect((await page.attempt(type('"Entry"', '50'), type('"Note"', 'x'), click('"Save"'))).step).toBe(2);
  expect((await page.attempt(type('"Entry"', '60'), press('Tab'))).text).toContain('Entry now holds: 10');
  await page.act(click('"Save"'));
  await page.saw('10');
});

test.each([
  ['1250', '1,250.00'],
  ['2027-03-04', 'March 4, 2027'],
  ['2027-03-24', '24/03/2027'],
  ['example.test', 'https://example.test/'],
])('%s may become %s', async (text, shown) => {
  const page = await open(form(`onblur="this.value = '${shown}'"`));
  await page.act(type('"Entry"', text), click('"Save"'));
  await page.saw(shown);
});

test.each([
  ['a key', form(''), press('Backspace'), '5'],
  ['an icon', form('', '<button onmousedown="field.value++">+</button>'), click('button "+"'), '51'],
  ['a suggestion', form('', '<b role=option onmousedown="field.value = 505">505</b>'), click('option "505"'), '505'],
  ['becoming a tag', form(`onblur="this.after(this.value); this.value = ''"`), press('Tab'), ''],
])('a field may be changed by %s', async (_, markup, step, saved) => {
  const page = await open(markup);
  await page.act(type('"Entry"', '50'), step, click('"Save"'));
  await page.saw(saved);
});
