import { type Call, type CallResult, type Destination, failed, type Note, OK, type View } from '../../../core/call.ts';
import type { Failure } from '../../../core/failure.ts';
import type { BatchEvent, BatchReport } from '../../batch/types.ts';
import { CRASHED, cutOff, DEADLINE, SLOW_LOOK } from '../failures.ts';
import { action, BATCH, type TabContext, type TabReport, update } from '../types.ts';

export const OVERDUE = 'overdue';

const NO_CALL = {
  call: undefined,
  result: undefined,
  from: undefined,
  view: undefined,
  notes: [],
  looks: 0,
  pastDeadline: false,
  isDeferred: false,
};
export const NEW_CALL = { ...NO_CALL, thorough: true, navigated: false };

export const report = (told: TabReport) => told;

/** The call as it goes on elsewhere: with the steps that remain, or with nothing left but to look. */
function carried({ result, from, notes }: TabContext, call: Call): Call {
  const remains = !result && from !== undefined && call.request.tool === 'act' && from < call.request.actions.length;
  return { ...call, tab: undefined, notes, from: from ?? 0, result: remains ? undefined : (result ?? OK) };
}

/** A call that is past its deadline would have none in the next tab, so it is answered here. */
function handOn(context: TabContext, given: Call, to?: string): TabReport {
  const call = carried(context, given);
  if (!context.pastDeadline) return { type: 'call.returned', call, to };
  return { type: 'call.finished', call, result: call.result ?? failed(DEADLINE, call.from + 1) };
}

function leftInQueue({ lateCalls, loss = cutOff() }: TabContext, call: Call, closed: boolean): TabReport {
  // A call that followed a popup here goes back, as when the popup turns into a download.
  if (closed && (call.result !== undefined || call.from > 0))
    return { type: 'call.returned', call: { ...call, tab: undefined } };
  // One that came after the session had ended owes nothing to that session, and attaches afresh.
  if (lateCalls.includes(call.id)) return { type: 'call.returned', call };
  return { type: 'call.finished', call, result: failed(loss) };
}

/** The actions by which calls start, stop and get their one reply. */
export const CALL_ACTIONS = {
  enqueueCall: update(({ queue }, { call }: { call: Call }) => ({ queue: [...queue, call] })),
  markLate: update(({ lateCalls }, { call }: { call: Call }) => ({ lateCalls: [...lateCalls, call.id] })),
  takeCall: update(({ queue: [call, ...queue] }) => {
    return { ...NEW_CALL, call, queue, notes: call?.notes ?? [], result: call?.result };
  }),
  refuseQueued: action(({ context: { queue }, enqueue }, { id, failure }: { id: number; failure: Failure }) => {
    const call = queue.find((queued) => queued.id === id);
    if (!call) return;
    enqueue.assign({ queue: queue.filter((queued) => queued !== call) });
    enqueue.sendParent(report({ type: 'call.finished', call, result: failed(failure, call.from + 1) }));
  }),
  startBatch: action(({ context: { call, tab, rules, dialog, cause }, enqueue }) => {
    if (call?.request.tool !== 'act') return;
    const { from, redact, maySubmit, mustSubmit } = call;
    const steps = call.request.actions;
    enqueue.assign({ steps, batch: call.request.batch, popup: undefined });
    enqueue.spawnChild('batch', {
      id: BATCH,
      input: { tab, steps, rules, dialog, standing: cause.approval, from, redact, maySubmit, mustSubmit },
    });
  }),
  keepDepth: update((_, { thorough }: { thorough: boolean }) => ({ thorough, navigated: false })),
  keepDestination: update((_, { destination }: { destination: Destination }) => {
    return { destination, thorough: true, navigated: false, challenge: undefined };
  }),
  keepNotes: update((context, { notes }: { notes: Note[] }) => ({ notes: [...context.notes, ...notes] })),
  releaseBatch: action(({ context: { thorough, popup, destination, result }, check, enqueue }) => {
    const isLoading = check('hasPendingRequests');
    const event: BatchEvent =
      destination && result?.status === 'failed'
        ? { type: 'batch.halted', failure: result.failure }
        : { type: 'page.settled', thorough, isLoading, popup: popup !== undefined, isStopped: destination && !result };
    if (destination) enqueue.assign({ destination: undefined, result: undefined });
    enqueue.sendTo(BATCH, event);
  }),
  haltBatch: action(({ context, enqueue }, { failure }: { failure: Failure }) => {
    if (context.steps) enqueue.sendTo(BATCH, { type: 'batch.halted', failure } satisfies BatchEvent);
  }),
  tellBatchOfLoss: action(({ context, check, enqueue }) => {
    const event: BatchEvent = check('isCrashed') ? { type: 'batch.halted', failure: CRASHED } : { type: 'tab.closed' };
    if (context.steps) enqueue.sendTo(BATCH, event);
  }),
  endBatch: action(({ enqueue }, end: Extract<BatchReport, { type: 'batch.finished' }>) => {
    const { result, from } = end;
    enqueue.stopChild(BATCH);
    enqueue.cancel(OVERDUE);
    enqueue.assign({ steps: undefined, destination: undefined, result, from, thorough: true });
  }),
  markPastDeadline: update(() => ({ pastDeadline: true })),
  lookAgain: update(({ looks }) => ({ looks: looks + 1 })),
  failStep: update(({ from }, { failure }: { failure: Failure }) => ({ result: failed(failure, from) })),
  failCall: update((_, { failure }: { failure: Failure }) => ({ result: failed(failure) })),
  /** What was done stays done when only the look at it fails. */
  failLook: update(({ result, notes }, { failure }: { failure: Failure }) => {
    const text = 'The page could not be looked at in time; navigate {} shows it.';
    return result ? { notes: [...notes, { text }] } : { result: failed(failure === DEADLINE ? SLOW_LOOK : failure) };
  }),
  keepClearance: update(({ notes }, { output }: { output: { notes: Note[]; failure?: Failure } }) => ({
    notes: [...notes, ...output.notes],
    result: output.failure && failed(output.failure),
  })),
  keepNavigation: update((_, { output }: { output?: Failure }) => ({ result: output ? failed(output) : OK })),
  keepView: update(({ dialog, held, work }, { output }: { output: View }) => ({
    view: output,
    work: dialog || held.length > 0 ? work : {},
  })),
  finishCall: action(({ context: { call, result, view, notes }, enqueue }) => {
    const told: CallResult = view?.failure ? failed(view.failure) : (result ?? OK);
    if (call) enqueue.sendParent(report({ type: 'call.finished', call: { ...call, notes }, result: told, view }));
    enqueue.assign(NO_CALL);
  }),
  returnCall: action(({ context: { call }, enqueue }) => {
    if (call) enqueue.sendParent(report({ type: 'call.returned', call }));
    enqueue.assign(NO_CALL);
  }),
  followPopup: action(({ context, enqueue }) => {
    if (context.call) enqueue.sendParent(handOn(context, context.call, context.popup));
    enqueue.assign({ ...NO_CALL, popup: undefined });
  }),
  /** A step that closes its own tab has done its work, and the reply shows the tab that is current now. */
  leaveCall: action(({ context, check, enqueue }) => {
    const { call, result, from, loss = cutOff() } = context;
    const closes = call?.request.tool === 'navigate' && call.request.close === true;
    const acted = result !== undefined || from !== undefined || closes;
    if (call && check('isClosed') && acted) enqueue.sendParent(handOn(context, call));
    else if (call) {
      const step = result?.status === 'failed' ? result.step : from;
      enqueue.sendParent(report({ type: 'call.finished', call, result: failed(loss, step) }));
    }
    enqueue.assign(NO_CALL);
  }),
  endTab: action(({ context, check, enqueue }) => {
    enqueue.assign({ queue: [] });
    enqueue.sendParent(report({ type: 'tab.ended', tab: context.tab }));
    for (const call of context.queue) enqueue.sendParent(leftInQueue(context, call, check('isClosed')));
  }),
};
