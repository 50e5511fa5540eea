import { InMemoryTransport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { onTestFinished } from 'vitest';
import { HostCalls } from '../../agent/mcp/host-calls.ts';
import { createMcpServer } from '../../agent/mcp/server.ts';
import { connectHost } from '../support/mcp-clients.ts';

export const PAYMENT = { id: 'h1', kind: 'payment', tab: 't1', origin: 'https://shop.example', message: 'Pay $84?' };
export const accept = (content) => () => ({ action: 'accept', content });

/** A host that is connected, in memory, to the server of this engine. */
export async function hostOf(engine, { human, version, settings, ...options }) {
  const { answer } = new HostCalls(engine, settings);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const send = near.send.bind(near);
  near.send = (message) => {
    if (version && message.method === 'initialize') message.params.protocolVersion = version;
    return send(message);
  };
  serveStdio(({ era }) => createMcpServer({ era, answer }), { transport: far });
  const host = await connectHost(near, human, options);
  onTestFinished(() => host.client.close());
  return host;
}
