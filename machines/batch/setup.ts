import { assign, enqueueActions, sendParent, setup } from 'xstate';
import {
  type Aimed,
  type Dispatched,
  type Inspection,
  type Move,
  type Obstacle,
  type Plan,
  READ_BACK_LATE,
  TYPING,
} from '../../core/action.ts';
import { failed, type Note, OK } from '../../core/call.ts';
import { type Failure, failure, isFailure, messageOf } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { refOf } from '../../core/target.ts';
import { effect, outlet } from '../effect.ts';
import {
  type BatchContext,
  type BatchEvent,
  type BatchInput,
  type BatchReport,
  endingAfterInput,
  holdOf,
  isLastMove,
  isPermitted,
  type MoveInput,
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

/** An effect throws when the document that it was talking to is replaced. */
export function obstacleOf(error: unknown): Obstacle {
  const advice = 'The page changed while the step was under way. Look at it again.';
  return isFailure(error) ? error : { ...failure('stale-ref', advice, messageOf(error)), passing: true };
}

const fail = (context: BatchContext, cause: Failure) => ({ ending: failed(cause, context.index + 1) });

export const batchSetup = setup({
  types: { context: {} as BatchContext, input: {} as BatchInput, events: {} as BatchEvent },
  actors: {
    /** A plan, or the moves that take this one's place. */
    locate: effect<Plan | Move[] | Obstacle, MoveInput>(),
    aim: effect<Aimed | Obstacle | undefined, MoveInput>(),
    inspect: effect<Inspection | Obstacle, MoveInput>(),
    dispatch: effect<Dispatched | Obstacle, MoveInput>(),
    verify: effect<Failure | Note | undefined, MoveInput>(),
  },
  guards: {
    permitted: ({ context }) => isPermitted(context),
    ungranted: ({ context }) => !context.maySubmit && context.inspection?.facts.control?.submits !== undefined,
    obstructed: (_, result: unknown) => isFailure(result),
    slipped: ({ context }, result: unknown) => {
      const { swallowed } = result as Obstacle;
      return swallowed === 'press' || (swallowed === 'release' && context.slips < MOST_SLIPS);
    },
    expands: (_, result: unknown) => Array.isArray(result),
    mayRetry: ({ context }) => context.obstacle?.passing === true && !context.impatient,
    hasMoves: ({ context }) => context.moves.length > 0,
    hasSteps: ({ context }) => context.index + 1 < context.steps.length,
    typing: ({ context }) => TYPING.has(context.plan?.method ?? 'none'),
    /** A popup takes the rest of the batch, unless the next step names an element of this tab. */
    followsPopup: ({ context, event }) =>
      event.type === 'page.settled' &&
      event.popup &&
      context.moves.length <= 1 &&
      !refOf(context.steps[context.index + 1]?.target),
  },
  actions: {
    record: outlet<MoveInput>(),
    takeStep: assign(({ context: { index, steps } }) => ({
      index: index + 1,
      moves: steps.slice(index + 1, index + 2),
    })),
    beginMove: enqueueActions(({ context, enqueue }) => {
      enqueue.assign({
        impatient: false,
        attempts: 0,
        plan: undefined,
        aimed: undefined,
        inspection: undefined,
        dispatched: undefined,
      });
      enqueue.cancel(PATIENCE);
      const delay = context.moves[0]?.do === 'wait' ? WAITS.waitStep : WAITS.target - 100;
      enqueue.raise({ type: 'patience.ended' }, { id: PATIENCE, delay });
    }),
    losePatience: assign({ impatient: true }),
    endMove: assign(({ context }) => ({ moves: context.moves.slice(1), approval: undefined, slips: 0 })),
    endStep: assign({ moves: [], approval: undefined, slips: 0, settled: false }),
    expand: assign(({ context }, moves: unknown) => ({ moves: [...(moves as Move[]), ...context.moves.slice(1)] })),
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
    supply: assign(({ context: { moves }, event }) => ({
      moves: moves.map((move, i) =>
        i === 0 && event.type === 'handoff.supplied'
          ? { ...move, do: 'type' as const, sealed: event.handle, supplied: true }
          : move,
      ),
    })),
    spendApproval: assign(({ context }) => ({
      spent: context.approval,
      approval: undefined,
      covering: undefined,
      settled: false,
    })),
    keepDialog: assign(({ event }) => ({
      dialog: event.type === 'dialog.opened' ? event.dialog : undefined,
      covering: undefined,
    })),
    coverDialog: assign(({ context }) => ({ covering: context.spent, spent: undefined })),
    askTabToSettle: sendParent(
      ({ context }): BatchReport => ({
        type: 'batch.waiting',
        thorough: isLastMove(context) || READ_BACK_LATE.has(context.plan?.method ?? 'none'),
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
      event.type === 'batch.halted' ? { ending: endingAfterInput(context, event.failure) } : {},
    ),
    deny: assign(({ context, event }) =>
      event.type === 'handoff.denied'
        ? { ending: { status: 'denied' as const, why: event.why, step: context.index + 1 } }
        : {},
    ),
    succeed: assign({ ending: OK }),
    report: sendParent(
      ({ context: { ending, index, settled, notes, covering } }): BatchReport => ({
        type: 'batch.finished',
        ending,
        from: index + 1,
        settled,
        notes,
        covering,
      }),
    ),
  },
  delays: { retry: ({ context }) => (context.obstacle?.atOnce ? 0 : context.attempts < 4 ? 30 : 100) },
});
