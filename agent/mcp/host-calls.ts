import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { Reply } from '../../core/reply.ts';
import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { type FilledForm, HostForms } from './elicitation.ts';
import { type OpenForm, type Retry, RoundTrips } from './round-trips.ts';

export interface ToolCall {
  /** What the client calls itself. */
  client: string | undefined;
  tool: string;
  args: Record<string, unknown> | undefined;
  signal: AbortSignal;
  showsForms: boolean;
  /** Before revision 2026-07-28, a form is a request to the host. `ended` withdraws it. */
  sendForm?(form: ElicitRequestFormParams, ended: AbortSignal): Promise<FilledForm>;
  /** From that revision on, a call ends with a form, and the host repeats the call with the answer. */
  retry?: Retry;
}

/** One client's calls to its engine, with the handoffs put to the human in the host where that is possible. */
export class HostCalls {
  readonly #forms = new HostForms();
  readonly #roundTrips: RoundTrips;

  constructor(
    private readonly engine: Pick<Engine, 'call'>,
    private readonly settings: Pick<Settings, 'forms'> = {},
  ) {
    this.#roundTrips = new RoundTrips(engine, this.#forms);
  }

  awaits = (retry: Retry) => this.#roundTrips.awaits(retry);

  answer = ({ tool, args, signal, showsForms, sendForm, retry }: ToolCall): Promise<Reply | OpenForm> => {
    if (retry) return this.#roundTrips.resume(retry, signal);
    const asksHost = showsForms && this.settings.forms !== false && !this.#forms.areUnseen;
    if (!asksHost) return this.engine.call(tool, args, { signal });
    if (!sendForm) return this.#roundTrips.begin(tool, args, signal);
    return this.engine.call(tool, args, {
      signal,
      onHandoff: (handoff, ended) => this.#forms.ask(handoff, (form) => sendForm(form, ended)),
    });
  };
}
