import { setup } from 'xstate';
import type { LookInput, NavigateInput, Note, View } from '../../core/call.ts';
import type { Failure } from '../../core/failure.ts';
import type { Handoff } from '../../core/handoff.ts';
import { WAITS } from '../../core/limits.ts';
import { batchMachine } from '../batch/machine.ts';
import { effect, outlet, source } from '../effect.ts';
import { frameMachine } from '../frame.ts';
import { CALL_ACTIONS } from './actions/calls.ts';
import { HANDOFF_ACTIONS } from './actions/handoffs.ts';
import { PAGE_ACTIONS } from './actions/page.ts';
import { REQUEST_ACTIONS } from './actions/requests.ts';
import { TAB_GUARDS } from './guards.ts';
import type { HandoffInput, TabContext, TabEvent, TabInput, TabOutlets } from './types.ts';

export const tabSetup = setup({
  types: { context: {} as TabContext, input: {} as TabInput, events: {} as TabEvent },
  actors: {
    batch: batchMachine,
    frame: frameMachine,
    facts: source<TabInput>(),
    watchdog: source<{ tab: string }>(),
    attach: effect<void, { tab: string }>(),
    clearWay: effect<{ notes: Note[]; failure?: Failure }, NavigateInput>(),
    navigate: effect<Failure | undefined, NavigateInput>(),
    /** Whether the page has finished the timers, animations and rendering that the work started. */
    probe: effect<boolean, { tab: string; thorough: boolean }>(),
    /** Whether the page shows only that it is starting, and may have more time. */
    probeStart: effect<boolean, { tab: string }>(),
    look: effect<View, LookInput>(),
    prepareHandoff: effect<Handoff, HandoffInput>(),
    pick: effect<Note, { tab: string }>(),
  },
  guards: TAB_GUARDS,
  actions: {
    stopLoading: outlet<{ tab: string; spare: boolean }>(),
    /** Requests, dialogs and downloads count as the agent's from `beginNavigation` or a batch's input until `endOwnWork`. */
    beginNavigation: outlet<{ tab: string }>(),
    endOwnWork: outlet<{ tab: string }>(),
    /** A script that asks again is no longer ended to make way. */
    endLeaving: outlet<{ tab: string }>(),
    announceHandoff: outlet<TabOutlets['announceHandoff']>(),
    concludeHandoff: outlet<TabOutlets['concludeHandoff']>(),
    sendRequest: outlet<TabOutlets['sendRequest']>(),
    blockRequest: outlet<TabOutlets['blockRequest']>(),
    parkRequest: outlet<TabOutlets['parkRequest']>(),
    resendRequest: outlet<TabOutlets['resendRequest']>(),
    dropRequest: outlet<TabOutlets['dropRequest']>(),
    ...CALL_ACTIONS,
    ...REQUEST_ACTIONS,
    ...HANDOFF_ACTIONS,
    ...PAGE_ACTIONS,
  },
  delays: {
    firstByte: WAITS.firstByte,
    parseCap: WAITS.afterAction,
    busyParseCap: 15_000,
    settleCap: ({ context }) => (context.navigated ? WAITS.afterContentLoaded : WAITS.afterAction),
    /** A body that takes longer than this after its headers is a stream. */
    bodyGrace: 400,
    probeRetry: 20,
    /** The requests of one deed go out together, and are put to the human together. */
    siblings: 50,
    resend: 1_500,
    lookCap: ({ context }) => (context.pastDeadline ? 1_500 : WAITS.call),
    patience: WAITS.human,
    attachCap: 10_000,
    /** A closing tab loses its session just before it goes. */
    closeGrace: 300,
  },
});
