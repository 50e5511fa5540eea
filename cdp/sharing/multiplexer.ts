import type { ProxyServer } from '../launch/proxy.ts';
import type { Viewport } from '../launch/viewport.ts';
import { releaseTarget, request } from '../transports/request.ts';
import type { Message, Transport } from '../transports/transport.ts';
import { ContextClient } from './context-client.ts';

/** Shares one connection to a browser among clients that each see only a browser context of their own. */
export class Multiplexer {
  readonly #clients = new Set<ContextClient>();
  #lastId = 0;

  constructor(private readonly options: { browser: Transport; viewport: Viewport | undefined; proxy?: ProxyServer }) {
    const { browser } = options;
    browser.messages.subscribe((message) => this.#route(message));
    browser.closed.then((reason) => {
      for (const client of this.#clients) client.end(reason);
    });
    request(browser, 'Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] }).catch(() => {});
  }

  /** A new context with one blank tab. */
  async open(): Promise<Transport> {
    const { browser, viewport, proxy } = this.options;
    const { browserContextId } = await request(browser, 'Target.createBrowserContext', {
      disposeOnDetach: true,
      proxyServer: proxy?.server,
      proxyBypassList: proxy?.bypass,
    });
    const nextId = () => ++this.#lastId;
    const client = new ContextClient({ browser, browserContextId, nextId, viewport });
    this.#clients.add(client);
    client.transport.closed.then(() => this.#clients.delete(client));
    try {
      await client.openTab({ url: 'about:blank' });
    } catch (error) {
      await client.transport.close();
      throw error;
    }
    return client.transport;
  }

  #route(message: Message): void {
    for (const client of this.#clients) if (client.claim(message)) return;
    if (message.method !== 'Target.attachedToTarget' || message.sessionId !== undefined) return;
    releaseTarget(this.options.browser, message);
  }
}
