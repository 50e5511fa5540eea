import { BehaviorSubject, shareReplay } from 'rxjs';
import type { Answer } from '../core/handoff.ts';
import type { HandoffControl, LiveView } from '../engine/contract.ts';
import { isLive } from './handoff-kinds.ts';
import type { Listed } from './protocol.ts';

/** The open handoffs of many engines, as one list. */
export class HandoffHub {
  readonly handoffs$ = new BehaviorSubject<Listed[]>([]);
  readonly #engines = new Map<HandoffControl, Listed[]>();
  readonly #views = new Map<string, LiveView>();
  #joined = 0;
  #forbidden: string[] = [];

  get empty(): boolean {
    return this.#engines.size === 0;
  }

  /** Returns the function that removes the engine again. */
  add(handoffControl: HandoffControl): () => void {
    const number = ++this.#joined;
    for (const origin of this.#forbidden) handoffControl.forbid(origin);
    this.#engines.set(handoffControl, []);
    const subscription = handoffControl.handoffs$.subscribe((handoffs) => {
      const source = `agent ${number}`;
      this.#engines.set(
        handoffControl,
        handoffs.map((handoff) => ({ key: `${number}/${handoff.id}`, source, handoff })),
      );
      this.#publish();
    });
    return () => {
      subscription.unsubscribe();
      this.#engines.delete(handoffControl);
      this.#publish();
    };
  }

  /** Puts the origins out of reach of every engine, also of those that come later. */
  forbid(origins: string[]): void {
    this.#forbidden.push(...origins);
    for (const handoffControl of this.#engines.keys()) for (const origin of origins) handoffControl.forbid(origin);
  }

  answer(key: string, answer: Answer): boolean {
    const found = this.#find(key);
    return found?.handoffControl.answer(found.handoff.id, answer) ?? false;
  }

  /** The tab of a handoff, provided that the human has it. */
  watch(key: string): LiveView | undefined {
    const found = this.#find(key);
    if (!found || !isLive(found.handoff)) return undefined;
    // Chrome films a tab once, so the first of two pages to leave must not stop it for the other.
    const own = found.handoffControl.watch(found.handoff.tab);
    const view = this.#views.get(key) ?? {
      ...own,
      frames$: own.frames$.pipe(shareReplay({ bufferSize: 1, refCount: true })),
    };
    this.#views.set(key, view);
    return view;
  }

  #find(key: string) {
    for (const [handoffControl, listed] of this.#engines) {
      const match = listed.find((item) => item.key === key);
      if (match) return { handoffControl, handoff: match.handoff };
    }
    return undefined;
  }

  #publish(): void {
    for (const key of this.#views.keys()) if (!this.#find(key)) this.#views.delete(key);
    const all = [...this.#engines.values()].flat();
    this.handoffs$.next(this.#joined > 1 ? all : all.map((listed) => ({ ...listed, source: undefined })));
  }
}
