import { and, type GuardPredicate, not, or, type StateValue, stateIn } from 'xstate';
import { codeOf, isInput, isUnresponsive, startsWithLoad } from '../../core/call.ts';
import { isBlocked, mayLeave } from './actions/requests.ts';
import type { TabContext, TabEvent } from './types.ts';

type Guard = GuardPredicate<TabContext, TabEvent, unknown, never>;

// Outside `setup()`, XState's combinators have to be told the machine's types.
const inState = (value: StateValue): Guard => stateIn(value);
const all = (...guards: Guard[]): Guard => and<TabContext, TabEvent, Guard[]>(guards);
const some = (...guards: Guard[]): Guard => or<TabContext, TabEvent, Guard[]>(guards);
const none = (...guards: Guard[]): Guard => not<TabContext, TabEvent, Guard>(some(...guards));
function when(test: (context: TabContext, event: TabEvent) => boolean): Guard {
  return ({ context, event }) => test(context, event);
}

const isTool = (tool: string) => when(({ call }) => call?.request.tool === tool && !call.result);
const isAnswer = (outcome: string) => when((_, event) => 'answer' in event && event.answer.outcome === outcome);
/** The main frame's phase, while the agent's work has it loading. */
const awaitedPhase = ({ frames, work, targetId }: TabContext) => (work[targetId] ? frames[targetId] : undefined);

const hasCall = when(({ call }) => call !== undefined);
const hasBatch = when(({ steps }) => steps !== undefined);
const hasQueue = when(({ queue }) => queue.length > 0);
const hasResult = when(({ result }) => result !== undefined);
const isAttended = when(({ call }) => call?.attended === true);
const isPastDeadline = when(({ pastDeadline }) => pastDeadline);
const isOwnCall = when(({ call }, event) => event.type === 'call.stopped' && event.id === call?.id);
const isCancellation = when((_, event) => event.type === 'call.stopped' && event.failure.code === 'cancelled');
const isOwnAnswer = when(({ handoff }, event) => event.type === 'human.answered' && event.id === handoff?.id);
const sendsInput = when(({ call }) => call !== undefined && !call.result && isInput(call.request));
const isTakenOver = when(({ handoff }) => handoff?.takenOver === true);
const isAboutStep = when(({ reason }) => reason?.for === 'step' || reason?.for === 'request' || reason?.for === 'auth');
const wasResumed = when(({ resumed }) => resumed !== undefined);
const opensPopup = when(({ popup, result }) => popup !== undefined && (result?.status ?? 'ok') === 'ok');
const meetsChallenge = when(({ challenge, result }) => challenge !== undefined && result?.status === 'ok');
const isLastLook = when(({ looks, result }) => looks >= 3 || result?.status === 'failed');
const isNavigating = when(({ frames, targetId }) => frames[targetId] === 'navigating');
const hasPendingRequests = when(({ work }) => Object.values(work).includes('pending'));
const hasPendingBodies = when(({ work, popup }) => Object.values(work).includes('body') && !popup);
/** The call waits for the open handoff: by its id, or by asking for the takeover that it already is. */
const joinsHandoff = when(({ call, handoff, heldCall }) => {
  if (!handoff || call?.request.tool !== 'ask' || call.result) return false;
  const { request } = call;
  return request.handoff
    ? request.handoff === handoff.id
    : request.mode === 'takeover' && call.id !== heldCall && handoff.kind !== 'question' && handoff.kind !== 'pick';
});

const hasDialog = inState({ dialog: 'open' });
const needsHuman = inState({ handoff: 'preparing' });
const hasHandoff = some(inState({ handoff: 'open' }), inState({ handoff: 'answered' }));
const holdsStep = all(needsHuman, isAboutStep);
const batchRuns = all(hasBatch, none(hasHandoff, holdsStep));
const intrudes = all(hasHandoff, some(sendsInput, isTool('ask')));
/** While the human has a handoff, only the look that ends a call counts as work. */
const isBusy = all(none(hasDialog), some(all(hasHandoff, hasResult), all(none(hasHandoff), some(hasCall, hasBatch))));
const followsGoto = when(({ destination }) => destination !== undefined);
const mayLookAgain = none(isLastLook, isPastDeadline, hasDialog);
const holdsRequests = when(({ held }) => held.length > 0);
const mustAsk = all(holdsRequests, inState({ handoff: 'none' }));
const goesWell = when(({ result }) => (result?.status ?? 'ok') === 'ok');

export const TAB_GUARDS = {
  mayLeave: when((tab, event) => event.type === 'request.paused' && mayLeave(tab, event.request)),
  isBlocked: when((tab, event) => event.type === 'request.paused' && isBlocked(tab, event.request)),
  holdsNoRequest: none(holdsRequests),
  mustAsk,
  /** A call that has failed says so first, and its requests are asked about after that. */
  mustAskNow: all(mustAsk, goesWell, none(isPastDeadline)),
  mustAskAfterAll: all(mustAsk, goesWell, hasResult, none(isPastDeadline)),
  /** A service worker fetches a document as it does any other address. */
  holdsNavigation: all(
    mustAsk,
    when(({ held }) => held.some(({ type, method }) => type === 'Document' || method === 'GET')),
  ),
  isAsking: all(hasBatch, none(batchRuns)),
  hasNobodyToAsk: some(
    ...['crashed', 'detached', 'closed'].map((link) => inState({ link })),
    when(({ result }) => codeOf(result) === 'cancelled'),
  ),
  /** The handoff opened while no call was there to be told. */
  meetsUntoldRequest: when(({ asked, heldCall, steps }) => asked !== undefined && heldCall === undefined && !steps),
  isDeferred: when(({ isDeferred, held }) => isDeferred && held.length === 0),
  resumesRequests: when(({ resumed }) => resumed?.request !== undefined),
  noPasses: when(({ passes }) => passes.length === 0),
  goesSomewhere: some(
    sendsInput,
    followsGoto,
    when(({ credentials }) => credentials !== undefined),
  ),
  hasResult,
  /** A dialog, a script or a cancellation may have cut the work short, and what follows is then still the agent's. */
  hasSeenWorkEnd: none(
    hasDialog,
    holdsRequests,
    when(({ result }) => isUnresponsive(result) || codeOf(result) === 'cancelled'),
  ),
  ...{ hasCall, hasBatch, hasQueue, batchRuns, isBusy, isOwnCall, mayLookAgain, hasDialog },
  hasNoCall: none(hasCall),
  hasNoBatch: none(hasBatch),
  isFree: all(none(hasCall), hasQueue),
  isAtRest: none(isBusy),
  isOwnCallWithBatch: all(isOwnCall, batchRuns),
  outlastsCall: all(isOwnCall, none(isCancellation), batchRuns, wasResumed),
  cancelsHandoff: all(isOwnCall, isCancellation, none(joinsHandoff)),
  onlyLooks: when(({ call }) => call?.result !== undefined),
  isAct: isTool('act'),
  isNavigate: isTool('navigate'),
  isAsk: isTool('ask'),
  /** The browser knows how a handoff ended, and sends the call back with that as its `result`. */
  asksForOutcome: when(
    ({ call }) => call?.request.tool === 'ask' && call.request.handoff !== undefined && !call.result,
  ),
  revives: when(({ queue: [next] }) => next?.request.tool === 'navigate' && !next.result && isInput(next.request)),
  revivesByGoto: when(
    ({ queue: [next] }) => next?.request.tool === 'act' && !next.result && !next.from && startsWithLoad(next.request),
  ),
  needsNoSettling: some(
    when((_, end) => end.type === 'batch.finished' && (end.settled || !end.result || isUnresponsive(end.result))),
    some(isPastDeadline, hasDialog, none(inState({ link: 'attached' }))),
  ),
  goesElsewhere: all(opensPopup, none(hasHandoff)),
  lookIsOvertaken: all(isNavigating, mayLookAgain, none(holdsRequests)),

  ...{ hasPendingRequests, hasPendingBodies },
  noPendingRequests: none(hasPendingRequests),
  noPendingBodies: none(hasPendingBodies),
  isLeaving: when((tab) => awaitedPhase(tab) === 'navigating' || (awaitedPhase(tab) === 'parsing' && !tab.navigated)),
  isCommitted: when((tab) => awaitedPhase(tab) !== 'navigating'),
  isParsed: when((tab) => awaitedPhase(tab) !== 'parsing'),
  awaitsRequests: when(({ work, frames }) => Object.keys(work).some((id) => !frames[id])),
  hasNavigated: when(({ navigated }) => navigated),
  isStarting: when((_, event) => 'output' in event && event.output === true),
  isDirty: when(({ dirty }) => dirty),

  ...{ needsHuman, holdsStep, hasHandoff, joinsHandoff, isOwnAnswer, isTakenOver },
  isChallenged: all(meetsChallenge, hasCall, none(hasHandoff)),
  gotoIsChallenged: all(meetsChallenge, followsGoto, batchRuns),
  intrudesOnHuman: all(intrudes, isTakenOver),
  supersedesHandoff: intrudes,
  passes: all(isOwnAnswer, isAnswer('pass')),
  takesOver: all(isOwnAnswer, isAnswer('takeover')),
  stepsIn: when((_, event) => event.type === 'human.intervened' && event.to === 'takeover'),
  cannotWait: all(hasCall, some(isPastDeadline, none(isAttended, joinsHandoff))),
  isPick: when(({ handoff }) => handoff?.kind === 'pick'),
  hasCredentials: when(({ credentials }) => credentials !== undefined),
  isNoLongerOpen: none(inState({ handoff: 'open' })),
  isHolding: inState({ activity: 'holding' }),
  isAwaitingHuman: inState({ activity: 'awaitingHuman' }),
  isWithdrawing: some(...['withdrawing', 'superseding', 'losing'].map((activity) => inState({ activity }))),

  isUnattached: inState({ activity: 'unattached' }),
  isReviving: inState({ activity: { navigating: 'requesting' } }),
  isCrashed: inState({ link: 'crashed' }),
  isDetached: inState({ link: 'detached' }),
  isClosed: inState({ link: 'closed' }),
};
