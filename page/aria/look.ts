import { firstNodes } from '../dom/flat-tree.ts';

/** Classes that come and go with the mouse, the focus or an animation. */
const PASSING =
  /hover|focus|ripple|wave|anim|transition|motion|enter|leave|drag|touched|pristine|dirty|tooltip|(^|[-_])over$/i;
const PAINT_ATTRIBUTES = ['data-state', 'data-selected', 'data-checked', 'data-icon', 'aria-current', 'src', 'fill'];
const INLINE_PAINT = /(?<![\w-])(background(-color)?|color|border(-color)?|font-weight|text-decoration|fill):[^;]*/g;

function paintOf(part: Element): string[] {
  if (!part.hasAttributes()) return [];
  const classes = [...part.classList];
  const lasting = classes.filter((name) => !PASSING.test(name));
  const attributes = PAINT_ATTRIBUTES.flatMap((name) => part.getAttribute(name)?.slice(-80) ?? []);
  const picture = part.localName === 'use' ? (part.getAttribute('href') ?? part.getAttribute('xlink:href')) : null;
  return [
    ...lasting.sort(),
    ...attributes,
    ...(part.getAttribute('style')?.match(INLINE_PAINT) ?? []),
    picture ?? [],
  ].flat();
}

/** What a control and its first few parts are painted by, read from the markup alone. */
export function lookOf(element: Element): string {
  const isRipple = (part: Element) => part !== element && /ripple|wave/i.test(part.getAttribute('class') ?? '');
  const parts = element.firstElementChild
    ? firstNodes(element, 8).filter((node) => node instanceof Element)
    : [element];
  const ripples = parts.filter(isRipple);
  return parts.flatMap((part) => (ripples.some((ripple) => ripple.contains(part)) ? [] : paintOf(part))).join(' ');
}
