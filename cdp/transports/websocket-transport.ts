import { once } from 'node:events';
import { WebSocket } from 'ws';
import { byDeadline, CONNECT_MS } from '../remote/deadline.ts';
import type { RemoteOptions } from '../remote/remote.ts';
import { Inbox } from './inbox.ts';
import type { Transport } from './transport.ts';

/** A full-page screenshot or a PDF travels as one message. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;
const GOODBYE_MS = 1_000;

/** Rejects with the socket's own error. Closing lets go of the browser and leaves it running. */
export async function openWebSocketTransport({ url, headers }: RemoteOptions): Promise<Transport> {
  const socket = new WebSocket(url, {
    headers,
    handshakeTimeout: CONNECT_MS,
    maxPayload: MAX_MESSAGE_BYTES,
    perMessageDeflate: false,
  });
  const inbox = new Inbox();
  const gone = new Promise<void>((resolve) => socket.once('close', () => resolve()));
  socket.on('message', (data) => inbox.receiveText(data.toString()));
  socket.on('error', (error) => inbox.end(`the connection to the browser failed (${error.message})`));
  socket.on('close', () => inbox.end('the browser closed the connection'));
  await once(socket, 'open');

  return inbox.transport({
    write: (command) => socket.send(JSON.stringify(command)),
    async release() {
      socket.close();
      await byDeadline(gone, GOODBYE_MS).catch(() => socket.terminate());
      await gone;
    },
  });
}
