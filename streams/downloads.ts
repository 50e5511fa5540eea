import { Subject } from 'rxjs';
import type { CdpEvent, CdpEventOf } from '../cdp/connection.ts';
import { within } from '../core/clock.ts';
import type { WorkFact } from '../core/facts.ts';
import { messageOf } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import type { KernelContext } from '../engine/kernel/context.ts';
import type { TabRuntime } from '../engine/kernel/tab-runtime.ts';
import { NoticeBuffer } from '../perception/notices.ts';
import type { Notice } from './notices.ts';

type Progress = CdpEventOf<'Browser.downloadProgress'>['params'];

const GESTURE_PATIENCE = 1_000;

/** The downloads of the agent's tabs. They belong to no one tab, since the tab that starts one often closes. */
export class Downloads {
  readonly work$ = new Subject<WorkFact>();
  /** How many have begun so far. */
  begun = 0;
  /** The paths of those that the present task has saved. */
  readonly saved = new Set<string>();
  /** How many more may begin. A page can ask for any number, and Chrome asks nobody in a browser that is Reins' own. */
  #allowance = 0;
  readonly #notices$ = new Subject<Notice>();
  readonly #notices = new NoticeBuffer(this.#notices$);
  /** By guid. */
  readonly #running = new Map<string, { name: string; isWanted: Promise<boolean> }>();

  constructor(private readonly kernel: KernelContext) {
    kernel.ports.connection.events$.subscribe((event) => this.#note(event));
  }

  /** What has finished since the last reply, and what has not. */
  take(): string[] {
    for (const { name } of this.#running.values())
      this.#notices.add({ kind: 'download', text: `${name} (still running)` });
    return this.#notices.take();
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
      const { link, tabs, ports } = this.kernel;
      const { guid, frameId, suggestedFilename: name } = params;
      const tab = [...tabs.values()].find((each) => each.hasFrame(frameId));
      if (!link.owned && !tab) return;
      this.begun++;
      const isWanted = this.#isWanted(tab, frameId);
      this.#running.set(guid, { name, isWanted });
      void isWanted.then((wanted) => wanted || ports.connection.session().post('Browser.cancelDownload', { guid }));
      this.work$.next({ type: 'work.started', id: params.guid });
    }
    if (method === 'Browser.downloadProgress' && params.state !== 'inProgress') void this.#finish(params);
  }

  async #isWanted(tab: TabRuntime | undefined, frameId: string): Promise<boolean> {
    const { link, ports } = this.kernel;
    if (!link.owned || tab?.humanIsHere) return true;
    if (this.#allowance-- > 0) return true;
    // A person may click in the window at any time.
    const frame = link.visible && tab?.session && !tab.isInCall ? tab.tree.get(frameId) : undefined;
    return (
      (frame && (await within(ports.clock, GESTURE_PATIENCE, frame.call('hasGesture')).catch(() => false))) === true
    );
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
    this.#notices$.next(notice);
    this.work$.next({ type: 'work.ended', id: guid });
  }

  /** A small file is complete before Chrome hears that it is not wanted. */
  async #discard(guid: string, name: string): Promise<Notice> {
    if (this.kernel.link.local) await this.kernel.ports.host('discardDownload', { guid }).catch(() => {});
    return { kind: 'unasked', text: name };
  }

  async #outcome({ guid, state, filePath, receivedBytes }: Progress, name: string): Promise<string> {
    const { link, ports } = this.kernel;
    if (state === 'canceled') return `${name} failed`;
    if (!link.local) return `${name} (${receivedBytes} bytes) is on the browser's machine, which Reins cannot read`;
    const { path, bytes } = link.owned
      ? await ports.host('keepDownload', { guid, name })
      : { path: filePath, bytes: receivedBytes };
    // In a person's browser, what they download themselves is none of the task's.
    if (path && (link.owned || this.#allowance-- > 0)) this.saved.add(path);
    return `${path ?? `${name}, in the browser's download folder`} (${bytes} bytes)`;
  }
}
