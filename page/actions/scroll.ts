import type { PageApi } from '../../core/page-api.ts';
import type { Direction } from '../../core/steps.ts';
import { scrollPosition } from '../aria/control.ts';
import { closest, elementOf } from '../dom/flat-tree.ts';
import { frameIn } from '../dom/frames.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { markBlocked } from '../snapshot/modal.ts';
import { linesWithin } from '../snapshot/walk.ts';

/** A little under a screenful, so that no line is skipped. */
const STRIDE = 0.85;
const FAR = 1e8;

const MOVES: Record<Direction, { x: number; y: number }> = {
  up: { x: 0, y: -STRIDE },
  down: { x: 0, y: STRIDE },
  left: { x: -STRIDE, y: 0 },
  right: { x: STRIDE, y: 0 },
  top: { x: 0, y: -FAR },
  bottom: { x: 0, y: FAR },
};

function hasRange(element: Element, direction: Direction): boolean {
  return MOVES[direction].x
    ? element.scrollWidth > element.clientWidth + 4
    : element.scrollHeight > element.clientHeight + 4;
}

function area(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, innerWidth) * Math.min(height, innerHeight);
}

/** The page itself if it scrolls and no modal is open; else the largest pane or frame in view. */
function mainScroller(direction: Direction): Element | undefined {
  const lines = linesWithin(0);
  const modal = markBlocked(lines);
  const page = document.scrollingElement;
  const pageScrolls = page && !modal && hasRange(page, direction);
  if (pageScrolls && (MOVES[direction].x || page.scrollHeight > innerHeight * 1.1)) return page;
  const panes = lines
    .filter(({ line }) => !line.blocked)
    .flatMap(({ line, visibility, controls }) => (line.frame ? [visibility.element] : controls));
  const scrolling = panes.filter(
    (pane) => frameIn(pane) || (hasRange(pane, direction) && visibilityOf(pane)?.scrollable),
  );
  return scrolling.sort((a, b) => area(b) - area(a))[0] ?? (modal ? undefined : (page ?? undefined));
}

/** The target if it scrolls, else the pane in it or around it. */
function scrollerFor(target: Element, direction: Direction): Element | undefined {
  const scrolls = (element: Element) =>
    hasRange(element, direction) &&
    (element instanceof HTMLTextAreaElement || visibilityOf(element)?.scrollable === true);
  if (frameIn(target) || scrolls(target)) return target;
  if (target instanceof HTMLCanvasElement) return undefined;
  const inner = [...target.querySelectorAll('*')].slice(0, 50).find(scrolls);
  return inner ?? closest(target, scrolls) ?? document.scrollingElement ?? undefined;
}

/** The height that bars fixed to the top or bottom take from the view. */
function barred(): number {
  const barAt = (y: number) => {
    const hit = document.elementFromPoint(innerWidth / 2, y);
    const bar = hit && closest(hit, (next) => /fixed|sticky/.test(getComputedStyle(next).position));
    return bar?.getBoundingClientRect().height ?? 0;
  };
  return Math.min(innerHeight / 2, barAt(2) + barAt(innerHeight - 2));
}

export const scroll: PageApi['scroll'] = (node, direction) => {
  const target = node === null ? undefined : elementOf(node);
  const pane = target ? scrollerFor(target, direction) : mainScroller(direction);
  const frame = pane && frameIn(pane);
  if (frame) return { frame };
  if (!pane || !hasRange(pane, direction)) {
    const box = target?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    return { wheelAt: { x: box.left + box.width / 2, y: box.top + box.height / 2 } };
  }
  const isPage = pane === document.scrollingElement;
  if (!isPage && visibilityOf(pane)?.distance) pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { scrollLeft, scrollTop } = pane;
  const height = isPage ? innerHeight - barred() : Math.min(pane.clientHeight, innerHeight);
  const { x, y } = MOVES[direction];
  const limit = (distance: number) => Math.max(-FAR, Math.min(FAR, distance));
  pane.scrollBy({ left: limit(x * pane.clientWidth), top: limit(y * height), behavior: 'instant' });
  return { moved: pane.scrollLeft !== scrollLeft || pane.scrollTop !== scrollTop, position: scrollPosition(pane) };
};

export const reveal: PageApi['reveal'] = (node) => {
  const element = elementOf(node);
  const tall = element && element.getBoundingClientRect().height > innerHeight;
  element?.scrollIntoView({ block: tall ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
};
