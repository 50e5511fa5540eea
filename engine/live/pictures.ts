import type { Activity } from '../../core/activity.ts';
import type { PageView } from '../../core/supervision.ts';
import type { Input, Output } from '../kernel/io.ts';
import { keepNewest } from './keep-newest.ts';

const MOST_UNCLAIMED = 8;

/** Keeps the pictures that are for people out of the kernel and its journal, which know them only by name. */
export class Pictures {
  readonly #taken = new Map<string, string>();
  readonly #asked = new Map<number, (view: PageView | undefined) => void>();
  #count = 0;
  #isClosed = false;

  constructor(private readonly options: { enqueue(input: Input): void; report(activity: Activity): void }) {}

  ask(wish: { tab?: string; whole?: boolean } = {}): Promise<PageView | undefined> {
    if (this.#isClosed) return Promise.resolve(undefined);
    const ask = ++this.#count;
    this.options.enqueue({ kind: 'picture', ask, ...wish });
    return new Promise((resolve) => this.#asked.set(ask, resolve));
  }

  keep(name: string, data: string): void {
    this.#taken.set(name, data);
    keepNewest(this.#taken, MOST_UNCLAIMED);
  }

  deliver({ ask, name = '', page }: Extract<Output, { kind: 'picture' }>): void {
    const view = page && { ...page, picture: this.#taken.get(name) };
    this.#taken.delete(name);
    if (ask !== undefined) this.#asked.get(ask)?.(view);
    else if (view?.picture) this.options.report({ type: 'picture', page: { url: view.url, picture: view.picture } });
    this.#asked.delete(ask ?? 0);
  }

  close(): void {
    this.#isClosed = true;
    for (const resolve of this.#asked.values()) resolve(undefined);
  }
}
