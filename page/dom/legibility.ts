import { liesOnCanvas } from './canvas-overlay.ts';
import { channels } from './colours.ts';
import { flatChildren } from './flat-tree.ts';
import { isCutOff, type Visibility } from './visibility.ts';

/** Of 255 levels: ink this close to its paper cannot be made out. */
const FAINTEST = 8;
const WHITE = [255, 255, 255];

/** The plain colour that the element's ancestors paint behind it, and the one that paints it. */
function backdropOf(visibility: Visibility): { colour: number[]; painter?: Visibility } | undefined {
  for (let next: Visibility | undefined = visibility; next; next = next.parent) {
    if (next.style.backgroundImage !== 'none') return undefined;
    const colour = channels(next.style.backgroundColor);
    const alpha = colour[3] ?? 1;
    if (alpha > 0) return alpha === 1 ? { colour, painter: next } : undefined;
  }
  const isDark = getComputedStyle(document.documentElement).colorScheme.includes('dark');
  // A frame with no background shows the page around it.
  return isDark || window !== top ? undefined : { colour: WHITE };
}

function overlaps(element: Element, box: DOMRect, depth = 3): boolean {
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0)
    return left < box.right - 2 && right > box.left + 2 && top < box.bottom - 2 && bottom > box.top + 2;
  return (
    depth > 0 &&
    [...flatChildren(element)].slice(0, 20).some((child) => child instanceof Element && overlaps(child, box, depth - 1))
  );
}

/** Whether anything but its ancestors may be painted under the text, as a picture is under its caption. */
function liesOverSomething(visibility: Visibility, painter: Visibility | undefined): boolean {
  const isPaint = ({ content, position }: CSSStyleDeclaration) => content !== 'none' && position !== 'static';
  let child: Element | undefined;
  for (let next: Visibility | undefined = visibility; next; next = next.parent) {
    const { element } = next;
    if (['::before', '::after'].some((pseudo) => isPaint(getComputedStyle(element, pseudo)))) return true;
    for (const other of flatChildren(element)) {
      if (!(other instanceof Element) || other === child) continue;
      const { display, position } = getComputedStyle(other);
      const inLine = position === 'static' && (!child || display === 'inline') && !other.matches('img,video,picture');
      if (!inLine && overlaps(other, visibility.box)) return true;
    }
    if (next === painter) break;
    child = element;
  }
  return false;
}

/** A document viewer places each run of clear text over the spot of a canvas where it is painted. */
function isInTextLayer({ style, parent }: Visibility): boolean {
  const layer = [parent, parent?.parent].find((box) => box?.style.position === 'absolute');
  return style.position === 'absolute' && layer !== undefined && liesOnCanvas(layer.element, layer.box);
}

function blendsIn(visibility: Visibility): boolean {
  const { style } = visibility;
  const ink = channels(style.webkitTextFillColor);
  if ((ink[3] ?? 1) >= 0.05) {
    const paper = backdropOf(visibility);
    const same = paper?.colour.slice(0, 3).every((level, i) => Math.abs(level - (ink[i] ?? 0)) <= FAINTEST);
    if (!same || style.mixBlendMode !== 'normal' || liesOverSomething(visibility, paper?.painter)) return false;
  } else if (isInTextLayer(visibility)) return false;
  // Text with no fill of its own may be a window on a gradient.
  for (let next: Visibility | undefined = visibility; next; next = next.parent)
    if (next.style.backgroundClip.includes('text')) return false;
  return style.textShadow === 'none' && style.webkitTextStrokeWidth === '0px';
}

function isIndentedAway({ style, box }: Visibility): boolean {
  const indent = Number.parseFloat(style.textIndent);
  const past = style.textIndent.endsWith('%') ? indent >= 100 : indent >= box.width;
  return indent <= -500 || (past && style.overflowX !== 'visible');
}

/** Whether a person can read the text that lies directly in an element. */
export function isLegible(visibility: Visibility): boolean {
  if (!visibility.visible || isCutOff(visibility)) return false;
  const { style, box, element } = visibility;
  if (box.width === 0 && box.height === 0) return false;
  // Only a transform makes a box smaller than its layout.
  if (box.height < 3 && element instanceof HTMLElement && element.offsetHeight > box.height + 3) return false;
  if (Number.parseFloat(style.fontSize) < 3 || isIndentedAway(visibility)) return false;
  if (visibility.onCanvas) return true;
  return element instanceof SVGElement ? style.fill !== 'none' || style.stroke !== 'none' : !blendsIn(visibility);
}
