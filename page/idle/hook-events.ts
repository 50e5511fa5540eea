/** The DOM events by which the isolated world talks to the timer hook in the page's own world. */
export const HOOK_EVENTS = {
  begin: 'reins:begin',
  end: 'reins:end',
  /** Cancelled by the hook while a timer that the agent's work started is pending. */
  ask: 'reins:ask',
  /** Cancelled by the hook while the page has asked for an animation frame. */
  askFrame: 'reins:ask-frame',
} as const;
