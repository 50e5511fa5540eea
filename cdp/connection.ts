import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { Subject } from 'rxjs';
import { PageError } from '../core/failure.ts';
import type { Command, Message } from './transports/transport.ts';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export type CdpEvent = {
  [Method in keyof Events]: { method: Method; params: Events[Method][0]; sessionId?: string };
}[keyof Events];
export type CdpEventOf<Method extends keyof Events> = Extract<CdpEvent, { method: Method }>;

/** One flat session, or the browser itself. */
export interface Session {
  readonly id: string | undefined;
  send<Method extends keyof Commands>(
    method: Method,
    ...params: Commands[Method]['paramsType']
  ): Promise<Commands[Method]['returnType']>;
  /** Sends a command whose outcome does not matter. */
  post<Method extends keyof Commands>(method: Method, ...params: Commands[Method]['paramsType']): void;
}

interface Pending {
  method: string;
  sessionId?: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Matches results to commands, and passes events on. It neither reads nor writes a wire itself. */
export class Connection {
  readonly #events = new Subject<CdpEvent>();
  readonly events$ = this.#events.asObservable();
  readonly #answers = new Subject<{ method: string; sessionId?: string }>();
  /** Each command that is answered, as a sign that its session lives. */
  readonly answers$ = this.#answers.asObservable();
  readonly #pending = new Map<number, Pending>();
  readonly #write: (command: Command) => void;
  #lastId: number;

  constructor(write: (command: Command) => void, idsAfter = 0) {
    this.#write = write;
    this.#lastId = idsAfter;
  }

  session(sessionId?: string): Session {
    const write = (method: string, params: unknown) => this.#write({ id: this.#lastId, method, params, sessionId });
    return {
      id: sessionId,
      send: (method, ...[params]) =>
        new Promise((resolve, reject) => {
          this.#pending.set(++this.#lastId, { method, sessionId, resolve: resolve as Pending['resolve'], reject });
          write(method, params);
        }),
      post: (method, ...[params]) => {
        this.#lastId++;
        write(method, params);
      },
    };
  }

  receive(message: Message): void {
    if (message.id === undefined) {
      const event = message as CdpEvent;
      this.#events.next(event);
      // Chrome never answers what was sent to a session that has gone or crashed.
      if (event.method === 'Target.detachedFromTarget') this.abandon(event.params.sessionId);
      if (event.method === 'Inspector.targetCrashed' && event.sessionId) this.abandon(event.sessionId);
      return;
    }
    const pending = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (pending) this.#answers.next(pending);
    if (message.error) pending?.reject(new PageError(`${pending.method}: ${message.error.message}`));
    else pending?.resolve(message.result);
  }

  /** Rejects what one session, or every session, still waits for. */
  abandon(sessionId?: string): void {
    for (const [id, pending] of this.#pending) {
      if (sessionId !== undefined && pending.sessionId !== sessionId) continue;
      this.#pending.delete(id);
      pending.reject(new PageError(`${pending.method}: the session has ended`));
    }
  }
}

/** Settles when the renderer next gets to it, or has gone. */
export function ping(session: Session): Promise<true> {
  const alive = () => true as const;
  return session.send('Runtime.evaluate', { expression: '0' }).then(alive, alive);
}
