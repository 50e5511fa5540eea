// Measures `collect` on long lists: its time, and the engine's heap as the rows go by.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Step } from '../core/steps.ts';
import { openEngine } from '../engine/open-engine.ts';

const PAGE_ROWS = 100;

const rowsOf = (from: number, count: number) =>
  Array.from(
    { length: count },
    (_, at) => `<tr><td><a href=/boats/${from + at}>Boat ${from + at}</a><td>Oslo<td>€${at}`,
  );

function pageOf(total: number, size: number, from: number): string {
  const next = from + size < total ? `<a href="/?total=${total}&size=${size}&from=${from + size}">Next</a>` : '';
  return `<meta charset=utf-8><table><tr><th>Name<th>Port<th>Price${rowsOf(from, size).join('')}</table>${next}`;
}

const server = createServer((request, response) => {
  const { searchParams } = new URL(request.url ?? '', 'http://localhost');
  const [total = 0, size = 0, from = 0] = ['total', 'size', 'from'].map((name) => Number(searchParams.get(name)));
  response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(total, size, from));
}).listen(0, '127.0.0.1');
const files = await mkdtemp(join(tmpdir(), 'reins-collect-'));
const engine = openEngine({ settings: { headless: true, files } });

function heap(): string {
  globalThis.gc?.();
  return (process.memoryUsage().heapUsed / 1e6).toFixed(1);
}

console.log('| Rows | Pages | Calls | Seconds | Heap after, MB |\n|--:|--:|--:|--:|--:|');
for (const [total, size] of [
  [1_000, PAGE_ROWS],
  [10_000, PAGE_ROWS],
  [10_000, 10_000],
] as const) {
  const { port } = server.address() as AddressInfo;
  await engine.call('navigate', { url: `http://127.0.0.1:${port}/?total=${total}&size=${size}` });
  const step: Step = { do: 'collect', text: 'rows.csv', ...(size < total && { to: 'link "Next"' }) };
  const began = performance.now();
  let calls = 1;
  while ((await engine.call('act', { actions: [step] })).code === 'deadline') calls++;
  const seconds = ((performance.now() - began) / 1_000).toFixed(1);
  const used = heap();
  const names = (await readFile(join(files, 'rows.csv'), 'utf8')).match(/^Boat \d+/gm) ?? [];
  if (names.length !== total || names.some((name, at) => name !== `Boat ${at}`))
    throw new Error('The file is not exact.');
  console.log(`| ${total} | ${total / size} | ${calls} | ${seconds} | ${used} |`);
}
await engine.close();
server.close();
await rm(files, { recursive: true });
