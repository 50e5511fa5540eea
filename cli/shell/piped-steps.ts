import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { ReinsError } from '../../core/failure.ts';

/** As a step of `reins act`, this stands for the steps on stdin, which no shell's quoting touches. */
export const STDIN = '-';
const MOST_BYTES = 4_000_000;

const refusal = (why: string) => new ReinsError('bad-arguments', `The steps on stdin ${why} Nothing was run.`);

export async function readPipedSteps(stdin: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > MOST_BYTES) throw refusal(`are over the limit of ${MOST_BYTES / 1e6} MB. Send fewer at a time.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  try {
    // Windows PowerShell's `>` writes UTF-16.
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw refusal('are not UTF-8 text. Send them as UTF-8.');
  }
}
