import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Settings } from '../core/settings.ts';
import type { Engine } from '../engine/contract.ts';
import { clientNameOf, createMcpServer } from './mcp-server.ts';

/** Serves the engine on this process's stdin and stdout. Resolves when the host has left. */
export function serveStdio(engine: Engine, settings: Settings): Promise<void> {
  const server = createMcpServer(engine, settings);
  server.oninitialized = () => engine.supervisor.rename(clientNameOf(server));
  return new Promise((left, failed) => {
    server.onclose = left;
    server.onerror = ({ name }) => console.error(`reins: a message from the host was not understood (${name}).`);
    // The SDK's transport notices neither.
    process.stdin.once('end', () => server.close());
    process.stdout.on('error', () => server.close());
    server.connect(new StdioServerTransport()).catch(failed);
  });
}
