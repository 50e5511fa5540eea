import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import { consoleLines } from './console-lines.ts';
import { requestText } from './notices.ts';
import { AWAITED, isAwaited, isWrite, type RequestRecord, type RequestStep } from './requests.ts';

const MOST_ENTRIES = 300;

const isUnanswered = (request: RequestRecord) => isAwaited(request) && !request.status && !request.hasEnded;

/** The newest entries of a log. When it is full, those that tell of no trouble go first. */
class Log<Entry> {
  entries: Entry[] = [];
  #dropped = 0;

  constructor(private readonly isTrouble: (entry: Entry) => boolean) {}

  add(entry: Entry): void {
    if (this.entries.push(entry) <= MOST_ENTRIES) return;
    const plain = this.entries.findIndex((each, at) => at >= MOST_ENTRIES / 2 || !this.isTrouble(each));
    this.entries.splice(plain < MOST_ENTRIES / 2 ? plain : 0, 1);
    this.#dropped++;
  }

  restart(kept: Entry[]): void {
    this.entries = kept;
    this.#dropped = 0;
  }

  print(linesOf: (entry: Entry) => string | string[]): string[] {
    const gap = this.#dropped > 0 ? [`... ${this.#dropped} earlier entries were not kept`] : [];
    return [...gap, ...this.entries.flatMap(linesOf)];
  }
}

/** The console and the requests of a tab's present document. */
export class TabLogs {
  /** How the last request for the tab's own document went. */
  document: RequestRecord | undefined;
  /** The request that brought the present page. */
  loader = '';
  /** The loaders of pages that answer a POST: the back-forward cache brings one back with no request. */
  readonly #posts = new Set<string>();
  readonly #console = new Log<{ line: string; times: number }>(({ line }) => /^(uncaught|error)/.test(line));
  readonly #network = new Log<RequestRecord>(({ status = 0, error }) => status >= 400 || error !== undefined);

  readonly #told = new WeakSet<RequestRecord>();

  constructor(events$: Observable<CdpEvent>, requests$: Observable<RequestStep>, mainFrame: string) {
    events$.subscribe(({ method, params }) => {
      // A redirect keeps its loader, and mostly turns a POST into a GET.
      if (method === 'Network.requestWillBeSent' && params.type === 'Document' && params.frameId === mainFrame)
        this.#posts[params.request.method === 'POST' ? 'add' : 'delete'](params.loaderId);
      if (method !== 'Page.frameNavigated' || params.frame.id !== mainFrame) return;
      this.loader = params.frame.loaderId;
      this.#console.restart([]);
      this.#network.restart(this.#network.entries.filter(({ loader }) => loader === params.frame.loaderId));
    });
    consoleLines(events$).subscribe((line) => {
      const last = this.#console.entries.at(-1);
      if (last?.line === line) last.times++;
      else this.#console.add({ line, times: 1 });
    });
    requests$.subscribe(({ stage, request }) => {
      if (stage !== 'started') return;
      this.#network.add(request);
      if (request.type === 'Document' && request.frame === mainFrame) this.document = request;
    });
  }

  requestOf(id: string): RequestRecord | undefined {
    return this.#network.entries.findLast((request) => request.id === id);
  }

  /** The page waits for an answer from this address. */
  awaits(address: string): boolean {
    return this.#network.entries.some(({ url, hasEnded }) => !hasEnded && url.split(/[?#]/)[0] === address);
  }

  /** The writes that one round of the agent's work has started. */
  writesOf(round: number): RequestRecord[] {
    return this.#own.filter((request) => request.round === round && [...request.hops, request].some(isWrite));
  }

  /** The agent's unanswered writes. One of an earlier round may be a long poll, and is given only once. */
  takePendingWrites(round: number): RequestRecord[] {
    const pending = this.#own.filter(
      (request) => isWrite(request) && isUnanswered(request) && (request.round === round || !this.#told.has(request)),
    );
    for (const request of pending) this.#told.add(request);
    return pending;
  }

  /** The page is the answer to a POST, which Chrome sends again on a reload without asking. */
  get showsPost(): boolean {
    return this.#posts.has(this.loader);
  }

  get isDocumentArriving(): boolean {
    return this.document !== undefined && !this.document.hasEnded;
  }

  /** A frame or an answer that the agent's work has asked for is yet to come. */
  get isContentArriving(): boolean {
    return this.#own.some((request) => isUnanswered(request) || (request.type === 'Document' && !request.hasEnded));
  }

  /** How many scripts, style sheets and answers the page has asked for. */
  get awaitedCount(): number {
    return this.#network.entries.filter(({ type }) => AWAITED.has(type)).length;
  }

  get hasThrown(): boolean {
    return this.#console.entries.some(({ line }) => line.startsWith('uncaught'));
  }

  get embedsPdf(): boolean {
    return this.#network.entries.some(
      (request) => request !== this.document && request.mimeType === 'application/pdf' && !AWAITED.has(request.type),
    );
  }

  get #own(): RequestRecord[] {
    return this.#network.entries.filter(({ own }) => own);
  }

  lines(what: 'console' | 'network', pageOrigin: string): string[] {
    if (what === 'console')
      return this.#console.print(({ line, times }) => (times > 1 ? `${line} (${times} times)` : line));
    return this.#network.print((request) =>
      [...request.hops, request].map((exchange) => `${requestText(exchange, pageOrigin)} ${request.type}`),
    );
  }
}
