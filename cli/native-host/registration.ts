import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EXTENSION_ID, HOST_NAME } from '../../core/extension-protocol.ts';
import { ReinsError } from '../../core/failure.ts';
import { reinsHome } from '../../host/home.ts';
import { thisMachine } from '../../host/machine.ts';
import { nodePath, programPath } from '../this-install.ts';
import { type HostPlace, hostPlaces } from './host-places.ts';
import { launcherScript } from './launcher.ts';

export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}/`;

/** Holds the launcher, and on Windows the manifest that the registry points to. */
export const hostFolder = () => join(reinsHome().state, 'native-host');
const ownManifest = () => join(hostFolder(), `${HOST_NAME}.json`);

export const extensionFolder = () => join(dirname(programPath()), 'extension');

function places(profile?: string): HostPlace[] {
  return hostPlaces(thisMachine(), profile);
}

export const namesOf = (found: HostPlace[]) => [...new Set(found.map(({ browser }) => browser))];

function write(path: string, text: string, mode: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** Registers the host with every browser that has been run here, and returns their names. */
export function register({ profile, config }: { profile?: string; config?: string }): string[] {
  const found = places(profile).filter((place) => 'key' in place || existsSync(place.sign));
  if (found.length === 0) {
    const missing = profile
      ? `There is no folder ${profile}.`
      : 'No profile of Chrome, Chromium, Edge or Brave is here.';
    throw new ReinsError(
      'no-browser',
      `${missing} Start the browser once, or name its user data folder with --profile.`,
    );
  }
  const launcher = launcherScript({
    platform: process.platform,
    words: [nodePath(), programPath(), 'extension', 'host', ...(config ? ['--config', config] : [])],
    reinsHome: dirname(reinsHome().state),
  });
  const path = join(hostFolder(), launcher.name);
  write(path, launcher.text, 0o700);
  const manifest = { name: HOST_NAME, description: 'Reins', path, type: 'stdio', allowed_origins: [EXTENSION_ORIGIN] };
  for (const place of found) {
    write('file' in place ? place.file : ownManifest(), `${JSON.stringify(manifest, null, 2)}\n`, 0o644);
    if ('key' in place) execFileSync('reg', ['add', place.key, '/ve', '/t', 'REG_SZ', '/d', ownManifest(), '/f']);
  }
  return namesOf(found);
}

/** The browsers that have a registration, each with its manifest. */
export function registrations(profile?: string): (HostPlace & { manifest: string })[] {
  return places(profile).flatMap((place) => {
    if ('file' in place)
      return existsSync(place.file) && existsSync(place.sign) ? { ...place, manifest: place.file } : [];
    return spawnSync('reg', ['query', place.key, '/ve']).status === 0 ? { ...place, manifest: ownManifest() } : [];
  });
}

/** Returns the names of the browsers that had a registration. */
export function unregister(profile?: string): string[] {
  const found = registrations(profile);
  for (const place of found) {
    if ('key' in place) execFileSync('reg', ['delete', place.key, '/f']);
    else rmSync(place.file, { force: true });
  }
  // The usual browsers share the launcher with a profile of the user's own choosing.
  if (registrations().length === 0) rmSync(hostFolder(), { recursive: true, force: true });
  return namesOf(found);
}
