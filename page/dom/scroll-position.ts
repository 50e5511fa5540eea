/** Where a pane stands, whether Chrome scrolls it or a script moves its content. */
import { flatChildren } from './flat-tree.ts';

export type Axis = 'x' | 'y';

export const SIDES = {
  x: { start: 'left', offset: 'scrollLeft', view: 'clientWidth', extent: 'scrollWidth', overflow: 'overflowX' },
  y: { start: 'top', offset: 'scrollTop', view: 'clientHeight', extent: 'scrollHeight', overflow: 'overflowY' },
} as const;

/** How far the content reaches beyond the pane. */
const rangeOf = (pane: Element, axis: Axis): number => pane[SIDES[axis].extent] - pane[SIDES[axis].view];

export const hasRange = (pane: Element, axis: Axis): boolean => rangeOf(pane, axis) > 4;

/** The child that holds a pane's content, if it is larger than the pane and laid out so that a script can move it. */
export function sheetOf(pane: Element, axis: Axis): Element | undefined {
  const { view } = SIDES[axis];
  const children = flatChildren(pane);
  return Array.from({ length: Math.min(children.length, 8) }, (_, at) => children[at])
    .filter((child) => child instanceof Element)
    .find((child) => {
      if (child[view] <= pane[view] || !child.hasChildNodes()) return false;
      const { position, transform } = getComputedStyle(child);
      return position === 'absolute' || position === 'relative' || transform !== 'none';
    });
}

/** How far a script has moved the content out of a pane. */
export function shiftOf(pane: Element, axis: Axis): number {
  const sheet = pane === document.scrollingElement ? undefined : sheetOf(pane, axis);
  if (!sheet) return 0;
  const style = getComputedStyle(sheet);
  const { e, f } = new DOMMatrix(style.transform);
  const inset = style.position === 'static' ? 0 : Number.parseFloat(style[SIDES[axis].start]) || 0;
  return Math.max(0, -inset - (axis === 'x' ? e : f));
}

export const offsetOf = (pane: Element, axis: Axis): number => pane[SIDES[axis].offset] + shiftOf(pane, axis);

export function scrollPosition(pane: Element, axis: Axis = hasRange(pane, 'y') || shiftOf(pane, 'y') ? 'y' : 'x') {
  const { start, offset: own } = SIDES[axis];
  const shift = pane[own] === 0 ? Math.round(shiftOf(pane, axis)) : 0;
  // A sheet that a script moves may be given any size, so no share can be told of it.
  if (shift > 0) return `${shift} px from the ${start}`;
  const range = rangeOf(pane, axis);
  // A chat that is laid out from the bottom counts its offset from the end, below zero.
  const isReversed = axis === 'y' && getComputedStyle(pane).flexDirection === 'column-reverse';
  const offset = isReversed ? pane[own] + range : Math.abs(pane[own]);
  if (offset < 1) return `at the ${start}`;
  return offset >= range - 1 ? 'at the end' : `at ${Math.min(99, Math.max(1, Math.round((offset / range) * 100)))}%`;
}
