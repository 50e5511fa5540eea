import { posix } from 'node:path';
import { HOST_NAME } from '../../core/extension-protocol.ts';
import type { Machine } from '../../host/machine.ts';

/** Each browser's user data folder, under the platform's folder for settings, and its registry key. */
const BROWSERS = [
  { name: 'Chrome', linux: 'google-chrome', mac: 'Google/Chrome', windows: 'Google\\Chrome' },
  { name: 'Chromium', linux: 'chromium', mac: 'Chromium', windows: 'Chromium' },
  { name: 'Edge', linux: 'microsoft-edge', mac: 'Microsoft Edge', windows: 'Microsoft\\Edge' },
  {
    name: 'Brave',
    linux: 'BraveSoftware/Brave-Browser',
    mac: 'BraveSoftware/Brave-Browser',
    // Brave reads Chrome's registrations on Windows, and on macOS in most versions.
    alsoOnMac: 'Google/Chrome',
  },
];

/** Where a browser looks for the host: in a file, which is written if the folder `sign` exists, or in the registry. */
export type HostPlace = { browser: string } & ({ file: string; sign: string } | { key: string });

const manifestIn = (folder: string) => posix.join(folder, 'NativeMessagingHosts', `${HOST_NAME}.json`);

/** `profile` is a user data folder of the user's own choosing. Windows has one registry for all of them. */
export function hostPlaces({ platform, env, home }: Machine, profile?: string): HostPlace[] {
  if (platform === 'win32') {
    return BROWSERS.flatMap(({ name, windows }) =>
      windows ? { browser: name, key: `HKCU\\Software\\${windows}\\NativeMessagingHosts\\${HOST_NAME}` } : [],
    );
  }
  if (profile) return [{ browser: profile, file: manifestIn(profile), sign: profile }];
  const onMac = platform === 'darwin';
  const base = onMac ? `${home}/Library/Application Support` : env.XDG_CONFIG_HOME || `${home}/.config`;
  return BROWSERS.flatMap(({ name, linux, mac, alsoOnMac }) => {
    const sign = posix.join(base, onMac ? mac : linux);
    const folders = onMac && alsoOnMac ? [sign, posix.join(base, alsoOnMac)] : [sign];
    return folders.map((folder) => ({ browser: name, file: manifestIn(folder), sign }));
  });
}
