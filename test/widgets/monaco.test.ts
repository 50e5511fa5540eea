import { expect, test } from 'vitest';
import { type } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('monaco.js');

test.each(['EditContext', 'TextArea'])('Monaco, by its %s, holds exactly what is replaced and typed', async (name) => {
  const page = await open(name);
  const editor = page.ref('textbox');
  expect((await page.call('read', { target: editor })).text).toMatch('rows = {\n  row0: 0,\n  row1: 1,');

  await page.act({ do: 'replace', target: editor, text: '70,\n  row71', to: '(7,\n  far' });
  const rows = Array.from({ length: 80 }, (_, i) => `  row${i}: ${i},`);
  await page.holds(['rows = {', ...rows, '};'].join('\n').replace('70,\n  row71', '(7,\n  far'));
  expect((await page.attempt({ do: 'replace', target: editor, text: 'row', to: '' })).text).toMatch('ambiguous');

  for (const source of ['f("a", [1', 'f("ftp://ada:pw@host', '', 'if (a) {\nb("c");\n\n       d[0]\n}\n']) {
    await page.act(type(source === '' ? 'css=main' : editor, source));
    await page.holds(source);
  }
  expect((await page.call('read', { target: editor })).text).toMatch('if (a) {\nb("c");\n');
  const { text } = await page.call('navigate', {});
  expect(text).toMatch(/^if \(a\) \{\nb\("c"\);$/m);
  expect(text).not.toMatch(/canvas|^\d+$/m);
});
