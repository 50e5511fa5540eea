import { posix, win32 } from 'node:path';
import type { Machine } from '../../host/machine.ts';

/** In order of preference. Each platform has the program and the folder of the user's own profiles. */
const BROWSERS = [
  {
    linux: { programs: ['google-chrome-stable', 'google-chrome', '/opt/google/chrome/chrome'], data: 'google-chrome' },
    mac: { app: 'Google Chrome', data: 'Google/Chrome' },
    windows: { folder: 'Google/Chrome', program: 'chrome.exe' },
  },
  {
    linux: { programs: ['chromium', 'chromium-browser'], data: 'chromium' },
    mac: { app: 'Chromium', data: 'Chromium' },
    windows: { folder: 'Chromium', program: 'chrome.exe' },
  },
  {
    linux: {
      programs: ['microsoft-edge-stable', 'microsoft-edge', '/opt/microsoft/msedge/msedge'],
      data: 'microsoft-edge',
    },
    mac: { app: 'Microsoft Edge', data: 'Microsoft Edge' },
    windows: { folder: 'Microsoft/Edge', program: 'msedge.exe' },
  },
  {
    linux: { programs: ['brave-browser', 'brave', '/opt/brave.com/brave/brave'], data: 'BraveSoftware/Brave-Browser' },
    mac: { app: 'Brave Browser', data: 'BraveSoftware/Brave-Browser' },
    windows: { folder: 'BraveSoftware/Brave-Browser', program: 'brave.exe' },
  },
];

/** MCP hosts often start a server with a bare PATH. */
const LINUX_FOLDERS = ['/usr/local/bin', '/usr/bin', '/snap/bin'];

/** Ubuntu's `chromium-browser` is a script that starts the snap. */
const SNAP_PROGRAM = /(?:^|\s)(?:\/var\/lib\/snapd)?\/snap\/bin\/([\w-]+)/;

const localAppData = ({ env, home }: Machine) => env.LOCALAPPDATA || win32.join(home, 'AppData/Local');
const snapFolder = ({ home }: Machine, snap: string) => posix.join(home, 'snap', snap, 'common');

/** Where a browser may be installed. Under WSL these are Linux browsers only: a Windows one cannot inherit the pipe. */
export function usualPrograms(machine: Machine): string[] {
  const { platform, env, home } = machine;
  if (platform === 'darwin') {
    const roots = ['/Applications', posix.join(home, 'Applications')];
    return BROWSERS.flatMap(({ mac: { app } }) => roots.map((root) => `${root}/${app}.app/Contents/MacOS/${app}`));
  }
  if (platform === 'win32') {
    // MCP hosts pass on only some of these variables.
    const drive = env.SYSTEMDRIVE || 'C:';
    const roots = [
      env.PROGRAMFILES || `${drive}/Program Files`,
      env['PROGRAMFILES(X86)'] || `${drive}/Program Files (x86)`,
      localAppData(machine),
    ];
    return BROWSERS.flatMap(({ windows: { folder, program } }) =>
      roots.map((root) => win32.join(root, folder, 'Application', program)),
    );
  }
  const roots = [...(env.PATH ?? '').split(':').filter(posix.isAbsolute), ...LINUX_FOLDERS];
  const names = BROWSERS.flatMap(({ linux }) => linux.programs);
  return [...new Set(names.flatMap((name) => roots.map((root) => posix.resolve(root, name))))];
}

/** Where each browser keeps the user's own profiles. Google Chrome's comes first. */
export function usualDataFolders(machine: Machine): string[] {
  const { platform, env, home } = machine;
  if (platform === 'darwin')
    return BROWSERS.map(({ mac }) => posix.join(home, 'Library/Application Support', mac.data));
  if (platform === 'win32')
    return BROWSERS.map(({ windows }) => win32.join(localAppData(machine), windows.folder, 'User Data'));
  const config = env.XDG_CONFIG_HOME || posix.join(home, '.config');
  return [
    ...BROWSERS.map(({ linux }) => posix.join(config, linux.data)),
    posix.join(snapFolder(machine, 'chromium'), 'chromium'),
  ];
}

/** Whether Google Chrome keeps the user's own profiles in `folder`. Other builds allow debugging in theirs. */
export function isEverydayFolder(folder: string, machine: Machine): boolean {
  const { resolve } = machine.platform === 'win32' ? win32 : posix;
  const plain = (path: string) => (machine.platform === 'linux' ? resolve(path) : resolve(path).toLowerCase());
  return usualDataFolders(machine).map(plain)[0] === plain(folder);
}

/**
 * A snap has a temporary folder of its own, which nothing outside can see. This is a folder that both can, if the
 * program at `path`, whose text begins with `start`, is a snap.
 */
export function folderSharedWithSnap(
  { path, start }: { path: string; start: string },
  machine: Machine,
): string | undefined {
  const snap = (SNAP_PROGRAM.exec(path) ?? SNAP_PROGRAM.exec(start))?.[1];
  return machine.platform === 'linux' && snap ? snapFolder(machine, snap) : undefined;
}
