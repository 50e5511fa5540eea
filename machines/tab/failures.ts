import { type Failure, failure, internalFailure, isFailure, messageOf, PageError } from '../../core/failure.ts';

export const DEADLINE = failure(
  'deadline',
  'The call ran out of its 30 s. This step and later ones did not finish; look at the page and send the rest.',
);
export const SLOW_LOOK = failure(
  'deadline',
  'The page is too large or too busy to be looked at in 30 s. Ask for less: a target, or a narrower query.',
);
export const CANCELLED = failure('cancelled', 'The call was cancelled. This step and later ones will not run.');
export const IN_HUMAN_HANDS = failure(
  'human-in-control',
  'The human has taken over this tab. Wait for them with ask {mode: "takeover"}.',
);
export const HALTED = failure(
  'human-in-control',
  'The human has paused you. This step and later ones did not finish. Your next call waits for them to resume; look at the page before you send the rest.',
);
export const WITHDRAWN = failure('cancelled', 'That handoff was withdrawn, and Reins did not run its step.');
export const NOT_RESENT = failure(
  'not-applied',
  'The human approved, but the page had given up on its request, so it was not sent. Make the step again: the approval stands.',
);
export const CRASHED = failure(
  'crashed',
  'The tab crashed, or Chrome put it to sleep. Nothing was repeated; navigate to a URL, or reload, to use it again.',
);
export const TAB_CLOSED = failure('tab-closed', 'The tab has closed. navigate {tab: "list"} shows the others.');

export function cutOff(reason?: string): Failure {
  const advice = 'Reins was cut off from the tab, and input may have arrived in part. The next call attaches again.';
  return failure('tab-closed', advice, reason);
}

export function failureOfError(error: unknown): Failure {
  if (isFailure(error)) return failure(error.code, error.advice);
  if (!(error instanceof PageError)) return internalFailure(error);
  return failure('unresponsive', 'The page could not be reached. Try again, or reload it.', messageOf(error));
}
