// Mixed steps with random faults, for a long time: npm run soak -- [--steps 5000] [--seed 1]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import type { Reply } from '../core/reply.ts';
import { openEngine } from '../engine/open-engine.ts';
import { faultyBrowser } from '../fixtures/faulty-browser.ts';
import { serveShelf } from './soak-site.ts';

const ANSWER_WITHIN = 30_000;
/** Memory is flat if the heap grows by less than this between the first third's end and the last step. */
const MOST_GROWTH_MB = 3;

const { values } = parseArgs({
  options: { steps: { type: 'string', default: '5000' }, seed: { type: 'string', default: '1' } },
});
const [steps, seed] = [Number(values.steps), Number(values.seed)];
if (!Number.isInteger(steps) || steps < 3 || !Number.isInteger(seed) || !globalThis.gc)
  throw new Error('Run it as: npm run soak -- --steps 5000 --seed 1');

const problems: string[] = [];
const outcomes = new Map<string, number>();
/** The lots that a click has been aimed at, and that it has not hit yet. */
let aimedAt: string[] = [];
let hits = 0;
/** The refs of the Mark buttons that replies have shown, newest last, each with its lot. */
let marks: { ref: string; lot: string }[] = [];
let doing = '';

const complain = (what: string) => problems.push(`${doing}: ${what}`);
const site = await serveShelf((lot) => {
  hits++;
  if (aimedAt.includes(lot)) aimedAt.splice(aimedAt.indexOf(lot), 1);
  else complain(`a click landed on lot ${lot}, which nobody aimed at`);
});
const browser = faultyBrowser();
const engine = openEngine({ settings: { headless: true }, connector: browser.connector });

async function call(tool: string, args: object, signal?: AbortSignal): Promise<Reply> {
  const silence = setTimeout(() => {
    console.error(`${doing}: ${tool} got no answer in ${ANSWER_WITHIN / 1000} s`);
    process.exit(1);
  }, ANSWER_WITHIN);
  const reply = await engine.call(tool, args, { signal });
  clearTimeout(silence);
  const outcome = reply.code ?? reply.status;
  outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  if (outcome === 'internal' || outcome === 'deadline') complain(reply.text);
  const shown = [...reply.text.matchAll(/Lot (\w+) \| \[(e\d+)\]/g)].map(([, lot = '', ref = '']) => ({ lot, ref }));
  marks = [...marks.filter(({ ref }) => !shown.some((mark) => mark.ref === ref)), ...shown].slice(-12);
  return reply;
}

const expectOk = async (calling: Promise<Reply>) => {
  const { status, text } = await calling;
  if (status !== 'ok') complain(text);
};
const clicks = (...names: string[]) => ({ actions: names.map((name) => ({ do: 'click', target: `"${name}"` })) });
const goHome = () => expectOk(call('navigate', { url: `${site.origin}/shelf` }));

/** Clicks a ref that may be out of date. It must then fail, or still hit its own lot. */
async function mark(dice: number, ...before: string[]): Promise<void> {
  const { ref, lot } = marks.at(-1 - (dice % marks.length)) ?? { ref: 'e1', lot: '' };
  aimedAt = [lot];
  const { status } = await call('act', { actions: [...clicks(...before).actions, { do: 'click', target: ref }] });
  for (let waited = 0; status === 'ok' && aimedAt.length > 0 && waited < 5_000; waited += 2) await sleep(2);
  if (status === 'ok' && aimedAt.length > 0) complain(`ok, but lot ${lot} was not hit`);
  aimedAt = [];
}

/** Breaks something at a random moment of a call, and expects the next navigation to work. */
async function interrupt(dice: number, fault: () => void): Promise<void> {
  const acting = call('act', { actions: [...clicks('Refresh', 'Next').actions, { do: 'wait', text: 'Never' }] });
  await sleep(dice % 200);
  fault();
  await acting;
  await goHome();
}

/** Each step with its weight. */
const STEPS: Record<string, [number, (dice: number) => Promise<unknown>]> = {
  mark: [300, (dice) => mark(dice % 5)],
  'mark an old ref': [20, mark],
  'shuffle and mark': [60, (dice) => mark(dice % 3, dice % 2 ? 'Shuffle' : 'Refresh')],
  'recycle and mark': [20, (dice) => mark(dice % 5, 'Recycle')],
  click: [
    200,
    (dice) => expectOk(call('act', clicks(['Shuffle', 'Refresh', 'Tell', 'Break', 'Framed'][dice % 5] ?? ''))),
  ],
  type: [
    100,
    (dice) => expectOk(call('act', { actions: [{ do: 'type', target: 'textbox "Note"', text: `${dice}` }] })),
  ],
  find: [60, () => expectOk(call('find', { query: 'Lot' }))],
  read: [60, (dice) => expectOk(call('read', { what: ['text', 'outline', 'console', 'network'][dice % 4] }))],
  screenshot: [20, () => expectOk(call('screenshot', {}))],
  link: [40, () => expectOk(call('act', clicks('Next')))],
  confirm: [30, () => expectOk(call('act', { actions: [...clicks('Ask').actions, { do: 'dismiss' }] }))],
  popup: [15, () => expectOk(call('act', clicks('Pop', 'Leave')))],
  'calls at once': [
    30,
    () => Promise.all(['Refresh', 'Tell', 'Shuffle'].map((name) => expectOk(call('act', clicks(name))))),
  ],
  done: [10, () => expectOk(call('done', { status: 'success' }))],
  'dropped connection': [8, () => call('navigate', { url: `${site.origin}/drop` }).then(goHome)],
  'silent server': [
    8,
    (dice) => call('navigate', { url: `${site.origin}/never` }, AbortSignal.timeout(dice % 100)).then(goHome),
  ],
  cancellation: [8, (dice) => call('act', clicks('Refresh', 'Next'), AbortSignal.timeout(dice % 150)).then(goHome)],
  crash: [6, (dice) => interrupt(dice, () => browser.crash())],
  kill: [3, (dice) => interrupt(dice, () => browser.kill())],
  spin: [2, () => call('act', clicks('Spin')).then(() => call('navigate', { url: 'reload' }))],
};

function heapMb(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

const deck = Object.entries(STEPS).flatMap(([name, [weight, run]]) =>
  Array.from({ length: weight }, () => ({ name, run })),
);
const draws = fc.sample(fc.tuple(fc.constantFrom(...deck), fc.nat(9_999)), { seed, numRuns: steps, unbiased: true });
let warm = 0;
await goHome();
for (const [at, [{ name, run }, dice]] of draws.entries()) {
  doing = `step ${at + 1} (${name})`;
  const known = problems.length;
  await run(dice);
  for (const problem of problems.slice(known)) console.error(problem);
  if (problems.length > known) await goHome();
  if (at === Math.floor(steps / 3)) warm = heapMb();
  if ((at + 1) % 250 === 0) console.log(`${at + 1} steps, heap ${heapMb().toFixed(1)} MB`);
}
const growth = heapMb() - warm;
await engine.close();
site.close();

console.log(`Replies: ${[...outcomes].map(([outcome, count]) => `${count} ${outcome}`).join(', ')}`);
console.log(`${hits} clicks checked against their targets; ${problems.length} problems`);
console.log(`Heap after warm-up: ${warm.toFixed(1)} MB, then ${growth.toFixed(1)} MB more`);
if (growth > MOST_GROWTH_MB) console.error(`The heap grew by more than ${MOST_GROWTH_MB} MB, which points to a leak.`);
process.exitCode = problems.length > 0 || hits === 0 || growth > MOST_GROWTH_MB ? 1 : 0;
