import { messageOf } from '../core/failure.ts';
import type { Engine } from '../engine/contract.ts';
import type { Reception } from './approval-server.ts';
import { Switchboard } from './handoff-hub.ts';
import { isLive } from './handoff-kinds.ts';
import { tellHuman } from './tell-human.ts';

export interface AttendOptions {
  /** The browser has no window, so a takeover opens the console at once, whichever way it was chosen. */
  headless?: boolean;
  /** Never opens the console unasked: the caller puts handoffs to the human itself, or does not wait for one. */
  quiet?: boolean;
}

export interface Attendance {
  /** The last one to close also stops the socket and the console. */
  close(): Promise<void>;
}

/** What the engines of this process share. The reception is loaded with the first handoff. */
let shared: { board: Switchboard; reception?: Promise<Reception> } | undefined;

/**
 * Makes an engine's handoffs answerable from `reins approve`, and opens the console for a handoff that a call
 * has replied with, since nothing else has answered it by then.
 */
export function attendDesk(engine: Pick<Engine, 'desk' | 'activity$'>, options: AttendOptions = {}): Attendance {
  shared ??= { board: new Switchboard() };
  const place = shared;
  const leaveBoard = place.board.add(engine.desk);
  /** Once for each handoff: a person who has closed the page does not want it back at every retry. */
  const summoned = new Set<string>();

  function reception(): Promise<Reception> {
    place.reception ??= import('./approval-server.ts').then(({ Reception }) => new Reception(place.board));
    return place.reception;
  }

  function summon(id: string) {
    if (options.quiet || engine.desk.isInView?.() || summoned.has(id)) return;
    summoned.add(id);
    reception()
      .then((opened) => opened.summon(id))
      .catch((error) => tellHuman(`The console did not open (${messageOf(error)}). Answer with "reins approve".`));
  }

  const subscription = engine.desk.handoffs$.subscribe((handoffs) => {
    if (handoffs.length > 0) void reception();
    if (options.headless) for (const { id } of handoffs.filter(isLive)) summon(id);
  });
  subscription.add(
    engine.activity$.subscribe({
      next(activity) {
        if (activity.type !== 'reply' || activity.reply.status !== 'handoff') return;
        if (activity.reply.handoff) summon(activity.reply.handoff.id);
      },
      complete: () => void close(),
    }),
  );

  async function close() {
    subscription.unsubscribe();
    leaveBoard();
    if (!place.board.empty) return;
    if (shared === place) shared = undefined;
    await (await place.reception)?.close();
  }

  return { close };
}
