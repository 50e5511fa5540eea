import { messageOf } from '../core/failure.ts';
import type { Peer } from '../host/peer.ts';
import { listenPrivately, type PrivateListener } from '../host/private-socket.ts';
import type { AgentHub } from './agent-hub.ts';
import type { PageServer } from './page-server.ts';
import { requestSchema, SOCKET_PREFIX } from './protocol.ts';
import { tellHuman } from './tell-human.ts';
import { serveWatcher } from './watcher.ts';

/** A browser that was just asked for the page is not asked again while it starts. */
const OPENING_MS = 10_000;

/** Where the human finds the agents of this process: one private socket and, once it is wanted, one console. */
export class ConsoleServer {
  readonly #socket: Promise<PrivateListener | undefined>;
  readonly #closed = new AbortController();
  #server?: Promise<PageServer>;
  #closing?: Promise<unknown>;
  #openedAt = Number.NEGATIVE_INFINITY;
  #unreachable: string | undefined;

  constructor(private readonly hub: AgentHub) {
    this.#socket = listenPrivately(SOCKET_PREFIX + hub.id, (peer) => this.#welcome(peer));
    this.#socket.catch((error) => (this.#unreachable = messageOf(error)));
  }

  #welcome(peer: Peer): void {
    const line = serveWatcher(this.hub, peer.send);
    peer.closed.then(line.close);
    peer.listen(async (message) => {
      const { data: request } = requestSchema.safeParse(message);
      if (request && request.type !== 'address') return line.send(request);
      peer.send({ type: 'result', result: request && (await this.#console().catch(() => undefined))?.address });
    });
  }

  #console(): Promise<PageServer> {
    this.#server ??= (async () => {
      const server = await (await import('./viewer.ts')).serveConsole(this.hub);
      this.hub.forbid(server.origins);
      return server;
    })();
    return this.#server;
  }

  /** Brings the console to the human. */
  async openConsole(id: string): Promise<void> {
    if (this.#closed.signal.aborted) return;
    const [{ address }, { openOnDesktop }] = await Promise.all([this.#console(), import('./desktop-browser.ts')]);
    if (this.#closed.signal.aborted) return;
    const otherwise = this.#unreachable ? `("reins approve" fails: ${this.#unreachable})` : 'or in "reins approve".';
    tellHuman(`${id} waits for you at ${address} ${otherwise}`);
    if (performance.now() - this.#openedAt < OPENING_MS) return;
    this.#openedAt = performance.now();
    await openOnDesktop(address, this.#closed.signal);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    this.#closing ??= Promise.allSettled([this.#socket, this.#server].map(async (opened) => (await opened)?.close()));
    await this.#closing;
  }
}
