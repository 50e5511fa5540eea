import type { ActionInput, Obstacle } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { failure } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { isQuery } from '../../core/steps.ts';
import { checkArrival, newAddress, type ViewedTab } from '../format/view.ts';
import { QUERIES } from './queries.ts';

/** What a reply needs besides its results and its outline. */
const FRAMING_TOKENS = 700;
const LEAST_TOKENS = 250;

const DIALOG_OPEN = failure('dialog-open', 'A dialog blocks the page. Answer it with accept or dismiss.');

/** Runs a `find` or `read` step. The results of a batch share what its outline leaves of a reply. */
export async function queryStep(tab: ViewedTab, input: ActionInput, signal: AbortSignal): Promise<Note[] | Obstacle> {
  const { action, steps, index, dialog } = input;
  if (dialog) return DIALOG_OPEN;
  const unloaded = checkArrival(tab);
  if (unloaded) return unloaded;
  const count = steps.filter((step) => isQuery(step.do)).length;
  const share = Math.max(LEAST_TOKENS, Math.floor((LIMITS.replyTokens - tab.budget - FRAMING_TOKENS) / count));
  const { target, text: query } = action;
  const view = await (action.do === 'find'
    ? QUERIES.find(tab, { tool: 'find', query, tokens: Math.min(share, LIMITS.findTokens) }, signal)
    : QUERIES.read(tab, { tool: 'read', target, query, tokens: Math.min(share, LIMITS.readTokens) }, signal));
  if (view.failure) return view.failure;
  signal.throwIfAborted();
  const isAlone = count === 1 && index === steps.length - 1;
  const isLoading = view.isPartial || tab.isUnfinished();
  const remarks = [...(view.remarks ?? []), ...(isLoading ? ['still loading'] : [])];
  const isMarked = !isAlone && (view.lines ?? []).length > 0;
  const lines = [
    isMarked && `(step ${index + 1})`,
    newAddress(tab, steps.slice(0, index).findLast((step) => step.do === 'goto')?.text),
    ...(view.lines ?? []),
    // Any later step may fail, and the page's changes then follow.
    isMarked && index < steps.length - 1 && `(end of step ${index + 1})`,
  ].filter(Boolean);
  return [
    ...remarks.map((remark) => ({ text: isAlone ? remark : `Step ${index + 1}: ${remark}` })),
    ...(lines.length > 0 ? [{ shown: lines.join('\n') }] : []),
  ];
}
