import { connectorFor } from '../browsers/connector.ts';
import type { Engine, EngineOptions } from '../contract.ts';
import { startEngine } from '../live/start-engine.ts';
import { supervised } from '../supervision/supervisor.ts';
import type { HostLine } from './panel-link.ts';

/** Opens an engine on the human's own browser, which the extension's side panel shows and controls. */
export function startWithPanel(options: EngineOptions): Engine {
  let line: HostLine | undefined;

  function onPanel(opened: HostLine): void {
    line = opened;
    supervisor.isInPanel = false;
    opened.heard$.subscribe((said) => {
      if (said.type === 'order') supervisor.obey(said.order);
      if (said.type === 'panel') supervisor.isInPanel = said.open;
    });
    opened.send({ type: 'view', view: supervisor.view });
  }

  const engine = supervised(startEngine({ ...options, connector: connectorFor(options.settings, { onPanel }) }));
  const { supervisor } = engine;
  supervisor.changes$.subscribe((view) => line?.send({ type: 'view', view }));

  return {
    ...engine,
    call(...call) {
      // After a restart of the extension, only a new connection puts the Resume button back.
      if (supervisor.view.mode !== 'running') engine.start().catch(() => {});
      return engine.call(...call);
    },
  };
}
