import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../core/failure.ts';
import { fitWindow, type Viewport } from '../launch/viewport.ts';
import { Inbox } from '../transports/inbox.ts';
import { request } from '../transports/request.ts';
import type { Command, Message, Transport } from '../transports/transport.ts';
import { ContextScope, isDiscovery } from './context-scope.ts';

/** The parameters of the browser-level commands that a client may send. */
type Params = Protocol.Target.SetAutoAttachRequest &
  Protocol.Target.SetDiscoverTargetsRequest &
  Protocol.Target.CreateTargetRequest & { targetId: string; sessionId: string };

interface ContextOptions {
  browser: Transport;
  browserContextId: string;
  /** Command ids that no other client of the browser uses. */
  nextId: () => number;
  viewport: Viewport | undefined;
}

/** One context of a shared browser, dressed as a whole browser. Closing it disposes of the context. */
export class ContextClient {
  readonly transport: Transport;
  readonly #inbox = new Inbox();
  readonly #scope: ContextScope;
  /** The client's id for each command in flight, by the id that the browser knows. */
  readonly #pending = new Map<number, number>();
  /** Auto-attach is one switch for all clients, so each keeps to the sessions that it asked for. */
  readonly #asked = { autoAttach: false, discover: false, targets: new Set<string>() };
  /** Chrome does not list a hidden tab among the pages. */
  readonly #hidden = new Set<string>();

  constructor(private readonly options: ContextOptions) {
    const { browser, browserContextId } = options;
    this.#scope = new ContextScope(browserContextId);
    this.transport = this.#inbox.transport({
      write: (command) => this.#send(command),
      release: () => request(browser, 'Target.disposeBrowserContext', { browserContextId }).catch(() => {}),
    });
  }

  #send(command: Command): void {
    const { id, sessionId } = command;
    const refuse = (error: unknown) => this.#inbox.receive({ id, sessionId, error: { message: messageOf(error) } });
    if (sessionId === undefined) this.#sendToBrowser(command).catch(refuse);
    else if (this.#scope.hasSession(sessionId)) this.#forward(command);
    else queueMicrotask(() => refuse('Session with given id not found.'));
  }

  end(reason: string): void {
    this.#inbox.end(reason);
  }

  async openTab(params: Protocol.Target.CreateTargetRequest): Promise<Protocol.Target.CreateTargetResponse> {
    const { browser, browserContextId, viewport } = this.options;
    const created = await request(browser, 'Target.createTarget', { ...params, browserContextId });
    if (params.hidden) this.#hidden.add(created.targetId);
    // A context's tabs open in a window of its own.
    else if (viewport) await fitWindow(browser, created.targetId, viewport);
    return created;
  }

  /** Takes a message from the browser if it is this client's. */
  claim(message: Message): boolean {
    if (message.id !== undefined) {
      const id = this.#pending.get(message.id);
      if (this.#pending.delete(message.id)) this.#inbox.receive({ ...message, id });
      return id !== undefined;
    }
    const fromBrowser = message.sessionId === undefined;
    if (fromBrowser && message.method === 'Target.attachedToTarget') {
      const { targetInfo } = message.params as Protocol.Target.AttachedToTargetEvent;
      if (!this.#asked.targets.delete(targetInfo.targetId) && !this.#asked.autoAttach) return false;
    }
    if (!this.#scope.admit(message)) return false;
    if (this.#asked.discover || !(fromBrowser && isDiscovery(message.method))) this.#inbox.receive(message);
    return true;
  }

  async #sendToBrowser(command: Command): Promise<void> {
    const params = (command.params ?? {}) as Params;
    const answer = (result: unknown) => this.#inbox.receive({ id: command.id, result });
    switch (command.method) {
      case 'Browser.getVersion':
        return this.#forward(command);
      case 'Browser.setDownloadBehavior': {
        // Download events are one switch for all clients too, so none may turn them off.
        const { browserContextId } = this.options;
        return this.#forward({ ...command, params: { ...params, browserContextId, eventsEnabled: true } });
      }
      case 'Browser.setPermission':
      case 'Storage.getCookies':
      case 'Storage.setCookies':
        return this.#forward({ ...command, params: { ...params, browserContextId: this.options.browserContextId } });
      case 'Target.attachToTarget':
      case 'Target.activateTarget':
      case 'Target.closeTarget':
      case 'Target.getTargetInfo':
        if (!this.#scope.tabs.has(params.targetId) && !this.#hidden.has(params.targetId))
          throw new Error('No target with given id found');
        if (command.method === 'Target.attachToTarget') this.#asked.targets.add(params.targetId);
        return this.#forward(command);
      case 'Target.detachFromTarget':
        if (!this.#scope.hasSession(params.sessionId)) throw new Error('No session with given id');
        return this.#forward(command);
      case 'Target.createTarget':
        return answer(await this.openTab(params));
      case 'Target.getTargets':
        return answer(await Promise.resolve({ targetInfos: [...this.#scope.tabs.values()] }));
      case 'Target.setDiscoverTargets':
        return answer(await this.#discover(params));
      case 'Target.setAutoAttach':
        return answer(await this.#autoAttach(params));
      default:
        throw new Error(`'${command.method}' is not available in a shared browser`);
    }
  }

  async #discover({ discover }: Params): Promise<object> {
    // Like any browser's, the answer never comes before `send` has returned.
    await Promise.resolve();
    const news = discover && !this.#asked.discover ? [...this.#scope.tabs.values()] : [];
    this.#asked.discover = discover;
    for (const targetInfo of news) this.#inbox.receive({ method: 'Target.targetCreated', params: { targetInfo } });
    return {};
  }

  async #autoAttach(params: Params): Promise<object> {
    const { browser } = this.options;
    this.#asked.autoAttach = params.autoAttach;
    if (!params.autoAttach) return {};
    await request(browser, 'Target.setAutoAttach', params);
    // Chrome attaches to the tabs that exist only for the first client that asks.
    const missed = [...this.#scope.tabs.keys()].filter((targetId) => !this.#scope.isAttached(targetId));
    await Promise.allSettled(
      missed.map((id) => request(browser, 'Target.attachToTarget', { targetId: id, flatten: true })),
    );
    return {};
  }

  #forward(command: Command): void {
    const id = this.options.nextId();
    this.#pending.set(id, command.id);
    this.options.browser.send({ ...command, id });
  }
}
