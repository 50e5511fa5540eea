import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { nodePath } from '../../cli/this-install.ts';
import { openHumanBrowser, REINS } from '../extension/human-browser.ts';

let human;
beforeAll(async () => {
  human = await openHumanBrowser();
});
afterAll(() => human?.close());

const doctor = (...flags) =>
  new Promise((resolve) => {
    const env = { ...process.env, HOME: human.folder, XDG_CONFIG_HOME: '' };
    execFile(nodePath(), [REINS, 'doctor', ...flags], { env }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, statuses: stdout.match(/^\w+/gm).join(' '), stdout }),
    );
  });

it('passes with a launched browser and no extension', async () => {
  expect(await doctor()).toMatchObject({ code: 0, statuses: 'ok skip ok ok' });
});

it.runIf(process.platform === 'linux')('names the cause where no font is installed', async () => {
  const noFonts = join(human.folder, 'fonts.conf');
  writeFileSync(noFonts, '<fontconfig></fontconfig>');
  vi.stubEnv('FONTCONFIG_FILE', noFonts);
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(/FAIL +Round trip .*no font/) });
});

it('makes a round trip through the extension, and leaves no tab behind', async () => {
  const before = (await human.cdp.tabs()).length;
  expect(await doctor('--extension', '--profile', human.profile)).toMatchObject({ code: 0, statuses: 'ok ok ok ok' });
  await expect.poll(() => human.cdp.tabs(), { timeout: 10_000 }).toHaveLength(before);
});

const manifest = () => join(human.profile, 'NativeMessagingHosts', 'reins_browser.host.json');
const launcher = () => JSON.parse(readFileSync(manifest(), 'utf8')).path;

it.each([
  ['Node has moved', launcher, nodePath(), '/moved/node', '/moved/node'],
  ['the id has changed', manifest, '://', '://x', "another extension's id"],
])('says how to mend the browser and the host when %s', async (_, file, old, broken, cause) => {
  const [path, text] = [file(), readFileSync(file(), 'utf8')];
  onTestFinished(() => writeFileSync(path, text));
  writeFileSync(path, text.replace(old, broken));
  const { code, statuses, stdout } = await doctor('--profile', human.profile, '--chrome', '/no/chrome');
  expect([code, statuses]).toEqual([1, 'ok FAIL FAIL skip']);
  for (const words of [cause, 'reins extension install', 'reins install-chrome']) expect(stdout).toContain(words);
});
