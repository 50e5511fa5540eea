import { assign, enqueueActions } from 'xstate';
import { type CallResult, failed, isInput, type Note, OK } from '../../../core/call.ts';
import { failure } from '../../../core/failure.ts';
import type { Handoff, HandoffOutcome } from '../../../core/handoff.ts';
import { WAITS } from '../../../core/limits.ts';
import type { BatchEvent } from '../../batch/types.ts';
import { namedActions } from '../../effect.ts';
import { failureOfFate, IN_HUMAN_HANDS } from '../failures.ts';
import { BATCH, type HandoffOutlets } from '../setup.ts';
import type { Outcome, TabContext, TabReport } from '../types.ts';
import { OVERDUE, tabCallSetup } from './calls.ts';

const EXPIRY = 'expiry';
const WITHDRAWN = failure('cancelled', 'That handoff was withdrawn, and its step did not run.');

const named = namedActions<HandoffOutlets>();
const settled = ({ id }: Handoff, outcome: Outcome): TabReport => ({ type: 'handoff.settled', id, outcome });
const waiting = (handoff: Handoff): CallResult => ({ status: 'handoff', handoff });

/** How work that nobody waits for has ended, when it cannot go on in another tab. */
function outcomeOf(context: TabContext): Outcome {
  const { result, notes, call, fate } = context;
  const lost = fate && fate.is !== 'closed' ? failed(failureOfFate(context)) : undefined;
  const cutShort =
    result || call ? [] : [{ text: `The batch ended after step ${context.from ?? 1}, which changed the current tab.` }];
  return { result: lost ?? result ?? OK, notes: [...notes, ...cutShort], told: call !== undefined };
}

/** The actions by which a tab hands something to the human and takes the answer. */
export const tabHandoffSetup = tabCallSetup.extend({
  actions: {
    needApproval: enqueueActions(({ event, enqueue }) => {
      enqueue.cancel(OVERDUE);
      if (event.type === 'batch.held') enqueue.assign({ need: { for: 'step', ...event.hold } });
    }),
    needAnswer: assign(({ context: { call } }) => {
      if (call?.request.tool !== 'ask') return {};
      const { mode = 'answer', question } = call.request;
      return { need: { for: mode === 'answer' ? ('question' as const) : mode, question } };
    }),
    needCredentials: assign(({ context }) => ({
      need: { for: 'auth' as const, origin: context.challenge ?? '' },
      challenge: undefined,
      result: undefined,
    })),
    intervene: enqueueActions(({ context: { handoff, steps }, event, enqueue }) => {
      if (event.type !== 'human.intervened') return;
      if (handoff && event.to === 'takeover')
        enqueue.raise({ type: 'human.answered', id: handoff.id, answer: { outcome: 'takeover' } });
      if (handoff) return;
      enqueue.assign({ need: { for: event.to, byHuman: true } });
      if (steps) enqueue.sendTo(BATCH, { type: 'batch.halted', failure: IN_HUMAN_HANDS } satisfies BatchEvent);
    }),
    openHandoff: enqueueActions(
      ({ context: { tab, call, steps, batch, resumed, notes }, enqueue }, handoff: Handoff) => {
        if (resumed)
          enqueue.sendParent(settled(resumed, { result: waiting(handoff), notes, told: call !== undefined }));
        enqueue.assign({ handoff, heldCall: call?.id, need: undefined, resumed: undefined, answer: undefined });
        enqueue.sendParent({ type: 'handoff.opened', id: handoff.id, tab, batch: steps && batch } satisfies TabReport);
        enqueue(named('announceHandoff', { handoff, call: call?.id }));
        enqueue.raise({ type: 'handoff.expired' }, { id: EXPIRY, delay: WAITS.handoffExpiry });
      },
    ),
    keepAnswer: enqueueActions(({ context: { handoff, answer, call }, event, enqueue }) => {
      if (!handoff || answer) return;
      if (event.type === 'handoff.expired') enqueue.assign({ answer: { outcome: 'expired' } });
      if (event.type !== 'human.answered' || event.id !== handoff.id) return;
      if (event.answer.outcome === 'pass') enqueue.assign({ call: call && { ...call, attended: false } });
      else if (event.answer.outcome === 'takeover') {
        const taken = { ...handoff, takenOver: true };
        enqueue.assign({ handoff: taken });
        enqueue.cancel(EXPIRY);
        enqueue(named('announceHandoff', { handoff: taken }));
      } else enqueue.assign({ answer: event.answer });
    }),
    keepPick: assign(({ context }, note: Note) => ({
      notes: [...context.notes, note],
      answer: { outcome: 'done' as const },
    })),
    resolveHandoff: enqueueActions(({ context: { handoff, answer, steps, notes }, enqueue }) => {
      if (!handoff || !answer) return;
      const { outcome, forBatch, result, note } = resolutionOf(handoff, answer);
      enqueue.cancel(EXPIRY);
      enqueue(named('concludeHandoff', { handoff, outcome }));
      const told = note && !(handoff.kind === 'pick' && outcome === 'done') ? [...notes, note] : notes;
      enqueue.assign({
        handoff: undefined,
        resumed: handoff,
        notes: told,
        result: steps ? undefined : result,
        thorough: true,
        navigated: false,
      });
      if (!steps) return;
      enqueue.raise({ type: 'batch.overdue' }, { id: OVERDUE, delay: WAITS.call });
      enqueue.sendTo(BATCH, forBatch);
    }),
    dropPick: assign({ answer: { outcome: 'refuse' as const } }),
    failWithdrawn: assign({ result: failed(WITHDRAWN) }),
    forgetCredentials: assign(({ context }) => (context.handoff ? {} : { answer: undefined })),
    forgetAnswer: assign({ answer: undefined }),
    /** The call, and each one queued behind it that would have acted, is told of the handoff. */
    replyWithHandoff: enqueueActions(({ context: { handoff, queue }, enqueue }) => {
      if (!handoff) return;
      const result = waiting(handoff);
      enqueue.assign({
        result,
        queue: queue.map((call) => (isInput(call.request) && !call.result ? { ...call, result } : call)),
      });
    }),
    stopAttending: assign(({ context: { call } }) => ({ call: call && { ...call, attended: false }, hurried: true })),
    /** The approved batch goes on without its caller, who can ask for the outcome again. */
    releaseCaller: enqueueActions(({ context: { call, resumed }, enqueue }) => {
      if (!call || !resumed) return;
      const notes = [{ text: 'The human has answered, and the batch is still running.' }];
      enqueue.sendParent({
        type: 'call.finished',
        call: { ...call, notes },
        result: waiting(resumed),
      } satisfies TabReport);
      enqueue.assign({ call: undefined });
    }),
    withdrawHandoff: enqueueActions(({ context: { handoff, steps, need, notes, fate }, event, enqueue }) => {
      if (steps && (handoff || need?.for === 'step')) {
        enqueue.stopChild(BATCH);
        enqueue.assign({ steps: undefined });
      }
      enqueue.assign({ handoff: undefined, need: undefined, answer: undefined });
      if (!handoff) return;
      enqueue.cancel(EXPIRY);
      // A human who closes the window that they took over, as after signing in, is done with it.
      const done = handoff.takenOver === true && fate?.is === 'closed';
      enqueue(named('concludeHandoff', { handoff, outcome: done ? 'done' : 'withdrawn' }));
      enqueue.sendParent(settled(handoff, { result: done ? OK : failed(WITHDRAWN), notes: [], told: true }));
      const text = `${handoff.id} is withdrawn${steps ? ': its step did not run' : ''}.`;
      enqueue.assign(done ? { result: OK } : { notes: [...notes, { text }] });
      // The browser answers `done` itself.
      if (event.type === 'task.ended') enqueue.sendParent({ type: 'note.left', text } satisfies TabReport);
    }),
    /** Calls that came meanwhile go back to the browser, which knows a retry from a new request. */
    settleResumed: enqueueActions(({ context, enqueue }) => {
      const { resumed, call, queue } = context;
      if (!resumed) return;
      enqueue.sendParent(settled(resumed, outcomeOf(context)));
      enqueue.assign({ resumed: undefined, queue: call ? queue : [] });
      if (!call)
        for (const queued of queue) enqueue.sendParent({ type: 'call.returned', call: queued } satisfies TabReport);
    }),
  },
});

/** What an answer means: for the record, for a held batch, and for a call that only asked. */
export interface Resolution {
  outcome: HandoffOutcome;
  forBatch: BatchEvent;
  result: CallResult;
  note?: Note;
}

function denial(why: 'refused' | 'expired'): Resolution {
  return { outcome: why, forBatch: { type: 'handoff.denied', why }, result: { status: 'denied', why } };
}

export function resolutionOf({ id }: Handoff, answer: NonNullable<TabContext['answer']>): Resolution {
  const resolved = (outcome: HandoffOutcome, forBatch: BatchEvent, note: Note): Resolution => ({
    outcome,
    forBatch,
    result: OK,
    note,
  });
  switch (answer.outcome) {
    case 'approve':
      return resolved('approved', { type: 'handoff.approved' }, { text: `The human approved ${id}.` });
    case 'done':
      return resolved('done', { type: 'handoff.completed' }, { text: `The human has dealt with ${id} in the tab.` });
    case 'secret':
    case 'credentials':
      return resolved(
        'answered',
        { type: 'handoff.supplied', handle: answer.handle },
        { text: `The human gave the secret for ${id}.` },
      );
    case 'text':
      return resolved(
        'answered',
        { type: 'handoff.completed' },
        { text: `The human answered ${id}: ${JSON.stringify(answer.text)}`, answer: answer.text },
      );
    case 'expired':
      return denial('expired');
    default:
      return denial('refused');
  }
}
