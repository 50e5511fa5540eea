import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Method, Plan } from '../../core/action.ts';
import type { Activity } from '../../core/activity.ts';
import { within } from '../../core/clock.ts';
import type { WorkPhase } from '../../core/facts.ts';
import type { TabRuntime } from './tab-runtime.ts';

/** Frameworks answer an input a task or a frame later. Requests that soon after it are its own, whatever they look like. */
const AFTERGLOW = 40;
/** A frame that is sandboxed or spinning never answers. */
const CHILD_PATIENCE = 600;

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
  /** When the page was last asked, its timers or animations still ran. */
  unfinished?: boolean;
  /** How its input's page is to be waited for. */
  thorough?: boolean;
  /** A request or a frame has started or ended since it began. */
  hasNews?: boolean;
  /** The first answer to whether the page is idle, asked for as the input ended. It holds only if there is no news. */
  earlyIdle?: Promise<boolean>;
}

/** The methods that end with the release of a button or key. */
const ONE_STROKE = new Set<Method>(['click', 'toggle', 'clickOption', 'press']);
const ONLY_LOOKS = new Set<Method>(['hover', 'scroll', 'none']);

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
  tab.work = nextWork(tab, { phase: 'settling', cause: 'navigate' });
}

/** Counts what follows as the agent's own work. */
export function beginInput(tab: TabRuntime, { element, method }: Plan, thorough: boolean): void {
  const frame = element && tab.tree.frameOf(element);
  tab.work = nextWork(tab, { phase: 'input', cause: 'action', frame, thorough });
  tab.interceptChoosers(true);
  tab.expectsChooser = method === 'uploadViaChooser';
  if (!ONLY_LOOKS.has(method)) tab.kernel.downloads.allow('input');
  if (frame) tab.perceiver.attendTo(frame);
  for (const each of [tab.tree.main, ...framesAtWork(tab)]) each.tell('beginWork', ONE_STROKE.has(method));
}

export function endInput({ work, clock }: TabRuntime): void {
  clock.setTimeout(() => Object.assign(work, { phase: 'settling' }), AFTERGLOW);
}

export function endWork(tab: TabRuntime): void {
  // With no window, only a human's takeover needs the native chooser back.
  if (tab.kernel.link.visible) tab.interceptChoosers(false);
  tab.work = { phase: 'idle', round: tab.work.round, cause: 'page', downloadsBefore: 0 };
}

async function askIdle(tab: TabRuntime, thorough: boolean): Promise<boolean> {
  const { tree, clock, work } = tab;
  const downloads = tab.kernel.downloads.begun - work.downloadsBefore;
  const ask = (frame: PageFrame) =>
    frame.call('waitForIdle', { painted: frame === tree.main || frame === work.frame, brief: !thorough, downloads });
  const loaded = tree.all
    .filter(({ id, parent, knownWorld, unreachable }) => parent && knownWorld && !unreachable && work.loaded?.has(id))
    .slice(0, 8);
  const askChild = (frame: PageFrame) => within(clock, CHILD_PATIENCE, ask(frame)).catch(() => true);
  const children = [...new Set([...framesAtWork(tab), ...loaded])];
  const [own, ...theirs] = await Promise.all([ask(tree.main), ...children.map(askChild)]);
  if (!own || theirs.includes(false)) return false;
  // A child may have answered before the parent's message reached it.
  const woken = children.filter((frame, at) => thorough && theirs[at] && tab.perceiver.isDirty(frame));
  return !(await Promise.all(woken.map(askChild))).includes(false);
}

export function askIdleEarly(tab: TabRuntime): void {
  const { work } = tab;
  if (work.hasNews) return;
  work.earlyIdle = askIdle(tab, work.thorough === true);
  work.earlyIdle.catch(() => {});
}

/** Whether every frame at work has finished what the agent started. Short of `thorough`, only one task is waited for. */
export async function isIdle(tab: TabRuntime, thorough: boolean): Promise<boolean> {
  const { work } = tab;
  const early = !work.hasNews && work.thorough === thorough ? work.earlyIdle : undefined;
  work.earlyIdle = undefined;
  work.unfinished = !(await (early ?? askIdle(tab, thorough)));
  return !work.unfinished;
}
