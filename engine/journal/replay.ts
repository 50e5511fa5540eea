import type { InspectionEvent } from 'xstate';
import type { Reply } from '../../core/reply.ts';
import { VERSION } from '../../core/version.ts';
import type { Output } from '../kernel/io.ts';
import { Checker } from './checker.ts';
import { readJournal } from './read-journal.ts';

export interface ReplayOptions {
  /** Receives XState's inspection events of every replayed actor. */
  inspect?: (event: InspectionEvent) => void;
}

export interface ReplayedCall {
  tool: string;
  /** Text to be typed is not among them. */
  args: Record<string, unknown>;
  /** The reply's text as the journal has it. */
  recorded?: string;
  /** The reply as the replay computed it. Absent past a divergence. */
  reply?: Reply;
}

/** The first command, reply or transition that differs. Each side is JSON, and absent where it did nothing. */
export interface Divergence {
  line: number;
  recorded?: string;
  replayed?: string;
}

export interface Replay {
  /** `cut-off` is a journal with no end, which is identical as far as it goes. */
  status: 'identical' | 'diverged' | 'cut-off';
  calls: ReplayedCall[];
  divergence?: Divergence;
  /** Why this journal may not replay. */
  warnings: string[];
  /** How many changes of state were compared. */
  transitions: number;
  /** From the first input of the recording to its last. */
  recordedMs: number;
}

/**
 * Runs the engine against a journal, with no browser and on a virtual clock. Rejects with a `ReinsError` if the file
 * is no journal or is damaged.
 */
export async function replay(path: string, { inspect }: ReplayOptions = {}): Promise<Replay> {
  const { header, entries } = await readJournal(path);
  const calls = new Map<number, ReplayedCall>();
  const update = (id: number, change: Partial<ReplayedCall>) => Object.assign(calls.get(id) ?? {}, change);
  const emit = (output: Output) => output.kind === 'reply' && update(output.call, { reply: output.reply });
  const checker = new Checker({ settings: header.settings, emit, inspect });
  let divergence: Divergence | undefined;
  let began: number | undefined;
  let scrubbedLine: number | undefined;
  let [transitions, recordedMs, ended] = [0, 0, false];

  for await (const [entry, line] of entries) {
    ended = 'end' in entry;
    if ('in' in entry) {
      began ??= entry.at;
      recordedMs = entry.at - began;
    }
    if ('in' in entry && entry.in.kind === 'call') {
      const { tool, ...args } = entry.in.call.request;
      calls.set(entry.in.call.id, { tool, args });
    }
    if ('out' in entry && entry.out.kind === 'reply') update(entry.out.call, { recorded: entry.out.reply.text });
    if (divergence) continue;
    if ('in' in entry && entry.scrubbed) scrubbedLine = line;
    const difference = await checker.check(entry);
    if (difference) divergence = { line, ...difference };
    else if ('transition' in entry) transitions++;
  }

  const warnings = [
    header.engine !== VERSION &&
      `Reins ${header.engine} recorded this journal, and this is ${VERSION}, which may send other commands. Replay it with that version.`,
    divergence && scrubbedLine && `A secret was taken out of line ${scrubbedLine}, so the replay had other input.`,
  ].filter((warning) => typeof warning === 'string');
  const status = divergence ? 'diverged' : ended ? 'identical' : 'cut-off';
  return { status, calls: [...calls.values()], divergence, warnings, transitions, recordedMs };
}
