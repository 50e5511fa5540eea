import { messageOf } from '../core/failure.ts';
import { isOpen } from '../core/supervision.ts';
import type { Engine } from '../engine/contract.ts';
import { type Agent, AgentHub } from './agent-hub.ts';
import { ConsoleServer } from './console-server.ts';
import { tellHuman } from './tell-human.ts';
import { isLive } from './ui/handoff-kinds.ts';

export interface AttendOptions {
  /** The browser has no window, so a takeover opens the console at once, whichever way it was chosen. */
  headless?: boolean;
  /** Never opens the console unasked: the caller puts handoffs to the human itself, or does not wait for one. */
  quiet?: boolean;
}

/** What the engines of this process share. */
let shared: { hub: AgentHub; server: ConsoleServer } | undefined;

/**
 * Lists an engine for `reins console` and `reins approve`, and opens the console for a handoff that a call has replied
 * with, since nothing else has answered it by then.
 */
export function serveHandoffs(engine: Agent & Pick<Engine, 'activity$'>, options: AttendOptions = {}) {
  const hub = shared?.hub ?? new AgentHub();
  shared ??= { hub, server: new ConsoleServer(hub) };
  const { server } = shared;
  const leaveHub = hub.add(engine);
  /** Once for each handoff: a person who has closed the page does not want it back at every retry. */
  const shown = new Set<string>();

  function openConsole(id: string) {
    if (options.quiet || engine.supervisor.isInPanel || shown.has(id)) return;
    shown.add(id);
    if (hub.viewers.size > 0) return;
    server
      .openConsole(id)
      .catch((error) => tellHuman(`The console did not open (${messageOf(error)}). Answer with "reins approve".`));
  }

  const subscription = engine.handoffControl.handoffs$.subscribe((handoffs) => {
    if (options.headless) for (const { id } of handoffs.filter(isLive)) openConsole(id);
  });
  subscription.add(
    hub.deserted$.subscribe(() => {
      const waiting = engine.supervisor.view.cards.filter(isOpen).find(({ handoff }) => shown.delete(handoff.id));
      if (waiting) openConsole(waiting.handoff.id);
    }),
  );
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
    if (hub.agents$.value.size > 0) return;
    if (shared?.hub === hub) shared = undefined;
    await server.close();
  }

  return { close };
}
