import type { Protocol } from 'devtools-protocol';
import type { CdpEvent, Connection, Session } from './connection.ts';
import { isWorker } from './tab-setup.ts';

/**
 * Gets each tab its session. Where Chrome attaches by itself it holds a new tab until it is let go, so nothing is
 * missed; elsewhere only the tab in use is attached to, and a sleeping one is left asleep.
 */
export class TargetSessions {
  /** By target: the session that Chrome has attached, or whoever waits for the one that it is about to. */
  readonly #held = new Map<string, string>();
  readonly #expected = new Map<string, ((sessionId: string) => void) | undefined>();
  readonly #asked = new Set<string>();
  readonly #known = new Map<string, Pick<Protocol.Target.TargetInfo, 'openerId' | 'browserContextId'>>();

  constructor(
    private readonly connection: Connection,
    private readonly policy: { attachesByItself(): boolean; isWanted(target: Protocol.Target.TargetInfo): boolean },
  ) {
    connection.events$.subscribe((event) => event.sessionId === undefined && this.#note(event));
  }

  async sessionFor(targetId: string): Promise<Session> {
    const { connection } = this;
    const held = this.#held.get(targetId);
    this.#held.delete(targetId);
    if (held) return connection.session(held);
    if (this.#expected.has(targetId))
      return connection.session(await new Promise<string>((resolve) => this.#expected.set(targetId, resolve)));
    this.#asked.add(targetId);
    const attaching = connection.session().send('Target.attachToTarget', { targetId, flatten: true });
    return connection.session((await attaching.finally(() => this.#asked.delete(targetId))).sessionId);
  }

  openerOf(targetId: string): string | undefined {
    return this.#known.get(targetId)?.openerId;
  }

  contextOf(targetId: string): string | undefined {
    return this.#known.get(targetId)?.browserContextId;
  }

  reset(): void {
    this.#known.clear();
    this.#held.clear();
    this.#expected.clear();
  }

  #note({ method, params }: CdpEvent): void {
    if (method === 'Target.targetDestroyed')
      for (const map of [this.#held, this.#expected, this.#known]) map.delete(params.targetId);
    if (method !== 'Target.targetCreated' && method !== 'Target.attachedToTarget') return;

    if (isWorker(params.targetInfo)) return;
    const { targetId, openerId, browserContextId } = params.targetInfo;
    this.#known.set(targetId, { openerId, browserContextId });
    const wanted = this.policy.attachesByItself() && this.policy.isWanted(params.targetInfo);
    if (method === 'Target.targetCreated') {
      if (wanted && !this.#held.has(targetId)) this.#expected.set(targetId, undefined);
      return;
    }
    if (this.#asked.has(targetId) && !params.waitingForDebugger) return;
    const waiter = this.#expected.get(targetId);
    this.#expected.delete(targetId);
    if (waiter) waiter(params.sessionId);
    else if (wanted) this.#held.set(targetId, params.sessionId);
    else if (this.policy.attachesByItself()) {
      this.connection.session(params.sessionId).post('Runtime.runIfWaitingForDebugger');
      this.connection.session().post('Target.detachFromTarget', { sessionId: params.sessionId });
    }
  }
}
