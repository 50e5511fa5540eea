// Times one click with recording and inspection off and on. The engines take turns, so that drift hits all alike.
import { join } from 'node:path';
import { openInspector } from '../console/inspector.ts';
import { openEngine } from '../engine/open-engine.ts';
import { useScratchHome } from '../fixtures/scratch-home.ts';
import { serveFixtures } from '../fixtures/serve.ts';

const ROUNDS = Number(process.argv[2] ?? 200);
const WARM_UP = 20;

const record = join(await useScratchHome(), 'run.jsonl');
const [fixtures, inspector] = await Promise.all([serveFixtures(), openInspector()]);
const headless = true;
const runs = Object.entries({
  off: { settings: { headless } },
  'off, a second time': { settings: { headless } },
  '--record': { settings: { headless, record } },
  '--inspect': { settings: { headless }, inspect: inspector.inspect },
}).map(([name, options]) => ({ name, engine: openEngine(options), times: [] as number[], cpu: 0 }));

for (const { engine } of runs) await engine.call('navigate', { url: `${fixtures.origin}/counter` });
for (let round = -WARM_UP; round < ROUNDS; round++) {
  for (const run of runs) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    const { status, text } = await run.engine.call('act', { actions: [{ do: 'click', target: 'button "Count"' }] });
    if (status !== 'ok') throw new Error(text);
    if (round < 0) continue;
    run.times.push(performance.now() - started);
    const { user, system } = process.cpuUsage(used);
    run.cpu += (user + system) / 1_000 / ROUNDS;
  }
}

for (const { name, engine, times, cpu } of runs) {
  const median = times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;
  console.log(`${name}: ${median.toFixed(1)} ms a click (median), ${cpu.toFixed(1)} ms of Reins' CPU time (mean)`);
  await engine.close();
}
fixtures.close();
await inspector.close();
