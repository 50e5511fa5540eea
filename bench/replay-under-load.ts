// Records COUNT racing runs while every core is kept busy, and checks that each replays byte for byte.
// With --no-load the cores are left alone, which is how the speed of replay is measured.
import { createHash } from 'node:crypto';
import { copyFile, readFile, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { replay } from '../engine/journal/replay.ts';
import { record } from '../fixtures/record.ts';
import { RACE } from '../fixtures/scenarios.ts';
import { useScratchHome } from '../fixtures/scratch-home.ts';

const { values, positionals } = parseArgs({ options: { 'no-load': { type: 'boolean' } }, allowPositionals: true });
const count = Number(positionals[0] ?? 100);
if (!Number.isInteger(count) || count < 1) throw new Error('Give the number of recordings, such as 100.');

const path = join(await useScratchHome(), 'race.jsonl');
const busyCores = values['no-load'] ? 0 : availableParallelism();
for (let core = 0; core < busyCores; core++) new Worker('for (;;);', { eval: true }).unref();

/** From the first navigation to the last reply: Chrome's start and end would flatter the replay. */
function liveMs(journal: string): number {
  const run = journal.slice(journal.indexOf('"Page.navigate"'), journal.lastIndexOf('{"out":{"kind":"reply"'));
  const times = [...run.matchAll(/^\{"at":(\d+)/gm)].map(([, at]) => Number(at));
  return (times.at(-1) ?? 0) - (times[0] ?? 0);
}

const speeds: number[] = [];
const courses = new Set<string>();
for (let run = 1; run <= count; run++) {
  const live = await record(RACE, path);
  const journal = await readFile(path, 'utf8');
  const started = performance.now();
  const { status, calls, divergence, transitions } = await replay(path);
  const speed = liveMs(journal) / (performance.now() - started);
  if (status === 'identical' && JSON.stringify(calls.map(({ reply }) => reply)) === JSON.stringify(live)) {
    speeds.push(speed);
    console.log(`${run}: identical, ${transitions} transitions, ${speed.toFixed(0)} times as fast`);
  } else {
    await copyFile(path, `race-${run}.jsonl`);
    console.log(`${run}: FAILED (${status}), kept as race-${run}.jsonl`, divergence);
  }
  const states = journal.match(/"state":.*/g) ?? [];
  courses.add(createHash('sha256').update(states.join()).digest('hex'));
  await rm(path);
}

const median = speeds.toSorted((a, b) => a - b)[speeds.length >> 1] ?? 0;
console.log(`${speeds.length} of ${count} are identical, in ${courses.size} different orders of states.`);
console.log(`Replay is ${median.toFixed(0)} times as fast as the live run (median).`);
process.exitCode = speeds.length === count ? 0 : 1;
