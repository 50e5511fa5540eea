/** Moves a pane's content: by its scroll offset, or by the wheel where a script does the scrolling. */
import { firstNodes } from '../dom/flat-tree.ts';
import { type Axis, hasRange, offsetOf, SIDES, sheetOf, shiftOf } from '../dom/scroll-position.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { nextFrame } from '../idle/page-idle.ts';

/** A distance that reaches the end of any pane. */
export const FAR = 1e7;
/** A script answers the wheel within this many frames, and its motion ends within that many. */
const FRAMES = { toAnswer: 4, toRest: 40 };
const TURNING_TIME = 2_500;

export interface Move {
  moved: boolean;
  /** The wheel moves it no further. */
  stopped?: boolean;
  /** Its rows are drawn anew where they stand, so it has no offset to tell. */
  inPlace?: boolean;
  /** A script claimed the wheel, whatever it did with it. */
  claimed?: boolean;
}

const wheeled = new WeakSet<Element>();

/** Whether the wheel has been seen to move the pane. */
export const isWheeled = (pane: Element): boolean => wheeled.has(pane);

export const scrollsItself = (pane: Element, axis: Axis): boolean =>
  hasRange(pane, axis) &&
  (pane instanceof HTMLTextAreaElement ||
    (visibilityOf(pane)?.scrollable === true && getComputedStyle(pane)[SIDES[axis].overflow] !== 'clip'));

/** Whether a box hides some of its content, which the wheel may bring into view. */
export function hidesContent(box: Element, axis: Axis): boolean {
  if (box === document.documentElement || box === document.body || box.clientHeight < 40) return false;
  return getComputedStyle(box)[SIDES[axis].overflow] !== 'visible' && (hasRange(box, axis) || shiftOf(box, axis) > 0);
}

/** The first of what a pane shows, and where in the pane. */
function lookOf(pane: Element, axis: Axis): string {
  const { start } = SIDES[axis];
  const edge = pane.getBoundingClientRect()[start];
  const tell = (node: Node) =>
    node instanceof Text && node.data.trim()
      ? `${node.data}@${Math.round((node.parentElement?.getBoundingClientRect()[start] ?? 0) - edge)}`
      : '';
  return firstNodes(pane, 200).map(tell).join('');
}

/**
 * Chrome's own wheel event would go on to scroll the page once the pane is at its end, and tells a script of one notch
 * however far it turns. This one does neither. False if a script cancelled it.
 */
function turnWheel(pane: Element, axis: Axis, delta: number): boolean {
  const { x, y, width, height } = pane.getBoundingClientRect();
  const event = new WheelEvent('wheel', {
    [axis === 'x' ? 'deltaX' : 'deltaY']: delta,
    // Some scripts prefer the older measure, whose sign is the opposite.
    [axis === 'x' ? 'wheelDeltaX' : 'wheelDeltaY']: -Math.round(delta),
    clientX: x + width / 2,
    clientY: y + height / 2,
    view: window,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  // A script that smooths the whole page's scrolling listens above the body.
  const keep = () => event.stopPropagation();
  document.body?.addEventListener('wheel', keep);
  const isFree = (sheetOf(pane, axis) ?? pane).dispatchEvent(event);
  document.body?.removeEventListener('wheel', keep);
  return isFree;
}

/** Waits for the content to move and come to rest, or to arrive at `goal`. False if it does not move. */
async function follow(pane: Element, axis: Axis, before: string, goal: number): Promise<boolean> {
  let last = before;
  for (let frame = 1; frame <= FRAMES.toRest; frame++) {
    await nextFrame();
    const now = lookOf(pane, axis);
    if (now === before ? frame >= FRAMES.toAnswer : now === last || Math.abs(offsetOf(pane, axis) - goal) < 1) break;
    last = now;
  }
  return lookOf(pane, axis) !== before;
}

/** Each script has its own scale for the wheel, so every turn is measured and the next makes up for it. */
async function wheelBy(pane: Element, axis: Axis, distance: number): Promise<Move> {
  const start = offsetOf(pane, axis);
  const until = performance.now() + TURNING_TIME;
  const isFar = Math.abs(distance) >= FAR;
  const move: Move = { moved: false };
  for (let scale = 1, turns = 0; performance.now() < until && (isFar || turns < 12); turns++) {
    const [from, look] = [offsetOf(pane, axis), lookOf(pane, axis)];
    const left = start + distance - from;
    const isPast = left * distance < 0;
    if (Math.abs(left) < Math.abs(distance) * 0.15 || (isPast && turns > 1)) break;
    const delta = isFar ? distance : left / scale;
    move.claimed = !turnWheel(pane, axis, delta) || move.claimed;
    const hasChanged = await follow(pane, axis, look, start + distance);
    const travel = offsetOf(pane, axis) - from;
    if (!hasChanged && !travel) return { ...move, stopped: !isPast };
    wheeled.add(pane);
    move.moved = true;
    move.inPlace = !travel && from === start;
    if (!travel && !isFar) break;
    scale = Math.max(0.1, Math.abs(travel / delta));
  }
  return move;
}

async function scrollBy(pane: Element, axis: Axis, distance: number): Promise<Move> {
  const { start, offset } = SIDES[axis];
  const [own, whole] = [pane[offset], offsetOf(pane, axis)];
  pane.scrollBy({ [start]: distance, behavior: 'instant' });
  if (pane[offset] === own) return { moved: false };
  if (own !== 0 || pane === document.scrollingElement || !sheetOf(pane, axis)) return { moved: true };
  // A script that does the scrolling puts the offset back, and may move the content by as much.
  await nextFrame();
  if (pane[offset] !== 0) return { moved: true };
  const travel = offsetOf(pane, axis) - whole;
  const rest = Math.abs(distance) >= FAR || !travel ? await wheelBy(pane, axis, distance) : undefined;
  if (travel) wheeled.add(pane);
  return { ...rest, moved: travel !== 0 || rest?.moved === true };
}

export async function movePane(pane: Element, axis: Axis, distance: number): Promise<Move> {
  if (pane === document.scrollingElement) return scrollBy(pane, axis, distance);
  const scrolls = scrollsItself(pane, axis);
  // The offset of a box with no scroll bar can be set, but a script that draws its rows would not hear of it.
  const isScripted = getComputedStyle(pane)[SIDES[axis].overflow] === 'hidden' || shiftOf(pane, axis) > 0;
  if (scrolls && !isScripted && !isWheeled(pane)) return scrollBy(pane, axis, distance);
  const move = await wheelBy(pane, axis, distance);
  return scrolls && !isWheeled(pane) ? scrollBy(pane, axis, distance) : move;
}
