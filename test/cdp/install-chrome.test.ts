import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { relative } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { Browser, computeExecutablePath } from '@puppeteer/browsers';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { installChrome } from '../../cdp/launch/install-chrome.ts';
import { reinsHome } from '../../host/home.ts';
import { installation } from '../cli/reins.ts';
import { scratchFolder, serve } from './wire.ts';

const version = '140.0.7339.82';

beforeEach(({ onTestFinished }) => void vi.stubEnv('REINS_HOME', scratchFolder(onTestFinished)));
afterEach(() => vi.unstubAllEnvs().useRealTimers());

/** A zip of one executable file. */
function zipOf(name, content) {
  const le = (bytes, value) => Buffer.from(Array.from({ length: bytes }, (_, n) => Math.floor(value / 256 ** n) % 256));
  const [path, data] = [Buffer.from(name), deflateRawSync(content)];
  const shared = [
    le(2, 20),
    le(2, 0),
    le(2, 8),
    le(4, 0),
    le(4, crc32(content)),
    le(4, data.length),
    le(4, content.length),
    le(4, path.length),
  ];
  const file = Buffer.concat([le(4, 0x04034b50), ...shared, path, data]);
  const entry = Buffer.concat([le(4, 0x02014b50), le(2, 0x031e), ...shared, le(8, 0), le(2, 0o100755), le(4, 0), path]);
  const end = [le(4, 0x06054b50), le(4, 0), le(2, 1), le(2, 1), le(4, entry.length), le(4, file.length), le(2, 0)];
  return Buffer.concat([file, entry, ...end]);
}

function archiveOf(buildId, { platform, padding = '' } = {}) {
  const program = computeExecutablePath({ browser: Browser.CHROME, buildId, platform, cacheDir: '/cache' });
  return zipOf(
    relative('/cache', program).split('/').slice(2).join('/'),
    `#!/bin/sh\necho ${buildId}\nexit\n${padding}`,
  );
}

async function mirrorThat(answer = (request, response) => response.end(archiveOf(request.url.split('/')[1]))) {
  const site = await serve(answer);
  onTestFinished(site.close);
  return site;
}

/** Windows with no program folders stands for a machine that has no browser of its own. */
const found = () => findChrome(undefined, { platform: 'win32', env: { REINS_HOME: process.env.REINS_HOME }, home: '' });

it('installs a browser that runs, and the newest is then found', async () => {
  const { url: mirror } = await mirrorThat();
  const newest = await installChrome({ version, mirror });
  await installChrome({ version: '99.0.1.2', mirror: `${mirror}/` });
  expect(await found()).toBe(newest);
  expect(execFileSync(newest, { encoding: 'utf8' })).toBe(`${version}\n`);
});

it('the command unpacks a large compressed entry on a machine with no unzip', async () => {
  const padding = randomBytes(2_000_000).toString('base64');
  const { url } = await mirrorThat((_, response) => response.end(archiveOf(version, { padding })));
  const reins = installation();
  onTestFinished(reins.remove);
  const { code, stdout } = await reins.run(['install-chrome', version, '--mirror', url], {
    env: { ...reins.env, PATH: '' },
  });
  expect(code).toBe(0);
  expect(execFileSync(/^Chrome is at (.*)/.exec(stdout)[1], { encoding: 'utf8' })).toBe(`${version}\n`);
});

it.each([
  ['linux_arm', 'linux-arm64'],
  ['mac', 'mac-x64'],
  ['mac_arm', 'mac-arm64'],
  ['win64', 'win64'],
])('fetches the build for %s', async (platform, folder) => {
  const asked = [];
  const { url: mirror } = await mirrorThat((request, response) => {
    asked.push(request.url);
    response.end(archiveOf('156.0.1.2', { platform }));
  });
  expect(existsSync(await installChrome({ version: '156.0.1.2', mirror, platform }))).toBe(true);
  expect(asked).toEqual([`/156.0.1.2/${folder}/chrome-${folder}.zip`]);
});

it('downloads nothing when that version is there', async () => {
  const site = await mirrorThat();
  const path = await installChrome({ version, mirror: site.url });
  await site.close();
  expect(await installChrome({ version, mirror: site.url })).toBe(path);
});

it.each([
  ['a missing file', (_, response) => response.writeHead(404).end(), /code 404/],
  ['a damaged archive', (_, response) => response.end('not a zip'), /Extraction failed/],
])('reports %s and leaves nothing behind', async (_, answer, cause) => {
  await expect(installChrome({ version, mirror: (await mirrorThat(answer)).url })).rejects.toThrow(cause);
  expect(readdirSync(reinsHome().browsers)).toEqual([]);
});

it('gives up on a download that falls silent', async () => {
  const { url: mirror } = await mirrorThat((_, response) => {
    response.writeHead(200, { 'content-length': 1000 }).write('PK');
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const onProgress = () => vi.advanceTimersByTime(30_000);
  await expect(installChrome({ version, mirror, onProgress })).rejects.toThrow('the download stopped');
  expect(readdirSync(reinsHome().browsers)).toEqual([]);
});

it('refuses a malformed version or mirror before it asks any server', async () => {
  const { url: mirror } = await mirrorThat();
  await expect(installChrome({ version: '../1', mirror })).rejects.toThrow('four numbers');
  await expect(installChrome({ version, mirror, platform: 'linux_arm' })).rejects.toThrow('before version 153');
  await expect(installChrome({ version, mirror: 'nowhere' })).rejects.toThrow('--mirror takes a URL');
});
