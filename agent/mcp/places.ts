import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { idleTimer } from '../idle-timer.ts';
import { HostCalls } from './host-calls.ts';

export interface PlacesOptions extends Pick<Settings, 'forms'> {
  maxClients: number;
  idleMs: number;
  /** Called for each client, at its first tool call. */
  openEngine(name?: string): Promise<Engine>;
}

interface Holder {
  /** The place may go to a newcomer. */
  isSpare(): boolean;
  onEnd(): void;
}

/** One client's engine, with a browser context of its own. */
export interface Place extends Pick<HostCalls, 'answer' | 'awaits'> {
  end(): void;
}

/** The limited number of places that an HTTP server has for its clients, of whichever revision. */
export class Places {
  readonly #taken = new Map<Place, Holder>();
  readonly #closing = new Set<Promise<void>>();
  readonly whyFull: string;

  constructor(private readonly options: PlacesOptions) {
    this.whyFull = `Reins is at its limit of ${options.maxClients} clients. Try later, or raise --max-clients.`;
  }

  take(holder: Holder): Place | undefined {
    const { maxClients, idleMs, openEngine } = this.options;
    if (this.#taken.size >= maxClients) [...this.#taken].find(([, { isSpare }]) => isSpare())?.[0].end();
    if (this.#taken.size >= maxClients) return undefined;

    let engine: Promise<Engine> | undefined;
    // Only tool calls count as use: a host may ping for ever.
    const idle = idleTimer(idleMs, () => place.end());
    let name: string | undefined;
    const call: Engine['call'] = (...given) => {
      engine ??= openEngine(name);
      return idle.during(engine.then((opened) => opened.call(...given)));
    };
    const calls = new HostCalls({ call }, this.options);
    const answer: Place['answer'] = (toolCall) => {
      name = toolCall.client;
      return calls.answer(toolCall);
    };
    const end = () => {
      if (!this.#taken.delete(place)) return;
      idle.stop();
      holder.onEnd();
      const closing = Promise.resolve(engine?.then((opened) => opened.close())).catch(() => {});
      this.#closing.add(closing);
      void closing.then(() => this.#closing.delete(closing));
    };
    const place = { answer, awaits: calls.awaits, end };
    this.#taken.set(place, holder);
    return place;
  }

  /** Resolves once every browser context is closed. */
  async close(): Promise<void> {
    for (const place of this.#taken.keys()) place.end();
    await Promise.all(this.#closing);
  }
}
