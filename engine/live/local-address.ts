import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Failure, failure } from '../../core/failure.ts';
import { LOCAL_ORIGIN } from '../../core/url.ts';
import { hasDotPart, isInside } from './folder-bounds.ts';
import { resolvePath } from './settings-file.ts';

const NO_FOLDER = failure(
  'bad-url',
  'Only http and https pages open, and files under a folder that the user has named with --files. Give a web address.',
);

/** The address at which a file is shown. Undefined if the text names no file. */
export function localAddress(given: string, files: string | undefined): string | Failure | undefined {
  const [, place = '', rest = ''] = /^([^?#]*)(.*)$/s.exec(given.trim()) ?? [];
  const isUrl = /^file:/i.test(place);
  const isBareName = files !== undefined && /^[^:]+\.\w+$/.test(place) && existsSync(path.resolve(files, place));
  const isPath = /^(\.{1,2}[\\/]|~[\\/]|\/(?!\/)|[a-z]:[\\/])/i.test(place);
  if (!isUrl && !isPath && !(isBareName && statSync(path.resolve(files, place)).isFile())) return undefined;
  if (files === undefined) return isUrl || place.startsWith('.') ? NO_FOLDER : undefined;
  // One answer for what is missing and what is outside, so that a refusal tells nothing of the rest of the disk.
  const missing = failure(
    'bad-url',
    `No such file in ${files}, which --files sets. Give a file there, or a whole web address.`,
  );
  try {
    const [folder, file] = [
      realpathSync(files),
      realpathSync(isUrl ? fileURLToPath(place) : resolvePath(files, place)),
    ];
    if (!isInside(folder, file) || hasDotPart(folder, file)) return missing;
    const parts = [
      ...path.relative(folder, file).split(path.sep).filter(Boolean),
      ...(statSync(file).isDirectory() ? [''] : []),
    ];
    return `${LOCAL_ORIGIN}/${parts.map(encodeURIComponent).join('/')}${rest}`;
  } catch {
    return missing;
  }
}
