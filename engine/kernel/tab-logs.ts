import type { Observable } from 'rxjs';
import type { CdpEvent } from '../../cdp/connection.ts';
import { consoleLines } from '../../streams/console-lines.ts';
import { requestText } from '../../streams/notices.ts';
import type { RequestRecord, RequestStep } from '../../streams/requests.ts';

const MOST_ENTRIES = 300;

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
  readonly #console = new Log<{ line: string; times: number }>(({ line }) => /^(uncaught|error)/.test(line));
  readonly #network = new Log<RequestRecord>(({ status = 0, error }) => status >= 400 || error !== undefined);

  constructor(events$: Observable<CdpEvent>, requests$: Observable<RequestStep>, mainFrame: string) {
    events$.subscribe(({ method, params }) => {
      if (method !== 'Page.frameNavigated' || params.frame.id !== mainFrame) return;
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

  /** The requests that the agent's work has started since the page began to load. */
  get own(): RequestRecord[] {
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
