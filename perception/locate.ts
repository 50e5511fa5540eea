import type { PageFrame } from '../cdp/page-frame.ts';
import { type NodeAddress, type Obstacle, retryable } from '../core/action.ts';
import { failure, isFailure } from '../core/failure.ts';
import { bestOf, type Intent, type Prepared } from '../core/page-api.ts';
import { type Lookup, parseTarget } from '../core/target.ts';
import { cut } from '../core/text.ts';
import { type Control, inSameRow } from '../core/view.ts';
import { escapeText } from '../policy/fence.ts';
import { printControl } from './format/print.ts';
import { type RefEntry, type RefTable, routeOf } from './refs.ts';
import { askFrames, type Page, walkFrame } from './snapshot/each-frame.ts';

const MOST_LISTED = 8;

export interface Locator extends Page {
  /** The tab's. */
  id: string;
  refs: RefTable;
}

/** With an intent, the call that found the element has mostly prepared it too. */
export type Located = NodeAddress & { prepared?: Prepared };

type Sought = Located | Obstacle;

/** Lists controls with refs that the caller can use at once. */
function listed({ refs, id: tab }: Locator, found: { control: Control; frame: PageFrame; doc: string }[]): string {
  const print = ({ control, frame, doc }: (typeof found)[number]) => {
    const row =
      control.rowText && control.rowText !== control.name ? ` in: ${escapeText(cut(control.rowText, 80))}` : '';
    return printControl(control, refs.show(control, { owner: frame, doc }, tab), 'short') + row;
  };
  const more = found.length > MOST_LISTED ? ['... and more'] : [];
  return [...found.slice(0, MOST_LISTED).map(print), ...more].join('\n');
}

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

/** The one element that took the place of a ref's own in a re-render. */
async function successorOf(locator: Locator, frame: PageFrame, entry: RefEntry): Promise<NodeAddress | undefined> {
  const { refs } = locator;
  if (refs.hasTwin(entry) || (entry.route !== routeOf(frame.url) && !entry.href)) return undefined;
  const { role, name, row } = entry;
  const [heir, rival] = (await walkFrame(locator, frame, () => frame.call('successors', { role, name, row }))).answer;
  if (!heir || rival || refs.find(heir, entry.doc)) return undefined;
  refs.move(entry, frame.addressOf(heir.node));
  return frame.addressOf(heir.node);
}

async function byRef(locator: Locator, ref: string, mayBeRenamed: boolean, intent?: Intent): Promise<Sought> {
  const { refs, tree, id: tab } = locator;
  const entry = refs.get(ref);
  if (!entry) {
    const given = Number(ref.slice(1)) <= refs.count && Number(ref.slice(1)) > 0;
    return given
      ? failure('stale-ref', `${ref} is too old. Use find.`)
      : failure('unknown-ref', `No reply has shown ${ref}. Use a ref from a reply, or find.`);
  }
  if (entry.tab !== tab)
    return failure(
      'stale-ref',
      `${ref} belongs to tab ${entry.tab}. If that is still open, act on it in a call of its own.`,
    );
  const frame = tree.frameOf(entry);
  if (!frame) return failure('stale-ref', `${ref} belongs to an earlier page. Use a ref of the present one, or find.`);
  const prepared = intent && (await frame.call('prepare', entry.node, intent));
  const now = intent ? prepared : await frame.call('describe', entry.node);
  const sameRow = now && inSameRow(entry.row, now.control.rowText);
  if (!now || !sameRow || !now.visible) {
    const heir = await successorOf(locator, frame, entry);
    if (heir) return heir;
  }
  if (!now) return retryable(failure('stale-ref', `${ref} is no longer on the page. Use a newer ref, or find.`));
  const renamed = now.visible && !mayBeRenamed && now.control.name !== entry.name;
  if (sameRow && !renamed)
    return { frame: entry.frame, doc: entry.doc, node: entry.node, prepared: prepared ?? undefined };
  const advice = sameRow
    ? `${ref} has changed its name since you saw it. If it is still what you want, send the step again.`
    : `${ref} now belongs to another row. Check which one you mean.`;
  return { ...failure('stale-ref', advice), shown: listed(locator, [{ control: now.control, frame, doc: entry.doc }]) };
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

/** Those of the refs whose names are still as they were shown. What a batch then does to them is its own doing. */
export async function unchangedRefs({ refs, tree }: Locator, candidates: string[]): Promise<Set<string>> {
  const check = async (ref: string) => {
    const entry = refs.get(ref);
    const now = entry && (await tree.frameOf(entry)?.call('describe', entry.node));
    return now?.visible && now.control.name !== entry?.name ? [] : [ref];
  };
  return new Set((await Promise.all(candidates.map(check))).flat());
}
