import { fromPromise } from 'xstate';
import {
  type Aimed,
  type Inspection,
  isSecret,
  type Method,
  type Obstacle,
  TYPING,
  type Typed,
} from '../../core/action.ts';
import type { StepRecord } from '../../core/activity.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { replaceFailure } from '../../input/keyboard/replace.ts';
import { textOf } from '../../input/keyboard/typing.ts';
import { GONE, type InputContext, resolveNode } from '../../input/operation.ts';
import { blurFailure } from '../../input/pointer/pointer.ts';
import { aimAt, elementAt } from '../../input/step/aim.ts';
import { METHODS } from '../../input/step/dispatch.ts';
import { planAction, retryable } from '../../input/step/plan.ts';
import { verify } from '../../input/step/verify.ts';
import { batchMachine } from '../../machines/batch/machine.ts';
import type { ActionInput } from '../../machines/batch/types.ts';
import type { KernelContext } from './context.ts';
import { sealedCall, withInputContext } from './hands.ts';
import type { TabRuntime } from './tab-runtime.ts';
import { beginInput } from './work.ts';

/** Motion that has not ended after this many looks is taken to be endless, and is clicked through. */
const LOOKS_AT_MOTION = 14;
/** The methods that end with the release of a button or key. */
const ONE_STROKE = new Set<Method>(['click', 'toggle', 'clickOption', 'press']);
const ONLY_LOOKS = new Set<Method>(['hover', 'scroll', 'none']);

async function aim(
  tab: TabRuntime,
  { action, plan, attempts, lastAttempt }: ActionInput,
  stopped: AbortSignal,
): Promise<Aimed | Obstacle | undefined> {
  if (!plan?.element || plan.fixed || !METHODS[plan.method].aims) return plan?.fixed;
  const offset =
    plan.method !== 'drag' && action.x !== undefined && action.y !== undefined
      ? { x: action.x, y: action.y }
      : undefined;
  const { element, method } = plan;
  const patient = !lastAttempt && attempts < LOOKS_AT_MOTION;
  const aimed = await withInputContext(tab, { element, stopped }, (context) =>
    aimAt(context, element, { offset, patient, lenient: method === 'hover', grabs: method === 'drag' }),
  );
  if (isFailure(aimed)) return aimed;
  tab.lastAim = aimed.point;
  if (aimed.scrolled) await tab.perceiver.rebaseAfterScroll();
  // Scrolling may have recycled the row, so the target is found again.
  return aimed.scrolled && !lastAttempt && attempts < 2 ? { ...retryable(GONE), retryNow: true } : aimed;
}

async function openText(
  tab: TabRuntime,
  { action, redact }: ActionInput,
  origin: string,
  field: { secret: boolean; key: boolean },
): Promise<Typed | Obstacle | undefined> {
  if (action.sealed === undefined) return action.do === 'type' ? { text: action.text ?? '' } : undefined;
  const typed = await tab.kernel.ports.host('openText', {
    handle: action.sealed,
    origin,
    key: field.key,
    secret: field.secret || redact || action.supplied === true,
  });
  return action.do === 'replace' && !isFailure(typed) && (field.key || isSecret(typed))
    ? failure('wrong-kind', 'A secret cannot be edited in part: use type.')
    : typed;
}

async function inspect(tab: TabRuntime, input: ActionInput): Promise<Inspection | Obstacle> {
  const { action, plan, aimed, dialog, redact, mustSubmit, isLastAction } = input;
  if (!plan) return GONE;
  const { element, gesture } = plan;
  const at = element && resolveNode(tab, element);
  const seen = await at?.frame.call('inspect', { node: at.node, point: aimed?.local, gesture });
  if (seen === null) return retryable(GONE);
  if (mustSubmit && isLastAction && seen?.facts.submits === undefined)
    return failure('wrong-kind', 'That step would submit no form.');
  const origin = seen?.origin ?? dialog?.origin ?? '';
  const typed = await openText(tab, input, origin, {
    secret: seen?.facts.secret !== undefined,
    key: seen?.takesKey === true,
  });
  if (isFailure(typed)) return typed;
  if (at && plan.method === 'replace' && typed) {
    const found = await sealedCall(tab)(at.frame, 'selectText', at.node, textOf(typed, undefined), '');
    if ('count' in found && found.count !== 1) return replaceFailure(found.count);
  }
  const landing =
    plan.method === 'drag' && aimed && !plan.drop
      ? await elementAt(tab.tree, { x: aimed.point.x + (action.x ?? 0), y: aimed.point.y + (action.y ?? 0) })
      : undefined;
  const describe = (other = plan.drop ?? landing?.element) =>
    other && tab.tree.frameOf(other)?.call('inspect', { node: other.node, gesture });
  const [drop, whole] = await Promise.all([describe(), action.partOf && describe(action.partOf)]);
  const vouched =
    typed !== undefined && 'handle' in typed && (typed.name !== undefined || redact || action.supplied === true);
  const asked = plan.method === 'answer' && dialog ? { type: dialog.type, message: dialog.message } : undefined;
  return {
    facts: { ...gesture, origin, control: seen?.facts, drop: drop?.facts, dialog: asked, files: plan.files, vouched },
    landmark: seen?.landmark,
    whole: whole?.landmark,
    drop: plan.drop && drop?.landmark,
    mac: seen?.mac,
    typed,
  };
}

async function dispatch(
  tab: TabRuntime,
  { action, plan, aimed, inspection, spent }: ActionInput,
  stopped: AbortSignal,
) {
  if (!plan || !inspection) return GONE;
  const { link, settings, downloads } = tab.kernel;
  const frame = plan.element && tab.tree.frameOf(plan.element);
  const inputIsOut = beginInput(tab, frame, ONE_STROKE.has(plan.method));
  if (frame && TYPING.has(plan.method)) tab.typedIn.add(frame);
  if (!ONLY_LOOKS.has(plan.method)) downloads.allow('input');
  if (aimed && link.visible && settings.cursor) tab.tree.main.tell('cursor', { point: aimed.point, waiting: false });
  tab.expectsChooser = plan.method === 'uploadViaChooser';
  const send = (context: InputContext) =>
    METHODS[plan.method].send(context, { action, plan, aimed, inspection, isApproved: spent !== undefined });
  return withInputContext(tab, { element: plan.element, stopped }, send).finally(inputIsOut);
}

/** A field may drop its text a moment after it is left, and so is looked at again once the page has finished. */
async function checkEarlierFields({ typedIn, tree }: TabRuntime): Promise<Failure | undefined> {
  for (const frame of typedIn) {
    const isThere = tree.get(frame.id) === frame && frame.knownWorld && !frame.isSilent;
    const { lost, watching } = (isThere && (await frame.call('checkTyped').catch(() => undefined))) || {};
    if (!watching) typedIn.delete(frame);
    if (lost) return blurFailure(lost, true);
  }
  return undefined;
}

async function check(tab: TabRuntime, input: ActionInput, stopped: AbortSignal) {
  const { action, plan, inspection, dispatched, isLastAction, index, steps } = input;
  if (!plan || !inspection || !dispatched) return undefined;
  // If the page has gone meanwhile, there is nothing left to contradict the action.
  const unlessGone = (error: unknown) =>
    plan.element && tab.tree.frameOf(plan.element) ? Promise.reject(error) : undefined;
  // Escape is pressed to take text back.
  const endsBatch = isLastAction && index === steps.length - 1 && plan.gesture.key !== 'Escape';
  const readBack = async (context: InputContext) => {
    const outcome = await verify(context, { action, plan, inspection, dispatched }).catch(unlessGone);
    return (endsBatch && !isFailure(outcome) && (await checkEarlierFields(tab))) || outcome;
  };
  return withInputContext(tab, { element: plan.element, stopped }, (context) =>
    context.operation.race(readBack(context)),
  );
}

function recordOf({ steps, index, action, inspection, mustSubmit }: ActionInput): StepRecord {
  const { sealed, ...step } = steps[index] ?? action;
  const typed = sealed === undefined ? undefined : inspection?.typed;
  return {
    step: typed && 'text' in typed ? { ...step, ...typed } : step,
    target: inspection?.whole ?? inspection?.landmark,
    drop: inspection?.drop,
    ...(typed && 'handle' in typed && { redacted: true, secret: typed.amongText ? undefined : typed.name }),
    submitted: inspection?.facts.control?.submits,
    onlySubmitted: mustSubmit,
  };
}

export function batchLogic(kernel: KernelContext) {
  const effect = <Output>(run: (tab: TabRuntime, input: ActionInput, signal: AbortSignal) => Promise<Output>) =>
    fromPromise<Output, ActionInput>(async ({ input, signal }) => run(kernel.tab(input.tab), input, signal));
  return batchMachine.provide({
    actors: {
      locate: effect(planAction),
      aim: effect(aim),
      inspect: effect(inspect),
      dispatch: effect(dispatch),
      verify: effect(check),
    },
    actions: {
      record: (_, input) => {
        if (input.isLastAction)
          kernel.ports.emit({ kind: 'activity', activity: { type: 'step', tab: input.tab, ...recordOf(input) } });
      },
    },
  });
}
