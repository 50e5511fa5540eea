import { type Dispatched, restored } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { type Failure, failure } from '../../core/failure.ts';
import { cut } from '../../core/text.ts';
import { notKept } from '../keyboard/typing.ts';
import type { Act, Hands } from '../operation.ts';
import { verifyUpload } from '../pointer/upload.ts';

type Check = Omit<Act, 'aimed'> & { dispatched: Dispatched };

async function verifyField(hands: Hands, { plan, dispatched: { field } }: Check): Promise<Failure | undefined> {
  const frame = field && hands.tree.frameOf(field.spot);
  const late =
    field && frame
      ? await hands.unseen.call(frame, 'holds', field.spot.node, field.expected, plan.method === 'replace')
      : null;
  // A field that the page has taken away, as after a complete code, was read just after the typing.
  const read = late ?? field?.early;
  return !read || read.matches ? undefined : notKept(read);
}

/** Reads back what a move should have done. An element that has left the page cannot contradict it. */
export async function verify(hands: Hands, check: Check): Promise<Failure | Note | undefined> {
  const { move, plan } = check;
  if (check.dispatched.upload) return verifyUpload(hands, plan, check.dispatched);
  if (check.dispatched.field) return verifyField(hands, check);
  const spot = move.option?.owner ?? plan.spot;
  const frame = spot && hands.tree.frameOf(spot);
  if (!spot || !frame) return undefined;
  if (plan.method === 'toggle') {
    const checked = (await frame.call('abilities', spot.node))?.checked;
    if (checked === undefined || checked === (move.do === 'check')) return undefined;
    return failure(
      'not-applied',
      `The click arrived, but the page left it ${checked === 'mixed' ? checked : checked ? 'checked' : 'unchecked'}.`,
    );
  }
  if (plan.method === 'choose') {
    const chosen = await hands.unseen.call(frame, 'chosenInstead', spot.node, (plan.options ?? []).map(restored));
    if (!chosen) return undefined;
    return failure(
      'not-applied',
      'The page changed the choice back.',
      `the list holds: ${cut(chosen.join(', '), 300)}`,
    );
  }
  if (plan.method === 'pick' && move.option) {
    const shown = await frame.call('refusedChoice', spot.node);
    if (shown === null) return undefined;
    return failure(
      'not-applied',
      'The option was clicked, but the list does not show it as chosen.',
      `the list shows: ${cut(shown, 300) || '(nothing)'}`,
    );
  }
  return undefined;
}
