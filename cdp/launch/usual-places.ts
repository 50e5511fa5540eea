import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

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

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, home: homedir() };
}

/** Where a browser may be installed. Under WSL these are Linux browsers only: a Windows one cannot inherit the pipe. */
export function usualPrograms({ platform, env, home }: Machine): string[] {
  if (platform === 'darwin') {
    const roots = ['/Applications', posix.join(home, 'Applications')];
    return BROWSERS.flatMap(({ mac: { app } }) => roots.map((root) => `${root}/${app}.app/Contents/MacOS/${app}`));
  }
  if (platform === 'win32') {
    const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((root) => root || []);
    return BROWSERS.flatMap(({ windows: { folder, program } }) =>
      roots.map((root) => win32.join(root, folder, 'Application', program)),
    );
  }
  const roots = [...(env.PATH ?? '').split(':').filter(posix.isAbsolute), ...LINUX_FOLDERS];
  const names = BROWSERS.flatMap(({ linux }) => linux.programs);
  return [...new Set(names.flatMap((name) => roots.map((root) => posix.resolve(root, name))))];
}

/** Where each browser keeps the user's own profiles. */
export function usualDataFolders({ platform, env, home }: Machine): string[] {
  return BROWSERS.map(({ linux, mac, windows }) => {
    if (platform === 'darwin') return posix.join(home, 'Library/Application Support', mac.data);
    if (platform !== 'win32') return posix.join(env.XDG_CONFIG_HOME || posix.join(home, '.config'), linux.data);
    return win32.join(env.LOCALAPPDATA || win32.join(home, 'AppData/Local'), windows.folder, 'User Data');
  });
}
