import type { TabContext, TabEvent } from './types.ts';

// The inputs and the actions with parameters that several of the tab's states share.

type Args = { context: TabContext };

export const ofTab = ({ context }: Args) => ({ tab: context.tab });
export const output = <Output>({ event }: { event: { output: Output } }) => event.output;
export const error = ({ event }: { event: { error: unknown } }) => event.error;
export const failOnError = { type: 'failOnError', params: error } as const;
/** A cancelled call leaves the page's navigation alone: it may be a form on its way. */
export const stopLoading = {
  type: 'stopLoading',
  params: ({ context, event }: Args & { event: TabEvent }) => ({
    tab: context.tab,
    spare: event.type === 'call.stopped' && event.failure.code === 'cancelled',
  }),
} as const;
export const failWithCause = { type: 'failCall', params: undefined } as const;
