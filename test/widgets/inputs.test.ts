import { expect, test } from 'vitest';
import { click, press, type } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('inputs.js');

test('xterm.js gets the keys and no others, and its output is read', async () => {
  const page = await open('Terminal');
  const terminal = page.ref('textbox', '(terminal)');
  expect(await page.act(type(terminal, 'echo "Ä'))).toMatch('Nothing was cleared or read back');
  expect((await page.attempt(type(terminal, 'rm x\n'))).text).toMatch(/^failed 1: bad-arguments/);
  expect(await page.act(type(terminal, 'b" | wc'), press('Enter'))).toMatch('ECHO "ÄB" | WC');
  await page.holds('echo "Äb" | wc\r');
  expect((await page.call('read', { target: terminal })).text).toMatch(/\$ echo "Äb" \| wc\s+ECHO/);
  // Text with a password in it is typed from inside the page.
  await page.act(type(terminal, 'Get ftp://ada:pw@host'), press('Enter'));
  await page.holds('echo "Äb" | wc\rGet ftp://ada:pw@host\r');
});

test('xterm.js on a canvas is read too, and its program hears nothing of that', async () => {
  const page = await open('PaintedTerminal');
  const terminal = page.ref('textbox', '(terminal: read it for its text)');
  expect(page.last.text).not.toContain('canvas');
  await page.act(type(terminal, 'ls'), press('Enter'), { do: 'wait', text: 'ls LS' });
  expect((await page.call('read', { target: terminal })).text).toContain('$ ls\nLS\n$\n');
  expect(await page.act({ do: 'type', text: 'pwd\n' })).toContain('typed into textbox "Terminal input"');
  await page.holds('ls\rpwd\r');
});

test('Tagify makes tags of a list, and one that it refuses fails the step', async () => {
  const page = await open('Tags');
  const field = page.ref('textbox');
  await page.act(type(field, 'a,b c'));
  await page.holds(['a', 'b c']);
  expect((await page.attempt(type(field, 'd,mud'))).text).toMatch(/^failed 1: not-applied/);
});

test.each(['CodeApart', 'CodeInside'])('intl-tel-input, %s, takes a number with its calling code', async (name) => {
  const page = await open(name);
  await page.act(type('textbox "Phone"', '+44 20 7946 0958'), click('"Next"'));
  await page.holds('+442079460958');
  await page.act(type('textbox "Phone"', '+33123456789'), click('"Next"'));
  await page.holds('+33123456789');
});

test.each(['NativeSorter', 'PointerSorter'])('SortableJS, as a %s, is dragged after its long press', async (name) => {
  const page = await open(name);
  await page.act({ do: 'drag', target: '"Apple"', to: '"Blood orange"' });
  await page.holds(['Apricot', 'Blood orange', 'Apple']);
});
