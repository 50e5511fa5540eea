import type { ActionInput, BatchProgress } from '../../core/action.ts';
import { type Action, type NodeAddress, type Obstacle, READ_BACK_LATE } from '../../core/action.ts';
import { type CallResult, type Denied, type Destination, failed, type Note, OK } from '../../core/call.ts';
import type { OpenDialog } from '../../core/facts.ts';
import type { Failure } from '../../core/failure.ts';
import type { Approval, Cause, GateRules, Hold } from '../../core/gate.ts';
import { INFERRED_KINDS } from '../../core/gate.ts';
import { hasResult, isAction, isQuery } from '../../core/steps.ts';
import { confirms, matchesApproval } from '../../policy/approval.ts';
import { decide, kindsHeld } from '../../policy/decide.ts';

const WRITING_KINDS: readonly string[] = [...INFERRED_KINDS, 'write'];

export type BatchInput = Omit<BatchProgress, 'index' | 'attempts' | 'lastAttempt'>;

export interface BatchContext extends BatchInput, BatchProgress {
  /** What remains of the step in hand. */
  remaining: Action[];
  /** The action's time is up. An attempt that is under way did not know that, so one more follows it. */
  overdue: boolean;
  /** How often its click has slipped off the element after the press. */
  slips: number;
  obstacle?: Obstacle;
  /** Not yet spent. */
  approval?: Approval;
  /** The tab keeps a request back, and no input goes out until the human has decided. */
  awaitsRequest?: boolean;
  /** The action has been made a second time, for an approved request that the page had given up on. */
  isRepeated?: boolean;
  /** The page had finished all its work after the last action. */
  settled: boolean;
  /** A failed step has its result while it is still being undone. */
  result?: CallResult;
}

export type BatchEvent =
  /** `isStopped`: a dialog opened before the server had answered a `goto`. */
  | { type: 'page.settled'; thorough: boolean; isLoading?: boolean; popup: boolean; isStopped?: boolean }
  | { type: 'dialog.opened'; dialog: OpenDialog }
  | { type: 'dialog.closed' }
  | { type: 'gate.changed'; rules: GateRules; standing?: Approval; awaitsRequest: boolean }
  /** `mayRepeat`: no other write of the step has left. */
  | { type: 'request.lapsed'; failure: Failure; mayRepeat: boolean }
  | { type: 'handoff.approved'; shown: string }
  | { type: 'handoff.completed' | 'patience.ended' | 'tab.closed' }
  | { type: 'handoff.supplied'; handle: number }
  | { type: 'handoff.denied'; why: 'refused' | 'expired'; of?: Denied }
  | { type: 'batch.halted'; failure: Failure };

/** What a batch tells its tab. With no `result`, the steps from `from` on belong to another tab. */
export type BatchReport =
  | { type: 'batch.waiting'; thorough: boolean }
  | { type: 'batch.navigating'; destination: Destination }
  | { type: 'batch.noted'; notes: Note[] }
  | { type: 'batch.acted'; cause: Cause }
  | { type: 'batch.held'; hold: Hold; element?: NodeAddress }
  | ({ type: 'batch.finished'; from: number } & Pick<BatchContext, 'result' | 'settled'>);

export function actionInput({ context }: { context: BatchContext }): ActionInput {
  const [action = { do: 'wait' }, ...rest] = context.remaining;
  return { ...context, action, isLastAction: rest.length === 0 && !context.result, thorough: isThorough(context) };
}

/** The page is about to be looked at or left, or the action is read back only once the page has finished. */
export const isThorough = ({ remaining, steps, index, plan }: BatchContext) =>
  (remaining.length <= 1 && (!isAction(steps[index + 1]?.do) || hasResult(steps[index + 1]?.do))) ||
  remaining[0]?.isThorough === true ||
  isQuery(steps[index]?.do) ||
  READ_BACK_LATE.has(plan?.method ?? 'none');

export function destinationOf({ steps, index }: BatchContext): Destination {
  const earlier = steps.slice(0, index).map((step) => step.do);
  const hasActed = earlier.slice(earlier.lastIndexOf('goto') + 1).some(isAction);
  return { url: steps[index]?.text ?? '', ...(index > 0 && { follows: hasActed ? 'action' : 'look' }) };
}

/** The gate. Anything short of an allow or a matching approval, an error included, holds the action. */
export function isPermitted({ inspection, rules, approval, standing }: BatchContext): boolean {
  if (!inspection) return false;
  const { facts } = inspection;
  if (decide(facts, rules).allowed) return true;
  if (approval && matchesApproval(approval, facts)) return true;
  return standing !== undefined && confirms(standing, facts, rules);
}

export function holdOf({ inspection, rules, approval }: BatchContext): Hold {
  const facts = inspection?.facts ?? { verb: 'click', origin: '' };
  const verdict = decide(facts, rules);
  const uninspected = { kind: 'account', rule: 'the step was not inspected', words: '' } as const;
  const { kind, rule, words } = verdict.allowed ? uninspected : verdict;
  const kinds = [...new Set([kind, ...kindsHeld(facts, rules)])];
  return { kind, kinds, rule, words, origin: facts.origin, facts, approved: approval?.facts };
}

/** Where no write may leave, nobody is asked to approve one, and a deed might leave by a way that has no request. */
export const isDenied = (context: BatchContext): boolean =>
  context.rules.writes === 'deny' && holdOf(context).kinds.some((kind) => WRITING_KINDS.includes(kind));

function endsBatch({ remaining, index, steps }: BatchContext): boolean {
  return remaining.length <= 1 && index >= steps.length - 1;
}

/** The result when the batch is stopped after its action went out: that action must not be reported as undone. */
export function resultAfterInput(context: BatchContext, failure: Failure): CallResult {
  const readsBack =
    context.dispatched?.field !== undefined ||
    context.remaining.length > 1 ||
    READ_BACK_LATE.has(context.plan?.method ?? 'none');
  if (failure.code !== 'deadline' || readsBack) return failed(failure, context.index + 1);
  return endsBatch(context) ? OK : failed(failure, context.index + 2);
}
