import { resolveNode } from '../../cdp/frame-tree.ts';
import type { ActionInput, Inspection, Obstacle, Typed } from '../../core/action.ts';
import { GONE, isSecret, retryable } from '../../core/action.ts';
import { failure, isFailure } from '../../core/failure.ts';
import { stakesSought } from '../../policy/decide.ts';
import type { InputTab } from '../context.ts';
import { replaceFailure } from '../keyboard/replace.ts';
import { textOf } from '../keyboard/typing.ts';
import { endOfDrag } from '../pointer/drag.ts';
import { elementAt } from '../pointer/hit-target.ts';

async function openText(
  tab: InputTab,
  { action, redact }: ActionInput,
  origin: string,
  field: { secret: boolean; key: boolean; runs: boolean },
): Promise<Typed | Obstacle | undefined> {
  if (action.sealed === undefined) return action.do === 'type' ? { text: action.text ?? '' } : undefined;
  const typed = await tab.unseen.openText({
    handle: action.sealed,
    origin,
    key: field.key,
    runs: field.runs,
    secret: field.secret || redact || action.supplied === true,
  });
  return action.do === 'replace' && !isFailure(typed) && (field.key || isSecret(typed))
    ? failure('wrong-kind', 'A secret cannot be edited in part: use type.')
    : typed;
}

/** Gathers the facts by which the gate judges an action. */
export async function inspect(tab: InputTab, input: ActionInput): Promise<Inspection | Obstacle> {
  const { action, plan, aimed, dialog, redact, mustSubmit, isLastAction, rules } = input;
  if (!plan) return GONE;
  const { element, gesture } = plan;
  const at = element && resolveNode(tab, element);
  const seen = aimed?.inspected ?? (await at?.frame.call('inspect', { node: at.node, point: aimed?.local, gesture }));
  if (seen === null) return retryable(GONE);
  if (mustSubmit && isLastAction && seen?.facts.submits === undefined)
    return failure('wrong-kind', 'That step would submit no form.');
  const origin = seen?.origin ?? plan.declared?.origin ?? dialog?.origin ?? '';
  const typed = await openText(tab, input, origin, {
    secret: seen?.facts.secret !== undefined,
    key: seen?.takesKey === true,
    runs: seen?.facts.sets?.takes !== undefined,
  });
  if (isFailure(typed)) return typed;
  if (at && plan.method === 'replace' && typed) {
    const found = await tab.unseen.call(at.frame, 'selectText', at.node, textOf(typed, undefined), '');
    if ('count' in found && found.count !== 1) return replaceFailure(found.count);
  }
  const landing =
    plan.method === 'drag' && aimed && !plan.drop
      ? await elementAt(tab.tree, endOfDrag(action, plan, aimed.point))
      : undefined;
  const describe = (other = plan.drop ?? landing?.element) =>
    other && tab.tree.frameOf(other)?.call('inspect', { node: other.node, gesture });
  const [drop, whole] = await Promise.all([describe(), action.partOf && describe(action.partOf)]);
  const vouched =
    typed !== undefined && 'handle' in typed && (typed.name !== undefined || redact || action.supplied === true);
  const asked = plan.method === 'answer' && dialog ? { type: dialog.type, message: dialog.message } : undefined;
  // The option of a custom list sets that list.
  const control =
    seen && whole && !seen.facts.sets?.label
      ? {
          ...seen.facts,
          sets: { name: '', ...whole.facts.sets, label: whole.facts.sets?.label || whole.facts.name, isText: false },
        }
      : seen?.facts;
  const text = typed && 'text' in typed ? (typed.to ?? typed.text) : typed?.masked;
  const { edits } = tab.memory;
  const facts = {
    ...gesture,
    origin,
    // A script does not work its element as a click would.
    control: plan.method === 'runScript' ? undefined : control,
    drop: drop?.facts,
    dialog: asked,
    files: plan.files,
    direct: plan.declared?.direct,
    vouched,
    text,
    edits,
  };
  const sought = at && stakesSought(facts, rules);
  return {
    facts: sought ? { ...facts, stakes: await at.frame.call('stakes', at.node, sought === 'prices') } : facts,
    landmark: seen?.landmark,
    whole: whole?.landmark,
    drop: plan.drop && drop?.landmark,
    mac: seen?.mac,
    typed,
  };
}
