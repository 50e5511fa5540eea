import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { CurrentWork } from './ownership.ts';
import { isWrite, type RequestRecord, type RequestStep } from './requests.ts';

const STREAMED = new Set(['Fetch', 'XHR', 'EventSource']);
const STREAM_TYPE = /event-stream|ndjson|jsonl|json-seq|stream\+json|x-component/;
const MOST_OPEN = 200;

/** How surely more of an answer is on its way to the page, from the surest down. */
export type Expectation =
  /** The body of a write's answer has not ended. */
  | 'answer'
  /** Nor has that of a read, or an event stream has yet to send its first event. */
  | 'body'
  /** An event stream has begun. It may be a subscription, which never ends. */
  | 'events'
  /** A socket was opened or written to. */
  | 'asked'
  /** A write went to a host that can answer on a channel that was open before, or a body may be open. */
  | 'possible';

const RANKED: Expectation[] = ['answer', 'body', 'events', 'asked', 'possible'];

const hostOf = (url: string) => (URL.canParse(url) ? new URL(url).hostname : '');

/** Follows the ways by which an answer can reach a page in parts: open bodies, event streams and WebSockets. */
export class OpenAnswers {
  readonly #bodies = new Map<string, { request: RequestRecord; isSure: boolean; hasEvents?: boolean }>();
  readonly #sockets = new Map<string, { host: string; round?: number }>();
  /** The hosts that the last round with a write wrote to. */
  #writes = { round: -1, hosts: new Set<string>() };

  constructor(events$: Observable<CdpEvent>, requests$: Observable<RequestStep>, work: CurrentWork) {
    requests$.subscribe(({ stage, request }) => {
      if (!STREAMED.has(request.type)) return;
      if (stage === 'started') this.#bodies.set(request.id, { request, isSure: true });
      if (stage === 'started' && request.own && isWrite(request)) this.#noteWrite(request);
      if (stage === 'ended') this.#bodies.delete(request.id);
    });
    events$.subscribe(({ method, params }) => {
      const round = work().phase === 'idle' ? undefined : work().round;
      switch (method) {
        case 'Network.responseReceived': {
          const { mimeType, headers } = params.response;
          // Chrome never tells of the end of a `no-store` body that the page does not read.
          const isSure = STREAM_TYPE.test(mimeType) || headers?.['cache-control'] !== 'no-store';
          Object.assign(this.#bodies.get(params.requestId) ?? {}, { isSure });
          break;
        }
        case 'Network.eventSourceMessageReceived':
          Object.assign(this.#bodies.get(params.requestId) ?? {}, { hasEvents: true });
          break;
        case 'Network.webSocketCreated':
          if (this.#sockets.size < MOST_OPEN) this.#sockets.set(params.requestId, { host: hostOf(params.url), round });
          break;
        case 'Network.webSocketFrameSent':
          // A socket that was opened before Reins came to the tab has not been announced.
          if (round !== undefined)
            this.#sockets.set(params.requestId, { host: '', ...this.#sockets.get(params.requestId), round });
          break;
        case 'Network.webSocketClosed':
          this.#sockets.delete(params.requestId);
          break;
        case 'Page.frameNavigated':
          if (!params.frame.parentId) this.#sockets.clear();
      }
    });
  }

  /** What one round of the agent's work may still get. */
  expectedBy(round: number): Expectation | undefined {
    const wroteTo = (host: string) => this.#writes.round === round && this.#writes.hosts.has(host);
    const found = new Set<Expectation>();
    for (const { request, isSure, hasEvents } of this.#bodies.values()) {
      // Until its headers come, any other request is waited for as a whole.
      if (request.status === undefined && request.type !== 'EventSource') continue;
      if (!request.own || request.round !== round) {
        if (isSure && wroteTo(hostOf(request.url))) found.add('possible');
      } else found.add(!isSure ? 'possible' : hasEvents ? 'events' : isWrite(request) ? 'answer' : 'body');
    }
    for (const socket of this.#sockets.values()) {
      if (socket.round === round) found.add('asked');
      else if (wroteTo(socket.host)) found.add('possible');
    }
    return RANKED.find((expectation) => found.has(expectation));
  }

  #noteWrite({ round, url }: RequestRecord): void {
    if (this.#writes.round !== round) this.#writes = { round, hosts: new Set() };
    this.#writes.hosts.add(hostOf(url));
  }
}
