import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Engine } from '../engine/contract.ts';
import { listenOnLoopback } from '../host/loopback.ts';
import { idleTimer } from './idle-timer.ts';
import { clientNameOf, createMcpServer } from './mcp-server.ts';

export interface HttpOptions {
  port: number;
  token?: string;
  maxClients: number;
  idleMs: number;
  forms?: boolean;
  /** Called for each client, at its first tool call. */
  openEngine(name?: string): Promise<Engine>;
}

type Client = Awaited<ReturnType<typeof openClient>>;

/** Few clients say goodbye, but their event stream ends with them. One that is alive opens it again within seconds. */
const RECONNECT_MS = 30_000;

async function openClient(id: string, options: HttpOptions, onClose: (closing: Promise<void>) => void) {
  let engine: Promise<Engine> | undefined;
  let closing: Promise<void> | undefined;
  let farewell: NodeJS.Timeout | undefined;
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
  // Only tool calls count as use: a host may ping for ever.
  const idle = idleTimer(options.idleMs, () => transport.close());
  const server: ReturnType<typeof createMcpServer> = createMcpServer(
    {
      call(...call) {
        engine ??= options.openEngine(clientNameOf(server));
        return idle.during(engine.then((opened) => opened.call(...call)));
      },
    },
    options,
  );
  server.onclose = () => {
    idle.stop();
    clearTimeout(farewell);
    closing = Promise.resolve(engine?.then((opened) => opened.close())).catch(() => {});
    onClose(closing);
  };
  await server.connect(transport);
  return {
    transport,
    handle(request: IncomingMessage, response: ServerResponse) {
      clearTimeout(farewell);
      farewell = undefined;
      response.once('close', () => {
        const wasStream = request.method === 'GET' && response.statusCode === 200;
        if (wasStream && !closing) farewell ??= setTimeout(() => transport.close(), RECONNECT_MS);
      });
      return transport.handleRequest(request, response);
    },
    /** Its event stream broke, and it has not been heard from since. */
    isGone: () => farewell !== undefined,
    /** Resolves once its browser context is closed. */
    close: () => transport.close().then(() => closing),
  };
}

function refuse(response: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } });
  response.writeHead(status, { 'content-type': 'application/json' }).end(body);
}

/** Streamable HTTP at /mcp. Each session has an engine of its own. */
export async function serveHttp(options: HttpOptions): Promise<{ url: string; token: string; close(): Promise<void> }> {
  const { port, token, maxClients } = options;
  const clients = new Map<string, Client>();
  const leaving = new Set<Promise<void>>();

  async function welcome(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (clients.size >= maxClients) void [...clients.values()].find((client) => client.isGone())?.close();
    if (clients.size >= maxClients) {
      return refuse(
        response,
        503,
        `Reins is at its limit of ${maxClients} clients. Try later, or raise --max-clients.`,
      );
    }
    const id = randomUUID();
    const client = await openClient(id, options, (closing) => {
      clients.delete(id);
      leaving.add(closing);
      void closing.finally(() => leaving.delete(closing));
    });
    clients.set(id, client);
    // The transport turns away a first request that is not `initialize`, and then there is no session to keep.
    await client.handle(request, response).finally(() => client.transport.sessionId || client.close());
  }

  const listener = await listenOnLoopback({
    port,
    token,
    onRequest(request, response, { pathname }) {
      if (pathname !== '/mcp') return refuse(response, 404, 'The MCP endpoint is /mcp.');
      const id = request.headers['mcp-session-id'];
      if (id === undefined) return welcome(request, response);
      const client = clients.get(String(id));
      return client ? client.handle(request, response) : refuse(response, 404, 'The session has ended. Start another.');
    },
  });
  return {
    url: `${listener.origin}/mcp`,
    token: listener.token,
    async close() {
      await listener.close();
      await Promise.all([...leaving, ...[...clients.values()].map((client) => client.close())]);
    },
  };
}
