import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { lookup } from 'mrmime';
import { LIMITS } from '../../core/limits.ts';
import type { Settings } from '../../core/settings.ts';
import { holdsCredentials } from './credential-files.ts';
import { hasDotPart, isInside, ownPaths, real } from './folder-bounds.ts';

interface LocalAnswer {
  status: number;
  type: string;
  body: Buffer;
}

/** What a page is made of often names a token or a password, in an example or a form. */
const PAGE_PARTS = /^(text\/(html|css|javascript)|image\/|font\/)/;

const refusal = (status: number, text: string): LocalAnswer => ({
  status,
  type: 'text/plain',
  body: Buffer.from(text),
});

/** A file under `--files`, by the path of its address. It is kept from a page by the same rules as from an upload. */
export async function localAnswer(
  address: string,
  options: { settings: Settings; privatePaths: string[] },
): Promise<LocalAnswer> {
  const folder = options.settings.files && (await real(options.settings.files));
  const asked = folder && path.join(folder, percentDecode(address).replace(/\/$/, '/index.html'));
  const file = asked && (await real(asked));
  const found = file && isInside(folder, file) ? await stat(file) : undefined;
  if (!file || !found?.isFile()) return refusal(404, 'No such file under --files.');
  const type = lookup(file) ?? 'text/plain';
  const isPrivate =
    [asked, file].some((each) => hasDotPart(folder, each)) ||
    (await ownPaths(options)).some((each) => isInside(each, file)) ||
    (!PAGE_PARTS.test(type) && (await holdsCredentials(file)));
  if (isPrivate) return refusal(403, "Dotfiles, credentials and Reins' own files are never shown.");
  if (found.size > LIMITS.localFileBytes) return refusal(413, `The file is over ${LIMITS.localFileBytes / 1e6} MB.`);
  const body = await readFile(file);
  return { status: 200, type: type.startsWith('text/') && isUtf8(body) ? `${type}; charset=utf-8` : type, body };
}
