import { type CallResult, type Denied, failed, isInput, type Note, OK } from '../../../core/call.ts';
import { ACTION_KINDS } from '../../../core/gate.ts';
import type { Handoff, HandoffOutcome } from '../../../core/handoff.ts';
import { WAITS } from '../../../core/limits.ts';
import type { BatchEvent, BatchReport } from '../../batch/types.ts';
import { WITHDRAWN } from '../failures.ts';
import { type Answer, action, BATCH, type Outcome, type TabContext, type TabEvent, update } from '../types.ts';
import { OVERDUE, report } from './calls.ts';
import { approveRequests, dropRequests, holdOfRequests } from './requests.ts';

const EXPIRY = 'expiry';

const settled = ({ id }: Handoff, outcome: Outcome) => report({ type: 'handoff.settled', id, outcome });
const ended = (outcome: 'done' | 'refuse' | 'expired'): TabEvent => ({ type: 'handoff.ended', answer: { outcome } });
const waiting = (handoff: Handoff): CallResult => ({ status: 'handoff', handoff });
const withdrawal = ({ handoff, steps, asked }: TabContext) =>
  `${handoff?.id} is withdrawn${handoff?.takenOver ? '' : asked ? ': its request was not sent' : steps ? ': its step did not run' : ''}.`;
/** What an approval is for. */
const shownIn = ({ control, context, details = [] }: Handoff) =>
  [control, context, ...details.map(({ label, text }) => `${label} ${text}`)].join(' | ');

/** How work that nobody waits for has ended, when it cannot go on in another tab. */
function outcomeOf({ result, notes, call, from = 1, loss }: TabContext, closed: boolean): Outcome {
  const text = `The batch ended after step ${from}, which changed the current tab.`;
  const last = loss && !closed ? failed(loss) : (result ?? OK);
  return { result: last, notes: result || call ? notes : [...notes, { text }], told: call !== undefined };
}

/** The actions by which a tab hands something to the human and takes the answer. */
export const HANDOFF_ACTIONS = {
  askForApproval: action(({ enqueue }, { hold, element }: Extract<BatchReport, { type: 'batch.held' }>) => {
    enqueue.cancel(OVERDUE);
    enqueue.assign({ reason: { for: 'step', hold, element } });
  }),
  askAboutRequests: action(({ context, enqueue }) => {
    enqueue.cancel(OVERDUE);
    enqueue.assign({ reason: { for: 'request', hold: holdOfRequests(context) }, result: undefined });
  }),
  /** The call's own human is asked, and the call runs once the request has left. */
  deferCall: action(({ context: { call, handoff }, enqueue }) => {
    if (!call || !handoff) return;
    enqueue.assign({
      heldCall: call.id,
      isDeferred: call.request.tool !== 'ask' || !call.request.handoff,
      result: undefined,
    });
    enqueue({ type: 'announceHandoff', params: { handoff, call: call.id } });
  }),
  takeUpCall: update(({ call }) => ({ isDeferred: false, result: call?.result })),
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
    const asked = reason?.for === 'request' ? reason.hold : undefined;
    if (resumed) enqueue.sendParent(settled(resumed, { result: waiting(handoff), notes, told: call !== undefined }));
    enqueue.assign({ handoff, asked, heldCall: call?.id, reason: undefined, resumed: undefined });
    enqueue.sendParent(report({ type: 'handoff.opened', id: handoff.id, tab, batch: steps && batch }));
    enqueue({ type: 'announceHandoff', params: { handoff, call: call?.id } });
    if (!handoff.takenOver) enqueue.raise(ended('expired'), { id: EXPIRY, delay: WAITS.handoffExpiry });
  }),
  takeOver: action(({ context, enqueue }) => {
    if (!context.handoff) return;
    const handoff = { ...context.handoff, takenOver: true };
    enqueue.assign({ handoff });
    // The human does it by hand, in a page that must not still be waiting.
    enqueue(dropRequests);
    enqueue.cancel(EXPIRY);
    enqueue({ type: 'announceHandoff', params: { handoff } });
  }),
  keepAnswer: update((_, { answer }: { answer: Answer }) => ({ answer })),
  keepPick: action(({ context, enqueue }, { output }: { output: Note }) => {
    enqueue.assign({ notes: [...context.notes, output] });
    enqueue.raise(ended('done'));
  }),
  dropPick: action(({ enqueue }) => enqueue.raise(ended('refuse'))),
  resolveHandoff: action(({ context: { handoff, asked, answer, steps, notes, isDeferred }, enqueue }) => {
    if (!handoff || !answer) return;
    const [outcome, forBatch, note] = resolutionOf(handoff, answer);
    const of: Denied | undefined = handoff.takenOver ? 'takeover' : asked && 'request';
    const denial = forBatch.type === 'handoff.denied' ? { why: forBatch.why, ...(of && { of }) } : undefined;
    const result: CallResult = denial ? { status: 'denied', ...denial } : OK;
    const kind = ACTION_KINDS.find((each) => each === handoff.kind);
    if (answer.outcome === 'allow' && kind)
      enqueue.sendParent(report({ type: 'gate.lifted', grant: { kind, origin: handoff.origin } }));
    enqueue.cancel(EXPIRY);
    enqueue({ type: 'concludeHandoff', params: { handoff, outcome } });
    enqueue.assign({
      handoff: undefined,
      asked: undefined,
      isDeferred: isDeferred && !denial,
      answer: undefined,
      credentials: answer.outcome === 'credentials' ? answer.handle : undefined,
      ...(answer.outcome !== 'credentials' && { destination: undefined }),
      resumed: handoff,
      notes: note && !(handoff.kind === 'pick' && outcome === 'done') ? [...notes, note] : notes,
      result: steps ? undefined : result,
      thorough: true,
      navigated: false,
    });
    if (asked) enqueue(forBatch.type === 'handoff.approved' ? approveRequests(asked, forBatch.shown) : dropRequests);
    if (!steps) return;
    enqueue.raise({ type: 'batch.overdue' }, { id: OVERDUE, delay: WAITS.call });
    // After a request, the batch still waits for the page.
    if (denial) enqueue.sendTo(BATCH, { type: 'handoff.denied', ...denial } satisfies BatchEvent);
    else if (!asked) enqueue.sendTo(BATCH, forBatch);
  }),
  forgetCredentials: update(() => ({ credentials: undefined })),
  /** The call, and each one queued behind it that would have acted, is told of the handoff. */
  replyWithHandoff: update(({ handoff, queue, call, isDeferred, notes }) => {
    const result = handoff && waiting(handoff);
    const unrun =
      isDeferred && !call?.result ? [{ text: 'That request is from an earlier step. This call did not run.' }] : [];
    return {
      result,
      isDeferred: false,
      notes: [...notes, ...unrun],
      queue: queue.map((call) => (isInput(call.request) && !call.result ? { ...call, result } : call)),
    };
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
    enqueue.assign({ handoff: undefined, asked: undefined, reason: undefined, answer: undefined });
    enqueue(dropRequests);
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
function resolutionOf(handoff: Handoff, answer: Answer): [HandoffOutcome, BatchEvent, Note?] {
  const { id, kind } = handoff;
  switch (answer.outcome) {
    case 'approve':
    case 'allow': {
      const lifted = answer.outcome === 'allow' ? `, and allows ${kind} on its origin until the task ends` : '';
      return [
        'approved',
        { type: 'handoff.approved', shown: shownIn(handoff) },
        { text: `The human approved ${id}${lifted}.` },
      ];
    }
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
