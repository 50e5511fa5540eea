import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import { listenOnLoopback } from '../../host/loopback.ts';
import { serveHandles } from './handles.ts';
import { Places, type PlacesOptions } from './places.ts';
import { httpError, serveSessions } from './sessions.ts';

interface HttpOptions extends PlacesOptions {
  port: number;
  token?: string;
}

/** Streamable HTTP at /mcp. Each client has an engine of its own. */
export async function serveHttp({ port, token, ...options }: HttpOptions) {
  const places = new Places(options);
  const legacy = serveSessions(places);
  const modern = createMcpHandler(serveHandles(places), { legacy: 'reject' });
  const serve = toNodeHandler({
    async fetch(request) {
      if (new URL(request.url).pathname !== '/mcp') return httpError(404, 'The MCP endpoint is /mcp.');
      return (await isLegacyRequest(request)) ? legacy(request) : modern.fetch(request);
    },
  });
  const listener = await listenOnLoopback({ port, token, onRequest: (request, response) => serve(request, response) });
  return {
    url: `${listener.origin}/mcp`,
    token: listener.token,
    async close() {
      await Promise.all([listener.close(), modern.close()]);
      await places.close();
    },
  };
}
