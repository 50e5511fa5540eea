import { ReinsError } from '../core/failure.ts';
import type { Holder } from './handshake.ts';

export const PATIENCE_SECONDS = 10;

/** A process that is suspended accepts a connection, and then says nothing. */
export class Silence extends ReinsError {
  constructor(
    advice: string,
    readonly holder?: Holder,
  ) {
    super('unresponsive', advice);
  }
}

/**
 * Calls `onSilence` once nothing has been `heard` for so long. It counts ticks, so that time in which this process was
 * itself suspended, or the machine asleep, is not held against the other.
 */
export function watchSilence(onSilence: () => void, seconds = PATIENCE_SECONDS) {
  let silent = 0;
  const ticking = setInterval(() => ++silent === seconds && onSilence(), 1_000);
  return {
    heard() {
      silent = 0;
    },
    stop: () => clearInterval(ticking),
  };
}
