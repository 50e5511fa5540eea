import { type Call, type CallResult, failed, type SealedRequest, type SealedStep } from '../../core/call.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { BLOCKED } from '../../core/load-failures.ts';
import { isClick } from '../../core/steps.ts';
import { parseTarget, refOf } from '../../core/target.ts';
import { parseChord, parseModifiers } from '../../input/keyboard/keys.ts';
import { HISTORY_WORDS } from '../../input/navigate.ts';
import { parseAddress } from '../../policy/url.ts';
import type { KernelContext } from './context.ts';
import type { Input } from './io.ts';

const READ_ONLY = failure(
  'read-only',
  'Reins runs read-only: only navigate, scroll, wait, find, read and screenshot are allowed.',
);

/** What is wrong with a step that can be told before any step runs. */
function flawIn(step: SealedStep, readOnly: boolean): Failure | undefined {
  if (readOnly && step.do !== 'scroll' && step.do !== 'wait') return READ_ONLY;
  const targets = [step.target, step.do === 'drag' ? step.to : undefined].flatMap((text) =>
    text ? parseTarget(text) : [],
  );
  const keys = step.do === 'press' ? parseChord(step.text ?? '') : isClick(step.do) && parseModifiers(step.text);
  const flaw = [...targets, keys].find(isFailure);
  return flaw && { ...flaw, advice: `${flaw.advice} Nothing was run.` };
}

function firstRef(request: SealedRequest): string | undefined {
  if (request.tool === 'act') return refOf(request.actions[0]?.target);
  return 'target' in request ? refOf(request.target) : undefined;
}

/** Checks a call as a whole, and finds the tab that its ref names. */
export function admit(kernel: KernelContext, given: Extract<Input, { kind: 'call' }>['call']): Call | CallResult {
  let { request } = given;
  if (request.tool === 'act') {
    for (const [index, step] of request.actions.entries()) {
      const flaw = flawIn(step, kernel.settings.readOnly);
      if (flaw) return failed(flaw, index + 1);
    }
  }
  if (request.tool === 'navigate' && request.url !== undefined && !HISTORY_WORDS.has(request.url)) {
    const url = request.url.trim() === '' ? undefined : parseAddress(request.url);
    if (isFailure(url)) return failed(url);
    if (url && !kernel.mayLoad(url)) return failed(BLOCKED);
    request = { ...request, url };
  }
  const ref = firstRef(request);
  const home = ref && kernel.caller.refs.get(ref)?.tab;
  const named = 'tab' in request ? request.tab || undefined : undefined;
  return { ...given, request, tab: named ?? (home && kernel.tabs.has(home) ? home : undefined), from: 0, notes: [] };
}
