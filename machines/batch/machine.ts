import type { Dispatched } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { withEvent } from '../effect.ts';
import { batchSetup } from './setup.ts';
import { actionInput } from './types.ts';

const obstructed = { guard: 'obstructed', target: 'obstructed', actions: withEvent('keepObstacle') } as const;
const threw = { target: 'obstructed', actions: withEvent('keepObstacle') } as const;
const fail = { target: 'failing', actions: withEvent('fail') } as const;
const yielding = { guard: 'awaitsRequest', target: 'yielding' } as const;
const keepDialog = withEvent('keepDialog');
const passNotes = <Output>(notesIn: (output: Output) => Note[]) => ({
  type: 'passNotes' as const,
  params: ({ event }: { event: { output: unknown } }) => ({ notes: notesIn(event.output as Output) }),
});
const telling = <Type extends string>(type: Type) => ({ type, params: actionInput });
const [record, recordIncomplete, disarm] = [telling('record'), telling('recordIncomplete'), telling('disarm')];

/** A dialog blocks the page, so the search starts again and finds the dialog in its way. */
const beforeInput = { 'dialog.opened': { target: 'locating', reenter: true, actions: keepDialog } } as const;
const afterInput = {
  'dialog.opened': { target: 'next', actions: [keepDialog, 'endAction'] },
  'batch.halted': { target: 'failed', actions: withEvent('haltAfterInput') },
  'tab.closed': 'moved',
} as const;

/** The steps of one `act`, one action at a time. Only `gating` leads to `dispatching`, also for a click that slipped. */
export const batchMachine = batchSetup.createMachine({
  id: 'batch',
  context: ({ input }) => ({
    ...input,
    index: input.from - 1,
    remaining: [],
    overdue: false,
    lastAttempt: false,
    attempts: 0,
    slips: 0,
    // A batch that goes on in another tab may find it still loading.
    settled: input.from === 0,
  }),
  initial: 'next',
  on: {
    'patience.ended': { actions: 'losePatience' },
    'dialog.opened': { actions: keepDialog },
    'dialog.closed': { actions: keepDialog },
    'gate.changed': { actions: withEvent('keepGate') },
    'handoff.denied': { target: '.denied', actions: withEvent('deny') },
    'request.lapsed': { target: '.failed', actions: withEvent('fail') },
    'batch.halted': { target: '.failed', actions: withEvent('fail') },
    'tab.closed': { target: '.failed', actions: 'failClosed' },
  },
  states: {
    next: {
      always: [
        yielding,
        { guard: 'hasActions', target: 'locating', actions: 'beginAction' },
        { guard: 'hasFailed', target: 'failed' },
        { guard: 'hasSteps', target: 'choosing', actions: ['takeStep', 'beginAction'] },
        { target: 'done', actions: 'succeed' },
      ],
    },
    /** Only a step that sends input goes by way of the gate. */
    choosing: {
      always: [
        { guard: 'leavesUnseenDialog', target: 'failed', actions: 'failOnDialog' },
        { guard: 'isGoto', target: 'navigating' },
        { guard: 'mayQuery', target: 'querying' },
        { guard: 'isQuery', target: 'settling' },
        { target: 'locating' },
      ],
    },
    /** The tab loads the page, as it does for `navigate`, and asks the human if the site wants credentials. */
    navigating: {
      entry: ['unsettle', record, 'askTabToNavigate'],
      on: {
        'page.settled': [
          { guard: 'answersLeaveDialog', target: 'next', actions: 'endAction' },
          { guard: 'isKeptFromLeaving', target: 'failed', actions: 'failNotLeft' },
          { target: 'arriving', actions: withEvent('keepSettled') },
        ],
        'handoff.completed': { target: 'next', actions: 'endStep' },
      },
    },
    arriving: {
      invoke: {
        id: 'checkArrival',
        src: 'checkArrival',
        input: actionInput,
        onDone: [
          { guard: 'obstructed', ...fail },
          { target: 'next', actions: 'endAction' },
        ],
        onError: fail,
      },
    },
    settling: {
      entry: 'askTabToSettle',
      on: { 'page.settled': { target: 'querying', actions: [withEvent('keepSettled'), 'beginAction'] } },
    },
    /** An earlier step's request waits for the human, and the page may wait for that request. */
    yielding: {
      entry: [disarm, 'askTabToSettle'],
      on: {
        'page.settled': [
          { guard: 'hasActions', target: 'choosing', actions: [withEvent('keepSettled'), 'beginAction'] },
          { target: 'next', actions: withEvent('keepSettled') },
        ],
      },
    },
    querying: {
      always: yielding,
      on: { 'dialog.opened': { target: 'querying', reenter: true, actions: keepDialog } },
      invoke: {
        id: 'query',
        src: 'query',
        input: actionInput,
        onDone: [obstructed, { target: 'next', actions: [passNotes((notes: Note[]) => notes), record, 'endAction'] }],
        onError: threw,
      },
    },
    locating: {
      always: yielding,
      on: beforeInput,
      invoke: {
        id: 'locate',
        src: 'locate',
        input: actionInput,
        onDone: [
          obstructed,
          { guard: 'expands', target: 'next', actions: withEvent('expand') },
          { target: 'aiming', actions: withEvent('keepPlan') },
        ],
        onError: threw,
      },
    },
    aiming: {
      always: yielding,
      on: beforeInput,
      invoke: {
        id: 'aim',
        src: 'aim',
        input: actionInput,
        onDone: [obstructed, { target: 'inspecting', actions: withEvent('keepAim') }],
        onError: threw,
      },
    },
    inspecting: {
      always: yielding,
      on: beforeInput,
      invoke: {
        id: 'inspect',
        src: 'inspect',
        input: actionInput,
        onDone: [obstructed, { target: 'gating', actions: withEvent('keepInspection') }],
        onError: threw,
      },
    },
    obstructed: {
      entry: disarm,
      always: [
        { guard: 'mayRetry', target: 'retrying' },
        { target: 'failing', actions: 'failOnObstacle' },
      ],
    },
    retrying: {
      after: {
        retry: [
          { guard: 'isQuery', target: 'querying', actions: 'beginAttempt' },
          { target: 'locating', actions: 'beginAttempt' },
        ],
      },
    },
    failing: {
      always: [{ guard: 'hasUndo', target: 'next', actions: 'takeUndo' }, { target: 'failed' }],
    },
    gating: {
      always: [
        { guard: 'ungranted', target: 'failing', actions: 'failUngranted' },
        { guard: 'permitted', target: 'dispatching' },
        { guard: 'denied', target: 'failing', actions: 'failDenied' },
        { target: 'handoff' },
      ],
    },
    handoff: {
      entry: [disarm, telling('awaitHuman'), 'askHuman'],
      on: {
        'handoff.approved': { target: 'locating', actions: [withEvent('approve'), 'beginAction'] },
        'handoff.supplied': { target: 'locating', actions: [withEvent('supply'), 'beginAction'] },
        'handoff.completed': { target: 'next', actions: 'endStep' },
      },
    },
    dispatching: {
      entry: ['spendApproval', 'tellCause', telling('beginInput')],
      exit: [telling('endInput'), disarm],
      after: { stuck: { guard: 'isStuckOnRequest', target: 'awaitingPage', actions: record } },
      on: {
        'dialog.opened': [
          { guard: 'typing', target: 'failed', actions: [recordIncomplete, keepDialog, 'failInterrupted'] },
          { target: 'next', actions: [record, keepDialog, 'endAction'] },
        ],
        'tab.closed': { target: 'moved', actions: record },
        'batch.halted': { target: 'failed', actions: [recordIncomplete, withEvent('fail')] },
      },
      invoke: {
        id: 'dispatch',
        src: 'dispatch',
        input: actionInput,
        onDone: [
          { guard: 'slipped', target: 'obstructed', actions: [withEvent('keepObstacle'), 'countSlip'] },
          { guard: 'wasSent', target: 'failing', actions: [recordIncomplete, withEvent('fail')] },
          { guard: 'obstructed', ...fail },
          {
            target: 'awaitingPage',
            actions: [withEvent('keepDispatch'), passNotes(({ notes }: Dispatched) => notes), record],
          },
        ],
        onError: fail,
      },
    },
    awaitingPage: {
      entry: 'askTabToSettle',
      on: {
        ...afterInput,
        'request.lapsed': { guard: 'mayRepeat', target: 'locating', actions: ['markRepeated', 'beginAction'] },
        'page.settled': [
          { guard: 'followsPopup', target: 'moved' },
          { target: 'verifying', actions: withEvent('keepSettled') },
        ],
      },
    },
    verifying: {
      always: { guard: 'awaitsRequest', target: 'awaitingPage' },
      on: afterInput,
      invoke: {
        id: 'verify',
        src: 'verify',
        input: actionInput,
        onDone: [
          { guard: 'obstructed', ...fail },
          { target: 'next', actions: [passNotes((notes: Note | Note[] = []) => [notes].flat()), 'endAction'] },
        ],
        onError: fail,
      },
    },
    done: { type: 'final', entry: 'report' },
    moved: { type: 'final', entry: 'report' },
    failed: { type: 'final', entry: [disarm, 'report'] },
    denied: { type: 'final', entry: 'report' },
  },
});
