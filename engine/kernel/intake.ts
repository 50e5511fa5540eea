import { type Call, type CallResult, failed, isInput, type SealedRequest, type SealedStep } from '../../core/call.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { BLOCKED } from '../../core/load-failures.ts';
import { HISTORY_WORDS, isAction, namesNoElement, type Verb } from '../../core/steps.ts';
import { parseTarget, pointOf, refOf } from '../../core/target.ts';
import { checkFileName } from '../../input/direct/collect.ts';
import { parseMock } from '../../input/direct/mock.ts';
import { parseOverride } from '../../input/direct/override.ts';
import { parseToolInput } from '../../input/direct/page-tool.ts';
import { gestureOf } from '../../input/step/prepare.ts';
import { IN_HUMAN_HANDS } from '../../machines/tab/failures.ts';
import { namesFile, parseAddress } from '../../policy/url.ts';
import type { KernelContext } from './context.ts';
import type { Input } from './io.ts';

const READ_ONLY = failure(
  'read-only',
  'Reins runs read-only: only navigate, goto, scroll, wait, find, read, screenshot, set, eval and collect with no to are allowed.',
);

/** One answer for what is missing and what is outside, so that a refusal tells nothing of the rest of the disk. */
const NO_SUCH_FILE = failure(
  'bad-url',
  'Only http and https pages open, and the files under a folder that the user has named with --files. Give a whole web address, or such a file.',
);

const onlyLooks = ({ do: verb, target, to }: SealedStep) =>
  !isAction(verb) ||
  ['scroll', 'wait', 'eval'].includes(verb) ||
  (verb === 'collect' && !to) ||
  (verb === 'set' && !/permission/i.test(target ?? ''));

/** What a step's other fields must be, where the schema cannot say. */
const CHECKS: Partial<Record<Verb, (step: SealedStep) => unknown>> = {
  set: parseOverride,
  mock: parseMock,
  call: ({ text }) => parseToolInput(text),
  collect: ({ text }) => checkFileName(text),
};

const unrun = (flaw: Failure): Failure => ({ ...flaw, advice: `${flaw.advice} Nothing was run.` });

/** What is wrong with a step that can be told before any step runs. */
function flawIn(step: SealedStep, readOnly: boolean): Failure | undefined {
  if (readOnly && !onlyLooks(step)) return READ_ONLY;
  const other = step.do === 'collect' || (step.do === 'drag' && !pointOf(step.to)) ? step.to : undefined;
  const targets = namesNoElement(step) ? [] : [step.target, other].flatMap((text) => (text ? parseTarget(text) : []));
  const flaw = [...targets, gestureOf(step), CHECKS[step.do]?.(step)].find(isFailure);
  return flaw && unrun(flaw);
}

/** The address in full, if the tools may open it. */
function admittedAddress(kernel: KernelContext, given: string): string | Failure {
  if (HISTORY_WORDS.has(given)) return given;
  if (namesFile(given)) return NO_SUCH_FILE;
  const url = parseAddress(given);
  return isFailure(url) || kernel.mayLoad(url) ? url : BLOCKED;
}

function admittedStep(kernel: KernelContext, step: SealedStep): SealedStep | Failure {
  if (step.do !== 'goto') return flawIn(step, kernel.settings.readOnly) ?? step;
  const text = admittedAddress(kernel, step.text ?? '');
  return isFailure(text) ? unrun(text) : { ...step, text };
}

function firstRef(request: SealedRequest): string | undefined {
  if (request.tool === 'act') return refOf(request.actions[0]?.target);
  return 'target' in request ? refOf(request.target) : undefined;
}

/** Checks a call as a whole, and finds the tab that its ref names. */
export function admit(kernel: KernelContext, given: Extract<Input, { kind: 'call' }>['call']): Call | CallResult {
  let { request } = given;
  if (request.tool === 'act') {
    const actions: SealedStep[] = [];
    for (const step of request.actions.map((each) => admittedStep(kernel, each))) {
      if (isFailure(step)) return failed(step, actions.length + 1);
      actions.push(step);
    }
    request = { ...request, actions };
  }
  if (request.tool === 'navigate' && request.url !== undefined) {
    const url = request.url.trim() === '' ? undefined : admittedAddress(kernel, request.url);
    if (isFailure(url)) return failed(url);
    request = { ...request, url };
  }
  const ref = firstRef(request);
  const home = ref && kernel.caller.refs.get(ref)?.tab;
  const named = 'tab' in request ? request.tab || undefined : undefined;
  const tab = named ?? (home && kernel.tabs.has(home) ? home : undefined);
  // A window that the human has opened during a takeover has no handoff of its own to keep the agent out.
  const takenOver = kernel.takeovers.tabOf(kernel.tabs.get(tab ?? '')?.takeover);
  if (takenOver && takenOver !== tab && isInput(request)) return failed(IN_HUMAN_HANDS);
  return { ...given, request, tab, from: 0, notes: [] };
}
