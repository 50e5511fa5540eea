import { basename } from 'node:path';
import type { StateValue } from 'xstate';
import { z } from 'zod';
import { SIGNATURE } from '../../core/journal-signature.ts';
import { journalEvents, MACHINES, machineOf } from '../../engine/journal/journal-events.ts';
import { linesOf } from '../../trace/lines.ts';
import { isSkip, readTrace } from '../../trace/read-trace.ts';
import { StoryWriter } from '../../trace/story.ts';
import { chartOf } from '../charts/chart.ts';
import type { Move, ShownStory } from './shown-story.ts';

/** Of one call. A page that never rests moves its machines without end. */
const MOST_MOVES = 400;

const stateSchema: z.ZodType<StateValue> = z.lazy(() => z.union([z.string(), z.record(z.string(), stateSchema)]));
const transitionSchema = z.object({ actor: z.string(), event: z.string(), state: stateSchema });

async function isJournal(path: string): Promise<boolean> {
  for await (const line of linesOf(path)) if (line?.trim() !== '') return line?.startsWith(SIGNATURE) === true;
  return false;
}

async function ofTrace(path: string) {
  const writer = new StoryWriter(path);
  for await (const entry of readTrace(path)) {
    if (isSkip(entry)) writer.note(`Line ${entry.line}: ${entry.why}.`);
    else writer.add(entry);
  }
  return writer.finish();
}

async function ofJournal(path: string) {
  const writer = new StoryWriter(path, 0);
  const states = new Map<string, StateValue>();
  const moves: Move[] = [];
  for await (const each of journalEvents(path)) {
    if ('note' in each) writer.note(each.note);
    if ('event' in each) writer.add(each.event);
    if ('reply' in each) Object.assign(writer.reply(each.reply), { moves: moves.splice(0) });
    const { data } = transitionSchema.safeParse('transition' in each && each.transition);
    if (!data) continue;
    const { actor, event, state: to } = data;
    const from = event === 'xstate.init' ? undefined : states.get(actor);
    if (moves.length < MOST_MOVES) moves.push({ actor, machine: machineOf(actor), event, from, to });
    states.set(actor, to);
  }
  const charts = Object.entries(MACHINES).map(([name, { root }]) => [name, chartOf(root)]);
  return { ...writer.finish(), charts: Object.fromEntries(charts) };
}

/** The story of a trace or a journal. Rejects with a ReinsError for any other file. */
export async function readStory(path: string): Promise<ShownStory> {
  // The trace's reader says why a file cannot be read.
  const read = (await isJournal(path).catch(() => false)) ? ofJournal : ofTrace;
  return { name: basename(path), ...(await read(path)) };
}
