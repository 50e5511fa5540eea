import { type WebSocket, WebSocketServer } from 'ws';
import { CONSOLE_PATH } from '../core/handoff.ts';
import { listenOnLoopback } from '../host/loopback.ts';
import { ASSETS } from './assets.generated.ts';

export interface PageServer {
  /** Holds the token. */
  address: string;
  /** Every origin under which it answers. */
  origins: string[];
  /** Whether a page is connected. */
  watched(): boolean;
  close(): Promise<void>;
}

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  // Cuts the page off from whatever opened it, and still lets it talk to the hosted inspector that it opens.
  'cross-origin-opener-policy': 'same-origin-allow-popups',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** How long the last messages may take to reach a page before its connection is cut. */
const FAREWELL_MS = 1_000;

function htmlOf(page: string, token: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Reins</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="${CONSOLE_PATH}.css?token=${token}">
<div id="root" data-page="${page}"></div><script src="${CONSOLE_PATH}.js?token=${token}"></script></html>`;
}

/** Serves one page of the console and its WebSocket, on a port and with a token of their own. */
export async function servePage(
  page: 'handoffs' | 'inspector',
  onSocket: (socket: WebSocket) => void,
): Promise<PageServer> {
  const sockets = new WebSocketServer({ noServer: true });
  const files = new Map<string, [type: string, body: string]>([
    [`${CONSOLE_PATH}.js`, ['text/javascript', ASSETS.script]],
    [`${CONSOLE_PATH}.css`, ['text/css', ASSETS.style]],
  ]);
  const { origin, port, token, close } = await listenOnLoopback({
    tokenInQuery: true,
    onRequest(_request, response, { pathname }) {
      const file = files.get(pathname);
      if (!file) return response.writeHead(404, HEADERS).end();
      return response.writeHead(200, { ...HEADERS, 'content-type': `${file[0]}; charset=utf-8` }).end(file[1]);
    },
    onUpgrade: (request, stream, head) =>
      sockets.handleUpgrade(request, stream, head, (socket) => onSocket(socket.on('error', () => socket.terminate()))),
  });
  files.set(CONSOLE_PATH, ['text/html', htmlOf(page, token)]);
  return {
    address: `${origin}${CONSOLE_PATH}?token=${token}`,
    origins: [origin, `http://localhost:${port}`],
    watched: () => sockets.clients.size > 0,
    async close() {
      for (const socket of sockets.clients) socket.close();
      await new Promise((done) => {
        sockets.close(done);
        setTimeout(done, FAREWELL_MS).unref();
      });
      await close();
    },
  };
}
