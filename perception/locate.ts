import { retryable } from '../core/action.ts';
import { failure, isFailure } from '../core/failure.ts';
import { bestOf, type Intent } from '../core/page-api.ts';
import { type Lookup, parseTarget } from '../core/target.ts';
import { type Locator, listed, type Sought } from './candidates.ts';
import { byRef } from './locate-ref.ts';
import { askFrames } from './snapshot/each-frame.ts';

async function byLookup(locator: Locator, lookup: Lookup, intent?: Intent): Promise<Sought> {
  let asked = 0;
  const answers = await askFrames(locator, (frame) => frame.call('lookUp', lookup, asked++ === 0 ? intent : undefined));
  if (answers.some(({ answer }) => 'invalid' in answer))
    return failure('bad-arguments', 'That is no valid CSS selector.');
  const all = answers.flatMap(({ frame, doc, answer }) =>
    'candidates' in answer
      ? answer.candidates.map((candidate) => ({ ...candidate, frame, doc, prepared: answer.prepared }))
      : [],
  );
  const best = bestOf(all);
  const [only] = best;
  if (only && best.length === 1)
    return { frame: only.frame.id, doc: only.doc, node: only.control.node, prepared: only.prepared };
  if (only)
    return {
      ...failure('ambiguous', 'Several elements match. Use the ref of the one that you mean.'),
      shown: listed(locator, best),
    };
  const near = answers.flatMap(({ frame, doc, answer }) =>
    'near' in answer ? answer.near.map((control) => ({ control, frame, doc })) : [],
  );
  if (near.length === 0)
    return retryable(failure('not-found', 'Nothing visible matches that target. Use find, or open what holds it.'));
  return retryable({
    ...failure('not-found', 'Nothing has exactly that role and name. These come close.'),
    shown: listed(locator, near),
  });
}

/** Finds the one element that a target means. A ref must still be what the caller was shown. */
export async function locateTarget(
  locator: Locator,
  text: string,
  renamable: Pick<Set<string>, 'has'>,
  intent?: Intent,
): Promise<Sought> {
  const target = parseTarget(text);
  if (isFailure(target)) return target;
  return target.by === 'ref'
    ? byRef(locator, target.ref, renamable.has(target.ref), intent)
    : byLookup(locator, target, intent);
}
