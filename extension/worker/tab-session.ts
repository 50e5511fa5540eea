import type { Protocol } from 'devtools-protocol';
import type { RelayedCommand } from '../../core/extension-protocol.ts';
import { messageOf } from '../../core/failure.ts';
import { isReachable, OUT_OF_REACH, refusalOf } from './allowed-urls.ts';

export const FOREIGN_FRAME =
  "Another extension, such as a password manager or Chrome's PDF viewer, has a frame in this page, and Chrome allows " +
  'no debugger beside it. Try again once the frame is gone, or ask the human to close it. A PDF cannot be read ' +
  'through the extension: go on in a new tab.';

/** Chrome's reasons for refusing a tab, in plain words. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/different extension/, FOREIGN_FRAME],
  [/gallery cannot be scripted|^Cannot access|^Cannot attach/, 'Chrome lets no extension control this page.'],
];

const ERASE_CURSOR = `for (const layer of document.querySelectorAll('reins-overlay')) layer.remove()`;
const ERASE_PATIENCE_MS = 250;

let sessions = 0;
/** By tab. Chrome refuses a new attachment until the old one has ended. */
const leaving = new Map<number, Promise<void>>();

/** `chrome.debugger` on one tab, as a flat CDP session with its child sessions. */
export class TabSession {
  readonly id = `tab-session-${++sessions}`;
  readonly #children = new Set<string>();

  private constructor(
    readonly tabId: number,
    readonly targetId: string,
  ) {}

  static async attach({ tabId, targetId }: { tabId: number; targetId: string }): Promise<TabSession> {
    await leaving.get(tabId);
    await chrome.debugger.attach({ tabId }, '1.3');
    return new TabSession(tabId, targetId);
  }

  owns(sessionId: string): boolean {
    return sessionId === this.id || this.#children.has(sessionId);
  }

  /** Keeps track of the child sessions that Chrome announces. */
  observe(method: string, params: unknown): void {
    const child = () => (params as { sessionId: string }).sessionId;
    if (method === 'Target.attachedToTarget') this.#children.add(child());
    if (method === 'Target.detachedFromTarget') this.#children.delete(child());
  }

  /** Nothing is awaited before an ordinary command goes out, so pipelined input keeps its order. */
  async send({ method, params, sessionId }: RelayedCommand): Promise<unknown> {
    const fields = (params ?? {}) as Record<string, unknown>;
    const refusal = refusalOf(method, fields);
    if (refusal) throw new Error(refusal);
    if (method === 'Page.navigateToHistoryEntry') await this.#checkHistoryEntry(fields.entryId);
    const debuggee = { tabId: this.tabId, ...(sessionId !== this.id && { sessionId }) };
    return (await chrome.debugger.sendCommand(debuggee, method, fields)) ?? {};
  }

  detach(): Promise<void> {
    const left = this.#leave().finally(() => leaving.delete(this.tabId));
    leaving.set(this.tabId, left);
    return left;
  }

  async #leave(): Promise<void> {
    // The engine can no longer take its cursor off the human's page. A page that is blocked or busy keeps it.
    const erased = chrome.debugger.sendCommand({ tabId: this.tabId }, 'Runtime.evaluate', { expression: ERASE_CURSOR });
    await Promise.race([erased.catch(() => {}), new Promise((resolve) => setTimeout(resolve, ERASE_PATIENCE_MS))]);
    await chrome.debugger.detach({ tabId: this.tabId }).catch(() => {});
  }

  async #checkHistoryEntry(entryId: unknown): Promise<void> {
    const history = await chrome.debugger.sendCommand({ tabId: this.tabId }, 'Page.getNavigationHistory');
    const entries = history?.entries as Protocol.Page.NavigationEntry[];
    if (entries.some(({ id, url }) => id === entryId && !isReachable(url))) throw new Error(OUT_OF_REACH);
  }
}

/** Chrome reports a protocol error as JSON inside the message of an Error. */
export function protocolErrorOf(error: unknown): { code: number; message: string } {
  const message = messageOf(error);
  if (message.startsWith('{"code"')) return JSON.parse(message);
  return { code: -32000, message: REFUSALS.find(([sign]) => sign.test(message))?.[1] ?? message };
}
