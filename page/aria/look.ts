/** Classes that come and go with the mouse, the focus or an animation. */
const PASSING =
  /hover|focus|ripple|wave|anim|transition|motion|(?<!c)enter|leave|drag|touched|pristine|dirty|tooltip|(^|[-_])over$/i;
const RIPPLE = /ripple|wave/i;
const PAINT_ATTRIBUTES = new Set(['data-state', 'data-selected', 'data-checked', 'data-icon', 'src', 'fill']);
const INLINE_PAINT = /(?<![\w-])(background(-color)?|color|border(-color)?|font-weight|text-decoration|fill):[^;]*/g;
const MOST_PARTS = 5;

function paintOf(part: Element): string {
  let paint = '';
  for (const name of part.getAttributeNames()) {
    const isPicture = name.endsWith('href') && part.localName === 'use';
    if (name !== 'class' && name !== 'style' && !isPicture && !PAINT_ATTRIBUTES.has(name)) continue;
    const value = part.getAttribute(name) ?? '';
    if (name === 'class')
      paint += value
        .split(/\s+/)
        .filter((word) => !PASSING.test(word))
        .sort()
        .join('');
    else paint += name === 'style' ? (value.match(INLINE_PAINT)?.join('') ?? '') : value.slice(-80);
  }
  return paint;
}

/** What a control and its first few parts are painted by, read from the markup alone. */
export function lookOf(control: Element): string {
  let left = MOST_PARTS;
  const visit = (element: Element): string => {
    let look = paintOf(element);
    for (let part = element.firstElementChild; part && left > 0; part = part.nextElementSibling) {
      if (RIPPLE.test(part.getAttribute('class') ?? '')) continue;
      left--;
      look += visit(part);
    }
    return look;
  };
  return visit(control);
}
