import type { Session } from '../../cdp/connection.ts';
import type { PausedRequest, RequestHandler } from '../../cdp/interception.ts';
import type { Mock } from '../../core/overrides.ts';
import { fromOrigin, originOf } from '../../core/url.ts';
import { requestText } from '../../streams/notices.ts';
import type { TabRuntime } from './tab-runtime.ts';

const MOST_MOCKS = 100;
const MOST_REMEMBERED = 600;

/** Whether a text is the pattern, with any text in place of each `*`. */
function fits(text: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  const end = rest.reduce(
    (at, part) => (at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length),
    first.length,
  );
  return text.startsWith(first) && end >= 0 && end <= text.length - last.length && text.endsWith(last);
}

/** A pattern may leave out the scheme, the origin or the query. */
function matches({ pattern }: Mock, url: string): boolean {
  const path = fromOrigin(url, originOf(url));
  const forms = [url, url.replace(/^\w+:\/\//, ''), path, path.slice(1)];
  return forms.some((form) => fits(form, pattern) || fits(form.replace(/\?.*/s, ''), pattern));
}

/** Text that was not judged to be code is never given a type under which it would run. */
function typeOf({ body, runsOn }: Mock, resourceType: string): string {
  if (runsOn && resourceType === 'Script') return 'text/javascript';
  if (runsOn && resourceType === 'Stylesheet') return 'text/css';
  if (/^\s*[[{"]/.test(body)) return 'application/json';
  return runsOn ? 'text/html' : 'text/plain';
}

function fulfil(
  session: Session,
  { requestId, request }: PausedRequest,
  responseCode: number,
  type: string,
  body: string,
): void {
  const headers = {
    'content-type': `${type}; charset=utf-8`,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
    'access-control-allow-origin': request.headers.origin,
    'access-control-allow-credentials': request.headers.origin && 'true',
    'access-control-allow-methods': request.headers['access-control-request-method'],
    'access-control-allow-headers': request.headers['access-control-request-headers'],
    'access-control-max-age': request.method === 'OPTIONS' ? '0' : undefined,
  };
  const responseHeaders = Object.entries(headers).flatMap(([name, value]) => (value ? { name, value } : []));
  session.post('Fetch.fulfillRequest', {
    requestId,
    responseCode,
    responseHeaders,
    body: Buffer.from(body).toString('base64'),
  });
}

/** Answers a tab's requests in the server's place. What it answers never leaves, and so needs no verdict. */
export class Mocks {
  /** By their network ids. */
  readonly #answered = new Set<string>();
  #used = { doc: '', mocks: new Set<Mock>() };

  constructor(private readonly tab: TabRuntime) {}

  /** Chrome is to pause all that may match. In its patterns, `?` is any one character. */
  get addresses(): string[] {
    return this.tab.standing.mocks.map(({ pattern }) => `*${pattern.replaceAll('\\', '?')}*`);
  }

  /** The latest mock that matches answers. Null ends them all. */
  async add(mock: Mock | null): Promise<void> {
    const { standing } = this.tab;
    standing.mocks = mock ? [mock, ...standing.mocks].slice(0, MOST_MOCKS) : [];
    await this.tab.intercept();
  }

  /** The mocks with a body that are in force, or have answered this document. It may then show the agent's words. */
  get withBodies(): string[] {
    const { standing, tree } = this.tab;
    const mocks = [...standing.mocks, ...(this.#used.doc === tree.main.doc ? this.#used.mocks : [])];
    return [...new Set(mocks.flatMap(({ method = '', pattern, body }) => (body ? `${method} ${pattern}`.trim() : [])))];
  }

  hasAnswered = (networkId: string): boolean => this.#answered.has(networkId);

  readonly handler: RequestHandler = (paused, session) => {
    const { request, requestId, networkId, resourceType, frameId, responseStatusCode, responseErrorReason } = paused;
    if ((responseStatusCode ?? responseErrorReason) !== undefined) return undefined;
    const { tree, standing } = this.tab;
    const asksAhead = request.headers['access-control-request-method'];
    const method = asksAhead ?? request.method;
    const runsOn = originOf(resourceType === 'Document' ? request.url : (tree.get(frameId)?.url ?? ''));
    const mock = standing.mocks.find(
      (each) => (each.method ?? method) === method && (each.runsOn ?? runsOn) === runsOn && matches(each, request.url),
    );
    if (!mock) return this.#cutOff(paused, session);
    const { outcome, body } = mock;
    if (asksAhead) fulfil(session, paused, 204, 'text/plain', '');
    else if (outcome === 'abort') session.post('Fetch.failRequest', { requestId, errorReason: 'Failed' });
    else fulfil(session, paused, outcome, typeOf(mock, resourceType), body);
    if (asksAhead) return 'answered';
    if (this.#answered.size >= MOST_REMEMBERED) this.#answered.delete(this.#answered.values().next().value ?? '');
    this.#answered.add(networkId ?? '');
    if (this.#used.doc !== tree.main.doc) this.#used = { doc: tree.main.doc, mocks: new Set() };
    this.#used.mocks.add(mock);
    const told = { ...request, ...(outcome === 'abort' ? { error: 'aborted' } : { status: outcome }) };
    this.tab.notify({ kind: 'mock', text: requestText(told, originOf(tree.main.url)) });
    return 'answered';
  };

  /** Chrome cuts off only the page's own sessions, and a service worker has another. */
  #cutOff({ requestId }: PausedRequest, session: Session): 'answered' | undefined {
    if (this.tab.standing.overrides.network !== 'offline') return undefined;
    session.post('Fetch.failRequest', { requestId, errorReason: 'InternetDisconnected' });
    return 'answered';
  }
}
