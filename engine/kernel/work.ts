import type { PageFrame } from '../../cdp/page-frame.ts';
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
}

function nextWork({ work, kernel }: TabRuntime, next: Pick<Work, 'phase' | 'cause' | 'frame'>): Work {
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

/** Counts what follows as the agent's own work. Gives the function to call once the input is out. */
export function beginInput(tab: TabRuntime, frame: PageFrame | undefined, isOneStroke = false): () => void {
  const work = nextWork(tab, { phase: 'input', cause: 'action', frame });
  // A native chooser would block the window, and is intercepted only while the agent acts.
  if (tab.work.cause !== 'action')
    for (const session of tab.tree.sessions) session.post('Page.setInterceptFileChooserDialog', { enabled: true });
  tab.work = work;
  if (frame) tab.perceiver.attendTo(frame);
  for (const each of [tab.tree.main, ...framesAtWork(tab)]) each.tell('beginWork', isOneStroke);
  return () => {
    tab.clock.setTimeout(() => Object.assign(work, { phase: 'settling' }), AFTERGLOW);
  };
}

export function endWork(tab: TabRuntime): void {
  if (tab.work.cause === 'action')
    for (const session of tab.tree.sessions) session.post('Page.setInterceptFileChooserDialog', { enabled: false });
  tab.work = { phase: 'idle', round: tab.work.round, cause: 'page', downloadsBefore: 0 };
}

/** Whether every frame at work has finished what the agent started. Short of `thorough`, only one task is waited for. */
export async function isQuiet(tab: TabRuntime, thorough: boolean): Promise<boolean> {
  const { tree, clock, work } = tab;
  const downloads = tab.kernel.downloads.begun - work.downloadsBefore;
  const ask = (frame: PageFrame) =>
    frame.call('waitForIdle', { painted: frame === tree.main || frame === work.frame, brief: !thorough, downloads });
  const loaded = tree.all
    .filter(({ id, parent, knownWorld, unreachable }) => parent && knownWorld && !unreachable && work.loaded?.has(id))
    .slice(0, 8);
  const children = [...new Set([...framesAtWork(tab), ...loaded])].map((frame) =>
    within(clock, CHILD_PATIENCE, ask(frame)).catch(() => true),
  );
  work.unfinished = (await Promise.all([ask(tree.main), ...children])).includes(false);
  return !work.unfinished;
}
