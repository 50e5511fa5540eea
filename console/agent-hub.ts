import { randomBytes } from 'node:crypto';
import { BehaviorSubject, Subject } from 'rxjs';
import type { Engine } from '../engine/contract.ts';

export type Agent = Pick<Engine, 'handoffControl' | 'supervisor'>;

/** The agents of this process, and the consoles that are open on them. */
export class AgentHub {
  /** Processes in different containers can share a home and a process id. */
  readonly id = `${process.pid}-${randomBytes(4).toString('hex')}`;
  readonly agents$ = new BehaviorSubject<ReadonlyMap<string, Agent>>(new Map());
  readonly viewers = new Set<object>();
  /** The last console has gone with its own process, and not by the person's choice. */
  readonly deserted$ = new Subject<void>();
  #joined = 0;
  #forbidden: string[] = [];

  /** Returns the function that removes the agent again. */
  add(agent: Agent): () => void {
    const key = `${this.id}/${++this.#joined}`;
    for (const origin of this.#forbidden) agent.handoffControl.forbid(origin);
    this.agents$.next(new Map([...this.agents$.value, [key, agent]]));
    return () => this.agents$.next(new Map([...this.agents$.value].filter(([other]) => other !== key)));
  }

  /** Puts the origins out of reach of every agent, also of those that come later. */
  forbid(origins: string[]): void {
    this.#forbidden.push(...origins);
    for (const { handoffControl } of this.agents$.value.values()) origins.forEach(handoffControl.forbid);
  }
}
