import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ReinsError } from '../core/failure.ts';
import type { Reply } from '../core/reply.ts';
import { reinsHome } from './home.ts';

let saved = 0;

/** Writes a reply's image to `path`, or else to a new file beside the downloads, and returns where it is. */
export async function saveScreenshot({ data, mimeType }: NonNullable<Reply['image']>, path?: string): Promise<string> {
  const name = `screenshot-${Date.now()}-${process.pid}-${++saved}.${mimeType.replace('image/', '')}`;
  const file = path ?? join(reinsHome().downloads, name);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, data, 'base64');
    return file;
  } catch (error) {
    throw new ReinsError('bad-file', `Cannot save the screenshot (${messageOf(error)}). Name another file with --out.`);
  }
}
