import type { Protocol } from 'devtools-protocol';
import type { WorkPhase } from '../core/facts.ts';
import { TIMER_MARKS } from '../core/timer-marks.ts';

/** How often one piece of work may ask again, one request after another, before it counts as polling. */
const MOST_ROUNDS = { sameRead: 3, sameRoutine: 12 };
const MOST_REMEMBERED = 2_000;
/** Times and random fractions, which only keep a cache away. */
const NOISE = /\b(1\d{9}(\d{3})?|0\.\d{6,})\b/g;

export type CurrentWork = () => { phase: WorkPhase; round: number };

/** Who made a request. */
export interface Source {
  /** The agent's work started it. */
  own: boolean;
  /** An interval made it, or a timer that is none of the agent's work. */
  byRoutine: boolean;
  /** The same for requests that the same code makes to the same address, numbers and query aside. */
  routine: string;
  round: number;
}

function count(counts: Map<string, number>, key: string): number {
  if (counts.size > MOST_REMEMBERED) counts.clear();
  return counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
}

/** Tells the requests that the agent's work started from the page's own routine. */
export class Ownership {
  /** How often each routine ran with nobody acting. */
  readonly #habits = new Map<string, number>();
  // These last for one piece of work.
  readonly #rounds = new Map<string, number>();
  /** Routines whose earlier request has just been answered: a long poll starts again at once. */
  readonly #renewals = new Set<string>();
  /** Routines that have had an answer since they last asked. Requests that go out together are one round. */
  readonly #answered = new Set<string>();
  /** Once a write of the agent's has been answered: the routines that have read since. */
  #refetched: Set<string> | undefined;
  #round = 0;

  constructor(private readonly work: CurrentWork) {}

  started({ request: { method, url }, initiator }: Protocol.Network.RequestWillBeSentEvent): Source {
    const { phase, round } = this.#now();
    const stack = initiator.stack?.callFrames ?? [];
    const timer = stack.at(-1)?.functionName;
    const callers = stack.slice(0, 2).map((frame) => `${frame.url}:${frame.lineNumber}:${frame.columnNumber}`);
    const path = url.split('?')[0] ?? '';
    const routine = `${method} ${path.replace(/\d+/g, '')} ${callers[0]}`;
    const habit = `${path} ${callers}`;
    const source = { routine, round, byRoutine: timer === TIMER_MARKS.routine };
    if (phase === 'idle') count(this.#habits, habit);
    if (this.#renewals.delete(routine) || phase === 'idle') return { ...source, own: false };
    // A POST's address says little: one serves every query of a GraphQL client.
    const reads = method === 'GET';
    // Apps show the result of a write by waking the poll that they run anyway.
    const isRefetch = reads && this.#refetched?.has(routine) === false;
    if (isRefetch) this.#refetched?.add(routine);
    if (source.byRoutine || phase === 'input') return { ...source, own: isRefetch || !source.byRoutine };
    const isHabit = reads && !isRefetch && timer !== TIMER_MARKS.work && (this.#habits.get(habit) ?? 0) >= 2;
    const rounds = this.#answered.delete(routine) ? count(this.#rounds, routine) : (this.#rounds.get(routine) ?? 0);
    const repeats = reads ? count(this.#rounds, url.replace(NOISE, '')) : 0;
    return { ...source, own: !isHabit && rounds < MOST_ROUNDS.sameRoutine && repeats <= MOST_ROUNDS.sameRead };
  }

  answered({ routine, round, own }: Source, isWrite: boolean): void {
    const now = this.#now();
    if (own && isWrite && round === now.round) this.#refetched ??= new Set();
    if (now.phase !== 'idle') (round === now.round ? this.#answered : this.#renewals).add(routine);
  }

  /** The tab has a new document. */
  reset(): void {
    for (const kept of [this.#habits, this.#renewals]) kept.clear();
    this.#refetched = undefined;
  }

  #now(): ReturnType<CurrentWork> {
    const now = this.work();
    if (now.round !== this.#round) {
      for (const kept of [this.#rounds, this.#renewals, this.#answered]) kept.clear();
      this.#refetched = undefined;
    }
    this.#round = now.round;
    return now;
  }
}
