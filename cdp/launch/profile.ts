import { readlinkSync } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { type Machine, thisMachine } from '../../host/machine.ts';
import { holderOf, isAlive } from './profile-lock.ts';
import { NOT_THE_EVERYDAY_FOLDER } from './start-failure.ts';
import { folderSharedWithSnap, isEverydayFolder } from './usual-places.ts';

export interface Profile {
  path: string;
  temporary: boolean;
}

/** The name carries the owner's process id, which tells a later start whether it is left over. */
const TEMPORARY_PREFIX = 'reins-profile-';
const TEMPORARY_NAME = new RegExp(`^${TEMPORARY_PREFIX}(\\d+)-\\w{6}$`);
const SOCKET_FOLDER = /^\.?(org|com)\.[\w.]+\.\w{6}$/;

/** Chrome's helper processes write for a moment after the browser has gone. */
export const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** No flag turns off the password manager's and autofill's bubbles, or the loading of pages ahead of a click. */
const PREFERENCES = {
  credentials_enable_service: false,
  profile: { password_manager_enabled: false, password_manager_leak_detection: false },
  autofill: { profile_enabled: false, credit_card_enabled: false },
  net: { network_prediction_options: 2 },
  translate: { enabled: false },
};

/** Where the temporary profiles of this browser go. */
export async function temporaryFolderFor(executable: string, machine: Machine = thisMachine()): Promise<string> {
  // A program may be run that cannot be read.
  const file = await open(executable).catch(() => undefined);
  const read = await file?.read().finally(() => file.close());
  const start = read?.buffer.toString('latin1', 0, read.bytesRead) ?? '';
  return folderSharedWithSnap({ path: executable, start }, machine) ?? tmpdir();
}

/** The kept profile at `folder`, or a new one in `temporaryFolder`. */
export async function openProfile(folder: string | undefined, temporaryFolder: string): Promise<Profile> {
  if (folder && isEverydayFolder(folder, thisMachine()))
    throw new ReinsError('no-browser', `${folder} is Chrome's everyday data folder. ${NOT_THE_EVERYDAY_FOLDER}`);
  try {
    if (!folder) await mkdir(temporaryFolder, { recursive: true, mode: 0o700 });
    const path = folder ? resolve(folder) : await mkdtemp(join(temporaryFolder, `${TEMPORARY_PREFIX}${process.pid}-`));
    const created = await mkdir(join(path, 'Default'), { recursive: true, mode: 0o700 });
    // A profile that has been used keeps its owner's preferences.
    if (created) await writeFile(join(path, 'Default', 'Preferences'), JSON.stringify(PREFERENCES));
    return { path, temporary: !folder };
  } catch (error) {
    throw new ReinsError('no-browser', `The profile cannot be made (${messageOf(error)}). Choose another --profile.`);
  }
}

/** Chrome keeps a socket in a temporary folder of its own, which it leaves behind when it is killed. */
export function socketFolderOf(profile: string): string[] {
  try {
    const folder = dirname(readlinkSync(join(profile, 'SingletonSocket')));
    return dirname(folder) === tmpdir() && SOCKET_FOLDER.test(basename(folder)) ? [folder] : [];
  } catch {
    return [];
  }
}

/** Never rejects: a profile that cannot be removed now is swept by a later start. */
export async function removeFolders(paths: string[]): Promise<void> {
  await Promise.allSettled(paths.map((path) => rm(path, REMOVAL)));
}

/** Removes the temporary profiles of processes that were killed before they could. */
export async function sweepProfiles(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const owner = TEMPORARY_NAME.exec(name)?.[1];
    if (!owner || isAlive(Number(owner))) continue;
    const path = join(folder, name);
    if (!(await holderOf(path))) await removeFolders([...socketFolderOf(path), path]);
  }
}
