import { type ActionInput, type Dispatched, restored } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { type Failure, isFailure, notApplied } from '../../core/failure.ts';
import { isAction } from '../../core/steps.ts';
import { cut } from '../../core/text.ts';
import { type GatedAction, type InputContext, type InputTab, withOperation } from '../context.ts';
import { outcomeOf } from '../direct/script.ts';
import { notKept } from '../keyboard/typing.ts';
import { blurFailure } from '../pointer/pointer.ts';
import { verifyUpload } from '../pointer/upload.ts';

type Check = GatedAction & { dispatched: Dispatched };

async function verifyField(
  context: InputContext,
  { plan, dispatched: { field } }: Check,
): Promise<Failure | undefined> {
  const frame = field && context.tree.frameOf(field.element);
  const late =
    field && frame
      ? await context.unseen.call(frame, 'holds', field.element.node, field.expected, plan.method === 'replace')
      : null;
  // A field that the page has taken away, as after a complete code, was read just after the typing.
  const read = late ?? field?.early;
  return !read || read.matches ? undefined : notKept(read);
}

/** Reads back what an action should have done. An element that has left the page cannot contradict it. */
async function readBack(context: InputContext, check: Check): Promise<Failure | Note | undefined> {
  const { action, plan } = check;
  if (check.dispatched.upload) return verifyUpload(context, plan, check.dispatched);
  if (check.dispatched.field) return verifyField(context, check);
  const element = action.option?.owner ?? plan.element;
  const frame = element && context.tree.frameOf(element);
  if (!element || !frame) return undefined;
  if (plan.method === 'toggle') {
    const checked = (await frame.call('abilities', element.node))?.checked;
    if (checked === undefined || checked === (action.do === 'check')) return undefined;
    return notApplied(
      `The click arrived, but the page left it ${checked === 'mixed' ? checked : checked ? 'checked' : 'unchecked'}.`,
    );
  }
  if (plan.method === 'selectNative') {
    const chosen = await context.unseen.call(frame, 'chosenInstead', element.node, (plan.options ?? []).map(restored));
    if (!chosen) return undefined;
    return notApplied('The page changed the choice back.', `the list holds: ${cut(chosen.join(', '), 300)}`);
  }
  if (plan.method === 'clickOption' && action.option) {
    const shown = await frame.call('refusedChoice', element.node);
    if (shown === null) return undefined;
    return notApplied(
      'The option was clicked, but the list does not show it as chosen.',
      `the list shows: ${cut(shown, 300) || '(nothing)'}`,
    );
  }
  return undefined;
}

/** A field may drop its text a moment after it is left, and so is looked at again once the page has finished. */
async function checkEarlierFields({ memory: { typedIn }, tree }: InputTab): Promise<Failure | undefined> {
  for (const frame of typedIn) {
    const isThere = tree.get(frame.id) === frame && frame.knownWorld && !frame.isSilent;
    const { lost, watching } = (isThere && (await frame.call('checkTyped').catch(() => undefined))) || {};
    if (!watching) typedIn.delete(frame);
    if (lost) return blurFailure(lost, true);
  }
  return undefined;
}

export async function verify(tab: InputTab, input: ActionInput, stopped: AbortSignal) {
  const { plan, inspection, dispatched, isLastAction, index, steps } = input;
  if (!plan || !inspection || !dispatched) return undefined;
  if (dispatched.outcome !== undefined) return outcomeOf(tab, input, dispatched.outcome);
  // If the page has gone meanwhile, there is nothing left to contradict the action.
  const unlessGone = (error: unknown) =>
    plan.element && tab.tree.frameOf(plan.element) ? Promise.reject(error) : undefined;
  // Escape is pressed to take text back.
  const endsInput = isLastAction && !isAction(steps[index + 1]?.do) && plan.gesture.key !== 'Escape';
  return withOperation(tab, { element: plan.element, stopped }, async (context) => {
    const own = readBack(context, { ...input, plan, inspection, dispatched }).catch(unlessGone);
    const [outcome, earlier] =
      (await context.operation.race(Promise.all([own, endsInput && checkEarlierFields(tab)]))) ?? [];
    return (!isFailure(outcome) && earlier) || outcome;
  });
}
