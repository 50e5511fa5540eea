import { type WebSocket, WebSocketServer } from 'ws';
import { CONSOLE_PATH } from '../core/handoff.ts';
import { listenOnLoopback } from '../host/loopback.ts';
import { CLOSED_FOR_GOOD } from './ui/link.ts';

export interface PageServer {
  /** Holds the token. */
  address: string;
  /** Every origin under which it answers. */
  origins: string[];
  close(): Promise<void>;
}

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  // The rest of the policy is in the page, so that it also holds for a saved one.
  'content-security-policy': "frame-ancestors 'none'",
  // Cuts the page off from whatever opened it, and still lets it talk to the hosted inspector that it opens.
  'cross-origin-opener-policy': 'same-origin-allow-popups',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** How long the last messages may take to reach a page before its connection is cut. */
const FAREWELL_MS = 1_000;

/** Serves one page of the console and its WebSocket, on a port and with a token of their own. */
export async function servePage(html: string, onSocket = (socket: WebSocket) => socket.close()): Promise<PageServer> {
  const sockets = new WebSocketServer({ noServer: true });
  const { origin, port, token, close } = await listenOnLoopback({
    tokenInQuery: true,
    onRequest: (_request, response, { pathname }) =>
      pathname === CONSOLE_PATH ? response.writeHead(200, HEADERS).end(html) : response.writeHead(404).end(),
    onUpgrade: (request, stream, head) =>
      sockets.handleUpgrade(request, stream, head, (socket) => onSocket(socket.on('error', () => socket.terminate()))),
  });
  return {
    address: `${origin}${CONSOLE_PATH}?token=${token}`,
    origins: [origin, `http://localhost:${port}`],
    async close() {
      for (const socket of sockets.clients) socket.close(CLOSED_FOR_GOOD);
      await new Promise((done) => {
        sockets.close(done);
        setTimeout(done, FAREWELL_MS).unref();
      });
      await close();
    },
  };
}
