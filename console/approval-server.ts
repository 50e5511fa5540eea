import { messageOf } from '../core/failure.ts';
import type { PrivateListener } from '../host/private-socket.ts';
import { listenForApprovals } from './approval-socket.ts';
import { openOnDesktop } from './desktop-browser.ts';
import type { HandoffHub } from './handoff-hub.ts';
import type { PageServer } from './page-server.ts';
import { tellHuman } from './tell-human.ts';

/** A browser that was just asked for the page is not asked again while it starts. */
const OPENING_MS = 10_000;

/** Where the human finds the handoffs of this process: one private socket and, once it is wanted, one console. */
export class ApprovalServer {
  readonly #hub: HandoffHub;
  readonly #socket: Promise<PrivateListener | undefined>;
  readonly #closed = new AbortController();
  #server?: Promise<PageServer>;
  #closing?: Promise<unknown>;
  #openedAt = Number.NEGATIVE_INFINITY;

  constructor(hub: HandoffHub) {
    this.#hub = hub;
    this.#socket = listenForApprovals(hub, async () => (await this.#console()).address);
    this.#socket.catch((error) => tellHuman(`"reins approve" cannot reach this process: ${messageOf(error)}`));
  }

  #console(): Promise<PageServer> {
    this.#server ??= (async () => {
      const [{ servePage }, { serveViewer }] = await Promise.all([import('./page-server.ts'), import('./viewer.ts')]);
      const server = await servePage('handoffs', (socket) => serveViewer(socket, this.#hub));
      this.#hub.forbid(server.origins);
      return server;
    })();
    return this.#server;
  }

  /** Brings the console to the human, unless they have it open. */
  async openConsole(id: string): Promise<void> {
    if (this.#closed.signal.aborted) return;
    const { address, watched } = await this.#console();
    if (watched() || this.#closed.signal.aborted) return;
    tellHuman(`${id} waits for you at ${address} or in "reins approve".`);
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
