import type { Aim } from '../../core/page-api.ts';
import { cut, squeeze } from '../../core/text.ts';
import type { Point } from '../../core/view.ts';
import { controlRole } from '../aria/control-role.ts';
import { labelOf, nameOf, visibleText } from '../aria/display-name.ts';
import { roleOf } from '../aria/roles.ts';
import { closest, deepElementAt, isWithin, lineage } from '../dom/flat-tree.ts';
import { visibilityOf } from '../dom/visibility.ts';

const ALIGNMENTS: ScrollIntoViewOptions[] = [
  { block: 'center', inline: 'nearest' },
  { block: 'center', inline: 'center' },
  { block: 'end', inline: 'end' },
  { block: 'start', inline: 'start' },
];
/** Heights in the viewport, as fractions, at which a gap between bars may lie. */
const LEVELS = [0.5, 0.7, 0.3, 0.85, 0.15];

function describeCover(hit: Element): string {
  const dialog = closest(hit, (next) => /dialog/.test(roleOf(next) ?? ''));
  const cover = dialog ?? closest(hit, (next) => /fixed|sticky|absolute/.test(getComputedStyle(next).position)) ?? hit;
  const visibility = visibilityOf(cover);
  const role = roleOf(cover);
  const control = visibility && controlRole(visibility, role);
  const name =
    labelOf(cover) ||
    (visibility ? (control ? nameOf(visibility, control) : squeeze(visibleText(visibility, 200))) : '');
  return `${role ?? cover.localName}${name ? ` "${cut(name, 200)}"` : ''}`;
}

/** Whether the cover may be there only because of where the mouse rests, as a tooltip or a menu that opens on hover is. */
function followsMouse(cover: Element, covered: Element): boolean {
  // In quirks mode a bare `:hover` matches only links.
  const isHovered = (next: Element) =>
    next.matches(':is(:hover)') && !isWithin(covered, next) && next.getBoundingClientRect().height < innerHeight * 0.9;
  return closest(cover, (next) => roleOf(next) === 'tooltip' || isHovered(next)) !== undefined;
}

export function isInViewport({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

/** Scrolls the panes around an element, the innermost first, until `point` of it is at that height in the viewport. */
function bringToLevel(element: Element, point: () => Point, level: number): void {
  for (const pane of lineage(element)) {
    const isPage = pane === document.scrollingElement;
    if (pane === element || !(isPage || visibilityOf(pane)?.scrollable)) continue;
    const { x, y, width, height } = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
    pane.scrollBy({ left: point().x - x - width / 2, top: point().y - y - height * level, behavior: 'instant' });
  }
}

export const centreOf = ({ x, y, width, height }: DOMRect): Point => ({ x: x + width / 2, y: y + height / 2 });

/**
 * Tries each point where it lies, then at one scroll position after another. If none will do, the page is put back.
 * The `anchor` is what scrolling brings into view, and the only point unless others are given.
 */
export function clearPoint(
  scrolled: Element,
  accepts: (hit: Element) => boolean,
  options: { anchor?: () => Point; points?: () => Iterable<Point>; inPlace?: boolean },
): Aim {
  const { anchor = () => centreOf(scrolled.getBoundingClientRect()), points = () => [anchor()], inPlace } = options;
  let cover: Element | undefined;
  const before = scrolled.getBoundingClientRect();
  const tryPoints = () => {
    for (const point of points()) {
      const hit = isInViewport(point) ? deepElementAt(point.x, point.y) : undefined;
      if (hit && accepts(hit)) return point;
      cover ??= hit;
    }
    return undefined;
  };
  const unscrolled = tryPoints();
  if (unscrolled) return { point: unscrolled, scrolled: false };
  if (inPlace) return { miss: 'outside' };
  cover = undefined;
  const positions = [...lineage(scrolled)].map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  const scrolls = [
    ...ALIGNMENTS.map((alignment) => () => scrolled.scrollIntoView({ ...alignment, behavior: 'instant' })),
    ...LEVELS.map((level) => () => bringToLevel(scrolled, anchor, level)),
  ];
  for (const scroll of scrolls) {
    scroll();
    const point = tryPoints();
    const { x, y } = scrolled.getBoundingClientRect();
    if (point) return { point, scrolled: x !== before.x || y !== before.y };
  }
  for (const { pane, ...position } of positions) pane.scrollTo({ ...position, behavior: 'instant' });
  return cover
    ? { miss: 'covered', by: describeCover(cover), hovering: followsMouse(cover, scrolled) }
    : { miss: 'outside' };
}
