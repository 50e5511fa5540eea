import { Subject } from 'rxjs';
import type { CdpEvent, CdpEventOf, Connection } from '../cdp/connection.ts';
import type { LinkTraits } from '../cdp/transports/transport.ts';
import type { WorkFact } from '../core/facts.ts';
import { messageOf } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import type { Notice } from './notices.ts';

type Progress = CdpEventOf<'Browser.downloadProgress'>['params'];

const MOST_UNTOLD = 1_000;

interface DownloadsContext {
  connection: Connection;
  link(): Pick<LinkTraits, 'owned' | 'local'>;
  /** The agent's tab that has this frame. */
  tabOf(frame: string): { humanIsHere: boolean; hasHumanGesture(frame: string): Promise<boolean> } | undefined;
  /** Gives a finished file its name. */
  keep(file: { guid: string; name: string }): Promise<{ path: string; bytes: number }>;
  discard(file: { guid: string; bytes: number }): Promise<{ hasRoom: boolean }>;
}

/** The downloads of the agent's tabs. They belong to no one tab, since the tab that starts one often closes. */
export class Downloads {
  readonly work$ = new Subject<WorkFact>();
  /** How many have begun so far. */
  begun = 0;
  /** The paths of those that the present task has saved. */
  readonly saved = new Set<string>();
  /** How many more may begin. A page can ask for any number, and Chrome asks nobody in a browser that is Reins' own. */
  #allowance = 0;
  readonly #finished: Notice[] = [];
  /** By guid. */
  readonly #running = new Map<string, { name: string; isWanted: Promise<boolean> }>();

  constructor(private readonly context: DownloadsContext) {
    context.connection.events$.subscribe((event) => this.#note(event));
  }

  /** What has finished since the last reply, and what has not. */
  take(): Notice[] {
    const running = [...this.#running.values()].map(({ name }) => `${name} (still running)`);
    return [...this.#finished.splice(0), ...running.map((text): Notice => ({ kind: 'download', text }))];
  }

  allow(after: keyof typeof LIMITS.downloads): void {
    this.#allowance = LIMITS.downloads[after];
  }

  /** A click on one page is no licence for the next. */
  newPage(): void {
    this.#allowance = Math.min(this.#allowance, LIMITS.downloads.load);
  }

  reset(): void {
    this.#running.clear();
  }

  #note({ method, params }: CdpEvent): void {
    if (method === 'Browser.downloadWillBegin') {
      const { link, tabOf, connection } = this.context;
      const { guid, frameId, suggestedFilename: name } = params;
      const tab = tabOf(frameId);
      if (!link().owned && !tab) return;
      this.begun++;
      const isWanted = this.#isWanted(tab, frameId);
      this.#running.set(guid, { name, isWanted });
      void isWanted.then((wanted) => wanted || connection.session().post('Browser.cancelDownload', { guid }));
      this.work$.next({ type: 'work.started', id: params.guid });
    }
    if (method === 'Browser.downloadProgress' && params.state !== 'inProgress') void this.#finish(params);
  }

  async #isWanted(tab: ReturnType<DownloadsContext['tabOf']>, frameId: string): Promise<boolean> {
    if (!this.context.link().owned || tab?.humanIsHere || this.#allowance-- > 0) return true;
    return (await tab?.hasHumanGesture(frameId)) === true;
  }

  async #finish(progress: Progress): Promise<void> {
    const { guid } = progress;
    const running = this.#running.get(guid);
    if (!running) return;
    const { name, isWanted } = running;
    const notice: Notice = (await isWanted)
      ? {
          kind: 'download',
          text: await this.#outcome(progress, name).catch((error) => `${name} could not be kept: ${messageOf(error)}`),
        }
      : await this.#discard(guid, name);
    this.#running.delete(guid);
    if (this.#finished.length < MOST_UNTOLD) this.#finished.push(notice);
    this.work$.next({ type: 'work.ended', id: guid });
  }

  /** A small file is complete before Chrome hears that it is not wanted. */
  async #discard(guid: string, name: string): Promise<Notice> {
    if (this.context.link().local) await this.context.discard({ guid, bytes: 0 }).catch(() => {});
    return { kind: 'unasked', text: name };
  }

  async #failure({ guid, totalBytes, receivedBytes }: Progress, name: string): Promise<string> {
    const { owned, local } = this.context.link();
    const file = { guid, bytes: Math.max(totalBytes, receivedBytes) };
    const disk = owned && local ? await this.context.discard(file).catch(() => undefined) : undefined;
    return `${name} failed${disk?.hasRoom === false ? ', as the disk has no room for it' : ''}`;
  }

  async #outcome(progress: Progress, name: string): Promise<string> {
    const { guid, state, filePath, receivedBytes } = progress;
    const link = this.context.link();
    if (state === 'canceled') return this.#failure(progress, name);
    if (!link.local) return `${name} (${receivedBytes} bytes) is on the browser's machine, which Reins cannot read`;
    const { path, bytes } = link.owned
      ? await this.context.keep({ guid, name })
      : { path: filePath, bytes: receivedBytes };
    // In a person's browser, what they download themselves is none of the task's.
    if (path && (link.owned || this.#allowance-- > 0)) this.saved.add(path);
    return `${path ?? `${name}, in the browser's download folder`} (${bytes} bytes)`;
  }
}
