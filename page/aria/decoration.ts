/** What takes the mouse, or seems to, and is still no control of its own. */

import { folded } from '../../core/text.ts';
import { alphaOf } from '../dom/colours.ts';
import { isDrawn, isShown, type Visibility } from '../dom/visibility.ts';

const RESIZING = /-resize$/;
const SLIDER_PART = /slider|thumb|knob|range/i;
const TALLEST_ITEM = 100;

const isWordless = (element: Element) => !/\S/.test(element.textContent ?? '');
const areaOf = ({ width, height }: DOMRect) => width * height;

/** A slider's thumb may show the same cursor. */
function isGrip({ element, style, parent }: Visibility): boolean {
  if (!RESIZING.test(style.cursor) && !RESIZING.test(parent?.style.cursor ?? '')) return false;
  return ![element, parent?.element].some((each) => SLIDER_PART.test(each?.getAttribute('class') ?? ''));
}

/** The painted face of a native box that is listed itself. */
function isSkin({ element, box, parent }: Visibility): boolean {
  const beside = [element.previousElementSibling, element.nextElementSibling];
  const input = beside.find((other) => other?.matches('input[type=checkbox],input[type=radio]'));
  if (!input || !isShown(input)) return false;
  const own = input.getBoundingClientRect();
  const overlaps = own.left < box.right && own.right > box.left && own.top < box.bottom && own.bottom > box.top;
  return overlaps || (own.width < 2 && isDrawn(parent) && parent?.element.childElementCount === 2);
}

/** A veil over a part of the page, which listens only to keep clicks from it. */
function isShade({ element, style, box }: Visibility): boolean {
  if (element.firstElementChild || style.cursor === 'pointer' || style.backgroundImage !== 'none') return false;
  const alpha = alphaOf(style.backgroundColor) * Number(style.opacity);
  return /absolute|fixed/.test(style.position) && areaOf(box) > 30_000 && alpha > 0 && alpha < 1;
}

export function isDecoration(visibility: Visibility): boolean {
  const { element } = visibility;
  if (!isWordless(element) || element.hasAttribute('aria-label')) return false;
  return isGrip(visibility) || isSkin(visibility) || isShade(visibility);
}

/** A port or a badge that is pinned to a small item with words is a part of it, however many of them there are. */
export function isOrnamentOf(part: Element, item: Element): boolean {
  if (getComputedStyle(part).position !== 'absolute' || item.getBoundingClientRect().height >= TALLEST_ITEM)
    return false;
  return isWordless(part) && !isWordless(item);
}

/** The shape that a surface's words are drawn on takes the surface's own clicks. */
export function liesUnder(shape: Element, surface: Element): boolean {
  return isWordless(shape) && areaOf(shape.getBoundingClientRect()) > areaOf(surface.getBoundingClientRect()) * 0.6;
}

/** An icon or a picture often links to the same place as the words right after it. */
export function repeatsNextLink(link: Element): boolean {
  const address = link.firstElementChild && link.getAttribute('href');
  if (!address || /^(#|javascript:)/i.test(address) || !isWordless(link)) return false;
  const next = link.nextElementSibling ?? link.parentElement?.nextElementSibling;
  const twin = next?.matches('a') ? next : next?.querySelector('a');
  if (twin?.getAttribute('href') !== address || isWordless(twin) || !isShown(twin)) return false;
  // A script may give the two different jobs, and then they have different names.
  const named = [link, ...link.children].flatMap((part) =>
    ['aria-label', 'alt', 'title'].map((name) => part.getAttribute(name)),
  );
  return named.every((name) => !name || folded(twin.textContent ?? '').includes(folded(name)));
}
