import { messageOf } from '../core/failure.ts';
import type { Engine } from '../engine/contract.ts';
import type { ApprovalServer } from './approval-server.ts';
import { HandoffHub } from './handoff-hub.ts';
import { isLive } from './handoff-kinds.ts';
import { tellHuman } from './tell-human.ts';

export interface AttendOptions {
  /** The browser has no window, so a takeover opens the console at once, whichever way it was chosen. */
  headless?: boolean;
  /** Never opens the console unasked: the caller puts handoffs to the human itself, or does not wait for one. */
  quiet?: boolean;
}

/** What the engines of this process share. The approval server is loaded with the first handoff. */
let shared: { hub: HandoffHub; approvalServer?: Promise<ApprovalServer> } | undefined;

/**
 * Makes an engine's handoffs answerable from `reins approve`, and opens the console for a handoff that a call
 * has replied with, since nothing else has answered it by then.
 */
export function serveHandoffs(engine: Pick<Engine, 'handoffControl' | 'activity$'>, options: AttendOptions = {}) {
  shared ??= { hub: new HandoffHub() };
  const place = shared;
  const leaveHub = place.hub.add(engine.handoffControl);
  /** Once for each handoff: a person who has closed the page does not want it back at every retry. */
  const shown = new Set<string>();

  function approvalServer(): Promise<ApprovalServer> {
    place.approvalServer ??= import('./approval-server.ts').then(({ ApprovalServer }) => new ApprovalServer(place.hub));
    return place.approvalServer;
  }

  function openConsole(id: string) {
    if (options.quiet || engine.handoffControl.isInView?.() || shown.has(id)) return;
    shown.add(id);
    approvalServer()
      .then((opened) => opened.openConsole(id))
      .catch((error) => tellHuman(`The console did not open (${messageOf(error)}). Answer with "reins approve".`));
  }

  const subscription = engine.handoffControl.handoffs$.subscribe((handoffs) => {
    if (handoffs.length > 0) void approvalServer();
    if (options.headless) for (const { id } of handoffs.filter(isLive)) openConsole(id);
  });
  subscription.add(
    engine.activity$.subscribe({
      next(activity) {
        if (activity.type !== 'reply' || activity.reply.status !== 'handoff') return;
        if (activity.reply.handoff) openConsole(activity.reply.handoff.id);
      },
      complete: () => void close(),
    }),
  );

  /** The last engine to close also stops the socket and the console. */
  async function close() {
    subscription.unsubscribe();
    leaveHub();
    if (!place.hub.empty) return;
    if (shared === place) shared = undefined;
    await (await place.approvalServer)?.close();
  }

  return { close };
}
