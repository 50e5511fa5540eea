import { accessSync, chmodSync, constants, existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { readJsonFile } from '../../host/json-file.ts';
import { describeIssue } from '../live/settings-file.ts';
import { type Changes, type StorageState, stateSchema, withChanges } from './storage-state.ts';

const MOST_BYTES = 100_000_000;
const EMPTY: StorageState = { cookies: [], origins: [] };
const LEFT_ALONE = 'The file is left as it is: mend it, or give --state another.';

const textOf = (state: StorageState) => `${JSON.stringify(state, null, 2)}\n`;

function parse(path: string): StorageState {
  const { value, errorAt } = readJsonFile(path, { mostBytes: MOST_BYTES, blank: '{}' });
  const keys = Object.keys(value ?? {});
  if (Array.isArray(value) || (keys.length > 0 && !keys.includes('cookies') && !keys.includes('origins')))
    throw errorAt([], 'not a saved state, which is {"cookies": […], "origins": […]}.');
  const { data, error } = stateSchema.safeParse(value);
  if (data) return data;
  throw errorAt(...describeIssue(error.issues));
}

/** A missing or blank file holds nothing. No error quotes a value. */
export function readState(path: string): StorageState {
  try {
    return existsSync(path) ? parse(path) : EMPTY;
  } catch (error) {
    throw new ReinsError('bad-file', `${messageOf(error)} ${LEFT_ALONE}`);
  }
}

/** Checks the file, creates it if it is missing, and makes it private. Gives its real path, which all agents lock. */
export function prepareStateFile(path: string): string {
  readState(path);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    create(path);
    const real = realpathSync(path);
    accessSync(dirname(real), constants.W_OK);
    chmodSync(real, 0o600);
    return real;
  } catch (error) {
    const advice = `The state cannot be kept in ${path} (${messageOf(error)}). Give --state a file in a folder of your own.`;
    throw new ReinsError('bad-file', advice);
  }
}

function create(path: string): void {
  try {
    writeFileSync(path, textOf(EMPTY), { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

export async function saveChanges(path: string, changes: Changes): Promise<void> {
  const { updateSharedFile } = await import('../../host/shared-file.ts');
  await updateSharedFile(path, () => textOf(withChanges(readState(path), changes)));
}
