import type { Protocol } from 'devtools-protocol';
import type { Connection } from '../../cdp/connection.ts';
import type { PausedFacts } from '../../core/page-request.ts';
import { keepNewest } from './keep-newest.ts';

/** The kernel asks about a request at once, or never. */
const KEPT_UNREAD = { ms: 30_000, most: 2_000 };
const MOST_READ = 2_000;

/** Keeps paused requests whole, below the journal. One that the kernel does not ask about, such as a person's, is never read. */
export class PausedRequests {
  readonly #unread = new Map<string, Protocol.Fetch.RequestPausedEvent>();
  readonly #read = new Map<string, { url: string; caller?: string }>();

  constructor(private readonly side: Connection) {
    side.events$.subscribe(({ method, params }) => {
      if (method !== 'Fetch.requestPaused' || params.responseStatusCode || params.responseErrorReason) return;
      const { requestId } = params;
      this.#unread.set(requestId, params);
      keepNewest(this.#unread, KEPT_UNREAD.most);
      if (params.request.hasPostData) setTimeout(() => this.#unread.delete(requestId), KEPT_UNREAD.ms).unref();
    });
  }

  /** `onRead` is given the whole request. */
  async read(requestId: string, onRead: (paused: Protocol.Fetch.RequestPausedEvent) => void): Promise<PausedFacts> {
    const paused = this.#unread.get(requestId);
    if (!paused) throw new Error('The request is no longer kept');
    const { request, resourceType } = paused;
    onRead(paused);
    this.#unread.delete(requestId);
    this.#read.set(requestId, { url: request.url, caller: request.headers.Origin });
    keepNewest(this.#read, MOST_READ);
    const { requestFacts } = await import('./request-facts.ts');
    return requestFacts(request, resourceType);
  }

  /** Redirects a parked request to the address that it had, tokens and all. */
  async resend(session: string | undefined, requestId: string): Promise<void> {
    const { url = 'about:blank', caller = '*' } = this.#read.get(requestId) ?? {};
    // Another origin's redirect is followed only if CORS allows it. The real answer is checked in its turn.
    const headers = {
      location: url,
      'access-control-allow-origin': caller,
      'access-control-allow-credentials': 'true',
    };
    const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
    await this.side
      .session(session)
      .send('Fetch.fulfillRequest', { requestId, responseCode: 307, responseHeaders, body: '' });
  }
}
