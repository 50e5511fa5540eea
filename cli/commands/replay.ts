import { showInspector } from '../../console/inspector.ts';
import { readStory } from '../../console/story/read-story.ts';
import { tellHuman } from '../../console/tell-human.ts';
import { ReinsError } from '../../core/failure.ts';
import { cut } from '../../core/text.ts';
import { MOST_STEPPED } from '../../engine/inspector/inspection-log.ts';
import { type Divergence, type ReplayedCall, replay as replayJournal } from '../../engine/journal/replay.ts';
import type { Invocation } from '../command-table.ts';
import { printLines } from '../print-lines.ts';
import { EXIT } from '../printout.ts';
import { stopSignal } from '../signals.ts';

const SHOWN_AROUND = 300;

function describeCall({ tool, args, recorded, reply }: ReplayedCall, index: number): string[] {
  const text = reply?.text ?? recorded ?? '(no reply)';
  const source = reply || recorded === undefined ? '' : ' (as recorded, not replayed)';
  return [`${index + 1}. ${tool} ${JSON.stringify(args)}${source}`, ...text.split('\n').map((line) => `   ${line}`)];
}

/** Of a long line, shows its start and the place where the two sides part. */
function describeDivergence({ line, recorded = '', replayed = '' }: Divergence): string[] {
  let shared = 0;
  while (shared < recorded.length && recorded[shared] === replayed[shared]) shared++;
  const show = (side: string) =>
    shared > 2 * SHOWN_AROUND
      ? `${cut(side, SHOWN_AROUND)} ${cut(side.slice(shared - SHOWN_AROUND / 2).toWellFormed(), 2 * SHOWN_AROUND)}`
      : cut(side, 3 * SHOWN_AROUND) || '(nothing)';
  return [`Diverged at line ${line}.`, `recorded: ${show(recorded)}`, `replayed: ${show(replayed)}`];
}

export async function replay({ operands: [path = ''], switches: { inspect } }: Invocation): Promise<number> {
  const inspector = inspect
    ? await showInspector(tellHuman, { capacity: MOST_STEPPED, story: await readStory(path) })
    : undefined;
  const started = performance.now();
  const result = await replayJournal(path, { inspect: inspector?.inspect });
  const { status, calls, divergence, warnings, transitions, recordedMs } = result;
  const times = `${Math.round(performance.now() - started)} ms (recorded: ${recordedMs} ms)`;
  const replies = calls.filter(({ reply }) => reply).length;
  await printLines([
    ...calls.flatMap(describeCall),
    '',
    ...(divergence
      ? describeDivergence(divergence)
      : [`${replies} replies and ${transitions} transitions are identical, replayed in ${times}.`]),
    ...warnings.map((warning) => `note: ${warning}`),
    ...(inspector ? ['The statecharts stay up until Ctrl-C.'] : []),
  ]);
  if (inspector) await stopSignal();
  if (status === 'cut-off') {
    const causes =
      'it is still being recorded, its process was killed, it reached its size limit, the disk was full or the copy is incomplete';
    throw new ReinsError('bad-file', `${path} is cut off: ${causes}. It was replayed as far as it goes.`);
  }
  return divergence ? EXIT.failed : EXIT.ok;
}
