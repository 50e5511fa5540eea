/** The DOM events by which the isolated world talks to the timer hook in the page's own world. */
export const HOOK_EVENTS = {
  begin: 'reins:begin',
  end: 'reins:end',
  /** Something has moved, or text has grown. */
  progress: 'reins:progress',
  /** Cancelled by the hook while a timer that the agent's work started is pending. */
  ask: 'reins:ask',
  /** Cancelled by the hook while the page has asked for an animation frame. */
  askFrame: 'reins:ask-frame',
  /** Cancelled by the hook while a fast interval that the agent's input started has not been cleared. */
  askInterval: 'reins:ask-interval',
  /** Cancelled by the hook while such an interval is new, or has lately ticked with progress. */
  askDriving: 'reins:ask-driving',
  /** Cancelled by the hook if the page, as it loaded, set an interval or a timer too long to be waited for. */
  askPutOff: 'reins:ask-put-off',
} as const;

export const hookSays = (question: string): boolean => !dispatchEvent(new Event(question, { cancelable: true }));
