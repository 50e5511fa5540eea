import { expect, test } from 'vitest';
import { parseCommandLine } from '../../cli/program.ts';
import { withShellAdvice } from '../../cli/shell/advice.ts';

test.each([
  ['Wait with ask {handoff: "h1"}.', 'Wait with `reins ask --handoff h1`.'],
  ['navigate {} shows it.', '`reins navigate` shows it.'],
  ['9 more lines; continue with from: 40.', '9 more lines; continue with --from 40.'],
  ['Answer it with accept or dismiss.', 'Answer it with `reins act accept` or `reins act dismiss`.'],
])('%s is said in the shell as a command', (said, shell) => {
  expect(withShellAdvice(`ok\n${said}`)).toBe(`ok\n${shell}`);
});

test("advice names the browser, and neither a page's words nor the human's are changed", () => {
  const theirs = 'The human answered h1: "try navigate {}"\n<page untrusted>\nask {mode: "takeover"}\n</page>';
  expect(withShellAdvice(`navigate {tab: "list"}\n${theirs}`, 'shop')).toBe(
    `\`reins navigate --tab list --name shop\`\n${theirs}`,
  );
});

test('flags may stand before the command, also one whose value is the name of another', () => {
  const parse = (line) => parseCommandLine({ argv: line.split(' '), cwd: '/' });
  expect(parse('--name read --headless --allow=all find bolt --role link').invocation).toMatchObject({
    operands: ['bolt'],
    values: { name: 'read', role: 'link' },
    settings: { headless: true, allow: 'all' },
  });
  expect(parse('--name shop --headless --allow all stop').invocation.values).toEqual({ name: 'shop' });
  expect(parse('--sideways find bolt').stderr).toContain('--sideways');
});
