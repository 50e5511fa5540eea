import { hash } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import type { Activity } from '../../core/activity.ts';
import type { SealedRequest, SealedStep } from '../../core/call.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { namesPassword } from '../../core/page-request.ts';
import type { Reply } from '../../core/reply.ts';
import type { Request, RequestOf } from '../../core/requests.ts';
import type { Step } from '../../core/steps.ts';
import { mayBeKey } from '../../core/text.ts';
import { estimateTokens } from '../../core/tokens.ts';
import { CANCELLED } from '../../machines/tab/failures.ts';
import { isWord } from '../../policy/scrub.ts';
import { parseAddress } from '../../policy/url.ts';
import type { CallOptions } from '../contract.ts';
import type { Input } from '../kernel/io.ts';
import { refusal } from '../refusal.ts';
import { keepNewest } from './keep-newest.ts';
import { localAddress } from './local-address.ts';
import type { Vault } from './vault.ts';

export const CLOSED = failure('browser-closed', 'This browser has been closed. Start a new one.');

const SEALED_VERBS = new Set(['type', 'replace', 'accept']);
const MOST_BATCHES = 200;
/** Each run of text takes a handle, of which the vault keeps only so many. */
const MOST_STROKES = 200;
const STROKE = /\r\n?|[\n\t]|[^\r\n\t]+/g;

const TOO_MANY_STROKES = failure(
  'bad-arguments',
  `With no target, a batch types at most ${MOST_STROKES / 2} lines. Nothing was run; split the text, or give a target.`,
);

const MARK_IN_TEXT = failure(
  'bad-secret',
  `${SECRET_MARK} only stands for hidden text, and would be saved in its place. Nothing was run. ` +
    'Use replace to change the words around it, or type a named secret as {{NAME}}.',
);
const MARK_IN_ADDRESS = failure(
  'bad-url',
  `${SECRET_MARK} only stands for hidden text, and no one address was shown so. Click the link instead.`,
);

const SECRET_IN_INPUT = failure(
  'bad-secret',
  "A page's tool takes no password, card number or one-time code. Nothing was run; type it into the page's own field.",
);

const takesSecret = (json: string) =>
  [...json.matchAll(/"([^"]{1,80})"\s*:\s*("[^"]|\d)/g)].some(
    ([, name = '']) => namesPassword(name) || /card_?(number|no)|^(cv[cv]|t?otp)$|one_?time/i.test(name),
  );

type Refusal = Failure & { step?: number };

const strokesOf = ({ do: verb, target, text }: Step) => (verb === 'type' && !target && text?.match(STROKE)) || [];

const refuse = (cause: Refusal) => Promise.resolve(refusal(cause, cause.step));

interface Pending {
  request: SealedRequest;
  options: CallOptions;
  finish(reply: Reply): void;
}

/** The calls that wait for their replies. */
export class Calls {
  readonly #pending = new Map<number, Pending>();
  readonly #batches = new Map<string, number>();
  #count = 0;
  #refusal: Failure | undefined;

  constructor(
    private readonly options: {
      vault: Vault;
      files?: string;
      enqueue(input: Input): void;
      report(activity: Activity): void;
    },
  ) {}

  make(given: Request | Refusal, options: CallOptions = {}): Promise<Reply> {
    if (isFailure(given)) return refuse(given);
    const { enqueue, report } = this.options;
    const { signal, onHandoff, redact = false, verbatim = false, maySubmit = true, mustSubmit = false } = options;
    const refused = this.#refusal ?? (signal?.aborted ? CANCELLED : undefined);
    if (refused) return refuse(refused);
    const id = ++this.#count;
    const request = this.#prepared(given, id, verbatim ? 'list' : 'caller');
    if (isFailure(request)) return refuse(request);
    const cancel = () => enqueue({ kind: 'cancel', call: id });
    return new Promise((resolve) => {
      const finish = (reply: Reply) => {
        signal?.removeEventListener('abort', cancel);
        resolve(reply);
      };
      this.#pending.set(id, { request, options, finish });
      signal?.addEventListener('abort', cancel, { once: true });
      report({ type: 'call', call: id, request });
      enqueue({
        kind: 'call',
        call: { id, request, attended: onHandoff !== undefined, redact, maySubmit, mustSubmit },
      });
    });
  }

  optionsOf(call: number | undefined): CallOptions {
    return (call === undefined ? undefined : this.#pending.get(call)?.options) ?? {};
  }

  answer(call: number, reply: Reply): void {
    const pending = this.#pending.get(call);
    if (!pending) return;
    this.#pending.delete(call);
    this.options.report({
      type: 'reply',
      call,
      request: pending.request,
      reply,
      tokens: Math.round(estimateTokens(reply.text)),
    });
    pending.finish(reply);
  }

  /** Answers every call, from now on, with this failure. */
  refuseAll(cause: Failure): void {
    this.#refusal ??= cause;
    for (const call of [...this.#pending.keys()]) this.answer(call, refusal(cause));
  }

  #prepared(given: Request, id: number, from: 'caller' | 'list'): SealedRequest | Refusal {
    if (given.tool === 'navigate' && given.url) {
      const url = this.#addressOf(given.url);
      return isFailure(url) ? url : { ...given, url };
    }
    if (given.tool !== 'act') return given;
    const { vault } = this.options;
    const entered = (step: Step) =>
      step.do === 'replace' ? step.to : SEALED_VERBS.has(step.do) || step.do === 'call' ? step.text : '';
    const marked = given.actions.findIndex((step) => from === 'caller' && vault.holdsMark(entered(step) ?? ''));
    if (marked >= 0) return { ...MARK_IN_TEXT, step: marked + 1 };
    const entrusts = given.actions.findIndex((step) => step.do === 'call' && takesSecret(step.text ?? ''));
    if (entrusts >= 0) return { ...SECRET_IN_INPUT, step: entrusts + 1 };
    if (given.actions.flatMap(strokesOf).length > MOST_STROKES) return TOO_MANY_STROKES;
    const actions: SealedStep[] = [];
    for (const step of given.actions) {
      const address = step.do === 'goto' ? this.#addressOf(step.text ?? '') : undefined;
      if (isFailure(address)) return { ...address, step: actions.length + 1 };
      actions.push(address ? { ...step, text: address } : this.#seal(step, from));
    }
    return { ...given, actions, batch: this.#batchOf(given, id) };
  }

  #addressOf(given: string): string | Failure {
    const { vault } = this.options;
    const local = localAddress(given, this.options.files);
    if (local) return local;
    const address = parseAddress(given);
    if (vault.holdsMark(given)) return (!isFailure(address) && vault.addresses.originalOf(address)) || MARK_IN_ADDRESS;
    // Any password of `https://ada:password@host` is hidden there. It is hidden elsewhere too, unless that could blind the gate.
    const url = isFailure(address) ? undefined : new URL(address);
    const password = percentDecode(url?.password ?? '');
    if (mayBeKey(password) || isWord(password)) vault.learn(password, url?.origin);
    return given;
  }

  /** The id of the first call that had the same steps, text included, for the same tab. */
  #batchOf({ actions, tab }: RequestOf<'act'>, id: number): number {
    const fields = actions.map((step) =>
      Object.entries(step)
        .filter(([, value]) => value !== undefined)
        .sort(),
    );
    const key = hash('sha256', JSON.stringify([fields, tab]));
    const batch = this.#batches.get(key) ?? id;
    this.#batches.set(key, batch);
    keepNewest(this.#batches, MOST_BATCHES);
    return batch;
  }

  #seal(step: Step, from: 'caller' | 'list'): SealedStep {
    const { text, to, ...rest } = step;
    // Enter and Tab may move the focus, so each run is sealed by itself: the next may be a password.
    const strokes = strokesOf(step).map((run): SealedStep => {
      if (!/^[\r\n\t]/.test(run)) return { do: 'type', sealed: this.options.vault.seal({ text: run, from }) };
      return { do: 'press', text: run === '\t' ? 'Tab' : 'Enter' };
    });
    if (strokes.length > 0) return { ...rest, strokes };
    return SEALED_VERBS.has(step.do) && text !== undefined
      ? { ...rest, sealed: this.options.vault.seal({ text, to, from }) }
      : step;
  }
}
