import type { Protocol } from 'devtools-protocol';
import type { RelayedCommand, ToAgent } from '../../core/extension-protocol.ts';
import { LIMITS } from '../../core/limits.ts';
import { AgentBrowser } from './agent-browser.ts';
import { Downloads } from './downloads.ts';
import { SharedTabs } from './shared-tabs.ts';
import { FOREIGN_FRAME } from './tab-session.ts';

/** A message to the native host has a size limit, and Chrome gives each body twice. */
function dropLargeBody({ request }: Protocol.Fetch.RequestPausedEvent): void {
  const size = (request.postDataEntries ?? []).reduce((sum, { bytes = '' }) => sum + bytes.length, 0);
  request.postData = undefined;
  if (size > LIMITS.requestEventBytes) request.postDataEntries = undefined;
}

const TAKEN_BACK = 'The human took this tab back.';
const STOPPED = 'The human stopped the agent.';

/** Routes CDP between the agents and their tabs. It adds its listeners at once, as a worker must. */
export class Relay {
  readonly tabs: SharedTabs;
  readonly #browsers = new Map<number, AgentBrowser>();
  readonly #downloads = new Downloads();

  constructor(private readonly options: { tell(agent: number, said: ToAgent): void; onTabsChanged(): void }) {
    this.tabs = new SharedTabs(() => {
      for (const browser of this.#browsers.values()) browser.reconcile();
      options.onTabsChanged();
    });
    chrome.debugger.onEvent.addListener((source, method, params) => this.#onEvent(source, method, params ?? {}));
    chrome.debugger.onDetach.addListener(({ tabId }, reason) => void this.#onDetach(tabId, reason));
    // `openerTabId` will not do: it is missing on popup windows, and set on tabs that the human opens with Ctrl+T.
    chrome.webNavigation.onCreatedNavigationTarget.addListener((opened) => this.#onPopup(opened));
    chrome.tabs.onUpdated.addListener((tabId, change) => void this.#onTabChange(tabId, change));
    chrome.tabs.onRemoved.addListener((tabId) => void this.#onTabChange(tabId, {}));
    chrome.downloads.onCreated.addListener((item) => this.#downloads.created(item));
    chrome.downloads.onChanged.addListener(({ id }) => void this.#downloads.changed(id));
  }

  run(agent: number, command: RelayedCommand): void {
    const browser =
      this.#browsers.get(agent) ??
      new AgentBrowser(agent, this.tabs, (message) => this.options.tell(agent, { type: 'cdp', message }));
    this.#browsers.set(agent, browser);
    void browser.run(command);
  }

  leave(agent: number): void {
    void this.#browsers.get(agent)?.release();
    this.#browsers.delete(agent);
  }

  leaveAll(): void {
    for (const agent of this.#browsers.keys()) this.leave(agent);
  }

  async stop(agent: number): Promise<void> {
    this.options.tell(agent, { type: 'order', order: { type: 'stop' } });
    await this.#browsers.get(agent)?.release(STOPPED);
  }

  async takeBack(tabId: number): Promise<void> {
    const held = this.#heldOn(tabId);
    await Promise.all([held?.browser.letGo(held.session, TAKEN_BACK), this.tabs.remove(tabId)]);
  }

  show(agent: number): Promise<void> {
    return this.showTab(this.#browsers.get(agent)?.lastUsed);
  }

  async showTab(tabId: number | undefined): Promise<void> {
    const tab = this.tabs.get(tabId);
    const shown = tab && (await chrome.tabs.update(tab.tabId, { active: true }));
    if (shown) await chrome.windows.update(shown.windowId, { focused: true });
  }

  #heldOn(tabId: number | undefined) {
    for (const browser of this.#browsers.values()) {
      const session = browser.sessionOn(tabId);
      if (session) return { browser, session };
    }
    return undefined;
  }

  #onEvent(source: chrome.debugger.DebuggerSession, method: string, params: object): void {
    const held = this.#heldOn(source.tabId);
    if (!held) return;
    held.session.observe(method, params);
    if (method === 'Fetch.requestPaused') dropLargeBody(params as Protocol.Fetch.RequestPausedEvent);
    held.browser.emit(method, params, source.sessionId ?? held.session.id);
    if (method === 'Page.downloadWillBegin') {
      this.#downloads.began(held.browser, params as Protocol.Page.DownloadWillBeginEvent);
    }
  }

  async #onDetach(tabId: number | undefined, reason: string): Promise<void> {
    const held = this.#heldOn(tabId);
    if (!held) return;
    // Cancel, on Chrome's "started debugging" bar, means stop: attaching again at the next call would defy it.
    if (reason === 'canceled_by_user') return this.stop(held.browser.agent);
    // Chrome says `target_closed` for every other cause. The refresh ends the session of a tab that closed or left the web.
    await this.tabs.refresh();
    await held.browser.letGo(held.session, FOREIGN_FRAME);
  }

  #onPopup({ sourceTabId, tabId, url }: { sourceTabId: number; tabId: number; url: string }): void {
    const held = this.#heldOn(sourceTabId);
    if (!held) return;
    this.#downloads.mayBegin(held.browser, { url, frameId: held.session.targetId });
    void held.browser.adopt(tabId, held.session.targetId);
  }

  async #onTabChange(tabId: number, change: { groupId?: number }): Promise<void> {
    await this.tabs.settled();
    if (!this.tabs.get(tabId)) return;
    await this.tabs.refresh();
    if (change.groupId === undefined) return;
    const now = await chrome.tabs.get(tabId).catch(() => undefined);
    const groupId = this.tabs.get(tabId)?.groupId;
    // Dragging a tab out of the group takes it back.
    if (now && groupId !== undefined && now.groupId !== groupId) await this.takeBack(tabId);
  }
}
