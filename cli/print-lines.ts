import { pipeline } from 'node:stream/promises';

const CHUNK = 16_000;

/** Replaces whatever a terminal would obey, or that reorders the text. */
export function printable(line: string): string {
  return line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

/** Prints untrusted lines no faster than they are read. A reader that leaves early, as `head` does, is no error. */
export async function printLines(lines: Iterable<string> | AsyncIterable<string>): Promise<void> {
  async function* chunks() {
    let chunk = '';
    for await (const line of lines) {
      chunk += `${printable(line)}\n`;
      if (chunk.length < CHUNK) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  await pipeline(chunks, process.stdout, { end: false }).catch((error) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

export const say = (line: string) => process.stdout.write(`${printable(line)}\n`);
