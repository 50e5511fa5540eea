import { assign, enqueueActions, sendParent, setup } from 'xstate';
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
import { failed, type Note, OK } from '../../core/call.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { refOf } from '../../core/target.ts';
import { effect, outlet } from '../effect.ts';
import {
  type BatchContext,
  type BatchEvent,
  type BatchInput,
  type BatchReport,
  holdOf,
  isPermitted,
  isThorough,
  resultAfterInput,
} from './types.ts';

const PATIENCE = 'patience';
/** The page hears the press of a click whose release is swallowed, so few are tried. */
const MOST_SLIPS = 2;
const UNGRANTED = failure('not-granted', 'This step would submit a form, which needs the submit grant.');
const INTERRUPTED = failure(
  'dialog-open',
  'A dialog opened during the typing. Accept or dismiss it, then check the field.',
);
const CLOSED = failure('tab-closed', 'The tab closed before this step ran. Look at the current tab first.');

const fail = (context: BatchContext, cause: Failure) => ({ result: failed(cause, context.index + 1) });

export const batchSetup = setup({
  types: { context: {} as BatchContext, input: {} as BatchInput, events: {} as BatchEvent },
  actors: {
    /** A plan, or the actions that take this one's place. */
    locate: effect<Plan | Action[] | Obstacle, ActionInput>(),
    aim: effect<Aimed | Obstacle | undefined, ActionInput>(),
    inspect: effect<Inspection | Obstacle, ActionInput>(),
    dispatch: effect<Dispatched | Obstacle, ActionInput>(),
    verify: effect<Failure | Note | undefined, ActionInput>(),
  },
  guards: {
    permitted: ({ context }) => isPermitted(context),
    ungranted: ({ context }) => !context.maySubmit && context.inspection?.facts.control?.submits !== undefined,
    obstructed: (_, result: unknown) => isFailure(result),
    slipped: ({ context }, result: unknown) => {
      const { swallowed } = result as Obstacle;
      return swallowed === 'press' || (swallowed === 'release' && context.slips < MOST_SLIPS);
    },
    wasSent: (_, result: unknown) => isFailure(result) && (result as Obstacle).wasSent === true,
    expands: (_, result: unknown) => Array.isArray(result),
    mayRetry: ({ context }) => context.obstacle?.retryable === true && !context.lastAttempt,
    hasActions: ({ context }) => context.remaining.length > 0,
    hasSteps: ({ context }) => context.index + 1 < context.steps.length,
    typing: ({ context }) => TYPING.has(context.plan?.method ?? 'none'),
    /** A popup takes the rest of the batch, unless the next step names an element of this tab. */
    followsPopup: ({ context, event }) =>
      event.type === 'page.settled' &&
      event.popup &&
      context.remaining.length <= 1 &&
      !refOf(context.steps[context.index + 1]?.target),
  },
  actions: {
    beginInput: outlet<ActionInput>(),
    endInput: outlet<ActionInput>(),
    disarm: outlet<ActionInput>(),
    awaitHuman: outlet<ActionInput>(),
    record: outlet<ActionInput>(),
    recordIncomplete: outlet<ActionInput>(),
    takeStep: assign(({ context: { index, steps } }) => ({
      index: index + 1,
      remaining: steps.slice(index + 1, index + 2),
    })),
    beginAction: enqueueActions(({ context, enqueue }) => {
      enqueue.assign({
        lastAttempt: false,
        attempts: 0,
        plan: undefined,
        aimed: undefined,
        inspection: undefined,
        dispatched: undefined,
      });
      enqueue.cancel(PATIENCE);
      const delay = context.remaining[0]?.do === 'wait' ? WAITS.waitStep : WAITS.target - 100;
      enqueue.raise({ type: 'patience.ended' }, { id: PATIENCE, delay });
    }),
    losePatience: assign({ lastAttempt: true }),
    endAction: assign(({ context }) => ({ remaining: context.remaining.slice(1), approval: undefined, slips: 0 })),
    endStep: assign({ remaining: [], approval: undefined, slips: 0, settled: false }),
    expand: assign(({ context }, remaining: unknown) => ({
      remaining: [...(remaining as Action[]), ...context.remaining.slice(1)],
    })),
    keepObstacle: assign(({ context }, cause: unknown) => ({
      obstacle: obstacleOf(cause),
      attempts: context.attempts + 1,
    })),
    countSlip: assign(({ context }) => ({ slips: context.slips + Number(context.obstacle?.swallowed === 'release') })),
    keepPlan: assign((_, plan: unknown) => ({ plan: plan as Plan })),
    keepAim: assign((_, aimed: unknown) => ({ aimed: aimed as Aimed | undefined })),
    keepInspection: assign((_, inspection: unknown) => ({ inspection: inspection as Inspection })),
    keepDispatch: assign(({ context }, result: unknown) => {
      const dispatched = result as Dispatched;
      return { dispatched, notes: [...context.notes, ...dispatched.notes] };
    }),
    keepNote: assign(({ context }, note: unknown) => (note ? { notes: [...context.notes, note as Note] } : {})),
    keepSettled: assign(({ event }) => ({ settled: event.type === 'page.settled' && event.thorough })),
    approve: assign(({ context }) => {
      const { kind, facts } = holdOf(context);
      return { approval: { kind, facts } };
    }),
    supply: assign(({ context: { remaining }, event }) => ({
      remaining: remaining.map((action, i) =>
        i === 0 && event.type === 'handoff.supplied'
          ? { ...action, do: 'type' as const, sealed: event.handle, supplied: true }
          : action,
      ),
    })),
    spendApproval: assign(({ context }) => ({
      spent: context.approval,
      approval: undefined,
      dialogApproval: undefined,
      settled: false,
    })),
    keepDialog: assign(({ event }) => ({
      dialog: event.type === 'dialog.opened' ? event.dialog : undefined,
      dialogApproval: undefined,
    })),
    coverDialog: assign(({ context }) => ({ dialogApproval: context.spent, spent: undefined })),
    askTabToSettle: sendParent(
      ({ context }): BatchReport => ({
        type: 'batch.waiting',
        thorough: isThorough(context),
      }),
    ),
    askHuman: sendParent(({ context }): BatchReport => ({ type: 'batch.held', hold: holdOf(context) })),
    failWith: assign(({ context }, cause: unknown) => fail(context, obstacleOf(cause))),
    failOnObstacle: assign(({ context }) => fail(context, obstacleOf(context.obstacle))),
    failUngranted: assign(({ context }) => fail(context, UNGRANTED)),
    failInterrupted: assign(({ context }) => fail(context, INTERRUPTED)),
    failClosed: assign(({ context }) => fail(context, CLOSED)),
    halt: assign(({ context, event }) => (event.type === 'batch.halted' ? fail(context, event.failure) : {})),
    haltAfterInput: assign(({ context, event }) =>
      event.type === 'batch.halted' ? { result: resultAfterInput(context, event.failure) } : {},
    ),
    deny: assign(({ context, event }) =>
      event.type === 'handoff.denied'
        ? { result: { status: 'denied' as const, why: event.why, step: context.index + 1 } }
        : {},
    ),
    succeed: assign({ result: OK }),
    report: sendParent(
      ({ context: { result, index, settled, notes, dialogApproval } }): BatchReport => ({
        type: 'batch.finished',
        result,
        from: index + 1,
        settled,
        notes,
        dialogApproval,
      }),
    ),
  },
  delays: { retry: ({ context }) => (context.obstacle?.retryNow ? 0 : context.attempts < 4 ? 30 : 100) },
});
