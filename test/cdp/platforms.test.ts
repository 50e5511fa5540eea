import { spawn } from 'node:child_process';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { commonFlags, localFlags } from '../../cdp/launch/chrome-flags.ts';
import { hasDisplay, launchChrome } from '../../cdp/launch/launch.ts';
import { temporaryFolderFor } from '../../cdp/launch/profile.ts';
import { holderOf } from '../../cdp/launch/profile-lock.ts';
import { isEverydayFolder, usualDataFolders, usualPrograms } from '../../cdp/launch/usual-places.ts';
import { reinsHome } from '../../host/home.ts';
import { thisMachine } from '../../host/machine.ts';
import { scratchFolder } from './wire.ts';

const linux = (env = {}) => ({ platform: 'linux', env, home: '/home/zoë' });
const mac = (env = {}) => ({ platform: 'darwin', env, home: '/Users/zoë' });
const windows = (env = {}) => ({ platform: 'win32', env, home: 'C:\\Users\\Zoë B' });

function script(text) {
  const path = join(scratchFolder(onTestFinished), 'chrome');
  writeFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return path;
}

describe('a browser is looked for', () => {
  it.each([
    ['/usr/bin/chromium', linux()],
    ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome', mac()],
    ['/Users/zoë/Applications/Brave Browser.app/Contents/MacOS/Brave Browser', mac()],
    ['E:\\x86\\Microsoft\\Edge\\Application\\msedge.exe', windows({ 'PROGRAMFILES(X86)': 'E:\\x86' })],
    ['D:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe', windows({ SYSTEMDRIVE: 'D:' })],
    ['C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe', windows()],
    ['C:\\Users\\Zoë B\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe', windows()],
  ])('at %s', (path, machine) => expect(usualPrograms(machine)).toContain(path));

  it('never in the working directory', () => {
    expect(usualPrograms(linux({ PATH: ':.:bin' })).filter((path) => path.startsWith(process.cwd()))).toEqual([]);
  });
});

it.each([
  [linux(), '/home/zoë/.local/share/reins/state', '/home/zoë/.cache/reins/browsers'],
  [linux({ XDG_DATA_HOME: '/d', XDG_CACHE_HOME: '/c' }), '/d/reins/state', '/c/reins/browsers'],
  [mac(), '/Users/zoë/Library/Application Support/reins/state', '/Users/zoë/Library/Caches/reins/browsers'],
  [windows({ LOCALAPPDATA: 'D:\\L' }), 'D:\\L\\reins\\Data\\state', 'D:\\L\\reins\\Cache\\browsers'],
  [
    windows(),
    'C:\\Users\\Zoë B\\AppData\\Local\\reins\\Data\\state',
    'C:\\Users\\Zoë B\\AppData\\Local\\reins\\Cache\\browsers',
  ],
])("Reins' own folders on %j", (machine, state, browsers) => {
  expect(reinsHome(machine)).toMatchObject({ state, browsers });
});

it('keeps every folder under REINS_HOME, made absolute', () => {
  const parents = Object.values(reinsHome(linux({ REINS_HOME: 'my home' }))).map((folder) => dirname(folder));
  expect(new Set(parents)).toEqual(new Set([join(process.cwd(), 'my home')]));
});

it('has a display on macOS and Windows, and elsewhere when a variable names one', () => {
  const machines = [mac(), windows(), linux({ DISPLAY: ':0' }), linux({ WAYLAND_DISPLAY: 'wayland-0' }), linux()];
  expect(machines.map((machine) => hasDisplay(machine))).toEqual([true, true, true, true, false]);
});

it('keeps a browser on Windows from restarting itself without the pipe', () => {
  expect(commonFlags({})).toEqual(expect.arrayContaining(['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch']));
});

it('keeps the sandbox for everyone but root', () => {
  const profile = { path: '/p', temporary: true };
  expect(localFlags({ profile, root: false })).not.toContain('--no-sandbox');
  expect(localFlags({ profile, root: true })).toContain('--no-sandbox');
});

describe("Chrome's everyday data folder", () => {
  it.each([
    ['/home/zoë/.config/google-chrome/', true, linux()],
    ['/c/google-chrome', true, linux({ XDG_CONFIG_HOME: '/c' })],
    ['/home/zoë/.config/Google-Chrome', false, linux()],
    ['/home/zoë/.config/chromium', false, linux()],
    ['/Users/zoë/Library/Application Support/google/chrome', true, mac()],
    ['c:/users/zoë b/AppData/Local/Google/Chrome/User Data', true, windows()],
    ['C:\\Users\\Zoë B\\AppData\\Local\\Google\\Chrome\\User Data 2', false, windows()],
  ])('is %s: %s', (folder, expected, machine) => expect(isEverydayFolder(folder, machine)).toBe(expected));

  it.runIf(process.platform === 'linux')('is refused as a profile before anything is written to it', async () => {
    vi.stubEnv('XDG_CONFIG_HOME', scratchFolder(onTestFinished));
    const [profile] = usualDataFolders(thisMachine());
    await expect(launchChrome({ profile, headless: true })).rejects.toThrow(/everyday.*--extension or --attach/);
    expect(existsSync(profile)).toBe(false);
  });
});

it.each([
  [
    'DevTools remote debugging requires a non-default data directory. Specify this',
    'cat <&3',
    /--extension or --attach/,
  ],
  ['DevTools remote debugging is disallowed by the system admin.', 'cat <&3', /RemoteDebuggingAllowed/],
  ['[1:1:FATAL:zygote.cc] No usable sandbox! If this is', 'exit 1', /\(No usable sandbox\).*--chrome-arg=--no-sandbox/],
  [
    '[1:1:FATAL:host.cc] The SUID sandbox helper binary was found, but is not configured correctly.',
    'exit 1',
    /AppArmor/,
  ],
])('a browser that says "%s" gets advice that fits', async (line, then, advice) => {
  const chrome = script(`echo '${line}' >&2\n${then}`);
  await expect(launchChrome({ chrome, headless: true })).rejects.toThrow(advice);
});

it("puts a snap's temporary profiles where it can see them, also behind Ubuntu's script", async () => {
  const programs = ['/snap/bin/chromium', script('exec /snap/bin/chromium "$@"'), script('exec /usr/lib/chromium')];
  const folders = await Promise.all(programs.map((program) => temporaryFolderFor(program, linux())));
  expect(folders).toEqual(['/home/zoë/snap/chromium/common', '/home/zoë/snap/chromium/common', tmpdir()]);
});

const WAYS_TO_NAME_A_PROCESS = Object.entries({ linux: '/proc/self', darwin: '/bin/ps' });

it.each(WAYS_TO_NAME_A_PROCESS.filter(([, needs]) => existsSync(needs)))(
  "on %s, a profile's lock holds only while its number is a browser's",
  async (platform) => {
    async function holderWhenRunning(argv0) {
      const profile = scratchFolder(onTestFinished);
      const other = spawn('sleep', ['30'], { argv0 });
      onTestFinished(() => other.kill());
      symlinkSync(`${hostname()}-${other.pid}`, join(profile, 'SingletonLock'));
      return holderOf(profile, platform);
    }
    expect(await holderWhenRunning('Google Chrome')).toMatchObject({ host: hostname() });
    expect(await holderWhenRunning('sleep')).toBeUndefined();
  },
);
