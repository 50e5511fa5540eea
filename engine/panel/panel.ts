import { basename } from 'node:path';
import { distinctUntilChanged, scan } from 'rxjs';
import type { AgentView, HandoffOrder } from '../../core/extension-protocol.ts';
import type { Reply } from '../../core/reply.ts';
import { connectorFor } from '../browsers/connector.ts';
import type { CallOptions, Engine, EngineOptions } from '../contract.ts';
import { startEngine } from '../live/start-engine.ts';
import { extendFeed, type Feed } from './panel-feed.ts';
import type { HostLine } from './panel-link.ts';

const STOPPED: Reply = {
  status: 'failed',
  code: 'human-in-control',
  step: 1,
  changes: [],
  text: 'failed 1: human-in-control. The human stopped you in the browser. Do not go on unless they ask you to and press Resume in the side panel.',
};

/** Opens an engine on the human's own browser, which the extension's side panel shows and controls. */
export function startWithPanel(options: EngineOptions): Engine {
  const name = options.model ?? `Agent in ${basename(process.cwd())}`;
  const view: AgentView = { name, state: 'idle', stopped: false, handoffs: [], feed: [], tokens: 0 };
  let line: HostLine | undefined;
  let panelIsOpen = false;
  let running = new AbortController();

  function show(change: Partial<AgentView>): void {
    Object.assign(view, change);
    line?.send({ type: 'view', view: change });
  }

  function obey(order: HandoffOrder): void {
    if (order.type === 'answer') engine.handoffControl.answer(order.handoff, order.answer);
    if (order.type === 'pause') engine.handoffControl.takeOver();
    if (order.type === 'pick') engine.handoffControl.pick();
    if (order.type === 'stop') {
      show({ stopped: true });
      running.abort();
      for (const { id } of view.handoffs) engine.handoffControl.answer(id, { outcome: 'refuse' });
    }
    if (order.type === 'resume') {
      if (view.stopped) running = new AbortController();
      show({ stopped: false });
      for (const { id, takenOver } of view.handoffs)
        if (takenOver) engine.handoffControl.answer(id, { outcome: 'done' });
    }
  }

  async function unlessStopped(given: CallOptions | undefined, call: (options: CallOptions) => Promise<Reply>) {
    if (view.stopped) {
      // After a restart of the extension, only a new connection puts the Resume button back.
      engine.start().catch(() => {});
      return STOPPED;
    }
    const { signal } = running;
    const reply = await call({ ...given, signal: given?.signal ? AbortSignal.any([signal, given.signal]) : signal });
    return signal.aborted && reply.status === 'failed' ? { ...STOPPED, step: reply.step } : reply;
  }

  function onPanel(opened: HostLine): void {
    line = opened;
    panelIsOpen = false;
    opened.heard$.subscribe((said) => {
      if (said.type === 'desk') obey(said.order);
      if (said.type === 'panel') panelIsOpen = said.open;
    });
    show(view);
  }

  const engine = startEngine({ ...options, connector: connectorFor(options.settings, { onPanel }) });
  const empty: Feed = { feed: [], tokens: 0 };
  engine.activity$.pipe(scan(extendFeed, empty), distinctUntilChanged()).subscribe(show);
  engine.state$.pipe(distinctUntilChanged()).subscribe((state) => show({ state }));
  engine.handoffControl.handoffs$.subscribe((handoffs) => show({ handoffs }));

  return {
    ...engine,
    handoffControl: Object.assign(engine.handoffControl, { isInView: () => panelIsOpen }),
    // `done` touches no page, and has to end the trace of a stopped task too.
    call: (tool, args, given) =>
      tool === 'done' ? engine.call(tool, args, given) : unlessStopped(given, (all) => engine.call(tool, args, all)),
    query: (request, given) => unlessStopped(given, (all) => engine.query(request, all)),
  };
}
