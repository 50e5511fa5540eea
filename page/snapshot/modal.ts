import { closest, deepElementAt, isWithin, lineage } from '../dom/flat-tree.ts';
import { controlsOf, type PageLine } from './line-writer.ts';

function coversViewport(element: Element): boolean {
  const { position } = getComputedStyle(element);
  if (position !== 'fixed' && position !== 'absolute') return false;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return left <= 2 && top <= 2 && right >= innerWidth - 20 && bottom >= innerHeight - 20;
}

function isModal(element: Element): boolean {
  return element.matches('dialog:modal,[aria-modal=true]');
}

/** Whether nothing from the element that was hit up to the cover tints or blurs the page. */
function isClear(hit: Element, cover: Element): boolean {
  const path = [...lineage(hit)];
  const paints = ({ backgroundColor, backgroundImage, backdropFilter }: CSSStyleDeclaration) =>
    !/[,/] 0\)$/.test(backgroundColor) || backgroundImage.includes('gradient') || backdropFilter !== 'none';
  return !path
    .slice(0, path.indexOf(cover) + 1)
    .some((box) => [null, '::before', '::after'].some((pseudo) => paints(getComputedStyle(box, pseudo))));
}

const isDialog = ({ line }: PageLine) => /^(alert)?dialog/.test(line.lead ?? '');

/**
 * A clear cover is a backdrop only to something that lies on it, as a menu does. A picture may be a watermark, with
 * the page's own bars above it, and so is a backdrop only to a dialog.
 */
function backsSomething(cover: Element, above: PageLine[]): boolean {
  const isPicture = cover.matches('img,svg,canvas,video') || getComputedStyle(cover).backgroundImage !== 'none';
  return above.some((line) => (isPicture ? isDialog(line) : !line.visibility.onCanvas));
}

/** Whether a click aimed at this line would reach its own layer. */
function isOnTop({ visibility }: PageLine): boolean {
  const { left, top, right, bottom } = visibility.box;
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  const hit = deepElementAt(x, y);
  if (!hit) return false;
  const root = hit === document.documentElement || hit === document.body;
  return (
    isWithin(hit, visibility.element) ||
    (!root && isWithin(visibility.element, hit) && !isModal(hit)) ||
    (!root && hit === visibility.layer)
  );
}

/** An inert page under a dialog or a floating box is behind a modal. Any other inert part is shown, as blocked. */
function markInert(lines: PageLine[]): boolean {
  const inert = lines.filter(({ place }) => place.inert);
  const live = lines.filter(({ place, line }) => !place.inert && line.distance === 0);
  const floats = ({ visibility }: PageLine) => visibility.layer !== undefined;
  const modal = inert.some((line) => !floats(line)) && (live.some(isDialog) || (live.length > 0 && live.every(floats)));
  for (const { line } of inert) {
    if (modal) line.blocked = true;
    else for (const { states } of controlsOf(line)) states.push('blocked');
  }
  return modal;
}

/**
 * Marks the lines that a modal blocks, and tells whether one is open. A modal is a declared one, or any
 * backdrop over the whole viewport; what floats above it, such as a list that it opened, stays usable.
 */
export function markBlocked(lines: PageLine[]): boolean {
  const layers = new Map<Element | undefined, PageLine[]>();
  for (const line of lines) {
    const layer = layers.get(line.visibility.layer) ?? [];
    layers.set(line.visibility.layer, layer);
    layer.push(line);
  }
  const declared = lines.findLast(
    ({ line, visibility }) => line.lead && isModal(visibility.element) && visibility.distance === 0,
  );
  const corner = declared ? undefined : deepElementAt(3, innerHeight / 2);
  const cover = declared?.visibility.element ?? (corner && closest(corner, coversViewport));
  if (!cover) return markInert(lines);
  const blocked: PageLine[] = [];
  for (const layer of layers.values()) {
    const outside = layer.filter(({ visibility, place }) => !isWithin(visibility.element, cover) || place.inert);
    const inView = outside.filter(({ line }) => line.distance === 0);
    const tried = [inView[0], inView[inView.length >> 1], inView.at(-1)].filter((line) => line !== undefined);
    if (!tried.some(isOnTop)) blocked.push(...outside);
  }
  // A full-size app shell covers nothing.
  if (!declared && !blocked.some(({ line }) => line.distance === 0)) return markInert(lines);
  if (corner && isClear(corner, cover)) {
    const under = new Set(blocked);
    const above = lines.filter((each) => each.line.distance === 0 && !under.has(each));
    if (!backsSomething(cover, above)) return markInert(lines);
  }
  // A dialog that calls itself modal and leaves the page usable, as cookie bars do, is none.
  if (declared && blocked.length === 0) return false;
  for (const { line } of blocked) line.blocked = true;
  return true;
}
