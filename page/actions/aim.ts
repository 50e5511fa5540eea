import type { Aim, PageApi } from '../../core/page-api.ts';
import { squeeze } from '../../core/text.ts';
import type { Point } from '../../core/view.ts';
import { isDisabled } from '../aria/control.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { restyledWithin } from '../changes/mutations.ts';
import {
  closest,
  deepActiveElement,
  deepElementAt,
  elementOf,
  flatParent,
  isWithin,
  lineage,
  numberOf,
} from '../dom/flat-tree.ts';
import { contentBox, frameIn, ownerOf } from '../dom/frames.ts';
import { visibilityOnHover } from '../dom/hover.ts';
import { pictureOf } from '../dom/image-map.ts';
import { isNativeField } from '../dom/native-fields.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { editorBehind } from '../fields/editor-textarea.ts';
import { entryOf } from '../fields/fields.ts';
import { drawsForWork, isFiniteAndRunning, propertiesOf } from '../idle/page-idle.ts';
import { frameOf } from '../select/field-frame.ts';
import { cameWithDrag } from './drop.ts';
import { centreOf, clearPoint, isInViewport } from './hit-point.ts';
import { pointsInShape } from './shape-points.ts';

/** Where in a box to try, as fractions: the centre first. */
const FRACTIONS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.15],
  [0.92, 0.85],
  [0.92, 0.15],
  [0.08, 0.85],
] as const;
const MOVING = /^(transform|translate|scale|left|right|top|bottom|inset|margin|(max)?(height|width)|opacity)/i;

/** Text that lies over a field and is about its size: a placeholder that the page draws itself. */
function isInlay(other: Element, field: Element): boolean {
  if (other === field || other.childElementCount > 0 || getComputedStyle(other).position !== 'absolute') return false;
  const [box, own] = [other.getBoundingClientRect(), field.getBoundingClientRect()];
  return box.width > own.width * 0.8 && box.height < own.height * 2 && box.top < own.bottom && box.bottom > own.top;
}

/** The elements on which a click counts as a click on this one. */
export function surfacesOf(element: Element): Element[] {
  const editor = editorBehind(element);
  if (editor) return [editor, element];
  if (!isNativeField(element)) return [element];
  // A field that is hidden from the eye alone may sit in a box of one pixel.
  const parent = closest(element, (next) => next !== element && next.getBoundingClientRect().width > 2);
  // A styled field is painted by its wrapper: a placeholder, a thumb or a box that lies over the native one.
  const wraps =
    parent && parent.querySelectorAll(CONTROL_SELECTOR).length === 1 && parent.getBoundingClientRect().height < 70;
  const { width, height } = element.getBoundingClientRect();
  const { opacity, clip, clipPath } = getComputedStyle(element);
  const clipped = clip !== 'auto' || clipPath !== 'none' || flatParent(element)?.getBoundingClientRect().width === 1;
  const bare = width < 8 || height < 8 || opacity === '0' || clipped;
  const inlay =
    wraps && entryOf(element) === 'line' ? [...parent.children].filter((other) => isInlay(other, element)) : [];
  // A list paints its choice over its input, and opens at a press anywhere in its frame.
  const frame = element.role === 'combobox' ? [frameOf(element)] : [];
  return [element, ...frame, ...(element.labels ?? []), ...inlay, ...(wraps && bare ? [parent] : [])];
}

/** Whether input on `hit` is input on `element`, and not on another control inside it. */
export function reaches(hit: Element, element: Element): boolean {
  const surfaces = surfacesOf(element);
  const first = closest(
    hit,
    (next) => surfaces.includes(next) || (next.matches(CONTROL_SELECTOR) && !isPartOf(next, element)),
  );
  return first !== undefined && surfaces.includes(first);
}

/** A wrapper's only control, or an editor's content, is the wrapper itself. */
function isPartOf(control: Element, element: Element): boolean {
  if (!isWithin(control, element)) return false;
  if (element instanceof HTMLElement && element.isContentEditable) return true;
  return (
    element.querySelectorAll(CONTROL_SELECTOR).length <= 1 &&
    squeeze(element.textContent ?? '') === squeeze(control.textContent ?? '')
  );
}

function pointsOn(surface: Element): Point[] {
  const own = [...surface.getClientRects()].filter((box) => box.width >= 1 && box.height >= 1);
  const boxes =
    own.length > 0 ? own : [...surface.querySelectorAll('*')].slice(0, 5).map((child) => child.getBoundingClientRect());
  return FRACTIONS.flatMap(([across, down]) =>
    boxes.slice(0, 5).flatMap((box) => {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
      return right - left >= 1 && bottom - top >= 1
        ? { x: left + (right - left) * across, y: top + (bottom - top) * down }
        : [];
    }),
  );
}

/** The points of a shape cost more to find, and are asked for only if none of its box will do. */
function* pointsOnAll(surfaces: Element[]): Generator<Point> {
  yield* surfaces.flatMap(pointsOn);
  yield* surfaces.flatMap(pointsInShape);
}

function isMoving(element: Element): boolean {
  const ancestors = [...lineage(element)];
  const moves = (animation: Animation) =>
    isFiniteAndRunning(animation) && propertiesOf(animation).some((property) => MOVING.test(property));
  const animated = ancestors.some((next) => next.getAnimations().some(moves));
  // On a busy page the frames of a script's motion lie far apart.
  const gap = drawsForWork() ? 500 : 35;
  return (
    animated ||
    ancestors.some((next) => next !== document.body && next.hasAttribute('style') && restyledWithin(next, gap))
  );
}

/** An item that can be dragged only by one part shows that by the cursor there. */
function handleOf(item: Element): Element | undefined {
  const shows = (part: Element) => /^(grab|move|all-scroll)$/.test(getComputedStyle(part).cursor);
  if (shows(item)) return undefined;
  const parts = [...item.querySelectorAll('*')].slice(0, 50);
  const handles = parts.filter(
    (part) => shows(part) && part.parentElement && !shows(part.parentElement) && visibilityOf(part)?.visible,
  );
  return handles.length === 1 && !handles[0]?.matches(CONTROL_SELECTOR) ? handles[0] : undefined;
}

/** A row's actions may show only while the mouse is over it. */
function aimToReveal(element: Element): Aim {
  const row = visibilityOnHover(element)?.revealer;
  if (!row) return { miss: 'hidden' };
  const aimed = clearPoint(row, (hit) => isWithin(hit, row), { points: () => [element, row].flatMap(pointsOn) });
  return 'point' in aimed ? { ...aimed, reveals: true } : aimed;
}

export const aim: PageApi['aim'] = (node, { offset, patient, lenient, blind, grabs, inPlace }) => {
  const element = elementOf(node);
  if (!element) return { miss: 'gone' };
  if (!lenient && isDisabled(element)) return { miss: 'disabled' };
  if (patient && isMoving(element)) return { miss: 'moving' };
  const handle = grabs ? handleOf(element) : undefined;
  const surfaces = (handle ? [handle] : surfacesOf(element)).filter((surface) => visibilityOf(surface)?.visible);
  const largest = surfaces.find((surface) => surface.getBoundingClientRect().width >= 2) ?? surfaces[0];
  if (!largest) return inPlace ? { miss: 'hidden' } : aimToReveal(element);
  // Pages switch a control off in this way too. A modal does it to the whole body, and is then named as a cover.
  const takesNoMouse = (surface: Element) => getComputedStyle(surface).pointerEvents === 'none';
  const parent = flatParent(element);
  if (!lenient && element.matches(CONTROL_SELECTOR) && surfaces.every(takesNoMouse) && parent && !takesNoMouse(parent))
    return { miss: 'disabled' };
  if (!offset) {
    const accepts = (hit: Element) =>
      reaches(hit, handle ?? element) || (lenient && isWithin(hit, element)) || (blind === true && cameWithDrag(hit));
    const picture = largest instanceof HTMLAreaElement ? pictureOf(largest) : undefined;
    const anchor = () => pointsInShape(largest)[0] ?? centreOf((picture ?? largest).getBoundingClientRect());
    return clearPoint(picture ?? largest, accepts, { anchor, points: () => pointsOnAll(surfaces), inPlace });
  }
  const { width, height } = element.getBoundingClientRect();
  if (offset.x < 0 || offset.y < 0 || offset.x > width || offset.y > height) return { miss: 'outside' };
  const anchor = () => {
    const { left, top } = element.getBoundingClientRect();
    return { x: left + offset.x, y: top + offset.y };
  };
  return clearPoint(element, (hit) => isWithin(hit, element), { anchor, inPlace });
};

export const aimThrough: PageApi['aimThrough'] = ({ frame, point, blind }) => {
  const owner = ownerOf(frame);
  if (!owner) return { miss: 'gone' };
  if (!visibilityOf(owner)?.visible) return { miss: 'hidden' };
  const outer = () => {
    const { x, y, scale } = contentBox(owner);
    return { x: x + point.x * scale, y: y + point.y * scale };
  };
  if (blind && isInViewport(outer())) return { point: outer(), scrolled: false };
  return clearPoint(owner, (hit) => hit === owner, { anchor: outer });
};

export const elementAt: PageApi['elementAt'] = (point) => {
  const hit = deepElementAt(point.x, point.y);
  if (!hit) return null;
  const frame = frameIn(hit);
  if (!frame) return { node: numberOf(closest(hit, CONTROL_SELECTOR) ?? hit) };
  const { x, y, scale } = contentBox(hit);
  return { frame, point: { x: (point.x - x) / scale, y: (point.y - y) / scale } };
};

export const focused: PageApi['focused'] = () => {
  const active = deepActiveElement();
  const frame = frameIn(active);
  return frame ? { frame } : { node: numberOf(active) };
};

export const focus: PageApi['focus'] = (node) => {
  const element = elementOf(node);
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  if (!isWithin(deepActiveElement(), element) || element === document.body) element.focus();
  return isWithin(deepActiveElement(), element);
};
