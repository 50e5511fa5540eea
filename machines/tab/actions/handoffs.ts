import { type CallResult, failed, isInput, type Note, OK } from '../../../core/call.ts';
import type { Handoff, HandoffOutcome } from '../../../core/handoff.ts';
import { WAITS } from '../../../core/limits.ts';
import type { BatchEvent, Hold } from '../../batch/types.ts';
import { WITHDRAWN } from '../failures.ts';
import { type Answer, action, BATCH, type Outcome, type TabContext, type TabEvent, update } from '../types.ts';
import { OVERDUE, report } from './calls.ts';

const EXPIRY = 'expiry';

const settled = ({ id }: Handoff, outcome: Outcome) => report({ type: 'handoff.settled', id, outcome });
const ended = (outcome: 'done' | 'refuse' | 'expired'): TabEvent => ({ type: 'handoff.ended', answer: { outcome } });
const waiting = (handoff: Handoff): CallResult => ({ status: 'handoff', handoff });
const withdrawal = ({ handoff, steps }: TabContext) =>
  `${handoff?.id} is withdrawn${steps ? ': its step did not run' : ''}.`;

/** How work that nobody waits for has ended, when it cannot go on in another tab. */
function outcomeOf({ result, notes, call, from = 1, loss }: TabContext, closed: boolean): Outcome {
  const text = `The batch ended after step ${from}, which changed the current tab.`;
  const last = loss && !closed ? failed(loss) : (result ?? OK);
  return { result: last, notes: result || call ? notes : [...notes, { text }], told: call !== undefined };
}

/** The actions by which a tab hands something to the human and takes the answer. */
export const HANDOFF_ACTIONS = {
  askForApproval: action(({ enqueue }, { hold }: { hold: Hold }) => {
    enqueue.cancel(OVERDUE);
    enqueue.assign({ reason: { for: 'step', ...hold } });
  }),
  askForAnswer: update(({ call }) => {
    if (call?.request.tool !== 'ask') return {};
    const { mode = 'answer', question } = call.request;
    return { reason: { for: mode === 'answer' ? 'question' : mode, question } };
  }),
  askForCredentials: action(({ context: { challenge = '' }, enqueue }) => {
    enqueue.cancel(OVERDUE);
    enqueue.assign({ reason: { for: 'auth', origin: challenge }, challenge: undefined, result: undefined });
  }),
  keepIntervention: update((_, { to }: { to: 'takeover' | 'pick' }) => ({ reason: { for: to, byHuman: true } })),
  raisePrepared: action(({ enqueue }, { output }: { output: Handoff }) => {
    enqueue.raise({ type: 'handoff.prepared', handoff: output });
  }),
  openHandoff: action(({ context, enqueue }, { handoff }: { handoff: Handoff }) => {
    const { tab, call, steps, batch, resumed, notes, reason } = context;
    const verdict = reason?.for === 'step' ? { rule: reason.rule, words: reason.words } : undefined;
    if (resumed) enqueue.sendParent(settled(resumed, { result: waiting(handoff), notes, told: call !== undefined }));
    enqueue.assign({ handoff, heldCall: call?.id, reason: undefined, resumed: undefined });
    enqueue.sendParent(report({ type: 'handoff.opened', id: handoff.id, tab, batch: steps && batch }));
    enqueue({ type: 'announceHandoff', params: { handoff, call: call?.id, verdict } });
    if (!handoff.takenOver) enqueue.raise(ended('expired'), { id: EXPIRY, delay: WAITS.handoffExpiry });
  }),
  takeOver: action(({ context, enqueue }) => {
    if (!context.handoff) return;
    const handoff = { ...context.handoff, takenOver: true };
    enqueue.assign({ handoff });
    enqueue.cancel(EXPIRY);
    enqueue({ type: 'announceHandoff', params: { handoff } });
  }),
  keepAnswer: update((_, { answer }: { answer: Answer }) => ({ answer })),
  keepPick: action(({ context, enqueue }, { output }: { output: Note }) => {
    enqueue.assign({ notes: [...context.notes, output] });
    enqueue.raise(ended('done'));
  }),
  dropPick: action(({ enqueue }) => enqueue.raise(ended('refuse'))),
  resolveHandoff: action(({ context: { handoff, answer, steps, notes }, enqueue }) => {
    if (!handoff || !answer) return;
    const [outcome, forBatch, note] = resolutionOf(handoff, answer);
    const result: CallResult = forBatch.type === 'handoff.denied' ? { status: 'denied', why: forBatch.why } : OK;
    enqueue.cancel(EXPIRY);
    enqueue({ type: 'concludeHandoff', params: { handoff, outcome } });
    enqueue.assign({
      handoff: undefined,
      answer: undefined,
      credentials: answer.outcome === 'credentials' ? answer.handle : undefined,
      ...(answer.outcome !== 'credentials' && { destination: undefined }),
      resumed: handoff,
      notes: note && !(handoff.kind === 'pick' && outcome === 'done') ? [...notes, note] : notes,
      result: steps ? undefined : result,
      thorough: true,
      navigated: false,
    });
    if (!steps) return;
    enqueue.raise({ type: 'batch.overdue' }, { id: OVERDUE, delay: WAITS.call });
    enqueue.sendTo(BATCH, forBatch);
  }),
  forgetCredentials: update(() => ({ credentials: undefined })),
  /** The call, and each one queued behind it that would have acted, is told of the handoff. */
  replyWithHandoff: update(({ handoff, queue }) => {
    const result = handoff && waiting(handoff);
    return { result, queue: queue.map((call) => (isInput(call.request) && !call.result ? { ...call, result } : call)) };
  }),
  stopAttending: update(({ call }) => ({ call: call && { ...call, attended: false } })),
  /** The approved batch goes on without its caller, who can ask for the outcome again. */
  releaseCaller: action(({ context: { call, resumed }, enqueue }) => {
    if (!call || !resumed) return;
    const notes = [{ text: 'The human has answered, and the batch is still running.' }];
    enqueue.sendParent(report({ type: 'call.finished', call: { ...call, notes }, result: waiting(resumed) }));
    enqueue.assign({ call: undefined });
  }),
  withdrawHandoff: action(({ context, check, enqueue }) => {
    const { handoff, steps, notes } = context;
    if (steps && !check('batchRuns')) {
      enqueue.stopChild(BATCH);
      enqueue.assign({ steps: undefined, destination: undefined });
    }
    enqueue.assign({ handoff: undefined, reason: undefined, answer: undefined });
    if (!handoff) return;
    enqueue.cancel(EXPIRY);
    // A human who closes the window that they took over, as after signing in, is done with it.
    const done = handoff.takenOver === true && check('isClosed');
    enqueue({ type: 'concludeHandoff', params: { handoff, outcome: done ? 'done' : 'withdrawn' } });
    enqueue.sendParent(settled(handoff, { result: done ? OK : failed(WITHDRAWN), notes: [], told: true }));
    enqueue.assign(done ? { result: OK } : { notes: [...notes, { text: withdrawal(context) }] });
  }),
  /** The browser answers `done` itself, so it needs the news for that reply. */
  endTask: action(({ context, enqueue }) => {
    enqueue.assign({ result: failed(WITHDRAWN) });
    enqueue.sendParent(report({ type: 'note.left', text: withdrawal(context) }));
  }),
  /** Calls that came meanwhile go back to the browser, which knows a retry from a new request. */
  settleResumed: action(({ context, check, enqueue }) => {
    const { resumed, call, queue } = context;
    if (!resumed) return;
    enqueue.sendParent(settled(resumed, outcomeOf(context, check('isClosed'))));
    enqueue.assign({ resumed: undefined, queue: call ? queue : [] });
    if (!call) for (const queued of queue) enqueue.sendParent(report({ type: 'call.returned', call: queued }));
  }),
};

/** What an answer means: for the record, for a held batch, and for the caller. */
function resolutionOf({ id }: Handoff, answer: Answer): [HandoffOutcome, BatchEvent, Note?] {
  switch (answer.outcome) {
    case 'approve':
      return ['approved', { type: 'handoff.approved' }, { text: `The human approved ${id}.` }];
    case 'done':
      return ['done', { type: 'handoff.completed' }, { text: `The human has dealt with ${id} in the tab.` }];
    case 'secret':
    case 'credentials': {
      const text = `The human gave the secret for ${id}.`;
      return ['answered', { type: 'handoff.supplied', handle: answer.handle }, { text }];
    }
    case 'text': {
      const text = `The human answered ${id}: ${JSON.stringify(answer.text)}`;
      return ['answered', { type: 'handoff.completed' }, { text, answer: answer.text }];
    }
    default: {
      const why = answer.outcome === 'expired' ? 'expired' : 'refused';
      return [why, { type: 'handoff.denied', why }];
    }
  }
}
