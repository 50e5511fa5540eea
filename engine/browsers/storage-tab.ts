import type { CdpEvent } from '../../cdp/connection.ts';
import { byDeadline } from '../../cdp/remote/deadline.ts';
import { type Address, postIn, request, requestIn } from '../../cdp/transports/request.ts';
import type { Message, Transport } from '../../cdp/transports/transport.ts';
import type { Item } from './storage-state.ts';

const ANSWER_MS = 10_000;
const BLANK_PAGE = { responseCode: 200, responseHeaders: [{ name: 'content-type', value: 'text/html' }], body: '' };
/** An item may be named like a method of `localStorage`, and is then not among its properties. */
const READ = `Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at))
  .map((name) => ({ name, value: localStorage.getItem(name) }))`;

/**
 * Reaches any origin's local storage, which Chrome opens only to a document of that origin. A hidden tab is in no
 * window, history or list of pages, and its requests are answered here, so no server hears of it. One job at a time.
 */
export class StorageTab {
  readonly #targets = new Set<string>();
  readonly #sessions = new Set<string | undefined>();
  #open: (Address & { targetId: string; origin?: string }) | undefined;

  constructor(private readonly transport: Transport) {
    transport.messages.subscribe((message) => {
      const { method, params, sessionId } = message as CdpEvent;
      if (method === 'Target.attachedToTarget' && this.#targets.has(params.targetInfo.targetId))
        this.#sessions.add(params.sessionId);
      if (method === 'Fetch.requestPaused' && this.#sessions.has(sessionId))
        postIn({ transport, sessionId }, 'Fetch.fulfillRequest', { requestId: params.requestId, ...BLANK_PAGE });
    });
  }

  /** Chrome makes no hidden tab once the last page has closed, whose storage may still have to be read. */
  async open(): Promise<void> {
    await byDeadline(this.#openTab(), ANSWER_MS);
  }

  /** Whether the message is from this tab or about it. */
  owns(message: Message): boolean {
    const { method, params, sessionId } = message as CdpEvent;
    const isNews = method === 'Target.attachedToTarget' || method === 'Target.detachedFromTarget';
    return this.#sessions.has(isNews ? params.sessionId : sessionId);
  }

  /** Undefined where Chrome shows no page of that origin, such as an http one that it always takes to https. */
  read(origin: string): Promise<Item[] | undefined> {
    return this.#evaluate(origin, READ);
  }

  /** Gives what the origin then holds, or undefined if the items do not fit or it cannot be opened. */
  write(origin: string, items: Item[]): Promise<Item[] | undefined> {
    return this.#evaluate(
      origin,
      `(${JSON.stringify(items)}.forEach(({ name, value }) => localStorage.setItem(name, value)), ${READ})`,
    );
  }

  async #evaluate(origin: string, code: string): Promise<Item[] | undefined> {
    const expression = `location.origin === ${JSON.stringify(origin)} ? ${code} : undefined`;
    const run = async () => {
      const tab = this.#open ?? (await this.#openTab());
      if (tab.origin !== origin) await requestIn(tab, 'Page.navigate', { url: `${origin}/` });
      tab.origin = origin;
      const { result, exceptionDetails } = await requestIn(tab, 'Runtime.evaluate', {
        expression,
        returnByValue: true,
      });
      return exceptionDetails ? undefined : result.value;
    };
    try {
      return await byDeadline(run(), ANSWER_MS);
    } catch (error) {
      const { transport } = this;
      if (this.#open) postIn({ transport }, 'Target.closeTarget', { targetId: this.#open.targetId });
      this.#open = undefined;
      throw error;
    }
  }

  async #openTab() {
    const { transport } = this;
    const { targetId } = await request(transport, 'Target.createTarget', {
      url: 'about:blank',
      hidden: true,
      background: true,
    });
    this.#targets.add(targetId);
    const { sessionId } = await request(transport, 'Target.attachToTarget', { targetId, flatten: true });
    this.#open = { transport, sessionId, targetId };
    const tab = this.#open;
    await Promise.all([
      requestIn(tab, 'Fetch.enable', {}),
      // A site's service worker would answer with the site's own page.
      requestIn(tab, 'Network.enable', {}),
      requestIn(tab, 'Network.setBypassServiceWorker', { bypass: true }),
    ]);
    return tab;
  }
}
