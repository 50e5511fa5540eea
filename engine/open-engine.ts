import { connectorFor } from './browsers/connector.ts';
import type { Engine, EngineOptions } from './contract.ts';
import { startEngine } from './live/start-engine.ts';
import { traced, tracerFor } from './live/tracing.ts';
import { checkUploadFolder } from './live/upload-files.ts';
import { withPanel } from './panel/panel.ts';

/** Opens an engine as every entry point does. Throws a ReinsError for settings that cannot be used. */
export function openEngine(options: EngineOptions): Engine {
  checkUploadFolder(options.settings);
  const { settings, tracer = tracerFor(options) } = options;
  const start = (given: EngineOptions) =>
    startEngine({ ...given, connector: given.connector ?? connectorFor(settings) });
  const engine = settings.extension && !options.connector ? withPanel(options, start) : start(options);
  return traced(engine, tracer);
}
