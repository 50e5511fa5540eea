import { randomUUID } from 'node:crypto';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import type { Places } from './places.ts';
import { createMcpServer } from './server.ts';

type Serve = (request: Request) => Promise<Response>;

/** Few clients say goodbye, but their event stream ends with them. One that is alive opens it again within seconds. */
const RECONNECT_MS = 30_000;
/** By then a client that means to stay has opened its event stream or called a tool. */
const HANDSHAKE_MS = 1_000;

export const httpError = (status: number, message: string) =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }, { status });

/** Before revision 2026-07-28, a client's place is that of its session. */
export function serveSessions(places: Places): Serve {
  const sessions = new Map<string, Serve>();

  async function welcome(first: Request): Promise<Response> {
    const id = randomUUID();
    const began = performance.now();
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    let hasSettledIn = false;
    /** Set once its event stream has broken, until it is heard from again. */
    let farewell: NodeJS.Timeout | undefined;
    const place = places.take({
      isSpare: () => farewell !== undefined || (!hasSettledIn && performance.now() - began > HANDSHAKE_MS),
      onEnd() {
        sessions.delete(id);
        clearTimeout(farewell);
        void transport.close();
      },
    });
    if (!place) return httpError(503, places.whyFull);

    const server = createMcpServer({
      era: 'legacy',
      answer(call) {
        hasSettledIn = true;
        return place.answer(call);
      },
    });
    server.onclose = place.end;
    const serve: Serve = async (request) => {
      clearTimeout(farewell);
      farewell = undefined;
      const response = await transport.handleRequest(request);
      if (request.method !== 'GET' || !response.ok) return response;
      hasSettledIn = true;
      request.signal.addEventListener('abort', () => {
        if (sessions.has(id)) farewell ??= setTimeout(place.end, RECONNECT_MS);
      });
      return response;
    };
    sessions.set(id, serve);
    await server.connect(transport);
    // The transport turns away a first request that is not `initialize`, and then there is no session to keep.
    return serve(first).finally(() => transport.sessionId || place.end());
  }

  return async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id === null) return welcome(request);
    return sessions.get(id)?.(request) ?? httpError(404, 'The session has ended. Start another.');
  };
}
