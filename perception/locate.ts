import { type NodeAddress, retryable } from '../core/action.ts';
import { failure, isFailure } from '../core/failure.ts';
import { bestOf, type Intent } from '../core/page-api.ts';
import type { Missing } from '../core/query-api.ts';
import { type Lookup, parseTarget } from '../core/target.ts';
import { type Locator, listed, type Sought } from './candidates.ts';
import { byRef } from './locate-ref.ts';
import { askFrames } from './snapshot/each-frame.ts';

const MISSING: Record<Missing, string> = {
  row: 'No row, card or section has the text after in. Use find, or fewer of its words.',
  control: 'The text after in is on the page, but nothing beside it has that role and name.',
};

/** The controls that a click on this target could mean. */
export async function candidatesOf(locator: Locator, lookup: Lookup): Promise<NodeAddress[]> {
  const answers = await askFrames(locator, (frame) => frame.call('lookUp', lookup, true));
  const all = answers.flatMap(({ frame, doc, answer }) =>
    'candidates' in answer ? answer.candidates.map((candidate) => ({ ...candidate, frame: frame.id, doc })) : [],
  );
  return bestOf(all).map(({ frame, doc, control }) => ({ frame, doc, node: control.node }));
}

async function byLookup(locator: Locator, lookup: Lookup, intent?: Intent): Promise<Sought> {
  let asked = 0;
  const answers = await askFrames(locator, (frame) =>
    frame.call('lookUp', lookup, intent?.gesture.verb === 'click', asked++ === 0 ? intent : undefined),
  );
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
  const halves = answers.flatMap(({ answer }) => ('missing' in answer && answer.missing) || []);
  const missing = halves.includes('control') ? 'control' : halves[0];
  if (missing)
    return retryable({
      ...failure('not-found', MISSING[missing]),
      shown: near.length > 0 ? listed(locator, near, missing === 'row') : undefined,
    });
  if (near.length === 0)
    return retryable(failure('not-found', 'Nothing visible matches that target. Use find, or open what holds it.'));
  return retryable({
    ...failure('not-found', 'Nothing has exactly that role and name. These come close.'),
    shown: listed(locator, near),
  });
}

export async function isVisible({ tree }: Locator, element: NodeAddress): Promise<boolean> {
  return (await tree.frameOf(element)?.call('describe', element.node))?.visible === true;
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
