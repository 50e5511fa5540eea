import { resolveNode } from '../../cdp/frame-tree.ts';
import { type Action, GONE, type NodeAddress, type Plan } from '../../core/action.ts';
import { within } from '../../core/clock.ts';
import { type Failure, isFailure, notApplied } from '../../core/failure.ts';
import type { Rect } from '../../core/page-api.ts';
import type { Point } from '../../core/view.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { unending } from '../operation.ts';
import { aimAt, elementAt } from './hit-target.ts';
import { moveMouse, pressButton, releaseButton } from './mouse.ts';
import { missedPress, NOTHING_MORE } from './pointer.ts';

const STEPS = 8;
/** Past the distance at which pages and Chrome take a press for the start of a drag. */
const NUDGE = 12;

/** A sortable list makes room only once the mouse is past the middle of an item. */
const PAST_THE_MIDDLE = 4;

/** The button is let go even if the page does not answer. */
const LETTING_GO = 200;

const REFUSED = notApplied(
  'The element was dragged, but that place did not take it. Drop it on the list or zone itself.',
);

const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** Where a drag ends that has no element to drop on. */
export const endOfDrag = ({ x = 0, y = 0 }: Action, { dropAt }: Plan, from: Point): Point =>
  dropAt ?? { x: from.x + x, y: from.y + y };

/** A little beyond the middle of a box, as seen from where the drag began. */
function pastMiddle(point: Point, box: Rect, source: Rect): Point {
  const lean = (axis: 'x' | 'y', size: 'width' | 'height') => {
    const way = box[axis] + box[size] / 2 - source[axis] - source[size] / 2;
    return Math.abs(way) < 1 ? 0 : Math.sign(way) * Math.min(PAST_THE_MIDDLE, box[size] / 5);
  };
  return { x: point.x + lean('x', 'width'), y: point.y + lean('y', 'height') };
}

/** Notes where the place to drop lies before the drag, and gives the way to aim at it once the drag has begun. */
async function watchPlace(
  context: InputContext,
  source: NodeAddress,
  drop: NodeAddress,
  from: Point,
): Promise<() => Promise<Point | Failure>> {
  const { tree } = context;
  const boxOf = (element: NodeAddress) =>
    element.doc === source.doc ? tree.frameOf(element)?.call('boxOf', element.node) : undefined;
  const [start, end] = await Promise.all([boxOf(source), boxOf(drop)]);
  return async () => {
    const aim = (blind: boolean) => aimAt(context, drop, { patient: false, lenient: true, blind });
    const clear = await aim(false);
    const aimed = isFailure(clear) && clear.code === 'covered' ? await aim(true) : clear;
    if (!start || !end) return isFailure(aimed) ? aimed : aimed.point;
    if (!isFailure(aimed)) return pastMiddle(aimed.point, end, start);
    // A list that is rebuilt as the drag begins has the item where it was.
    const way = {
      x: end.x - start.x + (end.width - start.width) / 2,
      y: end.y - start.y + (end.height - start.height) / 2,
    };
    const point = { x: from.x + way.x, y: from.y + way.y };
    return aimed.code === GONE.code && (await elementAt(tree, point)) ? pastMiddle(point, end, start) : aimed;
  };
}

/** Serves both kinds of drag: pointer events with the button held, and Chrome's own drag and drop if that starts. */
export async function drag(context: InputContext, { action, plan, aimed }: GatedAction): Promise<Sent> {
  if (!aimed || !plan.element) return GONE;
  const { tree, events$, session, operation } = context;
  const { frame, node } = resolveNode(context, plan.element);
  const from = aimed.point;
  const offset = endOfDrag(action, plan, from);
  const destination = plan.drop ? await watchPlace(context, plan.element, plan.drop, from) : async () => offset;
  // A drag by pixels keeps to its line, since it may be drawing one.
  const nudged = plan.drop
    ? { x: from.x + NUDGE / 2, y: from.y + NUDGE }
    : between(from, offset, Math.min(1, NUDGE / Math.hypot(offset.x - from.x, offset.y - from.y)));
  let at = from;
  let isNative = false;
  let entered = false;
  operation.signal.throwIfAborted();
  const intercepting = events$.subscribe((event) => {
    if (event.method === 'Input.dragIntercepted') isNative = true;
  });
  const dragEvent = (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel') =>
    isNative && context.unseen.dispatchDrag({ type, ...at });
  const moveTo = async (point: Point) => {
    operation.signal.throwIfAborted();
    at = point;
    if (!isNative) return void (await moveMouse(context, point, 'left'));
    if (!entered) await dragEvent('dragEnter');
    entered = true;
    await dragEvent('dragOver');
  };
  let dropped = false;
  try {
    await Promise.all([
      session.send('Input.setInterceptDrags', { enabled: true }),
      frame.call('watchDrag', node),
      frame.call('armPointer', node, false),
    ]);
    await Promise.all([moveMouse(context, from), pressButton(context, from)]);
    const [outcome] = await Promise.all([frame.call('disarm'), frame.call('holdPress')]);
    const missed = missedPress(outcome);
    if (missed) return missed;
    for (const share of [0.5, 1]) await moveTo(between(from, nudged, share));
    await tree.main.call('nextFrame');
    const target = await destination();
    if (isFailure(target)) return target;
    const start = at;
    for (let step = 1; step <= STEPS; step++) await moveTo(between(start, target, step / STEPS));
    await frame.call('dwell');
    await moveTo(target);
    await tree.main.call('nextFrame');
    operation.signal.throwIfAborted();
    dropped = true;
    if (!isNative) return NOTHING_MORE;
    await dragEvent('drop');
    const checks = plan.drop?.doc === plan.element.doc;
    const taken = frame
      .call('nextFrame')
      .then(() => frame.call('dropped', false))
      .catch(() => true);
    return (await operation.race(taken)) === false && checks ? REFUSED : NOTHING_MORE;
  } finally {
    intercepting.unsubscribe();
    frame.tell('disarm');
    const told = frame.call('dropped', !dropped).catch(() => {});
    const lettingGo = unending(session);
    // An abandoned drag goes back to where it began, so that letting go drops nothing anywhere.
    if (!dropped) void Promise.all([dragEvent('dragCancel'), moveMouse(lettingGo, from, 'left')]).catch(() => {});
    if (!dropped) await within(context.clock, LETTING_GO, told);
    await releaseButton(lettingGo, dropped ? at : from).catch(() => {});
    session.post('Input.setInterceptDrags', { enabled: false });
  }
}
