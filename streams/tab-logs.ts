import type { Observable } from 'rxjs';
import { ConsoleLog, type ConsoleSource } from './console-log.ts';
import { entersLocalNetwork } from './local-network.ts';
import { Log } from './log.ts';
import { AWAITED, isAwaited, isWrite, type RequestRecord, type RequestStep } from './requests.ts';

/** A script, style sheet, picture or font that has not failed. A dev server sends hundreds. */
export const isAsset = ({ type, status = 0, error }: RequestRecord): boolean =>
  ['Script', 'Stylesheet', 'Image', 'Font', 'Media'].includes(type) && status < 400 && error === undefined;

const isUnanswered = (request: RequestRecord) => isAwaited(request) && !request.status && !request.hasEnded;

/** A tab's console and requests. What is asked of them here is about its present document. */
export class TabLogs {
  /** How the last request for the tab's own document went. */
  document: RequestRecord | undefined;
  /** The request that brought the present page. */
  loader = '';
  /** The loaders of pages that answer a POST: the back-forward cache brings one back with no request. */
  readonly #posts = new Set<string>();
  readonly console: ConsoleLog;
  readonly network = new Log<RequestRecord>((request) => !isAsset(request));
  /** The requests that a person has caused, whose headers and bodies are never read. */
  readonly humans = new WeakSet<RequestRecord>();
  readonly #told = new WeakSet<RequestRecord>();

  constructor(source: ConsoleSource & { requests$: Observable<RequestStep>; mainFrame: string; isAgents(): boolean }) {
    const { events$, requests$, mainFrame } = source;
    this.console = new ConsoleLog(source);
    events$.subscribe(({ method, params }) => {
      // A redirect keeps its loader, and mostly turns a POST into a GET.
      if (method === 'Network.requestWillBeSent' && params.type === 'Document' && params.frameId === mainFrame)
        this.#posts[params.request.method === 'POST' ? 'add' : 'delete'](params.loaderId);
      if (method !== 'Page.frameNavigated' || params.frame.id !== mainFrame) return;
      this.loader = params.frame.loaderId;
      this.console.turnPage(params.frame.url);
      this.network.turnPage(params.frame.url, ({ loader }) => loader === params.frame.loaderId);
    });
    requests$.subscribe(({ stage, request }) => {
      if (stage !== 'started') return;
      this.network.add(request);
      if (!source.isAgents()) this.humans.add(request);
      if (request.type === 'Document' && request.frame === mainFrame) this.document = request;
    });
  }

  requestOf(id: string): RequestRecord | undefined {
    return this.network.entries.findLast((request) => request.id === id);
  }

  /** The page waits for an answer from this address. */
  awaits(address: string): boolean {
    return this.network.entries.some(({ url, hasEnded }) => !hasEnded && url.split(/[?#]/)[0] === address);
  }

  /** The public page at `from` waits for an answer from this computer or its network. */
  awaitsLocalNetwork(from: string): boolean {
    return this.#own.some((request) => isUnanswered(request) && entersLocalNetwork({ from, to: request.url }));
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
    return this.network.entries.filter(({ type }) => AWAITED.has(type)).length;
  }

  get hasThrown(): boolean {
    return this.console.log.entries.some(({ level }) => level === 'uncaught');
  }

  get embedsPdf(): boolean {
    return this.network.entries.some(
      (request) => request !== this.document && request.mimeType === 'application/pdf' && !AWAITED.has(request.type),
    );
  }

  get #own(): RequestRecord[] {
    return this.network.entries.filter(({ own }) => own);
  }
}
