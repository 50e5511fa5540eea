import { BehaviorSubject } from 'rxjs';
import type { Connection } from '../../cdp/connection.ts';
import { ACTION_KINDS, SECRET_KINDS } from '../../core/gate.ts';
import type { Answer, Handoff, SealedAnswer } from '../../core/handoff.ts';
import type { CallOptions, HandoffControl } from '../contract.ts';
import type { Input } from '../kernel/io.ts';
import { liveView } from './live-view.ts';
import { PopupTracker } from './popup-tracker.ts';
import type { Vault } from './vault.ts';

const isOneOf = (kinds: readonly string[], { kind }: Handoff) => kinds.includes(kind);

interface Open {
  handoff: Handoff;
  session?: string;
  /** Popups up to this one were there before it. */
  since: number;
  ended: AbortController;
  /** An answer that settles it is on its way to the kernel. */
  answered: boolean;
}

/** Keeps the open handoffs, and takes the human's answers to the kernel. */
export class HandoffRegistry implements HandoffControl {
  readonly handoffs$ = new BehaviorSubject<readonly Handoff[]>([]);
  readonly #open = new Map<string, Open>();
  readonly #popups: PopupTracker;

  constructor(private readonly options: { side: Connection; vault: Vault; enqueue(input: Input): void }) {
    this.#popups = new PopupTracker(options.side);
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
  forbid = (origin: string) => this.options.enqueue({ kind: 'forbid', origin });

  watch = (tab: string) =>
    liveView(this.options.side, this.#popups, () => {
      const open = [...this.#open.values()].find(({ handoff }) => handoff.tab === tab);
      return open?.session === undefined ? undefined : this.#popups.frontOf(open.session, open.since);
    });

  /** Lists a handoff, and asks the human of the call that it holds. */
  post(handoff: Handoff, session: string | undefined, askHuman: CallOptions['onHandoff']): void {
    const open = this.#open.get(handoff.id) ?? {
      handoff,
      session,
      since: this.#popups.count,
      ended: new AbortController(),
      answered: false,
    };
    this.#open.set(handoff.id, { ...open, handoff });
    this.#publish();
    if (!askHuman) return;
    const pass = () => this.answer(handoff.id, { outcome: 'pass' });
    Promise.resolve()
      .then(() => askHuman(handoff, open.ended.signal))
      .then((answer) => this.answer(handoff.id, answer) || pass(), pass);
  }

  remove(id: string): void {
    const open = this.#open.get(id);
    this.#open.delete(id);
    open?.ended.abort();
    this.#publish();
  }

  #publish(): void {
    this.handoffs$.next([...this.#open.values()].map(({ handoff }) => handoff));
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
