import { Subject } from 'rxjs';
import type { CdpEvent, Connection } from '../../cdp/connection.ts';
import type { DialogFacts } from '../../core/gate.ts';

interface Window {
  targetId: string;
  openerId?: string;
  /** The value of `count` when it was attached to. */
  number: number;
  dialog?: DialogFacts;
}

/** Knows what a person at the window would see over a tab: the popups that it opens, and dialogs. */
export class PopupTracker {
  readonly changed$ = new Subject<void>();
  count = 0;
  /** By session. */
  readonly #windows = new Map<string, Window>();

  constructor(side: Connection) {
    side.events$.subscribe((event) => this.#note(event) && this.changed$.next());
  }

  /** The session of the newest popup that the tab has opened after `count` was `since`, or else its own. */
  frontOf(sessionId: string, since: number): string {
    const opener = this.#windows.get(sessionId)?.targetId;
    const popup = [...this.#windows].findLast(([, each]) => opener && each.openerId === opener && each.number > since);
    return popup ? this.frontOf(popup[0], since) : sessionId;
  }

  dialogOf(sessionId: string | undefined): DialogFacts | undefined {
    return this.#windows.get(sessionId ?? '')?.dialog;
  }

  #note({ method, params, sessionId = '' }: CdpEvent): boolean {
    if (method === 'Target.detachedFromTarget') return this.#windows.delete(params.sessionId);
    if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'page') {
      const { targetId, openerId } = params.targetInfo;
      this.#windows.set(params.sessionId, { targetId, openerId, number: ++this.count });
      return true;
    }
    const window = this.#windows.get(sessionId);
    if (window && method === 'Page.javascriptDialogClosed') window.dialog = undefined;
    else if (window && method === 'Page.javascriptDialogOpening')
      window.dialog = { type: params.type, message: params.message };
    else return false;
    return true;
  }
}
