import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { BUTTON, type Contender, type Running } from './contender.ts';
import type { BenchPage, Site } from './site.ts';

const STEPS_A_ROUND = 5;
/** Lets the work that follows a reply, such as painting, end before the next timing starts. */
const REST = 200;

export type Measure = 'viewTokens' | 'viewMs' | 'stepTokens' | 'stepMs';
export type PageResult = Record<Measure, number> & { view: string };

export interface Result {
  name: string;
  pages: Map<BenchPage, PageResult>;
  startMs: number;
  /** The most that the server process held after any page. */
  megabytes: number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

async function timed(work: () => Promise<string>): Promise<{ text: string; ms: number }> {
  const start = performance.now();
  const text = await work();
  return { text, ms: performance.now() - start };
}

/** A step counts only if its reply shows the count that its click made. */
async function measurePage(tool: Running, page: BenchPage, options: { blank: string; rounds: number }) {
  const [views, steps] = [[], []] as [Awaited<ReturnType<typeof timed>>[], Awaited<ReturnType<typeof timed>>[]];
  for (let round = 0; round < options.rounds; round++) {
    await tool.view(options.blank);
    await sleep(REST);
    views.push(await timed(() => tool.view(page.url)));
    await sleep(REST);
    for (let count = 1; count <= STEPS_A_ROUND; count++) {
      const step = await timed(tool.step);
      if (!step.text.includes(`${BUTTON}: ${count}`))
        throw new Error(`No click ${count} in:\n${step.text.slice(0, 600)}`);
      steps.push(step);
    }
  }
  await tool.view(options.blank);
  const tokens = (some: typeof views) => median(some.map(({ text }) => encode(text, { allowedSpecial: 'all' }).length));
  const ms = (some: typeof views) => median(some.map((each) => each.ms));
  const view = views[0]?.text ?? '';
  return { view, viewTokens: tokens(views), viewMs: ms(views), stepTokens: tokens(steps), stepMs: ms(steps) };
}

async function timeStart(contender: Contender, url: string): Promise<number> {
  await sleep(3 * REST);
  const start = performance.now();
  const tool = await contender.start();
  try {
    await tool.view(url);
    return performance.now() - start;
  } finally {
    await tool.close();
  }
}

function megabytesOf(pid: number | undefined): number {
  return pid ? Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024 : Number.NaN;
}

/** The contenders take turns on each page, so that a change in the machine's load falls on all alike. */
export async function measure(contenders: Contender[], site: Site, rounds: number): Promise<Result[]> {
  const entries = contenders.map((contender) => ({
    contender,
    starts: [] as number[],
    pages: new Map<BenchPage, PageResult>(),
    megabytes: 0,
  }));
  for (let round = 0; round < rounds + 2; round++) {
    for (const { contender, starts } of entries) starts.push(await timeStart(contender, site.pages[0]?.url ?? ''));
  }
  const running = await Promise.all(entries.map(async (entry) => ({ entry, tool: await entry.contender.start() })));
  try {
    for (const page of site.pages) {
      process.stderr.write(`${page.name}\n`);
      for (const { entry, tool } of running) {
        const result = await measurePage(tool, page, { blank: site.blank, rounds: page.inMedians ? rounds : 1 }).catch(
          (cause) => Promise.reject(new Error(`${entry.contender.name} failed on ${page.name}.`, { cause })),
        );
        entry.pages.set(page, result);
        entry.megabytes = Math.max(entry.megabytes, megabytesOf(tool.pid));
      }
    }
  } finally {
    await Promise.allSettled(running.map(({ tool }) => tool.close()));
  }
  return entries.map(({ contender, starts, pages, megabytes }) => ({
    name: contender.name,
    pages,
    startMs: median(starts),
    megabytes,
  }));
}
