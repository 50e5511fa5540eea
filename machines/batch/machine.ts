import { batchSetup } from './setup.ts';
import { actionInput } from './types.ts';

const output = ({ event }: { event: { output: unknown } }) => event.output;
const error = ({ event }: { event: { error: unknown } }) => event.error;

const obstructed = {
  guard: { type: 'obstructed', params: output },
  target: 'obstructed',
  actions: { type: 'keepObstacle', params: output },
} as const;
const slipped = {
  guard: { type: 'slipped', params: output },
  target: 'obstructed',
  actions: [{ type: 'keepObstacle', params: output }, 'countSlip'],
} as const;
const threw = { target: 'obstructed', actions: { type: 'keepObstacle', params: error } } as const;
const failing = {
  guard: { type: 'obstructed', params: output },
  target: 'failed',
  actions: { type: 'failWith', params: output },
} as const;
const broke = { target: 'failed', actions: { type: 'failWith', params: error } } as const;
const telling = <Type extends string>(type: Type) => ({ type, params: actionInput });
const [record, recordIncomplete, disarm] = [telling('record'), telling('recordIncomplete'), telling('disarm')];

/** A dialog blocks the page, so the search starts again and finds the dialog in its way. */
const beforeInput = { 'dialog.opened': { target: 'locating', reenter: true, actions: 'keepDialog' } } as const;
const afterInput = {
  'dialog.opened': { target: 'next', actions: ['keepDialog', 'coverDialog', 'endAction'] },
  'batch.halted': { target: 'failed', actions: 'haltAfterInput' },
  'tab.closed': 'moved',
} as const;

/** The steps of one `act`, one action at a time. Only `gating` leads to `dispatching`, also for a click that slipped. */
export const batchMachine = batchSetup.createMachine({
  id: 'batch',
  context: ({ input }) => ({
    ...input,
    index: input.from - 1,
    remaining: [],
    lastAttempt: false,
    attempts: 0,
    slips: 0,
    settled: true,
    notes: [],
  }),
  initial: 'next',
  on: {
    'patience.ended': { actions: 'losePatience' },
    'dialog.opened': { actions: 'keepDialog' },
    'dialog.closed': { actions: 'keepDialog' },
    'batch.halted': { target: '.failed', actions: 'halt' },
    'tab.closed': { target: '.failed', actions: 'failClosed' },
  },
  states: {
    next: {
      always: [
        { guard: 'hasActions', target: 'locating', actions: 'beginAction' },
        { guard: 'hasSteps', target: 'locating', actions: ['takeStep', 'beginAction'] },
        { target: 'done', actions: 'succeed' },
      ],
    },
    locating: {
      on: beforeInput,
      invoke: {
        id: 'locate',
        src: 'locate',
        input: actionInput,
        onDone: [
          obstructed,
          { guard: { type: 'expands', params: output }, target: 'next', actions: { type: 'expand', params: output } },
          { target: 'aiming', actions: { type: 'keepPlan', params: output } },
        ],
        onError: threw,
      },
    },
    aiming: {
      on: beforeInput,
      invoke: {
        id: 'aim',
        src: 'aim',
        input: actionInput,
        onDone: [obstructed, { target: 'inspecting', actions: { type: 'keepAim', params: output } }],
        onError: threw,
      },
    },
    inspecting: {
      on: beforeInput,
      invoke: {
        id: 'inspect',
        src: 'inspect',
        input: actionInput,
        onDone: [obstructed, { target: 'gating', actions: { type: 'keepInspection', params: output } }],
        onError: threw,
      },
    },
    obstructed: {
      entry: disarm,
      always: [
        { guard: 'mayRetry', target: 'retrying' },
        { target: 'failed', actions: 'failOnObstacle' },
      ],
    },
    retrying: { after: { retry: 'locating' } },
    gating: {
      always: [
        { guard: 'ungranted', target: 'failed', actions: 'failUngranted' },
        { guard: 'permitted', target: 'dispatching' },
        { target: 'handoff' },
      ],
    },
    handoff: {
      entry: [disarm, telling('awaitHuman'), 'askHuman'],
      on: {
        'handoff.approved': { target: 'locating', actions: ['approve', 'beginAction'] },
        'handoff.supplied': { target: 'locating', actions: ['supply', 'beginAction'] },
        'handoff.completed': { target: 'next', actions: 'endStep' },
        'handoff.denied': { target: 'denied', actions: 'deny' },
      },
    },
    dispatching: {
      entry: ['spendApproval', telling('beginInput')],
      exit: [telling('endInput'), disarm],
      on: {
        'dialog.opened': [
          { guard: 'typing', target: 'failed', actions: [recordIncomplete, 'keepDialog', 'failInterrupted'] },
          { target: 'next', actions: [record, 'keepDialog', 'coverDialog', 'endAction'] },
        ],
        'tab.closed': { target: 'moved', actions: record },
        'batch.halted': { target: 'failed', actions: [recordIncomplete, 'halt'] },
      },
      invoke: {
        id: 'dispatch',
        src: 'dispatch',
        input: actionInput,
        onDone: [
          slipped,
          { ...failing, guard: { type: 'wasSent', params: output }, actions: [recordIncomplete, failing.actions] },
          failing,
          { target: 'awaitingPage', actions: [{ type: 'keepDispatch', params: output }, record] },
        ],
        onError: broke,
      },
    },
    awaitingPage: {
      entry: 'askTabToSettle',
      on: {
        ...afterInput,
        'page.settled': [
          { guard: 'followsPopup', target: 'moved' },
          { target: 'verifying', actions: 'keepSettled' },
        ],
      },
    },
    verifying: {
      on: afterInput,
      invoke: {
        id: 'verify',
        src: 'verify',
        input: actionInput,
        onDone: [failing, { target: 'next', actions: [{ type: 'keepNote', params: output }, 'endAction'] }],
        onError: broke,
      },
    },
    done: { type: 'final', entry: 'report' },
    moved: { type: 'final', entry: 'report' },
    failed: { type: 'final', entry: [disarm, 'report'] },
    denied: { type: 'final', entry: 'report' },
  },
});
