import type { ListedTab } from '../panel-protocol.ts';
import { isReachable } from './allowed-urls.ts';
import { joinGroup, leaveGroup } from './tab-group.ts';

export interface SharedTab extends ListedTab {
  /** Also the id of its main frame. */
  targetId: string;
  openerId?: string;
  groupId?: number;
  /** Chrome lets an extension debug a tab only once, so a tab serves one agent at a time. */
  holder?: number;
}

/** Every tab's address and title, read without attaching to it or waking it. */
export async function describeTabs(): Promise<Map<number | undefined, SharedTab>> {
  const targets = await chrome.debugger.getTargets();
  return new Map(
    targets.flatMap(({ tabId, id, url, title, type }) =>
      tabId !== undefined && type === 'page' ? [[tabId, { tabId, targetId: id, url, title }]] : [],
    ),
  );
}

/**
 * The tabs that the human shared or an agent opened: all that any agent can see.
 * The list is the truth and the tab group only shows it, since Chrome also puts tabs in groups unasked.
 * It outlasts the worker but not the browser.
 */
export class SharedTabs {
  readonly #tabs = new Map<number, SharedTab>();
  #turn = this.#restore();

  constructor(private readonly onChange: () => void) {}

  get all(): SharedTab[] {
    return [...this.#tabs.values()];
  }

  get(tabId: number | undefined): SharedTab | undefined {
    return tabId === undefined ? undefined : this.#tabs.get(tabId);
  }

  inSightOf(agent: number): SharedTab[] {
    return this.all.filter((tab) => isReachable(tab.url) && (tab.holder ?? agent) === agent);
  }

  async add(tabId: number, origin: Pick<SharedTab, 'openerId' | 'holder'> = {}): Promise<SharedTab | undefined> {
    await this.#change(async () => {
      const described = (await describeTabs()).get(tabId);
      if (described && !this.#tabs.has(tabId)) this.#tabs.set(tabId, { ...described, ...origin });
    });
    void this.#change(async () => {
      const tab = this.#tabs.get(tabId);
      if (!tab) return;
      tab.groupId = await joinGroup(tabId);
      // A discarded tab comes back as another target, with its page's state gone.
      await chrome.tabs.update(tabId, { autoDiscardable: false }).catch(() => {});
    });
    return this.#tabs.get(tabId);
  }

  remove(tabId: number): Promise<void> {
    return this.#change(async () => {
      const tab = this.#tabs.get(tabId);
      if (!this.#tabs.delete(tabId)) return;
      await leaveGroup(tabId, tab?.groupId);
      await chrome.tabs.update(tabId, { autoDiscardable: true }).catch(() => {});
    });
  }

  hold(tab: SharedTab, agent: number | undefined): void {
    tab.holder = agent;
    this.onChange();
  }

  /** Reads addresses and titles again, and drops the tabs that have closed. */
  refresh(): Promise<void> {
    return this.#change(async () => {
      const described = await describeTabs();
      for (const tab of this.all) {
        if (described.has(tab.tabId)) Object.assign(tab, described.get(tab.tabId));
        else this.#tabs.delete(tab.tabId);
      }
    });
  }

  /** Resolves once the changes begun so far are made. */
  async settled(): Promise<void> {
    await this.#turn;
  }

  #change(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work).then(() => {
      this.onChange();
      void chrome.storage.session.set({ tabs: this.all.map(({ holder, ...kept }) => kept) });
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  async #restore(): Promise<void> {
    const { tabs = [] } = await chrome.storage.session.get<{ tabs?: SharedTab[] }>('tabs');
    for (const tab of tabs) this.#tabs.set(tab.tabId, tab);
    // The debugger stays attached when a worker dies, on behalf of agents that are gone.
    await Promise.allSettled(tabs.map(({ tabId }) => chrome.debugger.detach({ tabId })));
  }
}
