import { setTimeout as delay } from 'node:timers/promises';
import { type Observable, Subject } from 'rxjs';
import { Inbox } from '../../cdp/transports/inbox.ts';
import type { Link } from '../../cdp/transports/transport.ts';
import { type FromAgent, HOST_SOCKET, type ToAgent } from '../../core/extension-protocol.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Peer } from '../../host/peer.ts';
import { connectPrivately } from '../../host/private-socket.ts';

/** A worker that has died is woken within five seconds, and then starts its host. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 100;

/** A connection to the native host. */
export interface HostLine {
  send(said: FromAgent): void;
  heard$: Observable<ToAgent>;
}

async function dial(): Promise<Peer> {
  for (let waited = 0; waited <= PATIENCE_MS; waited += RETRY_MS) {
    const peer = await connectPrivately(HOST_SOCKET);
    if (peer) return peer;
    await delay(RETRY_MS);
  }
  throw new ReinsError(
    'no-browser',
    'The Reins extension does not answer. Open the browser that has it; if it is open, run `reins doctor`.',
  );
}

/**
 * Connects to the human's browser. `onLine` gets the same connection, for the side panel's channel.
 * Closing the link makes the extension let go of the tabs, which stay open.
 */
export async function connectExtension(onLine?: (line: HostLine) => void): Promise<Link> {
  const peer = await dial();
  const heard$ = new Subject<ToAgent>();
  const line: HostLine = { send: peer.send, heard$ };
  const inbox = new Inbox();
  heard$.subscribe((said) => said.type === 'cdp' && inbox.receive(said.message));
  peer.closed.then(() => inbox.end('the browser closed, or its Reins extension restarted'));
  const transport = inbox.transport({
    write: (command) => line.send({ type: 'cdp', command }),
    release() {
      peer.close();
      return peer.closed;
    },
  });
  onLine?.(line);
  peer.listen((said) => heard$.next(said as ToAgent));
  return { transport, owned: false, local: true, visible: true, unstoppable: true };
}
