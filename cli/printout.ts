import { ReinsError } from '../core/failure.ts';

/** What a command prints, and its exit code. */
export interface Printout {
  code: number;
  stdout?: string;
  stderr?: string;
}

/** Only `ok` is zero, so that a chain of shell commands stops at a step that has not run. */
export const EXIT = { ok: 0, failed: 1, usage: 2, handoff: 3, denied: 4 } as const;

const NOT_ALLOWED =
  'Reins must be able to write to its home, and to use sockets there. Set REINS_HOME to a folder that you can write to; in a sandbox, allow both or run outside it.';
const NO_ROOM = 'Free some space, or set REINS_HOME to a folder on another disk.';

/** What the system may refuse at any file or socket, through no fault of ours. */
const REFUSALS: Record<string, string> = {
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EROFS: NOT_ALLOWED,
  ENOTDIR: NOT_ALLOWED,
  EEXIST: NOT_ALLOWED,
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
};

function refusalIn(error: unknown): string | undefined {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return undefined;
  // A recursive mkdir tells of a parent that it could not make as missing.
  const advice = REFUSALS[String(error.code)] ?? (error.syscall === 'mkdir' ? NOT_ALLOWED : undefined);
  return advice && `${error.message}. ${advice}`;
}

/** An expected failure is one line; anything else is a fault of ours, and keeps its stack. */
export function complaint(error: unknown): Printout {
  const refusal = refusalIn(error);
  if (refusal) return { code: EXIT.usage, stderr: `reins: ${refusal}\n` };
  if (!(error instanceof ReinsError)) {
    return { code: EXIT.failed, stderr: `reins: ${error instanceof Error ? error.stack : error}\n` };
  }
  const isUsage = error.code === 'bad-arguments' || error.code === 'bad-file';
  return { code: isUsage ? EXIT.usage : EXIT.failed, stderr: `reins: ${error.advice}\n` };
}

/** Resolves, with the exit code, once the text is out: exiting sooner would cut a write to a pipe short. */
export async function print({ code, ...texts }: Printout): Promise<number> {
  for (const name of ['stderr', 'stdout'] as const) {
    const text = texts[name];
    // A reader that has left, as `head` does, is no failure.
    if (text !== undefined) await new Promise((done) => process[name].on('error', done).write(text, done));
  }
  return code;
}
