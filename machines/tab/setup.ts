import { assign, enqueueActions, setup } from 'xstate';
import type { Call, Note, View } from '../../core/call.ts';
import type { OpenDialog } from '../../core/facts.ts';
import { type Failure, messageOf } from '../../core/failure.ts';
import type { Handoff, HandoffOutcome } from '../../core/handoff.ts';
import { WAITS } from '../../core/limits.ts';
import { batchMachine } from '../batch/machine.ts';
import { effect, outlet, source } from '../effect.ts';
import { frameMachine } from '../frame.ts';
import { TAB_GUARDS } from './guards.ts';
import { type HandoffReason, type LookInput, type TabContext, type TabEvent, type TabInput, without } from './types.ts';

export const BATCH = 'batch';

export interface NavigateInput {
  tab: string;
  call?: Call;
  dialog?: OpenDialog;
  crashed: boolean;
  /** The handle of HTTP credentials, with which to load the page again. */
  credentials?: number;
}

export type HandoffOutlets = {
  /** `call` is the call that it holds, whose own human is asked. */
  announceHandoff: { handoff: Handoff; call?: number };
  concludeHandoff: { handoff: Handoff; outcome: HandoffOutcome };
};

/** The tab's effects, and the actions that keep its account of the page. */
export const tabSetup = setup({
  types: { context: {} as TabContext, input: {} as TabInput, events: {} as TabEvent },
  actors: {
    batch: batchMachine,
    frame: frameMachine,
    facts: source<TabInput>(),
    watchdog: source<{ tab: string }>(),
    attach: effect<void, { tab: string }>(),
    navigate: effect<{ notes: Note[]; failure?: Failure }, NavigateInput>(),
    /** Whether the page has finished the timers, animations and rendering that the work started. */
    probe: effect<boolean, { tab: string; thorough: boolean }>(),
    look: effect<View, LookInput>(),
    prepareHandoff: effect<Handoff, { tab: string; need?: HandoffReason; dialog?: OpenDialog }>(),
    pick: effect<Note, { tab: string }>(),
  },
  guards: TAB_GUARDS,
  actions: {
    stopLoading: outlet<{ tab: string; spare: boolean }>(),
    announceHandoff: outlet<HandoffOutlets['announceHandoff']>(),
    concludeHandoff: outlet<HandoffOutlets['concludeHandoff']>(),
  },
}).extend({
  actions: {
    tellFrame: enqueueActions(({ context, event, enqueue }) => {
      if (event.type !== 'frame.told') return;
      const { frame, type } = event.fact;
      if (!context.frames[frame]) {
        if (type === 'frame.detached') return;
        enqueue.assign({ frames: { ...context.frames, [frame]: 'ready' } });
        enqueue.spawnChild('frame', { id: frame, input: { frame } });
      }
      enqueue.sendTo(frame, event.fact);
    }),
    keepPhase: enqueueActions(({ context, event, enqueue }) => {
      if (event.type !== 'frame.changed') return;
      const { frame, phase } = event;
      const over = phase === 'ready' || phase === 'detached';
      const awaited = frame === context.targetId || (context.call ?? context.steps) !== undefined;
      const starts = awaited && (phase !== 'loading' || context.work[frame]);
      enqueue.assign({
        frames: phase === 'detached' ? without(context.frames, frame) : { ...context.frames, [frame]: phase },
        work: over ? without(context.work, frame) : starts ? { ...context.work, [frame]: 'pending' } : context.work,
        stirred: context.stirred || context.work[frame] !== undefined,
      });
      if (phase === 'detached') enqueue.stopChild(frame);
    }),
    keepWork: assign(({ context: { work }, event }) => {
      if (event.type === 'work.started') return { work: { ...work, [event.id]: 'pending' as const } };
      if (!('id' in event) || !work[event.id]) return {};
      return event.type === 'work.answered'
        ? { work: { ...work, [event.id]: 'body' as const } }
        : { work: without(work, String(event.id)), stirred: true };
    }),
    dropBodies: assign(({ context }) => ({
      work: Object.fromEntries(Object.entries(context.work).filter(([, kind]) => kind !== 'body')),
    })),
    stir: assign({ stirred: true }),
    unstir: assign({ stirred: false }),
    keepQuiet: assign(({ context }, quiet: boolean) => ({ stirred: context.stirred || !quiet })),
    markNavigated: assign({ navigated: true }),
    keepDialog: enqueueActions(({ context, event, enqueue }) => {
      enqueue.assign({ dialog: event.type === 'dialog.opened' ? event.dialog : undefined, dialogApproval: undefined });
      if (context.steps) enqueue.sendTo(BATCH, event);
    }),
    keepPopup: assign(({ context, event }) =>
      event.type === 'popup.opened' && (context.call ?? context.steps) ? { popup: event.tab } : {},
    ),
    keepChallenge: assign(({ event }) => (event.type === 'auth.challenged' ? { challenge: event.origin } : {})),
    keepFate: assign(({ context, event }) => {
      if (event.type === 'session.detached')
        return {
          fate: context.fate?.is === 'closed' ? context.fate : { is: 'detached' as const, reason: event.reason },
        };
      return {
        fate: { is: event.type === 'target.gone' ? ('closed' as const) : ('crashed' as const) },
        work: {},
        dialog: undefined,
      };
    }),
    markUnattached: assign(({ event }) => ({
      fate: {
        is: 'detached' as const,
        reason:
          'error' in event
            ? messageOf(event.error)
            : "The tab does not answer: it may be asleep, or out of the debugger's reach.",
      },
    })),
    forgetFate: assign({ fate: undefined }),
  },
  delays: {
    firstByte: WAITS.firstByte,
    parseCap: WAITS.afterAction,
    busyParseCap: 15_000,
    settleCap: ({ context }) => (context.navigated ? WAITS.afterContentLoaded : WAITS.afterAction),
    /** A body that takes longer than this after its headers is a stream. */
    bodyGrace: 400,
    probeRetry: 20,
    lookCap: ({ context }) => (context.hurried ? 1_500 : WAITS.call),
    patience: WAITS.human,
    attachCap: 10_000,
    /** A closing tab loses its session just before it goes. */
    closeGrace: 300,
  },
});
