import type { ActionInput, Obstacle } from '../../core/action.ts';
import type { Note, View } from '../../core/call.ts';
import { failure } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { hasResult, readingOf } from '../../core/steps.ts';
import { unescapeText } from '../../policy/fence.ts';
import { checkArrival, newAddress, type ViewedTab } from '../format/view.ts';
import { QUERIES } from './queries.ts';

/** What a reply needs besides its results and its outline. */
const FRAMING_TOKENS = 700;
const LEAST_TOKENS = 250;

const DIALOG_OPEN = failure('dialog-open', 'A dialog blocks the page. Answer it with accept or dismiss.');

type Place = Pick<ActionInput, 'steps' | 'index'>;

const resultsIn = ({ steps }: Place) => steps.filter((step) => hasResult(step.do)).length;

/** The tokens of one step's result. The results of a batch share what its outline leaves of a reply. */
export function shareOf(tab: ViewedTab, place: Place): number {
  const share = Math.floor((LIMITS.replyTokens - tab.budget - FRAMING_TOKENS) / resultsIn(place));
  return Math.min(Math.max(LEAST_TOKENS, share), LIMITS.readTokens);
}

/** A step's result, marked off from those of other steps and, if it `precedesDelta`, from that. */
export function resultNotes(tab: ViewedTab, place: Place, view: View, precedesDelta = false): Note[] {
  const { steps, index } = place;
  // Any later step may fail, and the page's changes then follow.
  const isFollowed = precedesDelta || index < steps.length - 1;
  const isAlone = resultsIn(place) === 1 && !isFollowed;
  const isLoading = view.isPartial || tab.isUnfinished();
  const remarks = [...(view.remarks ?? []), ...(isLoading ? ['still loading'] : [])];
  const isMarked = !isAlone && (view.lines ?? []).length > 0;
  const lines = [
    isMarked && `(step ${index + 1})`,
    !precedesDelta && newAddress(tab, steps.slice(0, index).findLast((step) => step.do === 'goto')?.text),
    ...(view.lines ?? []),
    isMarked && isFollowed && `(end of step ${index + 1})`,
  ].filter(Boolean);
  return [
    ...remarks.map((remark) => ({ text: isAlone ? remark : `Step ${index + 1}: ${remark}` })),
    ...(lines.length > 0 ? [{ shown: lines.join('\n'), result: unescapeText((view.lines ?? []).join('\n')) }] : []),
  ];
}

/** Runs a `find` or `read` step. */
export async function queryStep(tab: ViewedTab, input: ActionInput, signal: AbortSignal): Promise<Note[] | Obstacle> {
  const { action, dialog } = input;
  if (dialog) return DIALOG_OPEN;
  const unloaded = checkArrival(tab);
  if (unloaded) return unloaded;
  const tokens = shareOf(tab, input);
  const what = readingOf(action);
  const { target, text: query } = what ? { ...action, target: undefined } : action;
  const view = await (action.do === 'find'
    ? QUERIES.find(tab, { tool: 'find', query, tokens: Math.min(tokens, LIMITS.findTokens) }, signal)
    : QUERIES.read(tab, { tool: 'read', what, target, query, tokens }, signal));
  if (view.failure) return view.failure;
  signal.throwIfAborted();
  return resultNotes(tab, input, view);
}
