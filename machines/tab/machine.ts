import type { Failure } from '../../core/failure.ts';
import { NO_ANSWER } from '../../core/load-failures.ts';
import { withEvent } from '../effect.ts';
import { NEW_CALL } from './actions/calls.ts';
import { CRASHED, DEADLINE, failureOfError, HALTED, IN_HUMAN_HANDS, TAB_CLOSED } from './failures.ts';
import { tabSetup } from './setup.ts';
import type { TabContext } from './types.ts';

type Args = { context: TabContext };

const ofTab = ({ context }: Args) => ({ tab: context.tab });
const navigateInput = ({ context: { tab, call, dialog, credentials, destination } }: Args) => {
  return { tab, call, dialog, credentials, destination };
};
const lookInput = ({ context: { tab, call, result, dialog, notes, work } }: Args) => {
  return { tab, call, result, dialog, notes, stillLoading: Object.values(work).includes('pending') };
};
const thrown = ({ event }: { event: { error: unknown } }) => ({ failure: failureOfError(event.error) });
const withFailure = <Name extends string>(type: Name, failure: Failure) => ({ type, params: { failure } });
/** A cancelled call leaves the page's navigation alone: it may be a form on its way. */
const stopLoading = {
  type: 'stopLoading',
  params: ({ context, event }: { context: TabContext; event: { failure: Failure } }) => ({
    tab: context.tab,
    spare: event.failure.code === 'cancelled',
  }),
} as const;
const ask = { guard: 'mustAskNow', target: '#gathering' } as const;
const endLeaving = { type: 'endLeaving', params: ofTab } as const;
const cancelHandoff = { guard: 'cancelsHandoff', target: 'withdrawing', actions: withEvent('failStep') } as const;
const intervene = {
  target: 'preparing',
  actions: [withEvent('keepIntervention'), withFailure('haltBatch', IN_HUMAN_HANDS)],
} as const;

/**
 * One tab: it takes its calls in order, and gives each exactly one reply.
 *
 * A region sees another's move one microstep later, and eventless transitions go before raised events. So where
 * `activity` needs `handoff` to move first, it passes through a state that `handoff` watches for.
 */
export const tabMachine = tabSetup.createMachine({
  id: 'tab',
  // Eventless transitions that go round in a circle are then a fault that is reported, and no hang.
  options: { maxIterations: 1_000 },
  type: 'parallel',
  context: ({ input }) => ({
    ...{ ...input, ...NEW_CALL, queue: [], lateCalls: [], frames: {}, work: {}, dirty: false },
    ...{ cause: input.cause ?? {}, hasWritten: false, isTurnedDown: false, held: [], passes: [] },
  }),
  invoke: { id: 'facts', src: 'facts', input: ({ context: { tab, targetId, rules } }) => ({ tab, targetId, rules }) },
  on: {
    'frame.told': { actions: withEvent('tellFrame') },
    'frame.changed': { actions: withEvent('keepPhase') },
    'work.started': { actions: withEvent('startWork') },
    'work.answered': { actions: withEvent('awaitBody') },
    'work.ended': { actions: withEvent('endWork') },
    'popup.opened': { actions: withEvent('keepPopup') },
    'auth.challenged': { actions: withEvent('keepChallenge') },
  },
  states: {
    /** Whether the page is within reach. */
    link: {
      initial: 'attached',
      on: {
        'renderer.crashed': { target: '.crashed', actions: withFailure('keepLoss', CRASHED) },
        'target.gone': { target: '.closed', actions: withFailure('keepLoss', TAB_CLOSED) },
        'session.detached': { target: '.detached', actions: withEvent('keepDetachment') },
      },
      states: {
        attached: { always: { guard: 'isUnattached', target: 'detached' } },
        crashed: { entry: 'forgetPage', always: { guard: 'isReviving', target: 'attached', actions: 'forgetLoss' } },
        detached: { on: { 'call.received': { actions: withEvent('markLate') } } },
        closed: { entry: 'forgetPage', on: { 'session.detached': {} } },
      },
    },
    dialog: {
      initial: 'none',
      on: {
        'dialog.opened': { target: '.open', actions: withEvent('keepDialog') },
        'dialog.closed': { target: '.none', actions: withEvent('keepDialog') },
      },
      states: { none: {}, open: { on: { 'renderer.crashed': 'none', 'target.gone': 'none' } } },
    },
    renderer: {
      initial: 'resting',
      states: {
        resting: { always: { guard: 'isBusy', target: 'watched' } },
        watched: {
          invoke: { id: 'watchdog', src: 'watchdog', input: ofTab },
          always: { guard: 'isAtRest', target: 'resting' },
        },
      },
    },
    /** The gate on what the page sends. A held request is parked, and leaves only by way of the guard once more. */
    requests: {
      initial: 'flowing',
      on: {
        'request.paused': [
          { guard: 'mayLeave', actions: withEvent('letLeave') },
          { guard: 'isBlocked', actions: withEvent('block') },
          { target: '.held', actions: withEvent('park') },
        ],
        'batch.acted': { actions: withEvent('keepCause') },
        'rules.changed': { actions: withEvent('keepRules') },
        'task.ended': { actions: 'forgetApprovals' },
      },
      states: {
        flowing: {},
        held: {
          always: [
            { guard: 'holdsNoRequest', target: 'flowing' },
            { guard: 'hasNobodyToAsk', actions: 'dropRequests' },
          ],
        },
      },
    },
    /** What is asked of the human. It outlasts calls, since those that only look are served meanwhile. */
    handoff: {
      initial: 'none',
      always: { guard: 'isWithdrawing', target: '.none', actions: 'withdrawHandoff' },
      states: {
        none: { always: { guard: 'isHolding', target: 'preparing' }, on: { 'human.intervened': intervene } },
        preparing: {
          on: {
            'handoff.prepared': { target: 'open', actions: withEvent('openHandoff') },
            'human.intervened': intervene,
            'batch.finished': { guard: 'holdsStep', target: 'none' },
          },
        },
        open: {
          on: {
            'human.answered': [
              { guard: 'passes', actions: 'stopAttending' },
              { guard: 'takesOver', actions: 'takeOver' },
              { guard: 'isOwnAnswer', target: 'answered', actions: withEvent('keepAnswer') },
            ],
            'human.intervened': { guard: 'stepsIn', actions: 'takeOver' },
            'handoff.ended': { target: 'answered', actions: withEvent('keepAnswer') },
          },
        },
        answered: { always: { guard: 'isAwaitingHuman', target: 'none', actions: 'resolveHandoff' } },
      },
    },
    activity: {
      initial: 'attaching',
      on: {
        'renderer.crashed': '.losing',
        'session.detached': '.losing',
        'target.gone': '.losing',
        'batch.waiting': [
          { guard: 'isAsking', actions: withEvent('keepDepth') },
          { target: '.settling', actions: withEvent('keepDepth') },
        ],
        'batch.navigating': { target: '.navigating', actions: withEvent('keepDestination') },
        'batch.noted': { actions: withEvent('keepNotes') },
        'batch.held': { target: '.holding', actions: withEvent('askForApproval') },
        'batch.overdue': { actions: withFailure('haltBatch', DEADLINE) },
        'human.halted': { guard: 'batchRuns', actions: withFailure('haltBatch', HALTED) },
        'batch.finished': [
          { guard: 'needsNoSettling', target: '.concluding', actions: withEvent('endBatch') },
          { target: '.settling', actions: withEvent('endBatch') },
        ],
        'call.received': { actions: withEvent('enqueueCall') },
        'call.stopped': [
          { guard: 'outlastsCall', actions: 'releaseCaller' },
          { guard: 'isOwnCallWithBatch', actions: ['markPastDeadline', stopLoading, withEvent('haltBatch')] },
          {
            guard: 'isOwnCall',
            target: '.concluding',
            actions: ['markPastDeadline', stopLoading, withEvent('failStep')],
          },
          { actions: withEvent('refuseQueued') },
        ],
        'renderer.stuck': [
          { guard: 'batchRuns', actions: withEvent('haltBatch') },
          { target: '.concluding', actions: withEvent('failStep') },
        ],
      },
      states: {
        attaching: {
          invoke: {
            id: 'attach',
            src: 'attach',
            input: ofTab,
            onDone: 'idle',
            onError: { target: 'unattached', actions: withEvent('keepAttachError') },
          },
          after: { attachCap: { target: 'unattached', actions: 'keepAttachTimeout' } },
        },
        unattached: { always: 'closed' },
        idle: {
          always: [
            { guard: 'hasHandoff', target: 'awaitingHuman' },
            { guard: 'needsHuman', target: 'holding' },
            { guard: 'mustAsk', target: 'gathering' },
            { guard: 'hasQueue', target: 'starting', actions: 'takeCall' },
          ],
        },
        starting: {
          always: [
            { guard: 'meetsUntoldRequest', target: 'awaitingHuman', actions: 'deferCall' },
            { guard: 'joinsHandoff', target: 'awaitingHuman' },
            { guard: 'asksForOutcome', target: 'idle', actions: 'returnCall' },
            { guard: 'intrudesOnHuman', target: 'replying', actions: withFailure('failCall', IN_HUMAN_HANDS) },
            { guard: 'supersedesHandoff', target: 'superseding' },
            { guard: 'onlyLooks', target: 'settling' },
            { guard: 'isAct', target: 'acting', actions: 'startBatch' },
            { guard: 'isNavigate', target: 'navigating' },
            { guard: 'isAsk', target: 'holding', actions: 'askForAnswer' },
            { target: 'perceiving' },
          ],
        },
        /** The batch has the page. */
        acting: { id: 'acting' },
        /** From the request for a document until it is parsed. */
        navigating: {
          initial: 'clearing',
          exit: ['markNavigated', 'forgetCredentials', endLeaving],
          on: { 'dialog.opened': 'settled' },
          states: {
            /** Gets a dialog or a script out of the way. */
            clearing: {
              invoke: {
                id: 'clearWay',
                src: 'clearWay',
                input: navigateInput,
                onDone: { target: 'cleared', actions: withEvent('keepClearance') },
                onError: { target: '#settled', actions: { type: 'failCall', params: thrown } },
              },
              after: { firstByte: 'givingUp' },
            },
            cleared: {
              always: [
                { guard: 'hasResult', target: 'committing' },
                { guard: 'goesSomewhere', target: 'requesting' },
                { target: 'committing', actions: { type: 'keepNavigation', params: {} } },
              ],
            },
            requesting: {
              entry: [
                { type: 'keepCause', params: { cause: {} } },
                { type: 'beginNavigation', params: ofTab },
              ],
              always: { guard: 'holdsNavigation', target: '#gathering' },
              invoke: {
                id: 'navigate',
                src: 'navigate',
                input: navigateInput,
                onDone: { target: 'committing', actions: withEvent('keepNavigation') },
                onError: { target: '#settled', actions: { type: 'failCall', params: thrown } },
              },

              after: { firstByte: 'givingUp' },
            },
            committing: {
              id: 'committing',
              entry: endLeaving,
              always: [ask, { guard: 'isCommitted', target: 'parsing' }],
              after: { firstByte: 'givingUp' },
            },
            /** A parser that waits for a script is soon given up on. One that is only busy is slowed by every look. */
            parsing: {
              always: [ask, { guard: 'isParsed', target: '#settling' }],
              after: { parseCap: { guard: 'awaitsRequests', target: '#settled' }, busyParseCap: '#settled' },
            },
            givingUp: {
              entry: { type: 'stopLoading', params: ({ context }) => ({ tab: context.tab, spare: false }) },
              always: [
                { guard: 'batchRuns', target: '#acting', actions: withFailure('haltBatch', NO_ANSWER) },
                { target: '#concluding', actions: withFailure('failStep', NO_ANSWER) },
              ],
            },
          },
        },
        /** Waits for the requests, timers and animations that the agent's work started. */
        settling: {
          id: 'settling',
          initial: 'checking',
          entry: 'markDirty',
          always: [ask, { guard: 'hasDialog', target: 'settled' }, { guard: 'isLeaving', target: '#committing' }],
          after: { settleCap: [{ guard: 'hasNavigated', target: 'overdue' }, { target: 'settled' }] },
          states: {
            checking: {
              always: [
                ask,
                { guard: 'hasDialog', target: '#settled' },
                { guard: 'isLeaving', target: '#committing' },
                { guard: 'hasPendingRequests', target: 'awaitingAnswers' },
                { guard: 'hasPendingBodies', target: 'awaitingBodies' },
                { guard: 'isDirty', target: 'probing' },
                { target: '#settled' },
              ],
            },
            awaitingAnswers: { always: { guard: 'noPendingRequests', target: 'checking' } },
            awaitingBodies: {
              always: { guard: 'noPendingBodies', target: 'checking' },
              after: { bodyGrace: { target: 'checking', actions: ['dropBodies', 'markDirty'] } },
            },
            probing: {
              entry: 'markClean',
              invoke: {
                id: 'probe',
                src: 'probe',
                input: ({ context: { tab, thorough } }) => ({ tab, thorough }),
                onDone: { target: 'checking', actions: withEvent('keepProbe') },
                onError: 'pausing',
              },
            },
            pausing: { after: { probeRetry: { target: 'checking', actions: 'markDirty' } } },
          },
        },
        /** A page that has loaded gets its time anew while it shows nothing but a start screen. */
        overdue: {
          always: { guard: 'hasDialog', target: 'settled' },
          invoke: {
            id: 'probeStart',
            src: 'probeStart',
            input: ofTab,
            onDone: [{ guard: 'isStarting', target: 'settling' }, { target: 'settled' }],
            onError: 'settled',
          },
          after: { parseCap: 'settled' },
        },
        settled: {
          id: 'settled',
          always: [
            ask,
            { guard: 'isDeferred', target: 'starting', actions: 'takeUpCall' },
            { guard: 'gotoIsChallenged', target: 'holding', actions: 'askForCredentials' },
            { guard: 'batchRuns', target: 'acting', actions: 'releaseBatch' },
            { target: 'concluding' },
          ],
        },
        concluding: {
          id: 'concluding',
          entry: 'settleResumed',
          always: [
            { guard: 'isCrashed', target: 'crashed' },
            { guard: 'isDetached', target: 'detaching' },
            { guard: 'isClosed', target: 'closed' },
            { guard: 'hasNoCall', target: 'replying' },
            ask,
            { guard: 'goesElsewhere', target: 'idle', actions: 'followPopup' },
            { guard: 'isChallenged', target: 'holding', actions: 'askForCredentials' },
            { target: 'perceiving' },
          ],
        },
        /** Looks at the page for the reply. */
        perceiving: {
          always: [
            { guard: 'mustAskAfterAll', target: 'gathering' },
            { guard: 'lookIsOvertaken', target: 'settling', actions: 'lookAgain' },
          ],
          on: {
            'dialog.opened': { target: 'perceiving', reenter: true },
            'call.stopped': { guard: 'isOwnCall', target: 'replying', actions: [stopLoading, withEvent('failLook')] },
          },
          invoke: {
            id: 'look',
            src: 'look',
            input: lookInput,
            onDone: [
              {
                guard: 'hasSeenWorkEnd',
                target: 'replying',
                actions: [withEvent('keepView'), { type: 'endOwnWork', params: ofTab }],
              },
              { target: 'replying', actions: withEvent('keepView') },
            ],
            onError: [
              { guard: 'mayLookAgain', target: 'settling', actions: 'lookAgain' },
              { target: 'replying', actions: { type: 'failLook', params: thrown } },
            ],
          },
          after: { lookCap: { target: 'replying', actions: withFailure('failLook', DEADLINE) } },
        },
        replying: { entry: 'finishCall', always: 'idle' },

        gathering: {
          id: 'gathering',
          after: {
            siblings: [{ guard: 'mustAsk', target: 'holding', actions: 'askAboutRequests' }, { target: 'settling' }],
          },
        },
        /** Makes what the human will be shown. */
        holding: {
          on: {
            'handoff.prepared': 'awaitingHuman',
            'call.stopped': [cancelHandoff, { guard: 'isOwnCall', actions: ['stopAttending', 'markPastDeadline'] }],
            'renderer.stuck': {},
          },
          invoke: {
            id: 'prepareHandoff',
            src: 'prepareHandoff',
            input: ({ context: { tab, reason, dialog, rules } }) => ({ tab, reason, dialog, rules }),
            onDone: { actions: withEvent('raisePrepared') },
            onError: { target: 'withdrawing', actions: { type: 'failCall', params: thrown } },
          },
        },
        awaitingHuman: {
          initial: 'approval',
          always: [
            { guard: 'isNoLongerOpen', target: 'resuming' },
            { guard: 'cannotWait', target: 'perceiving', actions: 'replyWithHandoff' },
            { guard: 'isFree', target: 'starting', actions: 'takeCall' },
          ],
          on: {
            'call.stopped': [cancelHandoff, { guard: 'isOwnCall', target: 'replying', actions: 'replyWithHandoff' }],
            'task.ended': { target: 'withdrawing', actions: 'endTask' },
          },
          after: {
            patience: { guard: 'hasCall', target: 'perceiving', actions: ['replyWithHandoff', 'markPastDeadline'] },
          },
          states: {
            approval: {
              always: [
                { guard: 'isTakenOver', target: 'takeover' },
                { guard: 'isPick', target: 'picking' },
              ],
            },
            takeover: {},
            picking: {
              always: { guard: 'isTakenOver', target: 'takeover' },
              invoke: {
                id: 'pick',
                src: 'pick',
                input: ofTab,
                onDone: { actions: withEvent('keepPick') },
                onError: { actions: 'dropPick' },
              },
            },
          },
        },
        /** The human has answered. */
        resuming: {
          always: [
            { guard: 'hasCredentials', target: 'navigating' },
            { guard: 'resumesRequests', target: 'resending' },
            { guard: 'hasBatch', target: 'acting' },
            { target: 'settling' },
          ],
        },
        /** The approved requests are on their way back to the guard, unless the page has given up on them. */
        resending: {
          always: { guard: 'noPasses', target: 'settling' },
          after: {
            resend: [
              { guard: 'hasBatch', target: 'acting', actions: 'tellLapse' },
              { target: 'settling', actions: 'tellLapse' },
            ],
          },
        },
        /** In each of these three, the `handoff` region withdraws what it has. */
        withdrawing: { always: 'replying' },
        superseding: { always: 'starting' },
        losing: { always: 'halting' },

        /** The page is out of reach, and the batch is being told. */
        halting: { entry: 'tellBatchOfLoss', always: { guard: 'hasNoBatch', target: 'concluding' } },
        crashed: {
          entry: 'leaveCall',
          on: { 'renderer.stuck': {} },
          always: [
            { guard: 'revives', target: 'navigating', actions: 'takeCall' },
            { guard: 'revivesByGoto', target: 'acting', actions: ['takeCall', 'startBatch'] },
            { guard: 'hasQueue', target: 'crashed', reenter: true, actions: 'takeCall' },
          ],
        },
        detaching: { on: { 'renderer.stuck': {} }, after: { closeGrace: 'closed' } },
        closed: { entry: ['leaveCall', 'endTab'] },
      },
    },
  },
});
