import { expect, test } from 'vitest';
import { launcherStart } from '../../cli/native-host/launcher.ts';
import { desktopBrowser } from '../../console/desktop-browser.ts';
import { processRules } from '../../host/processes.ts';
import { socketPlace } from '../../host/socket-place.ts';

test('on Windows a socket is a pipe for each home, however that is spelled, with its key in the home', () => {
  const place = (sockets) => socketPlace({ platform: 'win32', sockets }, 'shell-default');
  const long = `C:\\Users\\Zoë\\${'x'.repeat(100)}`;
  expect(place(long)).toEqual({
    address: expect.stringMatching(/^\\\\\.\\pipe\\reins-\w+-shell-default$/),
    isFile: false,
    keyFile: `${long}\\.shell-default.key`,
  });
  expect(place('c:\\users\\a').address).toBe(place('C:\\Users\\A').address);
  expect(place('C:\\Users\\b').address).not.toBe(place('C:\\Users\\a').address);
});

test("on macOS the longest name fits a socket's path, under any home", () => {
  const address = (user, name) =>
    socketPlace(
      { platform: 'darwin', uid: 501, sockets: `/Users/${user}/Library/Application Support/reins/sockets` },
      name,
    ).address;
  expect(address('ada', 'one')).toBe('/Users/ada/Library/Application Support/reins/sockets/one');
  expect(address('é'.repeat(30), 'one')).toMatch(/^\/tmp\/reins-501-\w+\/one$/);
  for (let length = 1; length < 30; length++)
    expect(Buffer.byteLength(address('é'.repeat(length), 'n'.repeat(40)))).toBeLessThanOrEqual(103);
});

test.each([
  ['darwin', {}, {}],
  ['win32', {}, {}],
  ['win32', { BROWSER: 'none' }, undefined],
  ['linux', {}, undefined],
  ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, {}],
  ['linux', { WSL_DISTRO_NAME: 'Ubuntu' }, {}],
  ['linux', { BROWSER: 'firefox' }, { app: { name: 'firefox' } }],
])('on %s with %j, the desktop browser is %j', (platform, env, browser) => {
  expect(desktopBrowser({ platform, env })).toEqual(browser);
});

test("the native host is tried with no variables, but through Windows' shell with its own", () => {
  const env = { SystemRoot: 'C:\\Windows' };
  expect(launcherStart({ platform: 'darwin', env }, '/a b/host.sh')).toEqual({
    command: '/a b/host.sh',
    shell: false,
    env: {},
  });
  expect(launcherStart({ platform: 'win32', env }, 'C:\\a b\\host.cmd')).toEqual({
    command: '"C:\\a b\\host.cmd"',
    shell: true,
    env,
  });
});

test('Windows has neither process groups nor SIGCONT, and macOS has no /proc', () => {
  const [windows, mac] = [processRules('win32'), processRules('darwin')];
  expect(windows.endTree(7)).toEqual(['taskkill', '/pid', '7', '/T', '/F']);
  expect(windows.rousing).toEqual(['SIGKILL']);
  expect(windows.describe(7).at(-1)).toContain("'ProcessId=7'");
  expect(mac.endTree).toBeUndefined();
  expect(mac.describe(7)).toEqual(['ps', '-ww', '-o', 'args=', '-p', '7']);
});
