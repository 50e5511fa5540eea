import { Subject } from 'rxjs';
import { createActor, createMachine } from 'xstate';
import type { Activity, StepRecord } from '../../../core/activity.ts';
import { type Failure, failure, isFailure } from '../../../core/failure.ts';
import type { Reply } from '../../../core/reply.ts';
import { parseRequest, type Request } from '../../../core/requests.ts';
import { HISTORY_WORDS, type Step } from '../../../core/steps.ts';
import { parseAddress } from '../../../policy/url.ts';
import type { Backend, CallOptions } from '../../contract.ts';
import type { RecordingBackend } from './recording.ts';

const TAB = 't1';
const BLANK_GIF = { data: 'R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=', mimeType: 'image/gif' };
/** With no page to inspect, only its target tells that a field is secret. */
const SECRET_TARGET = /pass|pwd|secret|token|otp|code|card|cv[cv]|\bpin\b/i;
const NAMED_SECRET = /^\{\{([\w.-]+)\}\}$/;

type Outcome = Partial<Reply> | (Failure & { step?: number });

function canned<Answer>(table: Record<string, Answer> = {}, key = ''): Answer | undefined {
  return [key, key.replace(/^css=/, '')].filter((each) => Object.hasOwn(table, each)).map((each) => table[each])[0];
}

function recordOf(step: Step, { redact }: CallOptions): StepRecord {
  if (step.do !== 'type' && step.do !== 'replace') return { step };
  const secret = NAMED_SECRET.exec(step.text ?? '')?.[1];
  const redacted = Boolean(redact || secret) || SECRET_TARGET.test(step.target ?? '');
  return redacted ? { step: { do: step.do, target: step.target }, redacted, secret } : { step };
}

function failed({ code, advice, step }: Failure & { step?: number }): Reply {
  return { status: 'failed', text: `failed${step ? ` ${step}` : ''}: ${code}. ${advice}`, changes: [], code, step };
}

/** Plays a browser from a `RecordingBackend`'s canned answers, and fills in its calls. */
export function dryRun(recording: RecordingBackend): Backend {
  const activity$ = new Subject<Activity>();
  const actor = createActor(createMachine({ initial: 'idle', states: { idle: {} } })).start();
  let url = 'about:blank';
  let closed = false;

  function cannedFailure(key: string | undefined): Failure | undefined {
    const code = canned(recording.answers.failures, key);
    return code && failure(code, 'The canned answers say so.');
  }

  function destinationOf(address: string): string | Failure {
    return cannedFailure(address) ?? (HISTORY_WORDS.has(address) ? url : parseAddress(address));
  }

  function take(step: Step, options: CallOptions): Failure | undefined {
    const activates = step.do === 'click' || (step.do === 'press' && step.text === 'Enter');
    const form = activates ? canned(recording.answers.submits, step.target) : undefined;
    const submitted = form ?? (options.mustSubmit ? step.target?.replace(/^css=/, '') : undefined);
    if (submitted && options.maySubmit === false) return failure('not-granted', 'That submits a form: grant submit.');
    const to = step.do === 'goto' ? destinationOf(step.text ?? '') : undefined;
    const refusal = isFailure(to) ? to : cannedFailure(step.target);
    if (refusal) return refusal;
    activity$.next({
      type: 'step',
      tab: TAB,
      ...recordOf(step, options),
      submitted,
      onlySubmitted: options.mustSubmit,
    });
    if (typeof to === 'string') navigate(step.text ?? '');
    return undefined;
  }

  function navigate(address: string): Outcome {
    const to = destinationOf(address);
    if (isFailure(to)) return to;
    activity$.next({ type: 'navigation', tab: TAB, from: url, to, trigger: 'navigate' });
    url = to;
    return { data: { botChecks: recording.answers.botChecks } };
  }

  function answer(request: Request, options: CallOptions): Outcome {
    const { extract, html = '', botChecks = [] } = recording.answers;
    switch (request.tool) {
      case 'navigate':
        return request.url ? navigate(request.url) : {};
      case 'act':
        for (const [index, step] of request.actions.entries()) {
          const refusal = take(step, options);
          if (refusal) return { ...refusal, step: index + 1 };
        }
        return request.actions.some((step) => step.do === 'goto') ? { data: { botChecks } } : {};
      case 'extract': {
        const sample = canned(extract, request.target) ?? [];
        return (
          cannedFailure(request.target) ?? {
            data: { extraction: { query: request.target, result_count: sample.length, sample } },
          }
        );
      }
      case 'screenshot':
        return { image: BLANK_GIF };
      case 'snapshot':
        return { data: { html } };
      case 'botcheck':
        return { data: { botChecks } };
      case 'ask':
        return failure('unsupported', 'A dry run has no human to ask.');
      default:
        return {};
    }
  }

  async function run(given: Request | Failure, options: CallOptions = {}): Promise<Reply> {
    if (closed) return failed(failure('browser-closed', 'Connect again.'));
    if (isFailure(given)) return failed(given);
    const request =
      given.tool === 'act' ? { ...given, actions: given.actions.map((step) => recordOf(step, options).step) } : given;
    const call = recording.calls.push(request);
    activity$.next({ type: 'call', call, request });
    const outcome = answer(given, options);
    const reply: Reply = isFailure(outcome)
      ? failed(outcome)
      : { status: 'ok', text: 'ok', changes: [], tab: TAB, url, ...outcome };
    activity$.next({ type: 'reply', call, request, reply, tokens: 0 });
    return reply;
  }

  return {
    call: (tool, args, options) => run(parseRequest(tool, args), options),
    query: run,
    start: async () => {},
    activity$,
    actor,
    async close() {
      closed = true;
      actor.stop();
      activity$.complete();
    },
  };
}
