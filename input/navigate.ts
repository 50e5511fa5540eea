import type { NavigateInput, Note } from '../core/call.ts';
import { sleep } from '../core/clock.ts';
import { type Failure, failure } from '../core/failure.ts';
import { BLOCKED, loadFailure } from '../core/load-failures.ts';
import { HISTORY_WORDS } from '../core/steps.ts';
import type { Perceiver } from '../perception/perceiver.ts';
import type { Page } from '../perception/snapshot/each-frame.ts';
import { isWeb, parseUrl } from '../policy/url.ts';
import { HUMANS_DIALOG } from './context.ts';

const REPOST = failure(
  'wrong-kind',
  'This page is the answer to a form, and a reload would send the form again. Open its address, or go back.',
);

const WRITE_DENIED = failure('read-only', 'That address would change something, and Reins is set to send no write.');

const CLOSING = 5_000;

/** What a navigation needs of a tab. */
export interface NavigableTab extends Page {
  /** Reins opened it, so no work of a person's is in it. */
  isOwn: boolean;
  /** A navigation that may end the page's script is on its way. */
  isBeingLeft: boolean;
  isCrashed: boolean;
  logs: { showsPost: boolean };
  perceiver: Pick<Perceiver, 'notices'>;
  receipts: { hasBlocked: boolean };
  mayLoad(url: string): boolean;
  /** Waits for a script that holds the page. One that goes on is ended if it may be, and else stands in the way. */
  stopIfHung(mayEnd: boolean, signal: AbortSignal): Promise<Failure | undefined>;
  /** Has the origin that last asked for them get these credentials. */
  answerChallenge(handle: number): void;
  closeTarget(): void;
}

async function load(tab: NavigableTab, url: string): Promise<Failure | undefined> {
  const { errorText, isDownload } = await tab.tree.main.session.send('Page.navigate', { url });
  if (!errorText || isDownload) return undefined;
  if (tab.receipts.hasBlocked && errorText.includes('ABORTED')) return WRITE_DENIED;
  return tab.perceiver.notices.texts.blocked ? BLOCKED : loadFailure(errorText);
}

async function travel(tab: NavigableTab, way: string, hasCredentials: boolean): Promise<Failure | undefined> {
  const { session } = tab.tree.main;
  // A request that was turned away for its credentials has done nothing yet.
  if (way === 'reload' && tab.logs.showsPost && !hasCredentials) return REPOST;
  if (way === 'reload') return void (await session.send('Page.reload'));
  const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + (way === 'back' ? -1 : 1)];
  const url = entry && parseUrl(entry.url);
  if (!entry || !url || !isWeb(url)) return failure('bad-url', `There is no page to go ${way} to.`);
  if (!tab.mayLoad(entry.url)) return BLOCKED;
  return void (await session.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
}

async function closeTab(tab: NavigableTab, signal: AbortSignal): Promise<Failure> {
  // Page.close lets the page ask before it is left; a crashed one cannot.
  if (tab.isCrashed) tab.closeTarget();
  else tab.tree.main.session.post('Page.close');
  await sleep(tab.clock, CLOSING, signal);
  return failure('unresponsive', 'The tab did not close. Try again.');
}

function destinationOf({ call, credentials, destination }: NavigateInput): { url?: string; close?: boolean } {
  if (credentials !== undefined) return { url: 'reload' };
  return destination ?? (call?.request.tool === 'navigate' ? call.request : {});
}

/** Dismisses the dialog, and waits for the script, that would keep the page from being left. */
export async function clearWay(
  tab: NavigableTab,
  input: NavigateInput,
  signal: AbortSignal,
): Promise<{ notes: Note[]; failure?: Failure }> {
  const { dialog } = input;
  const { url, close } = destinationOf(input);
  if (url === undefined && !close) return { notes: [] };
  if (dialog?.isHumans) return { notes: [], failure: HUMANS_DIALOG };
  const notes = dialog
    ? [{ text: `The open ${dialog.type === 'beforeunload' ? 'leave-page dialog' : dialog.type} was dismissed.` }]
    : [];
  const mayEnd = tab.isOwn && (close === true || (url !== 'back' && url !== 'forward'));
  tab.isBeingLeft = mayEnd && dialog !== undefined;
  if (dialog) await tab.tree.main.session.send('Page.handleJavaScriptDialog', { accept: false });
  return { notes, failure: tab.isCrashed ? undefined : await tab.stopIfHung(mayEnd, signal) };
}

/** Starts what a `navigate` call or a `goto` step asks for, and returns once the server has answered. */
export function navigate(tab: NavigableTab, input: NavigateInput, signal: AbortSignal): Promise<Failure | undefined> {
  const { credentials } = input;
  const { url, close } = destinationOf(input);
  if (credentials !== undefined) tab.answerChallenge(credentials);
  if (url === undefined || close) return closeTab(tab, signal);
  return HISTORY_WORDS.has(url) ? travel(tab, url, credentials !== undefined) : load(tab, url);
}
