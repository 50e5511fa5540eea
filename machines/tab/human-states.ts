import { tabHandoffSetup } from './actions/handoffs.ts';
import { failOnError, failWithCause, ofTab, output } from './params.ts';

const cancelsHandoff = {
  guard: 'cancelsHandoff',
  target: '#replying',
  actions: ['withdrawHandoff', failWithCause],
} as const;

/** Makes what the human will be shown. */
export const holding = tabHandoffSetup.createStateConfig({
  on: {
    'call.stopped': [cancelsHandoff, { guard: 'isOwnCall', actions: 'stopAttending' }],
    'renderer.stuck': {},
  },
  invoke: {
    id: 'prepareHandoff',
    src: 'prepareHandoff',
    input: ({ context: { tab, need, dialog } }) => ({ tab, need, dialog }),
    onDone: { target: 'awaitingHuman', actions: { type: 'openHandoff', params: output } },
    onError: { target: 'replying', actions: ['withdrawHandoff', failOnError] },
  },
});

/** The handoff is open. Calls that only look are served meanwhile. */
export const awaitingHuman = tabHandoffSetup.createStateConfig({
  initial: 'approval',
  always: [
    { guard: 'isAnswered', target: 'resuming', actions: 'resolveHandoff' },
    { guard: 'cannotWait', target: 'perceiving', actions: 'replyWithHandoff' },
    { guard: 'isFree', target: 'starting', actions: 'takeCall' },
  ],
  on: {
    'call.stopped': [cancelsHandoff, { guard: 'isOwnCall', target: 'replying', actions: 'replyWithHandoff' }],
    'task.ended': { target: 'replying', actions: ['withdrawHandoff', 'failWithdrawn'] },
  },
  after: { patience: { guard: 'hasCall', target: 'perceiving', actions: ['replyWithHandoff', 'hurry'] } },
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
        onDone: { actions: { type: 'keepPick', params: output } },
        onError: { actions: 'dropPick' },
      },
    },
  },
});

/** The human has answered. */
export const resuming = tabHandoffSetup.createStateConfig({
  always: [
    { guard: 'givesCredentials', target: 'navigating' },
    { guard: 'hasBatch', target: 'acting', actions: 'forgetAnswer' },
    { target: 'settling', actions: 'forgetAnswer' },
  ],
});
