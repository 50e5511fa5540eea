import { sendParent, setup } from 'xstate';
import type { FrameFact } from '../core/facts.ts';

export type FramePhase = 'requested' | 'navigating' | 'parsing' | 'loading' | 'ready' | 'detached';

export interface FrameChanged {
  type: 'frame.changed';
  frame: string;
  phase: FramePhase;
}

const changed = (frame: string, phase: FramePhase): FrameChanged => ({ type: 'frame.changed', frame, phase });
const tell = (phase: FramePhase) => ({ type: 'tellTab', params: { phase } }) as const;

/** One frame's way from a navigation's request to a loaded document. */
export const frameMachine = setup({
  types: { context: {} as { frame: string }, input: {} as { frame: string }, events: {} as FrameFact },
  actions: {
    tellTab: sendParent(({ context }, { phase }: { phase: FramePhase }) => changed(context.frame, phase)),
  },
  delays: {
    /** A request that Chrome turns down, such as a `mailto:` link, is followed by nothing. */
    unheeded: 300,
    /** A navigation that turns into a download ends a moment before the download is announced. */
    afterthought: 150,
    swap: 2_000,
  },
}).createMachine({
  id: 'frame',
  context: ({ input }) => input,
  initial: 'initializing',
  on: {
    'navigation.requested': '.requested',
    'navigation.started': '.navigating',
    'navigation.committed': '.loading',
    'frame.swapped': '.swapping',
    'frame.detached': '.detached',
  },
  states: {
    initializing: { on: { 'load.finished': 'ready' } },
    requested: { entry: tell('requested'), after: { unheeded: 'ready' } },
    navigating: {
      entry: tell('navigating'),
      on: { 'navigation.requested': {}, 'navigation.abandoned': 'abandoned', 'load.finished': 'abandoned' },
    },
    abandoned: { entry: tell('requested'), after: { afterthought: 'ready' } },
    /** The frame moves to another process, whose session tells the rest. */
    swapping: {
      on: { 'content.loaded': 'loading.subresources', 'load.finished': 'ready' },
      after: { swap: 'ready' },
    },
    loading: {
      initial: 'parsing',
      on: { 'load.finished': 'ready', 'frame.swapped': {} },
      states: {
        parsing: { entry: tell('parsing'), on: { 'content.loaded': 'subresources' } },
        subresources: { entry: tell('loading') },
      },
    },
    ready: { entry: tell('ready'), on: { 'frame.swapped': {} } },
    detached: { type: 'final', entry: tell('detached') },
  },
});
