import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Method, Plan } from '../../core/action.ts';
import type { Activity } from '../../core/activity.ts';
import { sleep, within } from '../../core/clock.ts';
import type { WorkPhase } from '../../core/facts.ts';
import { WAITS } from '../../core/limits.ts';
import type { Expectation } from '../../streams/open-answers.ts';
import type { TabRuntime } from './tab-runtime.ts';

/** Frameworks answer an input a task or a frame later. Requests that soon after it are its own, whatever they look like. */
const AFTERGLOW = 40;
/** A frame that is sandboxed or spinning never answers. */
const CHILD_PATIENCE = 600;
/** How long an answer that comes in parts may add no text: before its first part, and after it. */
const PAUSES: Record<Expectation, { first: number; second: number }> = {
  answer: { first: Number.POSITIVE_INFINITY, second: Number.POSITIVE_INFINITY },
  body: { first: 1_500, second: 1_000 },
  events: { first: 700, second: 1_000 },
  asked: { first: 700, second: 450 },
  possible: { first: 450, second: 450 },
};
/** Once text has come twice, it is known to be a stream. */
const STREAM_PAUSE = 1_000;
const STREAM_POLL = 50;

/** The agent's present piece of work in a tab. */
export interface Work {
  phase: WorkPhase;
  /** Each input or navigation starts a round. */
  round: number;
  cause: Extract<Activity, { type: 'navigation' }>['trigger'];
  /** The frame that took the input. */
  frame?: PageFrame;
  downloadsBefore: number;
  /** The frames that have got a new document since it began. */
  loaded?: Set<string>;
  /** When the page was last asked, its timers or animations still ran, or an answer was still arriving. */
  unfinished?: boolean;
  /** How its input's page is to be waited for. */
  thorough?: boolean;
  /** A request or a frame has started or ended since it began. */
  hasNews?: boolean;
  /** The first answer to whether the page is idle, asked for as the input ended. It holds only if there is no news. */
  earlyIdle?: Promise<boolean>;
  /** How often the page's text has been seen to grow while an answer was open, and when it last did. */
  stream?: { growth: number; at: number };
  /** An answer was still open when it was last looked at. This outlasts the call, for those that only read. */
  leftOpen?: boolean;
  /** When the page first came to the end of its time after a load, and how many requests it had made at the last such end. */
  overdue?: { since: number; requests: number };
}

/** The methods that end with the release of a button or key. */
const ONE_STROKE = new Set<Method>(['click', 'toggle', 'clickOption', 'press']);
const ONLY_LOOKS = new Set<Method>(['hover', 'scroll', 'scrollRows', 'override', 'mock', 'none']);

function nextWork({ work, kernel }: TabRuntime, next: Pick<Work, 'phase' | 'cause' | 'frame' | 'thorough'>): Work {
  return { ...next, round: work.round + 1, downloadsBefore: kernel.downloads.begun };
}

/** The frames that the work may have touched: those on show, and the one that took the input. */
function framesAtWork({ tree, perceiver, work }: TabRuntime): PageFrame[] {
  const known = new Set([...perceiver.frames, ...(work.frame?.lineage ?? [])]);
  return tree.all.filter((frame) => frame !== tree.main && known.has(frame) && frame.knownWorld && !frame.isSilent);
}

export function beginNavigation(tab: TabRuntime): void {
  // The page's own work may follow a move within the document.
  if (tab.tree.main.knownWorld) tab.tree.main.tell('beginWork', false);
  tab.kernel.downloads.allow('load');
  tab.gate.agentActs();
  tab.work = nextWork(tab, { phase: 'settling', cause: 'navigate' });
}

/** Counts what follows as the agent's own work. */
export function beginInput(tab: TabRuntime, { element, method }: Plan, thorough: boolean): void {
  const frame = element && tab.tree.frameOf(element);
  tab.work = nextWork(tab, { phase: 'input', cause: 'action', frame, thorough });
  tab.gate.agentActs();
  tab.interceptChoosers(true);
  tab.expectsChooser = method === 'uploadViaChooser';
  if (!ONLY_LOOKS.has(method)) tab.kernel.downloads.allow('input');
  if (frame) tab.perceiver.attendTo(frame);
  for (const each of [tab.tree.main, ...framesAtWork(tab)]) each.tell('beginWork', ONE_STROKE.has(method));
}

/** What an approved request sets off is the agent's work, however long ago its step was. */
export function resumeWork(tab: TabRuntime): void {
  tab.gate.agentActs();
  if (tab.work.phase !== 'idle') return;
  tab.work = nextWork(tab, { phase: 'settling', cause: 'action' });
  if (tab.tree.main.knownWorld) tab.tree.main.tell('beginWork', false);
}

export function endInput({ work, clock }: TabRuntime): void {
  clock.setTimeout(() => Object.assign(work, { phase: 'settling' }), AFTERGLOW);
}

export function endWork(tab: TabRuntime): void {
  // With no window, only a human's takeover needs the native chooser back.
  if (tab.kernel.link.visible) tab.interceptChoosers(false);
  const { round, leftOpen } = tab.work;
  tab.work = { phase: 'idle', round, cause: 'page', downloadsBefore: 0, leftOpen };
}

/** Whether a reply is to say that the work goes on. */
export function isUnfinished({ work, answers }: TabRuntime): boolean {
  const expected = work.leftOpen && answers.expectedBy(work.round);
  return work.unfinished === true || expected === 'answer' || expected === 'body';
}

async function askIdle(tab: TabRuntime, thorough: boolean): Promise<boolean> {
  const { tree, clock, work } = tab;
  const downloads = tab.kernel.downloads.begun - work.downloadsBefore;
  const ask = (frame: PageFrame, painted: boolean) => {
    const answer = frame.call('waitForIdle', { painted, brief: !thorough, downloads });
    return frame === tree.main ? answer : within(clock, CHILD_PATIENCE, answer).catch(() => true);
  };
  const areIdle = async (frames: PageFrame[], painted: boolean) =>
    !(await Promise.all([...new Set(frames)].map((frame) => ask(frame, painted)))).includes(false);
  const actedIn = framesAtWork(tab).find((frame) => frame === work.frame) ?? tree.main;
  if (!(await areIdle([tree.main, actedIn], true))) return false;
  const loaded = tree.all
    .filter(({ id, parent, knownWorld, unreachable }) => parent && knownWorld && !unreachable && work.loaded?.has(id))
    .slice(0, 8);
  // The others are asked only now, or they could answer before a message from that frame has reached them.
  const others = [tree.main, ...framesAtWork(tab), ...loaded].filter((frame) => frame !== actedIn);
  return areIdle(others, false);
}

export function askIdleEarly(tab: TabRuntime): void {
  const { work } = tab;
  if (work.hasNews) return;
  work.earlyIdle = askIdle(tab, work.thorough === true);
  work.earlyIdle.catch(() => {});
}

/** Whether an answer that comes in parts is worth waiting for, or has paused with no end, or neither. */
async function streamState(tab: TabRuntime): Promise<'arriving' | 'paused' | undefined> {
  const { work, clock, tree, answers } = tab;
  const expected = answers.expectedBy(work.round);
  // What a page opens as it loads is mostly a subscription. Only a body that goes on adding text is an answer.
  const isLoad = work.cause !== 'action' || work.loaded?.has(tree.main.id);
  if (!expected || work.phase === 'idle' || (isLoad && expected !== 'answer' && expected !== 'body')) return undefined;
  const frames = [...new Set([tree.main, work.frame ?? tree.main])];
  const counts = await Promise.all(frames.map((frame) => frame.call('textGrowth').catch(() => 0)));
  const growth = counts.reduce((sum, count) => sum + count);
  if (growth !== work.stream?.growth) work.stream = { growth, at: clock.now() };
  const { first, second } = isLoad ? { first: 0, second: 300 } : PAUSES[expected];
  const pause = growth === 0 ? first : growth === 1 ? second : Math.max(second, STREAM_PAUSE);
  if (clock.now() - work.stream.at < pause) return 'arriving';
  const isOpen = isLoad ? growth > 1 : expected === 'body' || (expected === 'events' && growth > 0);
  return isOpen ? 'paused' : undefined;
}

/** Whether a page that has used up its time after a load gets more, since it still shows only that it is starting. */
export async function isStarting({ work, clock, tree, logs, answers }: TabRuntime): Promise<boolean> {
  const { since, requests } = work.overdue ?? { since: clock.now(), requests: 0 };
  work.overdue = { since, requests: logs.awaitedCount };
  const isTalking = logs.awaitedCount > requests || logs.isContentArriving || answers.expectedBy(work.round);
  const screen = await tree.main.call('startScreen');
  if (screen) work.unfinished = true;
  // With no spinner, only the page's requests and exceptions tell a slow start from a broken one.
  const isAlive = screen === 'spinner' || (screen === 'blank' && Boolean(isTalking) && !logs.hasThrown);
  return isAlive && clock.now() - since < WAITS.start - WAITS.afterContentLoaded;
}

/** Whether every frame at work has finished what the agent started. Short of `thorough`, only one task is waited for. */
export async function isIdle(tab: TabRuntime, thorough: boolean): Promise<boolean> {
  const { work } = tab;
  const early = !work.hasNews && work.thorough === thorough ? work.earlyIdle : undefined;
  work.earlyIdle = undefined;
  work.unfinished = !(await (early ?? askIdle(tab, thorough)));
  if (work.unfinished || !thorough) return !work.unfinished;
  const stream = await streamState(tab);
  work.unfinished = stream !== undefined;
  if (work.phase !== 'idle') work.leftOpen = work.unfinished;
  if (stream === 'arriving') await sleep(tab.clock, STREAM_POLL);
  return stream !== 'arriving';
}
