import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import { firstValueFrom, Subject } from 'rxjs';
import { failure } from '../../core/failure.ts';
import type { Answer, Handoff } from '../../core/handoff.ts';
import type { Reply } from '../../core/reply.ts';
import type { Engine } from '../../engine/contract.ts';
import { keepNewest } from '../../engine/live/keep-newest.ts';
import { refusal } from '../../engine/refusal.ts';
import type { FilledForm, HostForms } from './elicitation.ts';

/** A form for the host to show, and the key under which its call waits. */
export interface OpenForm {
  form: ElicitRequestFormParams;
  state: string;
}

export interface Retry {
  state: string;
  filled: FilledForm;
}

interface Asked {
  form: ElicitRequestFormParams;
  fill(filled: FilledForm): void;
}

/** A host that drops a form does not say so. */
const MOST_WAITING = 50;

/** Running such a call anew would repeat the steps before the held one. */
export const STALE_RETRY = refusal(
  failure(
    'bad-arguments',
    'This call answers a form that is no longer open, and nothing was run. Look at the page with navigate.',
  ),
);

/** A reply of `handoff` opens with two lines, which name it and say to wait. */
const afterVerdict = ({ text }: Reply) => text.split('\n').slice(2);

/** One call of the engine's, which goes on while the host shows its forms. */
class Conversation {
  readonly #cancel = new AbortController();
  readonly #asked$ = new Subject<void>();
  readonly #unshown: Asked[] = [];
  /** The handoffs that have had their answer, in the host or elsewhere. */
  readonly #settled = new Set<string>();
  #reply: Promise<Reply>;
  /** What the replies that the host never got have shown. Later deltas build on it. */
  readonly #unsent: string[] = [];

  constructor(
    private readonly engine: Pick<Engine, 'call'>,
    private readonly forms: HostForms,
    tool: string,
    args: unknown,
  ) {
    this.#reply = this.#call(tool, args);
  }

  /** The next form, or the reply. Only while the host waits for it can the host cancel the call. */
  async next(signal: AbortSignal) {
    const cancel = () => this.#cancel.abort();
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    return this.#next().finally(() => signal.removeEventListener('abort', cancel));
  }

  async #next(): Promise<Reply | Asked> {
    for (;;) {
      const asked = this.#unshown.shift();
      if (asked) return asked;
      const reply = await Promise.race([this.#reply, firstValueFrom(this.#asked$)]);
      if (!reply) continue;
      if (!reply.handoff || !this.#settled.delete(reply.handoff.id)) return this.#withUnsent(reply);
      // The human took longer than a call waits.
      this.#unsent.push(...afterVerdict(reply));
      this.#reply = this.#call('ask', { handoff: reply.handoff.id });
    }
  }

  #withUnsent(reply: Reply): Reply {
    if (this.#unsent.length === 0) return reply;
    const [verdict, ...outcome] = reply.text.split('\n');
    return { ...reply, text: [verdict, 'Before the answer:', ...this.#unsent, 'After it:', ...outcome].join('\n') };
  }

  #call(tool: string, args: unknown): Promise<Reply> {
    return this.engine.call(tool, args, { signal: this.#cancel.signal, onHandoff: this.#ask });
  }

  #ask = async (handoff: Handoff, ended: AbortSignal): Promise<Answer> => {
    ended.addEventListener('abort', () => this.#settled.add(handoff.id));
    const answer = await this.forms.ask(
      handoff,
      (form) =>
        new Promise((fill) => {
          this.#unshown.push({ form, fill });
          this.#asked$.next();
        }),
    );
    if (answer.outcome !== 'pass') this.#settled.add(handoff.id);
    return answer;
  };
}

/** The calls that have ended in `input_required`, until the host repeats them with the human's answer. */
export class RoundTrips {
  readonly #waiting = new Map<string, Asked & { conversation: Conversation }>();

  constructor(
    private readonly engine: Pick<Engine, 'call'>,
    private readonly forms: HostForms,
  ) {}

  awaits = ({ state }: Retry) => this.#waiting.has(state);

  begin(tool: string, args: unknown, signal: AbortSignal): Promise<Reply | OpenForm> {
    return this.#next(new Conversation(this.engine, this.forms, tool, args), signal);
  }

  async resume({ state, filled }: Retry, signal: AbortSignal): Promise<Reply | OpenForm> {
    const waiting = this.#waiting.get(state);
    if (!waiting) return STALE_RETRY;
    this.#waiting.delete(state);
    waiting.fill(filled);
    // The answer reaches the engine before any call that waits for its outcome.
    await setImmediate();
    return this.#next(waiting.conversation, signal);
  }

  async #next(conversation: Conversation, signal: AbortSignal): Promise<Reply | OpenForm> {
    const next = await conversation.next(signal);
    if ('status' in next) return next;
    const state = randomUUID();
    this.#waiting.set(state, { ...next, conversation });
    keepNewest(this.#waiting, MOST_WAITING);
    return { form: next.form, state };
  }
}
