import { tabHandoffSetup } from './actions/handoffs.ts';
import { DEADLINE, IN_HUMAN_HANDS } from './failures.ts';
import { awaitingHuman, holding, resuming } from './human-states.ts';
import { navigating, perceiving, settling } from './page-states.ts';
import { failWithCause, ofTab, stopLoading } from './params.ts';
import { initialTab } from './types.ts';

const haltWithCause = { type: 'haltBatch', params: undefined } as const;
const lose = { target: '.losing', actions: 'keepFate' } as const;

/** One tab: it takes its calls in order, and gives each exactly one reply. */
export const tabMachine = tabHandoffSetup.createMachine({
  id: 'tab',
  // Eventless transitions that go round in a circle are then a fault that is reported, and no hang.
  options: { maxIterations: 1_000 },
  type: 'parallel',
  context: ({ input }) => initialTab(input),
  invoke: { id: 'facts', src: 'facts', input: ({ context: { tab, targetId, rules } }) => ({ tab, targetId, rules }) },
  on: {
    'call.received': { actions: 'enqueueCall' },
    'frame.told': { actions: 'tellFrame' },
    'frame.changed': { actions: 'keepPhase' },
    'work.*': { actions: 'keepWork' },
    'popup.opened': { actions: 'keepPopup' },
    'auth.challenged': { actions: 'keepChallenge' },
    'human.answered': { actions: 'keepAnswer' },
    'human.intervened': { actions: 'intervene' },
    'handoff.expired': { actions: 'keepAnswer' },
    'batch.overdue': { actions: { type: 'haltBatch', params: DEADLINE } },
  },
  states: {
    dialog: {
      initial: 'none',
      on: {
        'dialog.opened': { target: '.open', actions: 'keepDialog' },
        'dialog.closed': { target: '.none', actions: 'keepDialog' },
      },
      states: { none: {}, open: {} },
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
    activity: {
      initial: 'attaching',
      on: {
        'renderer.crashed': lose,
        'session.detached': lose,
        'target.gone': lose,
        'batch.waiting': { target: '.settling', actions: 'keepDepth' },
        'batch.held': { target: '.holding', actions: 'needApproval' },
        'batch.finished': [
          { guard: 'needsNoSettling', target: '.concluding', actions: 'endBatch' },
          { target: '.settling', actions: 'endBatch' },
        ],
        'call.stopped': [
          { guard: 'outlastsCall', actions: 'releaseCaller' },
          { guard: 'isOwnCallWithBatch', actions: ['hurry', stopLoading, haltWithCause] },
          { guard: 'isOwnCall', target: '.concluding', actions: ['hurry', stopLoading, failWithCause] },
          { actions: 'refuseQueued' },
        ],
        'renderer.stuck': [
          { guard: 'batchRuns', actions: haltWithCause },
          { target: '.concluding', actions: failWithCause },
        ],
      },
      states: {
        attaching: {
          invoke: { id: 'attach', src: 'attach', input: ofTab, onDone: 'idle', onError: 'unattached' },
          after: { attachCap: 'unattached' },
        },
        unattached: { entry: 'markUnattached', always: 'closed' },
        idle: {
          always: [
            { guard: 'hasHandoff', target: 'awaitingHuman' },
            { guard: 'needsHuman', target: 'holding' },
            { guard: 'hasQueue', target: 'starting', actions: 'takeCall' },
          ],
        },
        starting: {
          always: [
            { guard: 'joinsHandoff', target: 'awaitingHuman' },
            { guard: 'asksForOutcome', target: 'idle', actions: 'returnCall' },
            { guard: 'intrudesOnHuman', target: 'replying', actions: { type: 'failCall', params: IN_HUMAN_HANDS } },
            { guard: 'supersedesHandoff', actions: 'withdrawHandoff' },
            { guard: 'onlyLooks', target: 'settling' },
            { guard: 'isAct', target: 'acting', actions: 'startBatch' },
            { guard: 'isNavigate', target: 'navigating' },
            { guard: 'isAsk', target: 'holding', actions: 'needAnswer' },
            { target: 'perceiving' },
          ],
        },
        /** The batch has the page. */
        acting: { id: 'acting' },
        navigating,
        settling,
        settled: {
          id: 'settled',
          always: [{ guard: 'batchRuns', target: 'acting', actions: 'releaseBatch' }, { target: 'concluding' }],
        },
        concluding: {
          id: 'concluding',
          entry: 'settleResumed',
          always: [
            { guard: 'isCrashed', target: 'crashed' },
            { guard: 'isDetached', target: 'detaching' },
            { guard: 'isClosed', target: 'closed' },
            { guard: 'hasNoCall', target: 'replying' },
            { guard: 'goesElsewhere', target: 'idle', actions: 'followPopup' },
            { guard: 'isChallenged', target: 'holding', actions: 'needCredentials' },
            { target: 'perceiving' },
          ],
        },
        perceiving,
        replying: { id: 'replying', entry: 'finishCall', always: 'idle' },
        holding,
        awaitingHuman,
        resuming,
        /** The page is out of reach, and the batch is being told. */
        losing: {
          entry: ['withdrawHandoff', 'tellBatchOfFate'],
          always: { guard: 'hasNoBatch', target: 'concluding' },
        },
        crashed: {
          entry: 'leaveCall',
          on: { 'renderer.stuck': {} },
          always: [
            { guard: 'revives', target: 'navigating', actions: 'takeCall' },
            { guard: 'hasQueue', target: 'crashed', reenter: true, actions: 'takeCall' },
          ],
        },
        detaching: { on: { 'renderer.stuck': {} }, after: { closeGrace: 'closed' } },
        closed: { entry: ['leaveCall', 'endTab'] },
      },
    },
  },
});
