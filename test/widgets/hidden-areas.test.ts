import { describe, test } from 'vitest';
import { type } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('hidden-areas.js');

describe.each(['Ace', 'CodeMirror5'])('%s, which takes keys through a hidden text area,', (name) => {
  test('gets exactly the text that is typed', async () => {
    const page = await open(name);
    const editor = page.ref('textbox');
    for (const source of [
      'if (a) {\n\tb("c");\n\n    d[0]\n}\n',
      'f(x',
      'f("ftp://ada:pw@host"',
      'a\n  (ftp://ada:pw@host',
      '',
    ]) {
      await page.act(type(editor, source));
      await page.holds(source);
    }
  });

  test('has one part replaced', async () => {
    const page = await open(name);
    await page.act({ do: 'replace', target: page.ref('textbox'), text: '1;\n  let b', to: '(3);\n  const c' });
    await page.holds('let a = (3);\n  const c = 2;\n');
  });
});
