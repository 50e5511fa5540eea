import { GONE, restored, type Text, type Typed } from '../../core/action.ts';
import { type Failure, failure } from '../../core/failure.ts';
import type { Entry } from '../../core/page-api.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { forEntry, pressKey } from './keyboard.ts';
import { enter, readByCopying, selectAll, textOf, withKeys } from './typing.ts';

const NOT_IN_EDITOR = failure(
  'not-found',
  'The editor does not hold that text, with that white space. Try a part of one line; read with this target shows the lines in view.',
);

function replacementOf(typed: Typed, entry: Entry | undefined): Text {
  if ('handle' in typed) return { handle: typed.handle, part: 'to', entry };
  return entry === 'line' ? (typed.to ?? '').replace(/[\r\n]+/g, ' ') : forEntry(typed.to ?? '', undefined);
}

/** Replaces one piece of a field's text, and leaves the rest alone. */
export async function replace(context: InputContext, gated: GatedAction): Promise<Sent> {
  const { typed } = gated.inspection;
  if (!typed) return GONE;
  const [old, to] = [textOf(typed, undefined), replacementOf(typed, gated.plan.entry)];
  return withKeys(context, gated, async (field) => {
    const { frame, node } = field;
    const found = await context.unseen.call(frame, 'selectText', node, old, to);
    if ('windowed' in found) {
      await selectAll(context, gated, field);
      context.operation.signal.throwIfAborted();
      const count = await context.unseen.call(frame, 'rewrite', node, old, to);
      if (count === 1) return readByCopying(context, gated, field, null);
      await pressKey(context, 'ArrowLeft');
      return count === 0 ? NOT_IN_EDITOR : replaceFailure(count);
    }
    const { count, whole } = found;
    if (count !== 1) return replaceFailure(count);
    const expected = restored(found.expected);
    if (whole) await selectAll(context, gated, field);
    if (gated.plan.entry === 'editor') await frame.call('nextFrame');
    await enter(context, gated, field, whole ? expected : to);
    return { expected };
  });
}

export function replaceFailure(count: number): Failure {
  if (count === 0)
    return failure('not-found', 'The field does not hold that text. read with this target shows its exact value.');
  const advice = `The field holds that text ${count} times. Give more of the text around the one that you mean.`;
  return failure('ambiguous', advice);
}
