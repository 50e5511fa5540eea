import { BehaviorSubject } from 'rxjs';
import { ACTION_KINDS, SECRET_KINDS } from '../../core/gate.ts';
import type { Answer, Handoff, SealedAnswer } from '../../core/handoff.ts';
import { originOf } from '../../core/url.ts';
import type { Deed } from '../../policy/deed.ts';
import type { CallOptions, HandoffControl } from '../contract.ts';
import type { Input, Output } from '../kernel/io.ts';
import type { BrowserLink } from './browser-link.ts';
import { TabView } from './live-view.ts';
import type { Pictures } from './pictures.ts';
import type { Vault } from './vault.ts';
import type { Window } from './window-tracker.ts';

const isOneOf = (kinds: readonly string[], { kind }: Handoff) => kinds.includes(kind);

interface Open {
  handoff: Handoff;
  /** Its tab, and the popups that have opened since. */
  family(): Window[];
  view: TabView;
  ended: AbortController;
  /** An answer that settles it is on its way to the kernel. */
  answered: boolean;
}

/** Keeps the open handoffs, and takes the human's answers to the kernel. */
export class HandoffRegistry implements HandoffControl {
  readonly handoffs$ = new BehaviorSubject<readonly Handoff[]>([]);
  readonly #open = new Map<string, Open>();
  /** For each handoff that a list's approval has answered, the one at which that was given. */
  readonly #covered = new Map<string, string>();

  constructor(
    private readonly options: { link: BrowserLink; vault: Vault; pictures: Pictures; enqueue(input: Input): void },
  ) {
    options.link.windows.changed$.subscribe(() => {
      if (this.handoffs$.value.some(({ takenOver }) => takenOver)) this.#publish();
    });
  }

  answer = (id: string, answer: Answer): boolean => {
    const open = this.#open.get(id);
    const sealed = open && !open.answered ? this.#seal(open.handoff, answer) : undefined;
    if (!open || !sealed) return false;
    open.answered = answer.outcome !== 'takeover' && answer.outcome !== 'pass';
    this.options.enqueue({ kind: 'answer', handoff: id, answer: sealed });
    return true;
  };

  takeOver = () => this.options.enqueue({ kind: 'intervene', to: 'takeover' });
  pick = () => this.options.enqueue({ kind: 'intervene', to: 'pick' });
  halt = () => this.options.enqueue({ kind: 'halt' });
  picture: HandoffControl['picture'] = (wish) => this.options.pictures.ask(wish);
  forbid = (origin: string) => this.options.enqueue({ kind: 'forbid', origin });

  watch = (tab: string) => [...this.#open.values()].find(({ handoff }) => handoff.tab === tab)?.view;

  /** Lists a handoff, and asks the human of the call that it holds. */
  post(
    { handoff: held, session, deed }: Extract<Output, { kind: 'handoff' }>,
    { onHandoff: askHuman, list }: CallOptions,
  ): void {
    const shown = this.#open.get(held.id);
    const cover = deed && !shown && list?.coverOf(deed);
    if (cover) {
      this.#covered.set(held.id, cover);
      this.options.enqueue({ kind: 'answer', handoff: held.id, answer: { outcome: 'approve' } });
      return;
    }
    // A card never comes to cover more than it did when the human first saw it.
    const handoff = shown && !held.takenOver ? shown.handoff : this.#presented(held, deed, list);
    const open = shown ?? this.#opened(handoff, session);
    this.#open.set(handoff.id, { ...open, handoff });
    this.#publish();
    if (!askHuman) return;
    const pass = () => this.answer(handoff.id, { outcome: 'pass' });
    Promise.resolve()
      .then(() => askHuman(handoff, open.ended.signal))
      .then((answer) => this.answer(handoff.id, answer) || pass(), pass);
  }

  /** Gives the handoff whose approval has covered this one, if any did. */
  remove(id: string): string | undefined {
    const cover = this.#covered.get(id);
    this.#covered.delete(id);
    const open = this.#open.get(id);
    for (const window of open?.family() ?? []) this.options.link.windows.cancelPrompts(window);
    this.#open.delete(id);
    open?.ended.abort();
    this.#publish();
    return cover;
  }

  #presented(held: Handoff, deed: Deed | undefined, list: CallOptions['list']): Handoff {
    if (!deed || !list) return held;
    // A list's cells have passed no redactor yet.
    return {
      ...this.options.vault.scrubber.data(list.present({ ...held, picture: undefined }, deed), 'caller'),
      picture: held.picture,
    };
  }

  #scrubbed = (url: string) => this.options.vault.scrubber.text(url, { origin: originOf(url) });

  #opened(handoff: Handoff, session: string | undefined): Open {
    const { side, windows } = this.options.link;
    const since = windows.count;
    const family = () => (this.#open.has(handoff.id) ? windows.familyOf(session, since) : []);
    const view = new TabView({ side, windows, family, scrub: this.#scrubbed });
    return { handoff, family, view, ended: new AbortController(), answered: false };
  }

  #publish(): void {
    const listed = [...this.#open.values()].map(({ handoff, view }) => {
      const address = handoff.takenOver ? view.front?.url : undefined;
      const url = address && this.#scrubbed(address);
      return url && url !== handoff.page?.url
        ? { ...handoff, origin: originOf(address), page: { title: '', url } }
        : handoff;
    });
    this.handoffs$.next(listed);
  }

  /** Undefined for an answer that does not fit the handoff. */
  #seal(handoff: Handoff, answer: Answer): SealedAnswer | undefined {
    const { vault } = this.options;
    switch (answer.outcome) {
      case 'approve':
        return isOneOf(ACTION_KINDS, handoff) ? answer : undefined;
      case 'allow':
        return handoff.mayAllow ? answer : undefined;
      case 'credentials':
        return handoff.httpAuth
          ? {
              outcome: 'credentials',
              handle: vault.seal({ text: JSON.stringify([answer.username, answer.password]), from: 'human' }),
            }
          : undefined;
      case 'text':
        if (handoff.kind === 'question') return { outcome: 'text', text: vault.scrubber.text(answer.text) };
        return isOneOf(SECRET_KINDS, handoff) && !handoff.httpAuth
          ? { outcome: 'secret', handle: vault.seal({ text: answer.text, from: 'human' }) }
          : undefined;
      case 'refuse':
      case 'takeover':
      case 'done':
      case 'pass':
        return { outcome: answer.outcome };
      default:
        return undefined;
    }
  }
}
