import type { PageFrame } from '../cdp/page-frame.ts';
import { type NodeAddress, retryable } from '../core/action.ts';
import { failure } from '../core/failure.ts';
import type { Intent } from '../core/page-api.ts';
import { type Locator, listed, type Sought } from './candidates.ts';
import { isHeir, isSameRecord, type RefEntry, routeOf } from './refs.ts';
import { walkFrame } from './snapshot/each-frame.ts';

/** The one element that took the place of a ref's own in a redraw. Far from the view, the model has no word on it. */
async function successorOf(locator: Locator, frame: PageFrame, entry: RefEntry): Promise<NodeAddress | undefined> {
  const { refs } = locator;
  await locator.perceiver.catchUp();
  const followed = refs.get(entry.ref);
  if (followed && followed.node !== entry.node) return frame.addressOf(followed.node);
  if (refs.hasTwin(entry) || (entry.route !== routeOf(frame.url) && !entry.href)) return undefined;
  const { role, name, row } = entry;
  const { answer } = await walkFrame(locator, frame, () => frame.call('successors', { role, name, row }));
  // The label of a row that `find` showed tells it only from its neighbours.
  const [heir, rival] = answer.length > 1 ? answer.filter(({ rowText }) => rowText === entry.rowText) : answer;
  if (!heir || rival || !isHeir(entry, heir) || refs.find(heir, entry.doc)) return undefined;
  refs.move(entry, frame.addressOf(heir.node));
  return frame.addressOf(heir.node);
}

export async function byRef(locator: Locator, ref: string, mayBeRenamed: boolean, intent?: Intent): Promise<Sought> {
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
  if (entry.node < 0) return failure('wrong-kind', `${ref} is a tool of the page: use call.`);
  const prepared = intent && (await frame.call('prepare', entry.node, intent));
  const now = intent ? prepared : await frame.call('describe', entry.node);
  // Only the model can tell a row that has changed from a look-alike that has taken its element.
  if (now && now.control.rowText !== entry.rowText) await locator.perceiver.catchUp();
  const sameRow = now && isSameRecord(entry, now.control);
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

/** Those of the refs whose names are still as they were shown. What a batch then does to them is its own doing. */
export async function unchangedRefs({ refs, tree }: Locator, candidates: string[]): Promise<Set<string>> {
  const check = async (ref: string) => {
    const entry = refs.get(ref);
    const now = entry && (await tree.frameOf(entry)?.call('describe', entry.node));
    return now?.visible && now.control.name !== entry?.name ? [] : [ref];
  };
  return new Set((await Promise.all(candidates.map(check))).flat());
}
