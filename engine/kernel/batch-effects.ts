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
import { GONE, type Hands, reach } from '../../input/operation.ts';
import { changedOnLeaving } from '../../input/pointer/pointer.ts';
import { aimAt, spotAt } from '../../input/step/aim.ts';
import { METHODS } from '../../input/step/dispatch.ts';
import { passing, planMove } from '../../input/step/plan.ts';
import { verify } from '../../input/step/verify.ts';
import { batchMachine } from '../../machines/batch/machine.ts';
import type { MoveInput } from '../../machines/batch/types.ts';
import type { Shared } from './context.ts';
import { sealedCall, withHands } from './hands.ts';
import type { TabPage } from './tab-runtime.ts';
import { beginInput } from './work.ts';

/** Motion that has not ended after this many looks is taken to be endless, and is clicked through. */
const LOOKS_AT_MOTION = 14;
/** The methods that end with the release of a button or key. */
const ONE_STROKE = new Set<Method>(['click', 'toggle', 'pick', 'press']);
const ONLY_LOOKS = new Set<Method>(['hover', 'scroll', 'none']);

async function aim(
  tab: TabPage,
  { move, plan, attempts, impatient }: MoveInput,
  stopped: AbortSignal,
): Promise<Aimed | Obstacle | undefined> {
  if (!plan?.spot || plan.fixed || !METHODS[plan.method].aims) return plan?.fixed;
  const offset =
    plan.method !== 'drag' && move.x !== undefined && move.y !== undefined ? { x: move.x, y: move.y } : undefined;
  const { spot, method } = plan;
  const patient = !impatient && attempts < LOOKS_AT_MOTION;
  const aimed = await withHands(tab, { spot, stopped }, (hands) =>
    aimAt(hands, spot, { offset, patient, lenient: method === 'hover', grabs: method === 'drag' }),
  );
  if (isFailure(aimed)) return aimed;
  tab.lastAim = aimed.point;
  if (aimed.scrolled) await tab.observer.absorb();
  // Scrolling may have recycled the row, so the target is found again.
  return aimed.scrolled && !impatient && attempts < 2 ? { ...passing(GONE), atOnce: true } : aimed;
}

async function openText(
  tab: TabPage,
  { move, redact }: MoveInput,
  origin: string,
  field: { secret: boolean; key: boolean },
): Promise<Typed | Obstacle | undefined> {
  if (move.sealed === undefined) return move.do === 'type' ? { text: move.text ?? '' } : undefined;
  const typed = await tab.shared.ports.host('openText', {
    handle: move.sealed,
    origin,
    key: field.key,
    secret: field.secret || redact || move.supplied === true,
  });
  return move.do === 'replace' && !isFailure(typed) && (field.key || isSecret(typed))
    ? failure('wrong-kind', 'A secret cannot be edited in part: use type.')
    : typed;
}

async function inspect(tab: TabPage, input: MoveInput): Promise<Inspection | Obstacle> {
  const { move, plan, aimed, dialog, redact, mustSubmit, isLastMove } = input;
  if (!plan) return GONE;
  const { spot, gesture } = plan;
  const at = spot && reach(tab, spot);
  const seen = await at?.frame.call('inspect', { node: at.node, point: aimed?.local, gesture });
  if (seen === null) return passing(GONE);
  if (mustSubmit && isLastMove && seen?.facts.submits === undefined)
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
      ? await spotAt(tab.tree, { x: aimed.point.x + (move.x ?? 0), y: aimed.point.y + (move.y ?? 0) })
      : undefined;
  const describe = (other = plan.drop ?? landing?.spot) =>
    other && tab.tree.frameOf(other)?.call('inspect', { node: other.node, gesture });
  const [drop, whole] = await Promise.all([describe(), move.partOf && describe(move.partOf)]);
  const vouched =
    typed !== undefined && 'handle' in typed && (typed.name !== undefined || redact || move.supplied === true);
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

async function dispatch(tab: TabPage, { move, plan, aimed, inspection, spent }: MoveInput, stopped: AbortSignal) {
  if (!plan || !inspection) return GONE;
  const { link, settings, downloads } = tab.shared;
  const frame = plan.spot && tab.tree.frameOf(plan.spot);
  const inputIsOut = beginInput(tab, frame, ONE_STROKE.has(plan.method));
  if (frame && TYPING.has(plan.method)) tab.typedIn.add(frame);
  if (!ONLY_LOOKS.has(plan.method)) downloads.allow('input');
  if (aimed && link.visible && settings.cursor) tab.tree.main.tell('cursor', { point: aimed.point, waiting: false });
  tab.expectsChooser = plan.method === 'browse';
  const send = (hands: Hands) =>
    METHODS[plan.method].send(hands, { move, plan, aimed, inspection, isApproved: spent !== undefined });
  return withHands(tab, { spot: plan.spot, stopped }, send).finally(inputIsOut);
}

/** A field may drop its text a moment after it is left, and so is looked at again once the page has finished. */
async function checkEarlierFields({ typedIn, tree }: TabPage): Promise<Failure | undefined> {
  for (const frame of typedIn) {
    const isThere = tree.get(frame.id) === frame && frame.knownWorld && !frame.isSilent;
    const { lost, watching } = (isThere && (await frame.call('checkTyped').catch(() => undefined))) || {};
    if (!watching) typedIn.delete(frame);
    if (lost) return changedOnLeaving(lost, true);
  }
  return undefined;
}

async function check(tab: TabPage, input: MoveInput, stopped: AbortSignal) {
  const { move, plan, inspection, dispatched, isLastMove, index, steps } = input;
  if (!plan || !inspection || !dispatched) return undefined;
  // If the page has gone meanwhile, there is nothing left to contradict the move.
  const unlessGone = (error: unknown) => (plan.spot && tab.tree.frameOf(plan.spot) ? Promise.reject(error) : undefined);
  // Escape is pressed to take text back.
  const endsBatch = isLastMove && index === steps.length - 1 && plan.gesture.key !== 'Escape';
  const readBack = async (hands: Hands) => {
    const outcome = await verify(hands, { move, plan, inspection, dispatched }).catch(unlessGone);
    return (endsBatch && !isFailure(outcome) && (await checkEarlierFields(tab))) || outcome;
  };
  return withHands(tab, { spot: plan.spot, stopped }, (hands) => hands.operation.race(readBack(hands)));
}

function recordOf({ steps, index, move, inspection, mustSubmit }: MoveInput): StepRecord {
  const { sealed, ...step } = steps[index] ?? move;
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

export function batchLogic(shared: Shared) {
  const effect = <Output>(run: (tab: TabPage, input: MoveInput, signal: AbortSignal) => Promise<Output>) =>
    fromPromise<Output, MoveInput>(async ({ input, signal }) => run(shared.tab(input.tab), input, signal));
  return batchMachine.provide({
    actors: {
      locate: effect(planMove),
      aim: effect(aim),
      inspect: effect(inspect),
      dispatch: effect(dispatch),
      verify: effect(check),
    },
    actions: {
      record: (_, input) => {
        if (input.isLastMove)
          shared.ports.emit({ kind: 'activity', activity: { type: 'step', tab: input.tab, ...recordOf(input) } });
      },
    },
  });
}
