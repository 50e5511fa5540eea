import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { resolvePath } from '../../engine/live/settings-file.ts';
import { reinsHome } from '../../host/home.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, type Printout } from '../printout.ts';
import { withShellAdvice } from './advice.ts';

let saved = 0;

/** Writes a reply's image to `path`, or else to a new file beside the downloads, and returns where it is. */
async function saveScreenshot(
  { data, mimeType }: NonNullable<Reply['image']>,
  downloads: string,
  path?: string,
): Promise<string> {
  const name = `screenshot-${Date.now()}-${process.pid}-${++saved}.${mimeType.replace('image/', '')}`;
  const file = path ?? join(downloads, name);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, data, 'base64');
    return file;
  } catch (error) {
    throw new ReinsError('bad-file', `Cannot save the screenshot (${messageOf(error)}). Name another file with --out.`);
  }
}

/** A reply as a shell command prints it. An image goes to a file, since a terminal has no use for its bytes. */
export async function replyPrintout(
  reply: Reply,
  { values, switches, line }: Invocation,
  downloads = reinsHome().downloads,
): Promise<Printout> {
  const text = withShellAdvice(reply.text, values.name);
  const { status, changes, tab, url, code, step, handoff, image } = reply;
  const file = image && (await saveScreenshot(image, downloads, values.out && resolvePath(line.cwd, values.out)));
  const held = handoff && { id: handoff.id, kind: handoff.kind, origin: handoff.origin, message: handoff.message };
  const json = { status, text, changes, tab, url, code, step, handoff: held, answer: reply.data?.answer, file };
  // The console's address is not given: the agent reads this, and the token in it answers for the human.
  const how = handoff && `Tell the user to answer ${handoff.id} with \`reins approve\`, at a terminal of their own.`;
  const lines = switches.json ? [JSON.stringify(json)] : [text, file && `saved ${file}`, how].filter(Boolean);
  return { code: EXIT[status], stdout: `${lines.join('\n')}\n` };
}
