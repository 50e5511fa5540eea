/** An app that paints on a canvas lays a transparent tree over it, which says what is painted and takes the input. */

import { findNear, flatChildren, lineage } from './flat-tree.ts';

const SMALLEST_SIDE = 60;
const OPERABLE = '[role],button,a[href],input,textarea';

function coincide(a: DOMRect, b: DOMRect): boolean {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return width > 0 && width * height >= 0.8 * Math.max(a.width * a.height, b.width * b.height);
}

/** Whether a canvas near the element in the tree is drawn in the same place. */
export function liesOnCanvas(element: Element, box: DOMRect): boolean {
  if (box.width < SMALLEST_SIDE || box.height < SMALLEST_SIDE) return false;
  const isUnder = (node: Node) => {
    const canvas = findNear(node, 'canvas');
    const isDrawn = canvas?.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return canvas !== undefined && isDrawn === true && coincide(canvas.getBoundingClientRect(), box);
  };
  return [...lineage(element)].slice(1, 4).some((ancestor) => {
    const children = flatChildren(ancestor);
    return children.length <= 40 && [...children].some(isUnder);
  });
}

/** A closed dialog is transparent too, and may lie over a canvas, but nothing in it takes the mouse. */
export function standsForCanvas(element: Element, box: DOMRect): boolean {
  if (box.height < SMALLEST_SIDE || !element.querySelector(OPERABLE) || !liesOnCanvas(element, box)) return false;
  return [...element.querySelectorAll(OPERABLE)].slice(0, 50).some((part) => {
    const { pointerEvents, visibility } = getComputedStyle(part);
    return pointerEvents !== 'none' && visibility === 'visible';
  });
}
