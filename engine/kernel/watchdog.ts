import { filter } from 'rxjs';
import { ping, type Session } from '../../cdp/connection.ts';
import { type Clock, sleep, within } from '../../core/clock.ts';
import { type Failure, failure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { parseUrl } from '../../policy/url.ts';
import type { TabRuntime } from './tab-runtime.ts';

const CHECK_EVERY = 500;
const SAMPLE_EVERY = 250;
/** A renderer that a dialog holds is told from a slow one after this many samples. */
const SAMPLES_FOR_DIALOG = 3;
/** A healthy renderer answers in a millisecond. */
const SIGN_OF_LIFE = { fresh: 1_000, hung: 100 };

/** A script holds the page. It is left running, since it may be saving something. */
function scriptHolds({ isOwn, kernel }: TabRuntime): Failure {
  const wayOut =
    isOwn && !kernel.link.unstoppable
      ? 'If it never ends, navigate to an address or reload, which ends it.'
      : 'Reins cannot end it in this tab: if it never ends, go on in a new tab, on another site.';
  return failure(
    'unresponsive',
    `A script has held the page for ${WAITS.script / 1_000} s and is still running. ` +
      `Input that was sent may yet take effect, so look again before you repeat it. ${wayOut}`,
  );
}

const siteOf = ({ tree: { main } }: TabRuntime) => main.domain || (parseUrl(main.url)?.hostname ?? '');

/** Tabs of one site may share a renderer, which a dialog in any of them holds up. */
export function dialogElsewhere(tab: TabRuntime): Failure | undefined {
  const other = [...tab.kernel.tabs.values()].find(
    (each) => each !== tab && each.dialog && [siteOf(tab), ''].includes(siteOf(each)),
  );
  return other && failure('dialog-open', `A dialog in ${other.id} blocks this tab too. It must be answered there.`);
}

const isAtWork = (tab: TabRuntime, session: Session) =>
  session === tab.session || tab.work.frame?.lineage.some((frame) => frame.session === session) === true;

/** Milliseconds that the renderer has spent in tasks, and of those in the page's timers and handlers. */
interface Load {
  at: number;
  tasks: number;
  scripts: number;
}

/** Chrome answers this by interrupting a running script, but not during layout or a synchronous request. */
async function loadOf(session: Session, clock: Clock): Promise<Load> {
  const { metrics } = await session.send('Performance.getMetrics');
  const spent = (metric: string) => (metrics.find(({ name }) => name === metric)?.value ?? 0) * 1_000;
  return { at: clock.now(), tasks: spent('TaskDuration'), scripts: spent('ScriptDuration') };
}

/**
 * How long the page's own script held it between two samples. One that runs in promises counts only as a task, as do
 * Reins' own walks. An idle renderer is silent too, while Chrome holds calls back for a navigation.
 */
function heldBetween(before: Load, now: Load, isWalking: boolean): number {
  const passed = now.at - before.at;
  const busy = isWalking ? now.scripts - before.scripts : now.tasks - before.tasks;
  return busy > passed / 2 ? passed : 0;
}

/** Watches a renderer until it shows life, or something has held it for too long. */
async function examine(tab: TabRuntime, session: Session, signal: AbortSignal): Promise<Failure | undefined> {
  const { clock, kernel, tree } = tab;
  let alive = false;
  // The ping waits behind input, whose receipts then show life. They all come through the tab's own session.
  const signs = kernel.ports.connection.answers$
    .pipe(
      filter(({ method, sessionId }) =>
        method.startsWith('Input.') ? sessionId === tab.session?.id : sessionId === session.id,
      ),
      filter(({ method }) => method !== 'Performance.getMetrics'),
    )
    .subscribe(() => (alive = true));
  const pong = ping(session).then(() => (alive = true));
  try {
    let before: Load | undefined;
    for (let samples = 1, held = CHECK_EVERY; ; samples++) {
      await within(clock, SAMPLE_EVERY, pong);
      if (alive || signal.aborted || tab.dialog) return undefined;
      const blocked = samples > SAMPLES_FOR_DIALOG && session === tab.session && dialogElsewhere(tab);
      if (blocked) return blocked;
      const now = await within(clock, SAMPLE_EVERY * 4, loadOf(session, clock));
      const isWalking = tree.all.some((frame) => frame.session === session && frame.walks > 0);
      if (before && now && !tab.leaving$.value) held += heldBetween(before, now, isWalking);
      before = now;
      if (held < WAITS.script || alive) continue;
      tab.noteHung(session, pong);
      return scriptHolds(tab);
    }
  } finally {
    signs.unsubscribe();
  }
}

/** While a call runs, calls back when it cannot go on: a script holds the page, or another tab's dialog does. */
export async function watchRenderers(tab: TabRuntime, signal: AbortSignal, onStuck: (cause: Failure) => void) {
  const examined = new Set<Session>();
  const check = async (session: Session) => {
    examined.add(session);
    const cause = await examine(tab, session, signal).finally(() => examined.delete(session));
    if (cause && !signal.aborted) onStuck(cause);
  };
  while (!signal.aborted) {
    await sleep(tab.clock, CHECK_EVERY, signal);
    const sessions = tab.session ? tab.tree.sessions.filter((session) => isAtWork(tab, session)) : [];
    for (const session of sessions) if (!examined.has(session)) check(session).catch(() => {});
  }
}

export async function stopIfHung(tab: TabRuntime, mayEnd: boolean, signal: AbortSignal): Promise<Failure | undefined> {
  if (tab.leaving$.value) return undefined;
  const { session } = tab.tree.main;
  const pong = ping(session);
  const hasHadItsTime = mayEnd && tab.hung.has(session);
  if (await within(tab.clock, hasHadItsTime ? SIGN_OF_LIFE.hung : SIGN_OF_LIFE.fresh, pong)) return undefined;
  const blocked = dialogElsewhere(tab);
  if (blocked) return blocked;
  if (!hasHadItsTime && (await within(tab.clock, WAITS.script - SIGN_OF_LIFE.fresh, pong))) return undefined;
  signal.throwIfAborted();
  if (!mayEnd) return scriptHolds(tab);
  tab.stopScript(session, 'held the page');
  return undefined;
}
