import type { RelayedCommand, RelayedMessage } from '../../core/extension-protocol.ts';
import { OUT_OF_REACH } from './allowed-urls.ts';
import { BROWSER_COMMANDS, type BrowserParams } from './browser-commands.ts';
import type { SharedTab, SharedTabs } from './shared-tabs.ts';
import { protocolErrorOf, TabSession } from './tab-session.ts';

function infoOf({ targetId, url, title, openerId }: SharedTab) {
  return { targetId, type: 'page', url, title, openerId, attached: false, canAccessOpener: false };
}

/** The browser as one agent sees it: the shared tabs that no other agent holds, and nothing else. */
export class AgentBrowser {
  autoAttach = false;
  /** The tab that had the agent's latest command. */
  lastUsed?: number;
  readonly #sessions = new Map<number, TabSession>();
  readonly #attaching = new Map<number, Promise<TabSession>>();
  /** The targets that the agent has been told of, while it asks to be. */
  #told?: Map<string, string>;
  /** By target: why its last session ended. An idle agent has no call to fail, and hears it when the target goes. */
  readonly #lostFor = new Map<string, string | undefined>();

  constructor(
    readonly agent: number,
    private readonly tabs: SharedTabs,
    private readonly send: (message: RelayedMessage) => void,
  ) {}

  async run(command: RelayedCommand): Promise<void> {
    const { id, sessionId } = command;
    try {
      const session = sessionId ? this.session(sessionId) : undefined;
      this.lastUsed = session?.tabId ?? this.lastUsed;
      const result = await (session ? session.send(command) : this.#runInBrowser(command));
      this.send({ id, sessionId, result });
    } catch (thrown) {
      const error = protocolErrorOf(thrown);
      // Chrome fails pending commands before it says that it detached. The cause has to reach the engine first.
      if (error.message.startsWith('Detached')) await this.tabs.refresh().then(() => this.tabs.settled());
      this.send({ id, sessionId, error });
    }
  }

  emit(method: string, params: unknown, sessionId?: string): void {
    this.send({ method, params, sessionId });
  }

  target(targetId: string | undefined): SharedTab {
    const tab = this.tabs.inSightOf(this.agent).find((candidate) => candidate.targetId === targetId);
    if (!tab) throw new Error('No target with given id found');
    return tab;
  }

  session(sessionId: string): TabSession {
    for (const session of this.#sessions.values()) if (session.owns(sessionId)) return session;
    throw new Error('Session with given id not found.');
  }

  sessionOn(tabId: number | undefined): TabSession | undefined {
    return tabId === undefined ? undefined : this.#sessions.get(tabId);
  }

  async discover(on: boolean): Promise<void> {
    this.#told = on ? (this.#told ?? new Map()) : undefined;
    await this.tabs.refresh();
  }

  /** Takes in a tab that the agent, or one of its pages, opened. */
  async adopt(tabId: number, openerId?: string): Promise<SharedTab | undefined> {
    const tab = await this.tabs.add(tabId, { holder: this.agent, openerId });
    if (tab && this.autoAttach) await this.attach(tab).catch(() => {});
    return tab;
  }

  attach(tab: SharedTab): Promise<TabSession> {
    const attaching = this.#attaching.get(tab.tabId) ?? this.#attachAnew(tab);
    this.#attaching.set(tab.tabId, attaching);
    attaching.catch(() => this.#attaching.delete(tab.tabId));
    return attaching;
  }

  /** Ends a session. A `reason` says that the agent did not ask for it. */
  async letGo(session: TabSession, reason?: string): Promise<void> {
    if (this.#sessions.get(session.tabId) !== session) return;
    this.#sessions.delete(session.tabId);
    this.#attaching.delete(session.tabId);
    this.#lostFor.set(session.targetId, reason);
    this.emit('Target.detachedFromTarget', { sessionId: session.id, targetId: session.targetId, reason });
    await session.detach();
  }

  /** Lets go of every tab, for other agents to use. */
  async release(reason?: string): Promise<void> {
    await Promise.allSettled(this.#attaching.values());
    await Promise.all([...this.#sessions.values()].map((session) => this.letGo(session, reason)));
    await this.tabs.settled();
    for (const tab of this.tabs.all) if (tab.holder === this.agent) this.tabs.hold(tab, undefined);
  }

  /** Brings the agent's sessions and its picture of the targets in line with the shared tabs. */
  reconcile(): void {
    const inSight = new Map(this.tabs.inSightOf(this.agent).map((tab) => [tab.targetId, tab]));
    for (const session of this.#sessions.values()) {
      if (!inSight.has(session.targetId)) void this.letGo(session, this.tabs.get(session.tabId) && OUT_OF_REACH);
    }
    const told = this.#told;
    if (!told) return;
    for (const targetId of told.keys()) {
      if (inSight.has(targetId) || !told.delete(targetId)) continue;
      this.emit('Target.targetDestroyed', { targetId, reason: this.#lostFor.get(targetId) });
      this.#lostFor.delete(targetId);
    }
    for (const [targetId, tab] of inSight) {
      const [before, now] = [told.get(targetId), `${tab.url} ${tab.title}`];
      if (before === now) continue;
      told.set(targetId, now);
      this.emit(before ? 'Target.targetInfoChanged' : 'Target.targetCreated', { targetInfo: infoOf(tab) });
    }
  }

  async #runInBrowser({ method, params }: RelayedCommand): Promise<unknown> {
    const handler = Object.hasOwn(BROWSER_COMMANDS, method) && BROWSER_COMMANDS[method];
    if (!handler) throw new Error(`The extension does not relay ${method}.`);
    return (await handler(this, (params ?? {}) as BrowserParams)) ?? {};
  }

  async #attachAnew(tab: SharedTab): Promise<TabSession> {
    this.tabs.hold(tab, this.agent);
    const session = await TabSession.attach(tab);
    this.#sessions.set(tab.tabId, session);
    this.#lostFor.delete(tab.targetId);
    const targetInfo = { ...infoOf(tab), attached: true };
    this.emit('Target.attachedToTarget', { sessionId: session.id, targetInfo, waitingForDebugger: false });
    // The human may have taken the tab back meanwhile.
    this.reconcile();
    return session;
  }
}
