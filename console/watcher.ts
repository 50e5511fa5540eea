import { filter, Subject, Subscription, takeUntil, throttle } from 'rxjs';
import { openCard } from '../core/supervision.ts';
import type { LiveView } from '../engine/contract.ts';
import type { Agent, AgentHub } from './agent-hub.ts';
import type { Notice, Request } from './protocol.ts';
import { isLive } from './ui/handoff-kinds.ts';

/** One end of the protocol, whatever carries it. */
export interface Line {
  send(request: Request): void;
  close(): void;
}

/** One agent, as one watcher follows it. */
function follow(key: string, { supervisor, handoffControl }: Agent, tell: (notice: Notice) => void) {
  const viewing = supervisor.changes$.subscribe((view) => tell({ type: 'view', agent: key, view }));
  const shown$ = new Subject<string>();
  const paced = <Item>(what: string) =>
    throttle<Item>(() => shown$.pipe(filter((each) => each === what)), { leading: true, trailing: true });
  let watching = Subscription.EMPTY;
  let filming = Subscription.EMPTY;
  let view: LiveView | undefined;

  function film(id?: string): void {
    filming.unsubscribe();
    const handoff = openCard(supervisor.view.cards, id)?.handoff;
    view = handoff && isLive(handoff) ? handoffControl.watch(handoff.tab) : undefined;
    if (!view) return;
    const over$ = handoffControl.handoffs$.pipe(filter((open) => open.every((each) => each.id !== id)));
    filming = view.frames$
      .pipe(paced('frame'), takeUntil(over$))
      .subscribe((frame) => tell({ type: 'frame', agent: key, frame }));
    filming.add(view.window$.subscribe((window) => tell({ type: 'window', agent: key, window })));
  }

  function send(request: Request): void {
    if (request.type === 'order') tell({ type: 'result', result: supervisor.obey(request.order) });
    if (request.type === 'film') film(request.handoff);
    if (request.type === 'shown') shown$.next(request.what);
    if (request.type === 'input')
      view?.send(request.input).then((text) => text !== undefined && tell({ type: 'copied', text }));
    if (request.type !== 'watch') return;
    watching.unsubscribe();
    if (request.on)
      watching = supervisor.picture$
        .pipe(paced('picture'))
        .subscribe((page) => tell({ type: 'picture', agent: key, page }));
  }

  function close(): void {
    for (const subscription of [viewing, watching, filming]) subscription.unsubscribe();
  }

  return { send, close };
}

/** Tells one watcher of this process's agents, and takes its requests to them. */
export function serveWatcher(hub: AgentHub, tell: (notice: Notice) => void): Line {
  const followed = new Map<string, Line>();
  const listing = hub.agents$.subscribe((agents) => {
    for (const [key, line] of followed) if (!agents.has(key) && followed.delete(key)) line.close();
    for (const [key, agent] of agents) if (!followed.has(key)) followed.set(key, follow(key, agent, tell));
    tell({ type: 'agents', agents: [...agents.keys()], pid: process.pid });
  });
  return {
    send(request) {
      if (request.type === 'present') hub.viewers[request.isOpen ? 'add' : 'delete'](followed);
      else if ('agent' in request && followed.has(request.agent)) followed.get(request.agent)?.send(request);
      else if (request.type === 'order') tell({ type: 'result', result: false });
    },
    close() {
      listing.unsubscribe();
      for (const line of followed.values()) line.close();
      if (hub.viewers.delete(followed) && hub.viewers.size === 0) hub.deserted$.next();
    },
  };
}
