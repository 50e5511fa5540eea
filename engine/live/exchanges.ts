import { isUtf8 } from 'node:buffer';
import type { Protocol } from 'devtools-protocol';
import type { CdpEvent, Connection } from '../../cdp/connection.ts';
import { cut } from '../../core/text.ts';
import { maskHeader, maskNamed } from '../../policy/masking.ts';
import { keepNewest } from './keep-newest.ts';

const MOST_KEPT = 600;
const LONGEST = { header: 500, headers: 60, sent: 16_000, answer: 100_000 };
/** These are the same in nearly every request. */
const ROUTINE =
  /^(:|sec-|accept-(encoding|language)$|user-agent$|connection$|keep-alive$|host$|date$|priority$|upgrade-insecure|content-length$|transfer-encoding$|referer$)/i;
const ANY_TYPE = /^accept:.*\*\/\*/i;

interface Exchange {
  session?: string;
  sent: Map<string, string>;
  received: Map<string, string>;
  body?: string;
}

function keepHeaders(kept: Map<string, string>, headers: Protocol.Network.Headers): void {
  for (const [name, value] of Object.entries(headers).slice(0, LONGEST.headers))
    if (!ROUTINE.test(name) && !ANY_TYPE.test(`${name}:${value}`))
      kept.set(name.toLowerCase(), cut(maskHeader(name, value), LONGEST.header));
}

function textOf(bytes: Buffer, longest: number): string {
  const text = bytes
    .subarray(0, longest)
    .toString()
    .replace(/\ufffd+$/, '');
  const isText = isUtf8(bytes) && !text.includes('\0');
  // A form's fields stand before its files.
  if (!isText && !text.startsWith('--')) return `(${bytes.length} bytes, not text)`;
  return text.replace(/[\0\ufffd].*/s, '') + (bytes.length > longest || !isText ? '…' : '');
}

/** The masked headers and bodies of the newest requests. They stay below the journal until one is asked for. */
export class Exchanges {
  readonly #kept = new Map<string, Exchange>();

  constructor(private readonly side: Connection) {
    side.events$.subscribe((event) => this.#note(event));
  }

  /** The gate has read this request, so it is the agent's. */
  keepBody({ networkId, request }: Protocol.Fetch.RequestPausedEvent, session: string | undefined): void {
    if (!networkId || !request.hasPostData) return;
    const parts = (request.postDataEntries ?? [])
      .slice(0, 20)
      .map(({ bytes = '' }) => Buffer.from(bytes.slice(0, 4 * LONGEST.sent), 'base64'));
    const text = parts.length > 0 ? textOf(Buffer.concat(parts), LONGEST.sent) : '(a file or a stream)';
    this.#exchange(networkId, session).body = maskNamed(text, { isSent: true });
  }

  /** The lines of a request after `>`, and those of its answer after `<`. */
  async describe(requestId: string, hasAnswer: boolean): Promise<string> {
    const exchange = this.#kept.get(requestId);
    if (!exchange) return '(its headers and bodies are no longer kept)';
    const answer = hasAnswer && (await this.#answer(requestId, exchange));
    const lines = (lead: string, headers: Map<string, string>, body: string | false | undefined) => [
      ...[...headers].flatMap(([name, values]) => values.split('\n').map((value) => `${lead} ${name}: ${value}`)),
      ...(body ? [`${lead} body: ${body}`] : []),
    ];
    return [...lines('>', exchange.sent, exchange.body), ...lines('<', exchange.received, answer)].join('\n');
  }

  async #answer(requestId: string, { session }: Exchange): Promise<string> {
    try {
      const { body, base64Encoded } = await this.side.session(session).send('Network.getResponseBody', { requestId });
      return maskNamed(textOf(Buffer.from(body, base64Encoded ? 'base64' : 'utf8'), LONGEST.answer));
    } catch {
      return '(not kept: it is large, old or still arriving)';
    }
  }

  #exchange(requestId: string, session: string | undefined): Exchange {
    const exchange = this.#kept.get(requestId) ?? { session, sent: new Map(), received: new Map() };
    keepNewest(this.#kept.set(requestId, exchange), MOST_KEPT);
    return exchange;
  }

  /** Cookies come in events of their own, before or after the others. */
  #note({ method, params, sessionId }: CdpEvent): void {
    const of = (requestId: string) => this.#exchange(requestId, sessionId);
    if (method === 'Network.requestWillBeSent') keepHeaders(of(params.requestId).sent, params.request.headers);
    if (method === 'Network.requestWillBeSentExtraInfo') keepHeaders(of(params.requestId).sent, params.headers);
    if (method === 'Network.responseReceived') keepHeaders(of(params.requestId).received, params.response.headers);
    if (method === 'Network.responseReceivedExtraInfo') keepHeaders(of(params.requestId).received, params.headers);
  }
}
