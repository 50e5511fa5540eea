import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { messageOf, ReinsError } from '../core/failure.ts';

interface LoopbackOptions {
  /** By default, a free one. */
  port?: number;
  /** By default, a random one. */
  token?: string;
  /** Also takes the token as `?token=`: a page cannot set a header on a navigation, a script or a WebSocket. */
  tokenInQuery?: boolean;
  /** These two get only the requests that passed every check. */
  onRequest(request: IncomingMessage, response: ServerResponse, url: URL): unknown;
  onUpgrade?(request: IncomingMessage, socket: Duplex, head: Buffer, url: URL): void;
}

type Refusal = { status: number; reason: string };

/** Digests have one length, so the time taken tells nothing of the token's. */
function isSame(given: string, token: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}

function admit(request: IncomingMessage, options: LoopbackOptions & { token: string }): URL | Refusal {
  const { host = '', origin, authorization = '' } = request.headers;
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${request.socket.localPort}`));
  // A foreign Host is what DNS rebinding looks like; a foreign Origin is another site's script.
  const base = own.find((url) => url.host === host.toLowerCase());
  if (!base) return { status: 403, reason: 'The Host header must name this loopback address.' };
  const isOwn = origin === undefined || own.some((url) => url.origin === origin);
  if (!isOwn) return { status: 403, reason: 'This Origin may not call.' };
  if (!request.url?.startsWith('/')) return { status: 400, reason: 'The request must name a path.' };
  const url = new URL(base.origin + request.url);
  const given = /^Bearer +(.+)$/i.exec(authorization)?.[1] ?? (options.tokenInQuery && url.searchParams.get('token'));
  return given && isSame(given, options.token) ? url : { status: 401, reason: 'The token is missing or wrong.' };
}

/** The one way to listen for HTTP: on 127.0.0.1, behind checks of Host, Origin and a token. */
export async function listenOnLoopback(options: LoopbackOptions) {
  const { port = 0, token = randomBytes(24).toString('base64url'), onUpgrade } = options;
  const rules = { ...options, token };
  const upgraded = new Set<Duplex>();

  const server = createServer(async (request, response) => {
    const url = admit(request, rules);
    if (!(url instanceof URL)) {
      const challenge = url.status === 401 && { 'www-authenticate': 'Bearer' };
      response.writeHead(url.status, { 'content-type': 'text/plain', ...challenge }).end(url.reason);
      return;
    }
    try {
      await options.onRequest(request, response, url);
    } catch {
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end();
    }
  });
  if (onUpgrade) {
    server.on('upgrade', (request, socket, head) => {
      upgraded.add(socket);
      socket.on('error', () => socket.destroy()).on('close', () => upgraded.delete(socket));
      const url = admit(request, rules);
      if (url instanceof URL) onUpgrade(request, socket, head, url);
      else socket.end(`HTTP/1.1 ${url.status} ${STATUS_CODES[url.status]}\r\nConnection: close\r\n\r\n`);
    });
  }

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause) => {
    throw new ReinsError('bad-arguments', `Cannot listen on port ${port} (${messageOf(cause)}). Choose another port.`);
  });
  const address = server.address();
  const bound = typeof address === 'object' && address ? address.port : port;
  return {
    origin: `http://127.0.0.1:${bound}`,
    port: bound,
    token,
    /** Also cuts the open connections, upgraded ones included. */
    close: () =>
      new Promise<void>((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
        for (const socket of upgraded) socket.destroy();
      }),
  };
}
