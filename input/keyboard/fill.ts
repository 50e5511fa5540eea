import type { Dispatched, Text } from '../../core/action.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { type Act, GONE, type Hands, reach } from '../operation.ts';
import { NOTHING_MORE } from '../pointer/pointer.ts';
import { pressKey } from './keyboard.ts';
import { stepTo } from './slider.ts';
import { enter, notKept, selectAll, textOf, withKeys } from './typing.ts';

const BAD_VALUE = failure(
  'not-applied',
  'The field does not take that value. Dates are ISO (2027-03-04, 14:30); a range takes a number on its scale.',
);

function typeWhole(hands: Hands, act: Act, text: Text): Promise<Dispatched | Failure> {
  const { entry, suggests } = act.plan;
  return withKeys(hands, act, async (field) => {
    if (!field.empty) {
      await selectAll(hands, act, field.frame);
      // A field that handles its own keys needs to be emptied. One with suggestions would forget its choice.
      if (entry !== 'editor' && !(suggests && text)) await pressKey(hands, 'Backspace');
    }
    if (text || (entry === 'editor' && !field.empty)) await enter(hands, act, field, text);
    return { expected: text };
  });
}

/** Types an ISO date or time into a field that has a segment for each unit. */
async function typeSegments(hands: Hands, act: Act, date: string): Promise<Dispatched | Failure> {
  const { frame, node } = reach(hands, act.plan.spot);
  const parts = await frame.call('segments', node, date);
  if (!parts) return BAD_VALUE;
  for (const part of parts) {
    const typed = await typeWhole(
      hands,
      { ...act, plan: { ...act.plan, spot: frame.spot(part.node), open: true } },
      part.text,
    );
    if (isFailure(typed)) return typed;
  }
  // A later segment may change an earlier one, as a short month does the day.
  await frame.call('nextFrame');
  const reads = await Promise.all(parts.map((part) => frame.call('holds', part.node, part.text, false)));
  return reads.every((read) => read?.matches !== false) ? NOTHING_MORE : notKept({});
}

/** Makes the text the field's whole value. */
export async function fill(hands: Hands, act: Act): Promise<Dispatched | Failure> {
  const { plan, inspection } = act;
  const { frame, node } = reach(hands, plan.spot);
  const { typed } = inspection;
  if (!typed || !plan.spot) return GONE;
  const text = textOf(typed, plan.entry);
  const plain = typeof text === 'string' ? text.trim() : '';
  if (plan.entry === 'segment' && /\d\D+\d/.test(plain)) return typeSegments(hands, act, plain);
  if (plan.entry !== 'assigned' && plan.entry !== 'stepped') return typeWhole(hands, act, text);
  const taken = await (plan.entry === 'stepped'
    ? stepTo(hands, act, Number(plain || Number.NaN))
    : hands.unseen.call(frame, 'assign', node, text));
  if (taken) return { notes: [], field: { spot: plan.spot, expected: text, early: null } };
  const scale = plan.entry === 'stepped' ? await frame.call('slider', node) : null;
  return scale && scale.max - scale.min < Number.MAX_VALUE
    ? failure('not-applied', `The slider takes a number from ${scale.min} to ${scale.max}.`)
    : BAD_VALUE;
}
