import { basename } from 'node:path';
import {
  BehaviorSubject,
  exhaustMap,
  filter,
  firstValueFrom,
  fromEvent,
  merge,
  NEVER,
  type Observable,
  of,
  Subject,
  scan,
  shareReplay,
  startWith,
  takeUntil,
  timer,
} from 'rxjs';
import { failure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import type { Reply } from '../../core/reply.ts';
import { type AgentView, BLANK_VIEW, isOpen, type Order, openCard, type PageView } from '../../core/supervision.ts';
import { cut, squeeze } from '../../core/text.ts';
import { CANCELLED } from '../../machines/tab/failures.ts';
import type { BareEngine, CallOptions, Engine, Supervisor } from '../contract.ts';
import { refusal } from '../refusal.ts';
import { withChange, withHandoffs } from './cards.ts';
import { extendFeed } from './feed.ts';

const PICTURE_MS = 1_000;
const LONGEST_NAME = 60;

const STOPPED = failure(
  'human-in-control',
  'The human stopped you. Do not go on unless they ask you to, and press Resume in the console or the side panel.',
);
const PAUSED = failure(
  'human-in-control',
  'The human has paused you, and nothing was run. Send the call again: it waits for them to resume.',
);

const waitsForHandoff = (tool: string, args: unknown) =>
  tool === 'ask' && typeof args === 'object' && args !== null && 'handoff' in args && Boolean(args.handoff);

class EngineSupervisor implements Supervisor {
  readonly #view$: BehaviorSubject<AgentView>;
  readonly #changes$ = new Subject<Partial<AgentView>>();
  readonly picture$: Observable<PageView | undefined>;
  isInPanel = false;
  /** Aborts at Stop. */
  #running = new AbortController();

  constructor(private readonly engine: BareEngine) {
    const folder = basename(process.cwd());
    this.#view$ = new BehaviorSubject({ ...BLANK_VIEW, name: `Agent in ${folder}`, folder });
    const { activity$, state$, handoffControl } = engine;
    state$.subscribe((state) => this.#show({ state }));
    handoffControl.handoffs$.subscribe((handoffs) => this.#show({ cards: withHandoffs(this.view, handoffs) }));
    activity$.subscribe({
      next: (activity) => {
        const fed = extendFeed(this.view, activity);
        if (fed) this.#show(fed);
        if (activity.type !== 'handoff-ended') return;
        const { handoff, outcome } = activity;
        this.#show({ cards: withChange(this.view.cards, handoff.id, { outcome, page: undefined }) });
      },
      complete: () => this.#view$.complete(),
    });
    this.picture$ = merge(timer(0, PICTURE_MS), activity$.pipe(filter(({ type }) => type === 'reply'))).pipe(
      exhaustMap(() => handoffControl.picture()),
      scan(
        (last, view) =>
          view && { ...view, picture: view.picture ?? (last?.url === view.url ? last.picture : undefined) },
      ),
      shareReplay({ bufferSize: 1, refCount: true }),
    );
  }

  get view(): AgentView {
    return this.#view$.value;
  }

  get changes$(): Observable<Partial<AgentView>> {
    return this.#changes$.pipe(startWith(this.view));
  }

  rename(name: string | undefined): void {
    const shown = cut(squeeze(name ?? ''), LONGEST_NAME);
    if (shown && shown !== this.view.name) this.#show({ name: shown });
  }

  obey(order: Order): boolean {
    const { handoffControl } = this.engine;
    const { mode, cards } = this.view;
    switch (order.type) {
      case 'answer':
        return handoffControl.answer(order.handoff, order.answer);
      case 'show-page':
        void this.#showPage(order.handoff);
        break;
      case 'take-over':
        handoffControl.takeOver();
        break;
      case 'pick':
        handoffControl.pick();
        break;
      case 'pause':
        if (mode === 'running') this.#show({ mode: 'paused' });
        handoffControl.halt();
        break;
      case 'stop':
        this.#show({ mode: 'stopped' });
        this.#running.abort();
        handoffControl.halt();
        for (const { handoff } of cards.filter(isOpen)) handoffControl.answer(handoff.id, { outcome: 'refuse' });
        break;
      case 'resume':
        if (mode === 'stopped') this.#running = new AbortController();
        this.#show({ mode: 'running' });
    }
    return true;
  }

  async whilePaused(signal?: AbortSignal, patience?: number): Promise<void> {
    const cancelled$ = signal?.aborted ? of(0) : signal ? fromEvent(signal, 'abort') : NEVER;
    const resumed$ = this.#view$.pipe(
      filter(({ mode }) => mode !== 'paused'),
      takeUntil(merge(cancelled$, patience === undefined ? NEVER : timer(patience))),
    );
    await firstValueFrom(resumed$, { defaultValue: undefined });
  }

  /** Makes a call, unless the human stands in its way. One that only waits for them is let through a pause. */
  async admit(given: CallOptions = {}, onlyWaits: boolean, call: (options: CallOptions) => Promise<Reply>) {
    const isPaused = () => this.view.mode === 'paused' && !onlyWaits;
    if (isPaused()) await this.whilePaused(given.signal, WAITS.human);
    if (isPaused()) return refusal(given.signal?.aborted ? CANCELLED : PAUSED);
    if (this.view.mode === 'stopped') return refusal(STOPPED);
    const { signal: stop } = this.#running;
    // `AbortSignal.any` would leave a trace of every call on the signal that outlives them.
    const either = new AbortController();
    const abort = () => either.abort();
    for (const signal of [stop, given.signal]) signal?.addEventListener('abort', abort);
    if (given.signal?.aborted) abort();
    const reply = await call({ ...given, signal: either.signal });
    for (const signal of [stop, given.signal]) signal?.removeEventListener('abort', abort);
    return stop.aborted && reply.status === 'failed' ? refusal(STOPPED, reply.step) : reply;
  }

  async #showPage(id: string): Promise<void> {
    const tab = openCard(this.view.cards, id)?.handoff.tab;
    const page = tab === undefined ? undefined : await this.engine.handoffControl.picture({ tab, whole: true });
    this.#show({ cards: withChange(this.view.cards, id, { page: page ?? { title: '', url: '' } }) });
  }

  #show(change: Partial<AgentView>): void {
    this.#view$.next({ ...this.view, ...change });
    this.#changes$.next(change);
  }
}

/** Lets a person follow an engine, and pause or stop its caller. */
export function supervised(engine: BareEngine): Engine {
  const supervisor = new EngineSupervisor(engine);
  return {
    ...engine,
    supervisor,
    call(tool, args, given) {
      // `done` touches no page, and has to end the trace of a stopped task too.
      if (tool === 'done') return engine.call(tool, args, given);
      return supervisor.admit(given, waitsForHandoff(tool, args), (options) => engine.call(tool, args, options));
    },
    query: (request, given) => supervisor.admit(given, false, (options) => engine.query(request, options)),
  };
}
