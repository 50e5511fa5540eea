import type { McpServerFactory } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { HostCalls, type ToolCall } from './host-calls.ts';
import { createMcpServer, nameOf } from './server.ts';

/** Serves the engine on this process's stdin and stdout. Resolves when the host has left. */
export function serveStdio(engine: Engine, settings: Settings): Promise<void> {
  const calls = new HostCalls(engine, settings);
  const answer = (call: ToolCall) => {
    engine.supervisor.rename(call.client);
    return calls.answer(call);
  };
  const serverFor: McpServerFactory = ({ era }) => {
    const server = createMcpServer({ era, answer });
    // Where there is a handshake, the console has the name before the first call.
    server.oninitialized = () => engine.supervisor.rename(nameOf(server.getClientVersion()));
    return server;
  };
  const transport = new StdioServerTransport();
  serve(serverFor, {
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
