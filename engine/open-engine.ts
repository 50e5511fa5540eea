import { checkBrowserSettings } from './browsers/browser-settings.ts';
import { connectorFor } from './browsers/connector.ts';
import type { Engine, EngineOptions } from './contract.ts';
import { savingFlows } from './flows/task-memory.ts';
import { startEngine } from './live/start-engine.ts';
import { traced, tracerFor } from './live/tracing.ts';
import { checkUploadFolder } from './live/upload-files.ts';
import { startWithPanel } from './panel/panel.ts';
import { supervised } from './supervision/supervisor.ts';

/** Opens an engine as every entry point does. Throws a ReinsError for settings that cannot be used. */
export function openEngine(options: EngineOptions): Engine {
  checkUploadFolder(options.settings);
  checkBrowserSettings(options.settings);
  const { settings, connector, tracer = tracerFor(options) } = options;
  const engine =
    settings.extension && !connector
      ? startWithPanel(options)
      : supervised(startEngine({ ...options, connector: connector ?? connectorFor(settings) }));
  engine.supervisor.rename(options.name ?? options.model);
  return savingFlows(traced(engine, tracer), tracer, options);
}
