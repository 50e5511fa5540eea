// Times how soon each fault is named or got over: npm run bench:faults
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '../core/reply.ts';
import { openEngine } from '../engine/open-engine.ts';
import { faultyBrowser } from '../fixtures/faulty-browser.ts';
import { FAULTY_PAGES, rowsPage } from '../fixtures/faulty-pages.ts';

const REINS = join(import.meta.dirname, '../dist/reins.js');
const TELLS_LOAD = `<script>onload = () => navigator.sendBeacon('/loaded?' + Date.now())</script>`;
const pages: Record<string, string> = { ...FAULTY_PAGES, '/rows': TELLS_LOAD + rowsPage(50_000) };

let loadedAt = Number.NaN;
const server = createServer(({ url = '' }, response) => {
  if (url.startsWith('/loaded?')) loadedAt = Number(url.split('?')[1]);
  if (url !== '/never') response.writeHead(200, { 'content-type': 'text/html' }).end(pages[url] ?? '');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
const browser = faultyBrowser();
const engine = openEngine({ settings: { headless: true }, connector: browser.connector });
const go = (path: string) => engine.call('navigate', { url: origin + path });

/** Milliseconds from now until the reply, which must be the expected one. */
async function until(calling: Promise<Reply>, expected: RegExp): Promise<number> {
  const start = performance.now();
  const { text } = await calling;
  if (!expected.test(text)) throw new Error(`Expected ${expected}, and got:\n${text}`);
  return performance.now() - start;
}

async function named(fault: () => void, expected: RegExp): Promise<number> {
  await until(go('/calm'), /# Calm/);
  const waiting = engine.call('act', { actions: [{ do: 'wait', text: 'Never' }] });
  await sleep(200);
  fault();
  return until(waiting, expected);
}

async function chromeGone(way: 'stdin' | NodeJS.Signals): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'reins-faults-'));
  const env = { ...process.env, TMPDIR: folder, REINS_HOME: join(folder, 'home') };
  const chromeRuns = () => execFileSync('ps', ['-axww', '-o', 'args']).includes(folder);
  const child = spawn(process.execPath, [REINS, 'mcp', '--headless'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const params = { name: 'navigate', arguments: { url: `${origin}/calm` } };
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await once(createInterface(child.stdout), 'line');
  if (!chromeRuns()) throw new Error('Chrome did not start.');
  const start = performance.now();
  if (way === 'stdin') child.stdin.end();
  else child.kill(way);
  while (chromeRuns() && performance.now() - start < 20_000) await sleep(20);
  const ms = performance.now() - start;
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  return ms;
}

const MEASURES: { fault: string; rounds?: number; measure(): Promise<number> }[] = [
  { fault: 'Crashed renderer, named', measure: () => named(browser.crash, /^failed 1: crashed/) },
  { fault: 'Killed browser, named', measure: () => named(browser.kill, /^failed 1: browser-closed/) },
  {
    fault: 'Spinning page, reported',
    async measure() {
      await go('/spin');
      return until(engine.call('act', { actions: [{ do: 'click', target: '"Spin"' }] }), /^failed 1: unresponsive/);
    },
  },
  {
    fault: 'Navigation after a server that never answered',
    rounds: 1,
    measure: () => until(go('/never'), /^failed 1: timeout/).then(() => until(go('/calm'), /# Calm/)),
  },
  {
    fault: '50,000 rows, from the load to the reply',
    async measure() {
      loadedAt = Number.NaN;
      await until(go('/rows'), /Part 1 /);
      const repliedAt = Date.now();
      await until(engine.call('find', { query: 'Part 50000' }), /Part 50000/);
      await go('/calm');
      return Math.max(0, repliedAt - loadedAt);
    },
  },
  ...(['stdin', 'SIGTERM', 'SIGKILL'] as const).map((way) => ({
    fault: `Chrome gone after ${way === 'stdin' ? 'stdin closes' : way}`,
    measure: () => chromeGone(way),
  })),
];

/** A wrong reply fails the run, and the other faults are still measured. */
function failed(error: Error): number {
  console.error(error.message);
  process.exitCode = 1;
  return Number.POSITIVE_INFINITY;
}

console.log(`On ${cpus().length} cores of ${cpus()[0]?.model}\n`);
console.log('| Fault | Runs | Slowest, ms |\n|---|--:|--:|');
try {
  for (const { fault, rounds = 3, measure } of MEASURES) {
    let slowest = 0;
    for (let round = 0; round < rounds; round++) slowest = Math.max(slowest, await measure().catch(failed));
    console.log(`| ${fault} | ${rounds} | ${slowest.toFixed(0)} |`);
  }
} finally {
  await engine.close();
  server.close().closeAllConnections();
}
