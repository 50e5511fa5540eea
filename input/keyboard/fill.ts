import { resolveNode } from '../../cdp/frame-tree.ts';
import { GONE, type Text } from '../../core/action.ts';
import { failure, isFailure, notApplied } from '../../core/failure.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { NOTHING_MORE } from '../pointer/pointer.ts';
import { pressKey } from './keyboard.ts';
import { stepTo } from './slider.ts';
import { enter, notKept, selectAll, textOf, withKeys } from './typing.ts';

const BAD_VALUE = notApplied(
  'The field does not take that value. Dates are ISO (2027-03-04, 14:30); a range takes a number on its scale.',
);
const NOT_ONE_LINE = failure(
  'bad-arguments',
  'A terminal takes one line of text, so nothing was typed. Press Enter to run it, Tab to complete it, or Control+u to clear it.',
);

function typeWhole(context: InputContext, gated: GatedAction, text: Text): Promise<Sent> {
  const { entry, suggests } = gated.plan;
  return withKeys(context, gated, async (field) => {
    const isEditor = entry === 'editor';
    const clearing: Promise<unknown>[] = field.empty ? [] : [selectAll(context, gated, field)];
    // A field that handles its own keys needs to be emptied. One with suggestions would forget its choice.
    if (!field.empty && !isEditor && !(suggests && text)) clearing.push(pressKey(context, 'Backspace'));
    // Keys arrive in the order sent, so the first need not wait for these. What the page script enters must.
    if (isEditor || typeof text !== 'string') await Promise.all(clearing);
    await Promise.all([...clearing, (text || (isEditor && !field.empty)) && enter(context, gated, field, text)]);
    return { expected: text };
  });
}

/** A terminal's line belongs to the program behind it, so the keys add to whatever is there. */
async function typeAtPrompt(context: InputContext, gated: GatedAction, text: Text): Promise<Sent> {
  if (text === '' || (typeof text === 'string' && /\p{Cc}/u.test(text))) return NOT_ONE_LINE;
  return withKeys(context, gated, (field) => enter(context, gated, field, text).then(() => ({ expected: undefined })));
}

/** Types an ISO date or time into a field that has a segment for each unit. */
async function typeSegments(context: InputContext, gated: GatedAction, date: string): Promise<Sent> {
  const { frame, node } = resolveNode(context, gated.plan.element);
  const parts = await frame.call('segments', node, date);
  if (!parts) return BAD_VALUE;
  for (const part of parts) {
    const plan = { ...gated.plan, element: frame.addressOf(part.node), open: true };
    const typed = await typeWhole(context, { ...gated, plan }, part.text);
    if (isFailure(typed)) return typed;
  }
  // A later segment may change an earlier one, as a short month does the day.
  await frame.call('nextFrame');
  const reads = await Promise.all(parts.map((part) => frame.call('holds', part.node, part.text, false)));
  return reads.every((read) => read?.matches !== false) ? NOTHING_MORE : notKept({});
}

/** Makes the text the field's whole value. */
export async function fill(context: InputContext, gated: GatedAction): Promise<Sent> {
  const { plan, inspection } = gated;
  const { frame, node } = resolveNode(context, plan.element);
  const { typed } = inspection;
  if (!typed || !plan.element) return GONE;
  const text = textOf(typed, plan.entry);
  if (plan.entry === 'terminal') return typeAtPrompt(context, gated, text);
  const plain = typeof text === 'string' ? text.trim() : '';
  if (plan.entry === 'segment' && /\d\D+\d/.test(plain)) return typeSegments(context, gated, plain);
  if (plan.entry !== 'assigned' && plan.entry !== 'stepped') return typeWhole(context, gated, text);
  const taken = await (plan.entry === 'stepped'
    ? stepTo(context, gated, Number(plain || Number.NaN))
    : context.unseen.call(frame, 'assign', node, text));
  if (taken) return { notes: [], field: { element: plan.element, expected: text, early: null } };
  const scale = plan.entry === 'stepped' ? await frame.call('slider', node) : null;
  return scale && scale.max - scale.min < Number.MAX_VALUE
    ? notApplied(`The slider takes a number from ${scale.min} to ${scale.max}.`)
    : BAD_VALUE;
}
