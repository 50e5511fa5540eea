import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { scratchFolder } from './wire.ts';

function program(path, mode = 0o755) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '', { mode });
  return path;
}
const linux = (env) => ({ platform: 'linux', env, home: '/home/zoë' });

it('prefers --chrome to CHROME_PATH, and that to an installed browser', async () => {
  const folder = scratchFolder(onTestFinished);
  const [flag, variable, installed] = ['a', 'b', 'google-chrome-stable'].map((name) => program(join(folder, name)));
  expect(await findChrome(flag, linux({ PATH: folder, CHROME_PATH: variable }))).toBe(flag);
  expect(await findChrome(undefined, linux({ PATH: folder, CHROME_PATH: variable }))).toBe(variable);
  expect(await findChrome(undefined, linux({ PATH: folder }))).toBe(installed);
});

it('refuses a named browser that is missing, a folder or not executable, and uses no other', async () => {
  const folder = scratchFolder(onTestFinished);
  for (const path of [join(folder, 'missing'), folder, program(join(folder, 'text'), 0o644)]) {
    await expect(findChrome(path, linux({}))).rejects.toThrow(`--chrome names ${path}`);
    await expect(findChrome(undefined, linux({ CHROME_PATH: path }))).rejects.toThrow(`CHROME_PATH names ${path}`);
  }
});

it('names the command that mends a missing browser', async () => {
  const bare = { platform: 'win32', env: { REINS_HOME: scratchFolder(onTestFinished) }, home: 'C:\\Users\\a' };
  await expect(findChrome(undefined, bare)).rejects.toMatchObject({
    code: 'no-browser',
    advice: expect.stringContaining('`reins install-chrome`'),
  });
});

it("takes the Linux browser under WSL, although Windows' comes first on the PATH", async () => {
  const folder = scratchFolder(onTestFinished);
  const windows = program(join(folder, 'mnt/c/Program Files/Google/Chrome/Application/chrome.exe'));
  const native = program(join(folder, 'usr/bin/google-chrome-stable'));
  const env = { WSL_DISTRO_NAME: 'Debian', PATH: `${dirname(windows)}:${dirname(native)}` };
  expect(await findChrome(undefined, linux(env))).toBe(native);
});
