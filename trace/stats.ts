import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, ReinsError } from '../core/failure.ts';
import { isSkip, readTrace } from './read-trace.ts';

interface Stats {
  /** The commonest first. */
  outcomes: { status: string; reason: string; tasks: number }[];
  /** One for each file that was not read whole. */
  notes: string[];
}

/** A task with no `session_end`: its process was killed, or is still running. */
const UNFINISHED = { status: 'unfinished', reason: 'no_session_end' };
/** Keeps the table bounded whatever the files hold. */
const MOST_OUTCOMES = 200;

async function traceFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch((cause) => {
    throw new ReinsError('bad-file', `${folder} cannot be listed: ${messageOf(cause)}. Name a --trace folder.`, {
      cause,
    });
  });
  const files = names.filter((name) => /\.jsonl$/i.test(name)).sort();
  if (files.length === 0) throw new ReinsError('bad-file', `${folder} holds no .jsonl files. Name a --trace folder.`);
  return files.map((name) => join(folder, name));
}

/** Counts the file's tasks, and returns a note if any of it was skipped. */
async function countFile(path: string, count: (outcome: Record<string, unknown>) => void): Promise<string | undefined> {
  let open = false;
  let skips = 0;
  let first = '';
  for await (const entry of readTrace(path)) {
    if (isSkip(entry)) {
      if (skips++ === 0) first = `${path}, line ${entry.line}: ${entry.why}`;
      continue;
    }
    if (entry.event_type === 'session_start' && open) count(UNFINISHED);
    open = entry.event_type !== 'session_end';
    if (!open) count(entry.data);
  }
  if (open) count(UNFINISHED);
  return skips > 1 ? `${first}; and ${skips - 1} more` : first || undefined;
}

/** How the tasks under a folder ended. */
export async function traceStats(folder: string): Promise<Stats> {
  const outcomes = new Map<string, Stats['outcomes'][number]>();
  const notes: string[] = [];
  const word = (value: unknown) => (typeof value === 'string' ? value.slice(0, 80) : 'none');

  function count(data: Record<string, unknown>): void {
    const given = { status: word(data.status), reason: word(data.reason) };
    const fits = outcomes.size < MOST_OUTCOMES || outcomes.has(JSON.stringify(given));
    const outcome = fits ? given : { status: 'other', reason: 'other' };
    const key = JSON.stringify(outcome);
    outcomes.set(key, { ...outcome, tasks: (outcomes.get(key)?.tasks ?? 0) + 1 });
  }

  for (const path of await traceFiles(folder)) {
    const note = await countFile(path, count).catch(messageOf);
    if (note) notes.push(note);
  }
  const sorted = [...outcomes.values()].sort(
    (one, other) => other.tasks - one.tasks || one.reason.localeCompare(other.reason),
  );
  return { outcomes: sorted, notes };
}

export function describeStats({ outcomes }: Stats): string[] {
  const total = outcomes.reduce((sum, { tasks }) => sum + tasks, 0);
  const row = (tasks: string, share: string, status: string, reason: string) =>
    `${tasks.padStart(6)} ${share.padStart(6)}  ${status.padEnd(11)} ${reason}`.trimEnd();
  return [
    row('tasks', 'share', 'status', 'reason'),
    ...outcomes.map(({ status, reason, tasks }) =>
      row(`${tasks}`, `${Math.round((100 * tasks) / total)}%`, status, reason),
    ),
    row(`${total}`, '', 'in all', ''),
  ];
}
