import type { Reply } from '../../core/reply.ts';
import { resolvePath } from '../../engine/live/settings-file.ts';
import { saveScreenshot } from '../../host/screenshot-file.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, type Printout } from '../printout.ts';

/** A reply as a shell command prints it. An image goes to a file, since a terminal has no use for its bytes. */
export async function replyPrintout(reply: Reply, { values, switches, line }: Invocation): Promise<Printout> {
  const { status, text, changes, tab, url, code, step, handoff, image } = reply;
  const file = image && (await saveScreenshot(image, values.out && resolvePath(line.cwd, values.out)));
  const held = handoff && { id: handoff.id, kind: handoff.kind, origin: handoff.origin, message: handoff.message };
  const json = { status, text, changes, tab, url, code, step, handoff: held, answer: reply.data?.answer, file };
  // The console's address is not given: the agent reads this, and the token in it answers for the human.
  const how = handoff && `Tell the user to answer ${handoff.id} with \`reins approve\`, at a terminal of their own.`;
  const lines = switches.json ? [JSON.stringify(json)] : [text, file && `saved ${file}`, how].filter(Boolean);
  return { code: EXIT[status], stdout: `${lines.join('\n')}\n` };
}
