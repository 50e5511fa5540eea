import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { HostCalls } from './host-calls.ts';
import { createMcpServer } from './server.ts';

/** Serves the engine on this process's stdin and stdout. Resolves when the host has left. */
export function serveStdio(engine: Engine, settings: Settings): Promise<void> {
  const { answer } = new HostCalls(engine, settings);
  const transport = new StdioServerTransport();
  serve(({ era }) => createMcpServer({ era, answer, onName: (name) => engine.supervisor.rename(name) }), {
    transport,
    onerror: ({ name }) => console.error(`reins: a message from the host was not understood (${name}).`),
  });
  const { onclose } = transport;
  return new Promise((left) => {
    transport.onclose = () => {
      onclose?.();
      left();
    };
  });
}
