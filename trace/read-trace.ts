import { statSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, ReinsError } from '../core/failure.ts';
import { SIGNATURE } from '../core/journal-signature.ts';
import { FORMAT_VERSION } from './events.ts';
import { LONGEST_LINE, linesOf } from './lines.ts';
import { isEventType } from './timeline.ts';

const lineSchema = z.object({
  event_type: z.string(),
  data: z.record(z.string(), z.unknown()),
  seq: z.int().optional().catch(undefined),
  timestamp: z.string().optional().catch(undefined),
  replies: z.array(z.looseObject({})).optional().catch(undefined),
  came_of_step: z
    .object({
      saved: z.enum(['all', 'some', 'none']),
      shown: z.array(z.string()),
      gone: z.string(),
      kept: z.object({ target: z.string(), text: z.string() }),
      looked: z.boolean(),
    })
    .partial()
    .optional()
    .catch(undefined),
});

/** An event as a file holds it. Anyone may have written the file, so `data` is unchecked. */
export type StoredEvent = z.infer<typeof lineSchema>;
export type Line = StoredEvent & { line: number };

/** Something that reading passed over. With `lost`, an event of a known type may be missing there. */
export interface Skip {
  line: number;
  why: string;
  lost: boolean;
}

/** A file that starts with so many other lines is refused without reading on. */
const MOST_LINES_BEFORE_AN_EVENT = 100;

function parseLine(text: string | undefined): StoredEvent | string {
  if (text === undefined) return `over the limit of ${LONGEST_LINE} characters`;
  try {
    return lineSchema.safeParse(JSON.parse(text)).data ?? 'not an event';
  } catch {
    return 'cut off, or not JSON';
  }
}

function checkVersion(path: string, { event_type, data: { format_version: version } }: StoredEvent): void {
  if (event_type === 'session_start' && typeof version === 'number' && version > FORMAT_VERSION) {
    throw new ReinsError(
      'bad-file',
      `${path} has trace format ${version}, and this Reins reads ${FORMAT_VERSION}. Upgrade Reins.`,
    );
  }
}

async function* entriesOf(path: string): AsyncGenerator<Line | Skip> {
  let line = 0;
  let expected: number | undefined;
  /** Held back until the first event shows that the file is a trace. */
  let leading: Skip[] | undefined = [];
  for await (const text of linesOf(path)) {
    line++;
    if (text?.trim() === '') continue;
    if (leading && text?.startsWith(SIGNATURE))
      throw new ReinsError('bad-file', `${path} is a journal, not a trace. \`reins replay\` runs it again.`);
    const event = parseLine(text);
    if (typeof event === 'string') {
      const skip = { line, why: `skipped: ${event}`, lost: true };
      if (!leading) yield skip;
      else if (leading.push(skip) > MOST_LINES_BEFORE_AN_EVENT) break;
      expected = undefined;
      continue;
    }
    if (leading) yield* leading;
    leading = undefined;
    checkVersion(path, event);
    if (expected !== undefined && event.seq !== undefined && event.seq > expected) {
      yield { line, why: `${event.seq - expected} missing before it, by the sequence numbers`, lost: true };
    }
    expected = event.seq === undefined ? undefined : event.seq + 1;
    if (isEventType(event.event_type)) yield { ...event, line };
    else
      yield { line, why: `skipped: unknown event type ${JSON.stringify(event.event_type.slice(0, 60))}`, lost: false };
  }
  if (leading)
    throw new ReinsError(
      'bad-file',
      `${path} holds no trace events: JSON objects with event_type and data, one a line. Name a file from a --trace folder.`,
    );
}

/** A trace's events in order, with a `Skip` wherever something was passed over. Memory does not grow with the file. */
export async function* readTrace(path: string): AsyncGenerator<Line | Skip> {
  try {
    yield* entriesOf(path);
  } catch (cause) {
    if (cause instanceof ReinsError) throw cause;
    const isFolder = cause instanceof Error && 'code' in cause && cause.code === 'EISDIR';
    const advice = isFolder
      ? `${path} is a folder. Name a .jsonl file in it, or count its outcomes with \`reins trace stats\`.`
      : `${path} cannot be read: ${messageOf(cause)}. Name a .jsonl file from a --trace folder.`;
    throw new ReinsError('bad-file', advice, { cause });
  }
}

export const isSkip = (entry: Line | Skip): entry is Skip => 'why' in entry;

/** Whether a file is meant as a trace or a journal, however damaged. One that cannot be read goes by its name. */
export async function isRecording(path: string): Promise<boolean> {
  let line = 0;
  try {
    for await (const text of linesOf(path)) {
      if (text?.startsWith(SIGNATURE) || /^\s*\{.*"event_type"\s*:/.test(text ?? '')) return true;
      if (++line > MOST_LINES_BEFORE_AN_EVENT) break;
    }
  } catch {}
  return path.endsWith('.jsonl') || (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}
