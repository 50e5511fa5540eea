/** What keeps an upload, a local page and a written file within their folder. */

import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { type Failure, failure } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { reinsHome } from '../../host/home.ts';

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

/** The real path of a file that may not exist yet. */
async function realPathOf(file: string): Promise<string> {
  return (await real(file)) ?? path.join(await realPathOf(path.dirname(file)), path.basename(file));
}

/** Where a file that the agent names may be written. */
export async function writablePath(
  given: string,
  bounds: { folder: string; settings: Settings; privatePaths: string[] },
): Promise<string | Failure> {
  const folder = await realPathOf(bounds.folder);
  const file = await realPathOf(path.resolve(folder, given));
  if (!isInside(folder, file) || hasDotPart(folder, file))
    return failure(
      'bad-file',
      `Files are written only under ${folder}, which --files sets, and into no dot folder. Give a plain name.`,
    );
  const isOwn = (await ownPaths(bounds)).some((each) => isInside(each, file));
  return isOwn ? failure('bad-file', "That is among Reins' own files. Give another name.") : file;
}

/** The folders for downloads and for other written files, and the paths that are Reins' own. */
export function boundsOf({ settings, privatePaths = [] }: { settings: Settings; privatePaths?: string[] }) {
  const home = reinsHome();
  const downloads = settings.downloads ?? home.downloads;
  return {
    settings,
    downloads,
    folder: settings.files ?? downloads,
    privatePaths: [...privatePaths, home.sockets, home.state, home.browsers],
  };
}
