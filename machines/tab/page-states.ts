import { tabHandoffSetup } from './actions/handoffs.ts';
import { NO_ANSWER } from './failures.ts';
import { error, failOnError, output, stopLoading } from './params.ts';

/** From the request for a document until it is parsed. */
export const navigating = tabHandoffSetup.createStateConfig({
  initial: 'requesting',
  exit: 'markNavigated',
  on: { 'dialog.opened': 'settled' },
  states: {
    requesting: {
      invoke: {
        id: 'navigate',
        src: 'navigate',
        input: ({ context: { tab, call, dialog, answer, fate } }) => ({
          tab,
          call,
          dialog,
          crashed: fate !== undefined,
          credentials: answer?.outcome === 'credentials' ? answer.handle : undefined,
        }),
        onDone: { target: 'committing', actions: { type: 'keepNavigation', params: output } },
        onError: { target: '#concluding', actions: failOnError },
      },
      exit: ['forgetFate', 'forgetCredentials'],
      after: { firstByte: 'givingUp' },
    },
    committing: {
      id: 'committing',
      always: { guard: 'isCommitted', target: 'parsing' },
      after: { firstByte: 'givingUp' },
    },
    /** A parser that waits for a script is soon given up on. One that is only busy would be slowed by every look. */
    parsing: {
      always: { guard: 'isParsed', target: '#settling' },
      after: { parseCap: { guard: 'awaitsRequests', target: '#settled' }, busyParseCap: '#settled' },
    },
    givingUp: {
      entry: stopLoading,
      always: [
        { guard: 'batchRuns', target: '#acting', actions: { type: 'haltBatch', params: NO_ANSWER } },
        { target: '#concluding', actions: { type: 'failCall', params: NO_ANSWER } },
      ],
    },
  },
});

/** Waits for the requests, timers and animations that the agent's work started. */
export const settling = tabHandoffSetup.createStateConfig({
  id: 'settling',
  initial: 'checking',
  entry: 'stir',
  always: [
    { guard: 'hasDialog', target: 'settled' },
    { guard: 'isLeaving', target: '#committing' },
  ],
  after: { settleCap: 'settled' },
  states: {
    checking: {
      always: [
        { guard: 'hasDialog', target: '#settled' },
        { guard: 'isLeaving', target: '#committing' },
        { guard: 'awaitsAnswers', target: 'awaitingAnswers' },
        { guard: 'awaitsBodies', target: 'awaitingBodies' },
        { guard: 'isStirred', target: 'probing' },
        { target: '#settled' },
      ],
    },
    awaitingAnswers: { always: { guard: 'hasAnswers', target: 'checking' } },
    awaitingBodies: {
      always: { guard: 'hasBodies', target: 'checking' },
      after: { bodyGrace: { target: 'checking', actions: ['dropBodies', 'stir'] } },
    },
    probing: {
      entry: 'unstir',
      invoke: {
        id: 'probe',
        src: 'probe',
        input: ({ context: { tab, thorough } }) => ({ tab, thorough }),
        onDone: { target: 'checking', actions: { type: 'keepQuiet', params: output } },
        onError: 'pausing',
      },
    },
    pausing: { after: { probeRetry: { target: 'checking', actions: 'stir' } } },
  },
});

/** Looks at the page for the reply. */
export const perceiving = tabHandoffSetup.createStateConfig({
  always: { guard: 'lookIsOvertaken', target: 'settling', actions: 'lookAgain' },
  on: {
    'dialog.opened': { target: 'perceiving', reenter: true },
    'call.stopped': {
      guard: 'isOwnCall',
      target: 'replying',
      actions: [stopLoading, { type: 'failLook', params: undefined }],
    },
  },
  invoke: {
    id: 'look',
    src: 'look',
    input: ({ context: { tab, call, result, dialog, hurried, work } }) => ({
      tab,
      call,
      result,
      dialog,
      hurried,
      stillLoading: Object.values(work).includes('pending'),
    }),
    onDone: { target: 'replying', actions: { type: 'keepView', params: output } },
    onError: [
      { guard: 'mayLookAgain', target: 'settling', actions: 'lookAgain' },
      { target: 'replying', actions: { type: 'failLook', params: error } },
    ],
  },
  after: { lookCap: { target: 'replying', actions: { type: 'failLook', params: undefined } } },
});
