/** Style can draw an element's children in another order than the document's. */

import type { Visibility } from '../dom/visibility.ts';
import { isLetter } from './structure.ts';

/** Of more children than this, a few are looked at first, so that a list in order costs no more for being long. */
const MOST_MEASURED = 300;
const SAMPLES = 12;

function seemInOrder(children: HTMLCollection): boolean {
  const tops = Array.from(
    { length: SAMPLES },
    (_, i) => children[Math.floor((i * (children.length - 1)) / (SAMPLES - 1))]?.getBoundingClientRect().top ?? 0,
  );
  return tops.every((top, i) => top >= (tops[i - 1] ?? top));
}

/** By `order`, and backwards in a reversed flex box. */
function inLayoutOrder({ display, style }: Visibility, holder: Element | ShadowRoot): Node[] | undefined {
  const isFlex = display.endsWith('flex');
  if (!isFlex && !display.endsWith('grid')) return undefined;
  const isReversed = isFlex && style.flexDirection.endsWith('reverse');
  const nodes = [...holder.childNodes];
  const orders = nodes.map((node) => (node instanceof Element ? Number(getComputedStyle(node).order) : 0));
  if (!isReversed && orders.every((order) => order === 0)) return undefined;
  const sorted = [...nodes.keys()].sort((a, b) => (orders[a] ?? 0) - (orders[b] ?? 0)).flatMap((i) => nodes[i] ?? []);
  return isReversed ? sorted.reverse() : sorted;
}

const areAlike = (a: Element, b: Element | null): b is Element =>
  a.localName === b?.localName && a.role === b.role && (a.role !== null || a.classList[0] === b.classList[0]);

function isPlaced(element: Element): boolean {
  const style = getComputedStyle(element);
  if (style.display === 'inline') return false;
  return style.position === 'absolute' || style.transform !== 'none' || style.translate !== 'none';
}

/** A virtual list or a sorted grid leaves its rows where they are in the document, and moves them by style. */
function inPlacedOrder({ element, style }: Visibility, holder: Element | ShadowRoot): Node[] | undefined {
  const middle = holder.children[holder.childElementCount >> 1];
  if (!(middle instanceof HTMLElement) || element === document.body || isLetter(middle)) return undefined;
  const twin = [middle.previousElementSibling, middle.nextElementSibling].find((other) => areAlike(middle, other));
  if (!twin || !(isPlaced(middle) || (twin.hasAttribute('style') && isPlaced(twin)))) return undefined;
  const boxes = new Map<Node, DOMRect>();
  for (const child of holder.children) {
    const box = areAlike(middle, child) ? child.getBoundingClientRect() : undefined;
    if (box && box.height > 0) boxes.set(child, box);
  }
  const items = [...boxes];
  // Rows share a width, and cells a height. Boxes with neither, and no role, are layers or ornaments.
  const share = (side: 'width' | 'height') =>
    items.every(([, box]) => Math.abs(box[side] - (items[0]?.[1][side] ?? 0)) < 2);
  if (!middle.role && !share('width') && !share('height')) return undefined;
  const forwards = style.direction === 'rtl' ? -1 : 1;
  const areLevel = (a: DOMRect, b: DOMRect) =>
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
  items.sort(([, a], [, b]) => (areLevel(a, b) ? (a.left - b.left) * forwards : a.top - b.top));
  let next = 0;
  return [...holder.childNodes].map((node) => (boxes.has(node) ? (items[next++]?.[0] ?? node) : node));
}

/** An element's children in the order in which they are drawn. Undefined where that is the document's. */
export function inDrawnOrder(visibility: Visibility, holder: Element | ShadowRoot): Node[] | undefined {
  const count = holder.childElementCount;
  // A form's field named "children" hides the property.
  if (count < 2 || !(holder.children instanceof HTMLCollection)) return undefined;
  if (count > MOST_MEASURED && seemInOrder(holder.children)) return undefined;
  return inPlacedOrder(visibility, holder) ?? inLayoutOrder(visibility, holder);
}
