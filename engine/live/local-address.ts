import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { LOCAL_ORIGIN } from '../../core/url.ts';
import { namesFile } from '../../policy/url.ts';
import { hasDotPart, isInside } from './folder-bounds.ts';
import { resolvePath } from './settings-file.ts';

/** None of these is a top-level domain, so a file that a site has had downloaded cannot stand in for a site. */
const BARE_NAME = /^[^:]+\.(x?html?|svg|pdf|json|csv|txt)$/i;

/** The address at which a file under `--files` is shown. Undefined if the text names none. */
export function localAddress(given: string, files: string | undefined): string | undefined {
  const [, place = '', rest = ''] = /^([^?#]*)(.*)$/s.exec(given.trim()) ?? [];
  if (files === undefined || !(namesFile(place) || BARE_NAME.test(place))) return undefined;
  try {
    const folder = realpathSync(files);
    const file = realpathSync(/^file:/i.test(place) ? fileURLToPath(place) : resolvePath(files, place));
    if (!isInside(folder, file) || hasDotPart(folder, file)) return undefined;
    const parts = path.relative(folder, file).split(path.sep).filter(Boolean).map(encodeURIComponent);
    return `${LOCAL_ORIGIN}/${[...parts, ...(statSync(file).isDirectory() ? [''] : [])].join('/')}${rest}`;
  } catch {
    return undefined;
  }
}
