import { isInput, isUnresponsive } from '../../core/call.ts';
import { awaitedPhase, type TabContext, type TabEvent } from './types.ts';

type Guard = (args: { context: TabContext; event: TabEvent }) => boolean;

const tool = ({ call }: TabContext) => (call?.result ? undefined : call?.request.tool);
const works = ({ work }: TabContext, kind: 'pending' | 'body') => Object.values(work).includes(kind);

/** The call waits for the open handoff: by its id, or by asking for the takeover that it already is. */
function joinsHandoff({ call, handoff, heldCall }: TabContext): boolean {
  if (!handoff || call?.request.tool !== 'ask' || call.result) return false;
  const { request } = call;
  return request.handoff
    ? request.handoff === handoff.id
    : request.mode === 'takeover' && call.id !== heldCall && handoff.kind !== 'question' && handoff.kind !== 'pick';
}

const intrudes = (context: TabContext) =>
  context.handoff !== undefined &&
  context.call !== undefined &&
  !context.call.result &&
  (isInput(context.call.request) || tool(context) === 'ask');

const isBusy = ({ dialog, handoff, result, call, steps }: TabContext) =>
  !dialog && (handoff ? result !== undefined : (call ?? steps) !== undefined);
const isOwnCall: Guard = ({ context, event }) => event.type === 'call.stopped' && event.id === context.call?.id;
const isCancellation: Guard = ({ event }) => event.type === 'call.stopped' && event.failure.code === 'cancelled';
const batchRuns = ({ steps, handoff, need }: TabContext) => steps !== undefined && !handoff && need?.for !== 'step';

const mayLookAgain = ({ looks, hurried, dialog, result }: TabContext) =>
  looks < 3 && !hurried && !dialog && result?.status !== 'failed';

export const TAB_GUARDS = {
  hasCall: ({ context }) => context.call !== undefined,
  hasNoCall: ({ context }) => context.call === undefined,
  hasNoBatch: ({ context }) => context.steps === undefined,
  outlastsCall: (args) =>
    isOwnCall(args) && args.context.resumed !== undefined && batchRuns(args.context) && !isCancellation(args),
  hasQueue: ({ context }) => context.queue.length > 0,
  isFree: ({ context }) => context.call === undefined && context.queue.length > 0,
  isBusy: ({ context }) => isBusy(context),
  isAtRest: ({ context }) => !isBusy(context),
  isOwnCall,
  isOwnCallWithBatch: (args) => isOwnCall(args) && batchRuns(args.context),
  cancelsHandoff: (args) => isOwnCall(args) && isCancellation(args) && !joinsHandoff(args.context),

  onlyLooks: ({ context }) => context.call?.result !== undefined,
  isAct: ({ context }) => tool(context) === 'act',
  isNavigate: ({ context }) => tool(context) === 'navigate',
  isAsk: ({ context }) => tool(context) === 'ask',
  /** The browser knows how a handoff ended, and sends the call back with that as its `result`. */
  asksForOutcome: ({ context: { call } }) =>
    call?.request.tool === 'ask' && call.request.handoff !== undefined && !call.result,
  revives: ({ context: { queue } }) =>
    queue[0]?.request.tool === 'navigate' && !queue[0].result && isInput(queue[0].request),
  batchRuns: ({ context }) => batchRuns(context),
  hasBatch: ({ context }) => context.steps !== undefined,
  needsNoSettling: ({ context, event }) =>
    (event.type === 'batch.finished' && (event.settled || !event.result || isUnresponsive(event.result))) ||
    context.hurried ||
    context.dialog !== undefined ||
    context.fate !== undefined,
  goesElsewhere: ({ context }) =>
    context.popup !== undefined && !context.handoff && (context.result?.status ?? 'ok') === 'ok',
  mayLookAgain: ({ context }) => mayLookAgain(context),
  lookIsOvertaken: ({ context }) => context.frames[context.targetId] === 'navigating' && mayLookAgain(context),

  isLeaving: ({ context }) =>
    awaitedPhase(context) === 'navigating' || (awaitedPhase(context) === 'parsing' && !context.navigated),
  isCommitted: ({ context }) => awaitedPhase(context) !== 'navigating',
  isParsed: ({ context }) => awaitedPhase(context) !== 'parsing',
  awaitsRequests: ({ context: { work, frames } }) => Object.keys(work).some((id) => !frames[id]),
  awaitsAnswers: ({ context }) => works(context, 'pending'),
  hasAnswers: ({ context }) => !works(context, 'pending'),
  awaitsBodies: ({ context }) => works(context, 'body') && !context.popup,
  hasBodies: ({ context }) => !works(context, 'body') || context.popup !== undefined,
  isStirred: ({ context }) => context.stirred,
  hasDialog: ({ context }) => context.dialog !== undefined,

  isChallenged: ({ context: { challenge, handoff, result, call } }) =>
    challenge !== undefined && !handoff && result?.status === 'ok' && call !== undefined,
  needsHuman: ({ context }) => context.need !== undefined,
  hasHandoff: ({ context }) => context.handoff !== undefined,
  joinsHandoff: ({ context }) => joinsHandoff(context),
  intrudesOnHuman: ({ context }) => intrudes(context) && context.handoff?.takenOver === true,
  supersedesHandoff: ({ context }) => intrudes(context),
  isAnswered: ({ context }) => context.answer !== undefined,
  cannotWait: ({ context }) =>
    context.call !== undefined && (context.hurried || (!context.call.attended && !joinsHandoff(context))),
  isTakenOver: ({ context }) => context.handoff?.takenOver === true,
  isPick: ({ context }) => context.handoff?.kind === 'pick',
  givesCredentials: ({ context }) => context.answer?.outcome === 'credentials',

  isCrashed: ({ context }) => context.fate?.is === 'crashed',
  isDetached: ({ context }) => context.fate?.is === 'detached',
  isClosed: ({ context }) => context.fate?.is === 'closed',
} satisfies Record<string, Guard>;
