import { afterEach, expect, test, vi } from 'vitest';
import { runSecretCommand } from '../../engine/live/secret-command.ts';
import { loadSecrets } from '../../engine/live/settings-file.ts';
import { freshCode, parseTotp } from '../../engine/live/totp.ts';

/** The seed of the test vectors in RFC 6238. */
const SEED = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

afterEach(() => vi.useRealTimers());
const at = (ms) => vi.useFakeTimers({ toFake: ['Date'], now: ms });

test('the sample opens, and runs no command', async () => {
  const { CODE, BANK } = loadSecrets('test/samples/secrets-v1-computed.json');
  at(1_234_567_890_000);
  expect(await freshCode(CODE.totp)).toBe('005924');
  expect(BANK).toMatchObject({ value: '', command: { words: ['op', 'read', 'op://home/bank/password'] } });
});

test('an address gives the digits, and a code that is about to expire is passed over', async () => {
  at(1_111_111_109_990);
  expect(await freshCode(parseTotp(`otpauth://totp/Shop:ada?secret=${SEED}&issuer=Shop&digits=8`))).toBe('14050471');
});

test.each([
  [{ totp: 'plum-0189' }, 'no base32 seed'],
  [{ totp: '123456' }, 'no base32 seed'],
  [{ totp: `otpauth://hotp/plum?secret=${SEED}` }, 'otpauth://totp/'],
  [{ totp: `otpauth://totp/a?secret=${SEED}&algorithm=plum` }, 'algorithm'],
  [{ totp: SEED, value: 'plum' }, 'give either'],
  [{ command: 'op read plum' }, 'each argument apart'],
  [{ command: [] }, 'each argument apart'],
])('%j is refused', (secret, cause) => {
  const load = () => loadSecrets({ A: { ...secret, origins: ['shop.example'] } });
  expect(load).toThrow(cause);
  expect(load).not.toThrow(/plum|GEZD/);
});

const run = (words, options) => runSecretCommand('A', { words, cwd: '.' }, options);
const node = (script, ...args) => [process.execPath, '-e', script, ...args];

test('a command has no shell, and loses only its last line break', async () => {
  expect(await run(node('console.log(process.argv[1])', ' $HOME; x '))).toBe(' $HOME; x ');
});

test.each([
  ['exit code 3', node('console.log("plum"); console.error("plum"); process.exit(3)')],
  ['printed nothing', node('console.error("plum")')],
  ['printed more than', node('console.log("plum".repeat(9999))')],
  ['not found', ['./plum']],
  ['did not finish', node('console.log("plum"); setInterval(() => {}, 99)'), { ms: 100 }],
])('a failed command is told by its cause alone: %s', async (cause, words, options = {}) => {
  const { advice } = await run(words, options);
  expect(advice).toContain(cause);
  expect(advice).not.toContain('plum');
});
