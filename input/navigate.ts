import { ping } from '../cdp/connection.ts';
import type { Note } from '../core/call.ts';
import { sleep, within } from '../core/clock.ts';
import { type Failure, failure } from '../core/failure.ts';
import { WAITS } from '../core/limits.ts';
import { HUMANS_DIALOG } from '../engine/kernel/dialogs.ts';
import type { TabRuntime } from '../engine/kernel/tab-runtime.ts';
import { dialogElsewhere, scriptHolds } from '../engine/kernel/watchdog.ts';
import { beginNavigation } from '../engine/kernel/work.ts';
import type { NavigateInput } from '../machines/tab/setup.ts';
import { isWeb, parseUrl } from '../policy/url.ts';

export const HISTORY_WORDS = new Set(['back', 'forward', 'reload']);
export const BLOCKED = failure(
  'blocked-origin',
  'That origin is not among those allowed. Stay on the allowed ones, or ask the human.',
);

const REPOST = failure(
  'wrong-kind',
  'This page is the answer to a form, and a reload would send the form again. Open its address, or go back.',
);

/** A healthy renderer answers in a millisecond. */
const SIGN_OF_LIFE = { fresh: 1_000, hung: 100 };
const CLOSING = 5_000;

const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'The host name is not known. Check its spelling.'],
  [/CONNECTION_REFUSED/, 'Nothing listens there. Check the port, and that the server runs.'],
  [/CERT_|SSL_/, 'The secure connection failed. If the server speaks plain HTTP, write http://.'],
  [/CACHE_MISS/, 'It was the answer to a form: open its address, or fill in the form again.'],
  [/TOO_MANY_REDIRECTS/, 'The server redirects in a circle.'],
  [/UNSAFE_PORT/, 'Chrome never connects to that port. Use another.'],
];

export const MAYBE_RECEIVED = 'The form may have been received, so check what came of it before you send it again.';

/** Undefined where a navigation ended on purpose, or with a status that the reply gives: no content, 401, an empty 500. */
export function loadFailure(errorText: string | undefined, wasSent = false): Failure | undefined {
  if (!errorText || /ERR_ABORTED|HTTP_RESPONSE_CODE_FAILURE|INVALID_AUTH/.test(errorText)) return undefined;
  const cause = CAUSES.find(([pattern]) => pattern.test(errorText))?.[1] ?? 'Check the address, or try again.';
  const advice = wasSent ? MAYBE_RECEIVED : cause;
  return failure('unreachable', `The page did not load (${errorText.replace(/[^\w:]/g, '')}). ${advice}`);
}

async function load(tab: TabRuntime, url: string): Promise<Failure | undefined> {
  const { errorText, isDownload } = await tab.tree.main.session.send('Page.navigate', { url });
  if (!errorText || isDownload) return undefined;
  return tab.notices.has('blocked') ? BLOCKED : loadFailure(errorText);
}

async function travel(tab: TabRuntime, way: string): Promise<Failure | undefined> {
  const { session } = tab.tree.main;
  // A request that was turned away for its credentials has done nothing yet.
  if (way === 'reload' && tab.interception.showsPost && !tab.interception.credentials) return REPOST;
  if (way === 'reload') return void (await session.send('Page.reload'));
  const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + (way === 'back' ? -1 : 1)];
  const url = entry && parseUrl(entry.url);
  if (!entry || !url || !isWeb(url)) return failure('bad-url', `There is no page to go ${way} to.`);
  if (!tab.kernel.mayLoad(entry.url)) return BLOCKED;
  return void (await session.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
}

/** Waits for a script that holds the page. One that goes on is ended if it may be, and else stands in the way. */
async function stopIfHung(tab: TabRuntime, mayEnd: boolean, signal: AbortSignal): Promise<Failure | undefined> {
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

async function closeTab(tab: TabRuntime, crashed: boolean, signal: AbortSignal): Promise<Failure> {
  // Page.close lets the page ask before it is left; a crashed one cannot.
  if (crashed) tab.kernel.ports.connection.session().post('Target.closeTarget', { targetId: tab.targetId });
  else tab.session?.post('Page.close');
  await sleep(tab.clock, CLOSING, signal);
  return failure('unresponsive', 'The tab did not close. Try again.');
}

/** Starts what a `navigate` call asks for, and returns once the server has answered. */
export async function navigate(
  tab: TabRuntime,
  { call, dialog, crashed, credentials }: NavigateInput,
  signal: AbortSignal,
): Promise<{ notes: Note[]; failure?: Failure }> {
  const asked = call?.request.tool === 'navigate' ? call.request : undefined;
  const { url, close } = credentials === undefined ? (asked ?? {}) : { url: 'reload', close: false };
  if (url === undefined && !close) return { notes: [] };
  if (dialog?.isHumans) return { notes: [], failure: HUMANS_DIALOG };
  const notes = dialog
    ? [{ text: `The open ${dialog.type === 'beforeunload' ? 'leave-page dialog' : dialog.type} was dismissed.` }]
    : [];
  const mayEnd = tab.isOwn && (close === true || (url !== 'back' && url !== 'forward'));
  tab.isBeingLeft = mayEnd && dialog !== undefined;
  try {
    if (dialog) await tab.session?.send('Page.handleJavaScriptDialog', { accept: false });
    const blocked = crashed || tab.leaving$.value ? undefined : await stopIfHung(tab, mayEnd, signal);
    if (blocked) return { notes, failure: blocked };
    signal.throwIfAborted();
    beginNavigation(tab);
    if (credentials !== undefined) tab.interception.credentials = { origin: tab.challenger, handle: credentials };
    if (url === undefined || close) return { notes, failure: await closeTab(tab, crashed, signal) };
    return { notes, failure: await (HISTORY_WORDS.has(url) ? travel(tab, url) : load(tab, url)) };
  } finally {
    tab.isBeingLeft = false;
  }
}
