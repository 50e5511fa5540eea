/** What keeps an upload, a local page and a file of rows within their folder. */
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Settings } from '../../core/settings.ts';

export const real = (file: string) => realpath(file).catch(() => undefined);

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export const hasDotPart = (folder: string, file: string) =>
  path
    .relative(folder, file)
    .split(path.sep)
    .some((part) => part.startsWith('.') && part !== '..');

export async function ownPaths({
  settings,
  privatePaths,
}: {
  settings: Settings;
  privatePaths: string[];
}): Promise<string[]> {
  const { secrets, state, profile, trace, record } = settings;
  const named = [...privatePaths, secrets, state, profile, trace, record].filter((each) => typeof each === 'string');
  return (await Promise.all(named.map(real))).filter((each) => each !== undefined);
}
