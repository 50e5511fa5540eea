import { assign, enqueueActions } from 'xstate';
import { type Call, type CallResult, failed, type Note, OK, type View } from '../../../core/call.ts';
import type { Failure } from '../../../core/failure.ts';
import type { BatchEvent } from '../../batch/types.ts';
import { DEADLINE, failureOfError, failureOfFate, SLOW_LOOK } from '../failures.ts';
import { BATCH, tabSetup } from '../setup.ts';
import type { TabContext, TabEvent, TabReport } from '../types.ts';

export const OVERDUE = 'overdue';

const NO_CALL = {
  call: undefined,
  result: undefined,
  from: undefined,
  view: undefined,
  notes: [],
  looks: 0,
  hurried: false,
};

const report = (told: TabReport) => told;

/** The call as it goes on elsewhere: with the steps that remain, or with nothing left but to look. */
function carried({ result, from, notes }: TabContext, call: Call): Call {
  const remains = !result && from !== undefined && call.request.tool === 'act' && from < call.request.actions.length;
  return { ...call, tab: undefined, notes, from: from ?? 0, result: remains ? undefined : (result ?? OK) };
}

/** A call that is past its deadline would have none in the next tab, so it is answered here. */
function handOn(context: TabContext, given: Call, to?: string): TabReport {
  const call = carried(context, given);
  if (!context.hurried) return { type: 'call.returned', call, to };
  return { type: 'call.finished', call, result: call.result ?? failed(DEADLINE, call.from + 1) };
}

function leftInQueue(context: TabContext, call: Call): TabReport {
  // A call that followed a popup here goes back, as when the popup turns into a download.
  if (context.fate?.is === 'closed' && (call.result !== undefined || call.from > 0))
    return { type: 'call.returned', call: { ...call, tab: undefined } };
  // One that came after the session had ended owes nothing to that session, and attaches afresh.
  if (context.fate?.laterCalls?.includes(call.id)) return { type: 'call.returned', call };
  return { type: 'call.finished', call, result: failed(failureOfFate(context)) };
}

function failureIn(event: TabEvent, given: Failure | undefined): Failure {
  if (event.type === 'renderer.stuck') return event.failure;
  return given ?? (event.type === 'call.stopped' ? event.failure : DEADLINE);
}

/** The actions by which calls start, stop and get their one reply. */
export const tabCallSetup = tabSetup.extend({
  actions: {
    enqueueCall: assign(({ context: { queue, fate }, event }) => {
      if (event.type !== 'call.received') return {};
      const laterCalls = fate?.is === 'detached' && [...(fate.laterCalls ?? []), event.call.id];
      return { queue: [...queue, event.call], ...(laterCalls && { fate: { ...fate, laterCalls } }) };
    }),
    takeCall: assign(({ context: { queue } }) => {
      const [call, ...rest] = queue;
      return {
        ...NO_CALL,
        call,
        queue: rest,
        notes: call?.notes ?? [],
        result: call?.result,
        thorough: true,
        navigated: false,
      };
    }),
    refuseQueued: enqueueActions(({ context: { queue }, event, enqueue }) => {
      const call = event.type === 'call.stopped' ? queue.find(({ id }) => id === event.id) : undefined;
      if (!call) return;
      enqueue.assign({ queue: queue.filter((queued) => queued !== call) });
      enqueue.sendParent(
        report({ type: 'call.finished', call, result: failed(failureIn(event, undefined), call.from + 1) }),
      );
    }),
    startBatch: enqueueActions(({ context: { call, tab, rules, dialog, dialogApproval }, enqueue }) => {
      if (call?.request.tool !== 'act') return;
      const { from, redact, maySubmit, mustSubmit } = call;
      const steps = call.request.actions;
      enqueue.assign({ steps, batch: call.request.batch, popup: undefined });
      enqueue.spawnChild('batch', {
        id: BATCH,
        input: { tab, steps, rules, dialog, dialogApproval, from, redact, maySubmit, mustSubmit },
      });
    }),
    keepDepth: assign(({ event }) =>
      event.type === 'batch.waiting' ? { thorough: event.thorough, navigated: false } : {},
    ),
    releaseBatch: enqueueActions(({ context: { thorough, popup }, enqueue }) => {
      enqueue.sendTo(BATCH, { type: 'page.settled', thorough, popup: popup !== undefined } satisfies BatchEvent);
    }),
    haltBatch: enqueueActions(({ context, event, enqueue }, cause: Failure | undefined) => {
      if (context.steps)
        enqueue.sendTo(BATCH, { type: 'batch.halted', failure: failureIn(event, cause) } satisfies BatchEvent);
    }),
    tellBatchOfFate: enqueueActions(({ context, enqueue }) => {
      const event: BatchEvent =
        context.fate?.is === 'crashed'
          ? { type: 'batch.halted', failure: failureOfFate(context) }
          : { type: 'tab.closed' };
      if (context.steps) enqueue.sendTo(BATCH, event);
    }),
    endBatch: enqueueActions(({ context, event, enqueue }) => {
      if (event.type !== 'batch.finished') return;
      const { result, from, dialogApproval } = event;
      enqueue.stopChild(BATCH);
      enqueue.cancel(OVERDUE);
      const need = context.need?.for === 'step' ? undefined : context.need;
      enqueue.assign({
        steps: undefined,
        result,
        from,
        dialogApproval,
        need,
        thorough: true,
        notes: [...context.notes, ...event.notes],
      });
    }),
    hurry: assign({ hurried: true }),
    lookAgain: assign(({ context }) => ({ looks: context.looks + 1 })),
    failCall: assign(({ context, event }, cause: Failure | undefined) => ({
      result: failed(failureIn(event, cause), context.from),
    })),
    failOnError: assign((_, error: unknown) => ({ result: failed(failureOfError(error)) })),
    /** What was done stays done when only the look at it fails. */
    failLook: assign(({ context: { result, notes }, event }, error: unknown) => {
      if (result)
        return {
          notes: [
            ...notes,
            { text: 'The page could not be looked at in time; call navigate with no arguments to see it.' },
          ],
        };
      const cause = error === undefined ? failureIn(event, undefined) : failureOfError(error);
      return { result: failed(cause === DEADLINE ? SLOW_LOOK : cause) };
    }),
    keepNavigation: assign(({ context }, result: { notes: Note[]; failure?: Failure }) => ({
      notes: [...context.notes, ...result.notes],
      result: result.failure ? failed(result.failure) : OK,
    })),
    keepView: assign(({ context }, view: View) => ({ view, work: context.dialog ? context.work : {} })),
    finishCall: enqueueActions(({ context: { call, result, view, notes }, enqueue }) => {
      const told: CallResult = view?.failure ? failed(view.failure) : (result ?? OK);
      if (call) enqueue.sendParent(report({ type: 'call.finished', call: { ...call, notes }, result: told, view }));
      enqueue.assign(NO_CALL);
    }),
    returnCall: enqueueActions(({ context: { call }, enqueue }) => {
      if (call) enqueue.sendParent(report({ type: 'call.returned', call }));
      enqueue.assign(NO_CALL);
    }),
    followPopup: enqueueActions(({ context, enqueue }) => {
      if (context.call) enqueue.sendParent(handOn(context, context.call, context.popup));
      enqueue.assign({ ...NO_CALL, popup: undefined });
    }),
    /** A step that closes its own tab has done its work, and the reply shows the tab that is current now. */
    leaveCall: enqueueActions(({ context, enqueue }) => {
      const { call, result, from, fate } = context;
      const closes = call?.request.tool === 'navigate' && call.request.close === true;
      const acted = result !== undefined || from !== undefined || closes;
      if (call && fate?.is === 'closed' && acted) enqueue.sendParent(handOn(context, call));
      else if (call) {
        const step = result?.status === 'failed' ? result.step : from;
        enqueue.sendParent(report({ type: 'call.finished', call, result: failed(failureOfFate(context), step) }));
      }
      enqueue.assign(NO_CALL);
    }),
    endTab: enqueueActions(({ context, enqueue }) => {
      enqueue.assign({ queue: [] });
      enqueue.sendParent(report({ type: 'tab.ended', tab: context.tab }));
      for (const call of context.queue) enqueue.sendParent(leftInQueue(context, call));
    }),
  },
});
