import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** More than the longest step can fill. */
export const LONGEST_LINE = 4_000_000;

/** A file's lines, in bounded memory. One that is over the limit comes as `undefined`. */
export async function* linesOf(path: string, longest = LONGEST_LINE): AsyncGenerator<string | undefined> {
  const found = await stat(path);
  // A device may never end, and a named pipe never open. A folder fails by itself, with a code that says so.
  if (!found.isFile() && !found.isDirectory()) throw new Error('it is not a regular file');
  let decoder: TextDecoder | undefined;
  let line: string | undefined = '';
  const extended = (more: string) =>
    line === undefined || line.length + more.length > longest ? undefined : line + more;
  for await (const chunk of createReadStream(path)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const [first = '', ...rest] = decoder.decode(chunk, { stream: true }).split('\n');
    line = extended(first);
    for (const piece of rest) {
      yield line;
      line = piece;
    }
  }
  if (line !== '') yield line;
}
