import type { Protocol } from 'devtools-protocol';
import type { Message } from '../transports/transport.ts';

/** The fields by which an event names what it is about. */
interface Subject {
  targetInfo?: Protocol.Target.TargetInfo;
  targetId?: string;
  sessionId?: string;
  frameId?: string;
  guid?: string;
  reason?: string;
  state?: string;
}

export function isDiscovery(method: string | undefined): boolean {
  return method?.startsWith('Target.target') ?? false;
}

/** Learns from a browser's events which targets, sessions, frames and downloads belong to one of its contexts. */
export class ContextScope {
  readonly #tabs = new Map<string, Protocol.Target.TargetInfo>();
  readonly #sessions = new Map<string, { targetId: string; parent: string | undefined }>();
  /** A download names only its frame. Each frame is kept with the session that told of it. */
  readonly #frames = new Map<string, string>();
  readonly #downloads = new Set<string>();

  constructor(private readonly contextId: string) {}

  get tabs(): ReadonlyMap<string, Protocol.Target.TargetInfo> {
    return this.#tabs;
  }

  hasSession(sessionId: string): boolean {
    return this.#sessions.has(sessionId);
  }

  isAttached(targetId: string): boolean {
    return [...this.#sessions.values()].some((session) => session.targetId === targetId);
  }

  /** Whether the event is this context's. Every event must pass through here, in order. */
  admit({ method, params, sessionId: from }: Message): boolean {
    if (from !== undefined && !this.#sessions.has(from)) return false;
    const { targetInfo, targetId = '', sessionId = '', frameId = '', guid = '', ...more } = (params ?? {}) as Subject;
    if (from !== undefined && isDiscovery(method)) return true;
    switch (method) {
      case 'Target.attachedToTarget':
        if (!targetInfo || (from === undefined && targetInfo.browserContextId !== this.contextId)) return false;
        this.#sessions.set(sessionId, { targetId: targetInfo.targetId, parent: from });
        return true;
      case 'Target.detachedFromTarget':
        return this.#forget(sessionId);
      case 'Target.targetCreated':
      case 'Target.targetInfoChanged':
        if (targetInfo?.browserContextId !== this.contextId) return false;
        this.#tabs.set(targetInfo.targetId, targetInfo);
        return true;
      case 'Target.targetCrashed':
        return this.#tabs.has(targetId);
      case 'Target.targetDestroyed':
        return this.#tabs.delete(targetId);
      case 'Page.frameAttached':
        this.#frames.set(frameId, from ?? '');
        return true;
      case 'Page.frameDetached':
        if (more.reason !== 'swap') this.#frames.delete(frameId);
        return true;
      case 'Browser.downloadWillBegin':
        if (this.#tabs.has(frameId) || this.#frames.has(frameId) || this.isAttached(frameId)) this.#downloads.add(guid);
        return this.#downloads.has(guid);
      case 'Browser.downloadProgress':
        return more.state === 'inProgress' ? this.#downloads.has(guid) : this.#downloads.delete(guid);
      default:
        return from !== undefined;
    }
  }

  /** Chrome does not announce the end of the sessions below one that ends. */
  #forget(sessionId: string): boolean {
    for (const [id, { parent }] of this.#sessions) if (parent === sessionId) this.#forget(id);
    for (const [frameId, session] of this.#frames) if (session === sessionId) this.#frames.delete(frameId);
    return this.#sessions.delete(sessionId);
  }
}
