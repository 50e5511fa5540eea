import type { Protocol } from 'devtools-protocol';
import type { Viewport } from '../launch/viewport.ts';
import { request } from '../transports/request.ts';
import type { Message, Transport } from '../transports/transport.ts';
import { ContextTransport } from './context-transport.ts';

/** Shares one connection to a browser among clients that each see only a browser context of their own. */
export class Multiplexer {
  readonly #browser: Transport;
  readonly #viewport: Viewport | undefined;
  readonly #clients = new Set<ContextTransport>();
  #lastId = 0;

  constructor({ browser, viewport }: { browser: Transport; viewport: Viewport | undefined }) {
    this.#browser = browser;
    this.#viewport = viewport;
    browser.messages.subscribe((message) => this.#route(message));
    browser.closed.then((reason) => {
      for (const client of this.#clients) void client.close(reason);
    });
    this.#send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
  }

  /** A new context with one blank tab. */
  async open(): Promise<Transport> {
    const browser = this.#browser;
    const { browserContextId } = await request(browser, 'Target.createBrowserContext', { disposeOnDetach: true });
    const nextId = () => ++this.#lastId;
    const client = new ContextTransport({ browser, browserContextId, nextId, viewport: this.#viewport });
    this.#clients.add(client);
    client.closed.then(() => this.#clients.delete(client));
    try {
      await client.openTab({ url: 'about:blank' });
    } catch (error) {
      await client.close();
      throw error;
    }
    return {
      messages: client.messages,
      closed: client.closed,
      send: (c) => client.send(c),
      close: () => client.close(),
    };
  }

  #route(message: Message): void {
    for (const client of this.#clients) if (client.claim(message)) return;
    if (message.method !== 'Target.attachedToTarget' || message.sessionId !== undefined) return;
    // Auto-attach holds every new tab, so one that no client wants is let go.
    const { sessionId, waitingForDebugger } = message.params as Protocol.Target.AttachedToTargetEvent;
    if (waitingForDebugger) this.#send('Runtime.runIfWaitingForDebugger', {}, sessionId);
    this.#send('Target.detachFromTarget', { sessionId });
  }

  #send(method: string, params: object, sessionId?: string): void {
    this.#browser.send({ id: ++this.#lastId, method, params, sessionId });
  }
}
