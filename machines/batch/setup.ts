import { assign, sendParent, setup } from 'xstate';
import {
  type Action,
  type ActionInput,
  type Aimed,
  type Dispatched,
  type Inspection,
  type Obstacle,
  obstacleOf,
  type Plan,
  TYPING,
} from '../../core/action.ts';
import { type Denied, failed, type Note, OK } from '../../core/call.ts';
import type { OpenDialog } from '../../core/facts.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { NOT_LEFT } from '../../core/load-failures.ts';
import { isQuery } from '../../core/steps.ts';
import { refOf } from '../../core/target.ts';
import { matchesApproval, standingAfter } from '../../policy/approval.ts';
import { actionsFor, effect, outlet } from '../effect.ts';
import {
  type BatchContext,
  type BatchEvent,
  type BatchInput,
  type BatchReport,
  destinationOf,
  holdOf,
  isDenied,
  isPermitted,
  isThorough,
  resultAfterInput,
} from './types.ts';

const PATIENCE = 'patience';
/** The page hears the press of a click whose release is swallowed, so few are tried. */
const MOST_SLIPS = 2;
const UNGRANTED = failure('not-granted', 'This step would submit a form, which needs the submit grant.');
const DENIED = failure('read-only', 'This step would change something for good, and Reins is set to send no write.');
const INTERRUPTED = failure(
  'dialog-open',
  'A dialog opened during the typing. Accept or dismiss it, then check the field.',
);
const UNSEEN_DIALOG = failure('dialog-open', 'A dialog blocks the page. Answer it with accept or dismiss.');
const CLOSED = failure('tab-closed', 'The tab closed before this step ran. Look at the current tab first.');

const UNPLANNED = { plan: undefined, aimed: undefined, inspection: undefined, dispatched: undefined };

type Done = { output: unknown };
/** An effect's outcome, its exception, or the reason for a halt. */
type Cause = { output?: unknown; error?: unknown; failure?: Failure };

const obstacleIn = ({ output, error, failure }: Cause) => obstacleOf(output ?? error ?? failure);
const outputOf = (event: object) => ('output' in event ? event.output : undefined);
const { action, update } = actionsFor<BatchContext, BatchEvent, never, never>();
const report = (told: BatchReport) => told;
/** A step's first failure is the one that is told, whatever then becomes of its undo. */
const fail = ({ result, index }: BatchContext, cause: Failure) => ({ result: result ?? failed(cause, index + 1) });

const isKeptFromLeaving = ({ dialog }: BatchContext, event: BatchEvent) =>
  event.type === 'page.settled' && (event.isStopped === true || dialog?.type === 'beforeunload');

const guards = {
  permitted: ({ context }) => isPermitted(context),
  denied: ({ context }) => isDenied(context),
  awaitsRequest: ({ context }) => context.awaitsRequest === true,
  /** A page that sends synchronously does not take the end of its input while the request waits. */
  isStuckOnRequest: ({ context }) => context.awaitsRequest === true && !TYPING.has(context.plan?.method ?? 'none'),
  mayRepeat: ({ context: { isRepeated, plan, dialog }, event }) =>
    event.type === 'request.lapsed' &&
    event.mayRepeat &&
    !isRepeated &&
    !dialog &&
    (plan?.method === 'click' || plan?.method === 'press'),
  ungranted: ({ context }) => !context.maySubmit && context.inspection?.facts.control?.submits !== undefined,
  obstructed: ({ event }) => isFailure(outputOf(event)),
  slipped: ({ context, event }) => {
    const { swallowed } = outputOf(event) as Obstacle;
    return swallowed === 'press' || (swallowed === 'release' && context.slips < MOST_SLIPS);
  },
  wasSent: ({ event }) => (outputOf(event) as Obstacle).wasSent === true,
  expands: ({ event }) => Array.isArray(outputOf(event)),
  mayRetry: ({ context }) => context.obstacle?.retryable === true && !context.lastAttempt,
  hasActions: ({ context }) => context.remaining.length > 0,
  hasUndo: ({ context }) => context.remaining[0]?.undo !== undefined,
  hasFailed: ({ context }) => context.result !== undefined,
  hasSteps: ({ context }) => context.index + 1 < context.steps.length,
  isGoto: ({ context }) => context.remaining[0]?.do === 'goto',
  isQuery: ({ context }) => isQuery(context.remaining[0]?.do),
  mayQuery: ({ context }) => isQuery(context.remaining[0]?.do) && (context.settled || context.dialog !== undefined),
  /** To leave would dismiss a question that an earlier step raised, and that the caller has not seen. */
  leavesUnseenDialog: ({ context: { remaining, dialog, index } }) =>
    remaining[0]?.do === 'goto' && dialog !== undefined && index > 0,
  isKeptFromLeaving: ({ context, event }) => isKeptFromLeaving(context, event),
  answersLeaveDialog: ({ context, event }) =>
    isKeptFromLeaving(context, event) && ['accept', 'dismiss'].includes(context.steps[context.index + 1]?.do ?? ''),
  typing: ({ context }) => TYPING.has(context.plan?.method ?? 'none'),
  /** A popup takes the rest of the batch, unless the next step names an element of this tab. */
  followsPopup: ({ context, event }) =>
    event.type === 'page.settled' &&
    event.popup &&
    context.remaining.length <= 1 &&
    !refOf(context.steps[context.index + 1]?.target),
} satisfies Record<string, (args: { context: BatchContext; event: BatchEvent }) => boolean>;

export const batchSetup = setup({
  types: { context: {} as BatchContext, input: {} as BatchInput, events: {} as BatchEvent },
  actors: {
    /** A plan, or the actions that take this one's place. */
    locate: effect<Plan | Action[] | Obstacle, ActionInput>(),
    aim: effect<Aimed | Obstacle | undefined, ActionInput>(),
    inspect: effect<Inspection | Obstacle, ActionInput>(),
    dispatch: effect<Dispatched | Obstacle, ActionInput>(),
    verify: effect<Failure | Note | Note[] | undefined, ActionInput>(),
    /** Why the page that a `goto` has led to is none to go on with. */
    checkArrival: effect<Failure | undefined, ActionInput>(),
    query: effect<Note[] | Obstacle, ActionInput>(),
  },
  guards,
  actions: {
    beginInput: outlet<ActionInput>(),
    endInput: outlet<ActionInput>(),
    disarm: outlet<ActionInput>(),
    awaitHuman: outlet<ActionInput>(),
    record: outlet<ActionInput>(),
    recordIncomplete: outlet<ActionInput>(),
    takeStep: update(({ index, steps }) => ({ index: index + 1, remaining: steps.slice(index + 1, index + 2) })),
    beginAction: action(({ context, enqueue }) => {
      enqueue.assign({ overdue: false, lastAttempt: false, attempts: 0, ...UNPLANNED });
      enqueue.cancel(PATIENCE);
      const forTarget = context.isLoading ? WAITS.targetWhileLoading : WAITS.target - 100;
      const delay = context.remaining[0]?.do === 'wait' ? WAITS.waitStep : forTarget;
      enqueue.raise({ type: 'patience.ended' }, { id: PATIENCE, delay });
    }),
    losePatience: assign({ overdue: true }),
    beginAttempt: update(({ overdue }) => ({ lastAttempt: overdue })),
    takeUndo: update(({ remaining }) => ({
      remaining: [remaining[0]?.undo ?? []].flat(),
      approval: undefined,
      slips: 0,
    })),
    endAction: update(({ remaining }) => ({
      remaining: remaining.slice(1),
      approval: undefined,
      slips: 0,
      isRepeated: false,
    })),
    unsettle: assign({ settled: false }),
    endStep: assign({ remaining: [], approval: undefined, slips: 0, settled: false }),
    expand: update(({ remaining }, { output }: Done) => ({
      remaining: [...(output as Action[]), ...remaining.slice(1)],
    })),
    keepObstacle: update(({ attempts }, cause: Cause) => ({ obstacle: obstacleIn(cause), attempts: attempts + 1 })),
    countSlip: update(({ slips, obstacle }) => ({ slips: slips + Number(obstacle?.swallowed === 'release') })),
    keepPlan: update((_, { output }: Done) => ({ plan: output as Plan })),
    keepAim: update((_, { output }: Done) => ({ aimed: output as Aimed | undefined })),
    keepInspection: update((_, { output }: Done) => ({ inspection: output as Inspection })),
    keepDispatch: update((_, { output }: Done) => ({ dispatched: output as Dispatched })),
    keepSettled: update((_, { thorough, isLoading }: { thorough: boolean; isLoading?: boolean }) => ({
      settled: thorough,
      isLoading,
    })),
    approve: update((context, { shown }: { shown: string }) => {
      const { kinds, facts } = holdOf(context);
      return { approval: { kinds, facts, shown } };
    }),
    /** The secret is for the field that the human was shown, wherever the focus is by now. */
    supply: update(({ remaining: [held, ...rest], plan }, { handle }: { handle: number }) => {
      const at = held?.target ? held.at : plan?.element;
      return { remaining: [{ ...held, do: 'type', at, sealed: handle, supplied: true }, ...rest] };
    }),
    spendApproval: update(({ approval, standing, inspection, rules }) => {
      const facts = inspection?.facts;
      const isApproved = approval && facts && matchesApproval(approval, facts);
      return {
        standing: isApproved ? approval : facts && standingAfter(standing, facts, rules),
        approval: undefined,
        settled: false,
      };
    }),
    tellCause: action(({ context: { inspection, standing, plan }, enqueue }) => {
      const cause = { facts: inspection?.facts, approval: standing };
      if (plan?.method !== 'none') enqueue.sendParent(report({ type: 'batch.acted', cause }));
    }),
    keepGate: update((_, { rules, standing, awaitsRequest }: Extract<BatchEvent, { type: 'gate.changed' }>) => ({
      rules,
      standing,
      awaitsRequest,
    })),
    markRepeated: assign({ isRepeated: true }),
    keepDialog: update((_, { dialog }: { type: string; dialog?: OpenDialog }) => ({ dialog })),
    askTabToSettle: sendParent(({ context }) => report({ type: 'batch.waiting', thorough: isThorough(context) })),
    askTabToNavigate: sendParent(({ context }) =>
      report({ type: 'batch.navigating', destination: destinationOf(context) }),
    ),
    /** Notes go to the tab as they arise: they keep the order of their steps, and a later step may be held. */
    passNotes: action(({ enqueue }, { notes }: { notes: Note[] }) => {
      if (notes.length > 0) enqueue.sendParent(report({ type: 'batch.noted', notes }));
    }),
    askHuman: sendParent(({ context }) =>
      report({ type: 'batch.held', hold: holdOf(context), element: context.plan?.element }),
    ),
    fail: update((context, cause: Cause) => fail(context, obstacleIn(cause))),
    failOnObstacle: update((context) => fail(context, obstacleOf(context.obstacle))),
    failUngranted: update((context) => fail(context, UNGRANTED)),
    failDenied: update((context) => fail(context, DENIED)),
    failInterrupted: update((context) => fail(context, INTERRUPTED)),
    failOnDialog: update((context) => fail(context, UNSEEN_DIALOG)),
    failNotLeft: update((context) => fail(context, NOT_LEFT)),
    failClosed: update((context) => fail(context, CLOSED)),
    haltAfterInput: update((context, event: { failure: Failure }) => ({
      result: context.result ?? resultAfterInput(context, event.failure),
    })),
    deny: update(({ index }, { why, of }: { why: 'refused' | 'expired'; of?: Denied }) => ({
      result: { status: 'denied', why, step: index + 1, ...(of && { of }) },
    })),
    succeed: update(({ steps, plan }) => ({
      result: isQuery(steps.at(-1)?.do) || plan?.result ? { status: 'ok', endsInQuery: true } : OK,
    })),
    report: sendParent(({ context: { result, index, settled } }) =>
      report({ type: 'batch.finished', result, from: index + 1, settled }),
    ),
  },
  delays: { stuck: 1_500, retry: ({ context }) => (context.obstacle?.retryNow ? 0 : context.attempts < 4 ? 30 : 100) },
});
