import type { ListApi, Scrolled } from '../../core/list-api.ts';
import type { Direction } from '../../core/steps.ts';
import { closest, elementOf, firstNodes, lineage } from '../dom/flat-tree.ts';
import { frameIn } from '../dom/frames.ts';
import { type Axis, hasRange, offsetOf, SIDES, scrollPosition, shiftOf } from '../dom/scroll-position.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { namedPopup } from '../select/popup.ts';
import { markBlocked } from '../snapshot/modal.ts';
import { linesWithin } from '../snapshot/walk.ts';
import { FAR, hidesContent, isWheeled, type Move, movePane, scrollsItself } from './move-pane.ts';

/** A little under a screenful, so that no line is skipped. */
const STRIDE = 0.85;
const LISTS = '[role=listbox],[role=list],[role=grid],[role=tree],[role=treegrid],[role=menu]';

const MOVES: Record<Direction, { axis: Axis; screens: number }> = {
  up: { axis: 'y', screens: -STRIDE },
  down: { axis: 'y', screens: STRIDE },
  left: { axis: 'x', screens: -STRIDE },
  right: { axis: 'x', screens: STRIDE },
  top: { axis: 'y', screens: -FAR },
  bottom: { axis: 'y', screens: FAR },
};

function area(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, innerWidth) * Math.min(height, innerHeight);
}

/** The page itself if it scrolls and no modal is open; else the largest pane or frame in view. */
function mainScroller(axis: Axis): Element | undefined {
  const lines = linesWithin(0);
  const modal = markBlocked(lines);
  const page = document.scrollingElement;
  const pageScrolls = page && !modal && hasRange(page, axis);
  if (pageScrolls && (axis === 'x' || page.scrollHeight > innerHeight * 1.1)) return page;
  const panes = lines
    .filter(({ line }) => !line.blocked)
    .flatMap(({ line, visibility, controls }) => (line.frame ? [visibility.element] : controls));
  const scrolling = panes.filter(
    (pane) => frameIn(pane) || (visibilityOf(pane)?.scrollable && (hasRange(pane, axis) || shiftOf(pane, axis) > 0)),
  );
  return scrolling.sort((a, b) => area(b) - area(a))[0] ?? (modal ? undefined : (page ?? undefined));
}

/** What may move for a target, the likeliest first: itself, a pane in it or in its open list, and those around it. */
function panesFor(target: Element, axis: Axis): Element[] {
  if (frameIn(target) || scrollsItself(target, axis)) return [target];
  if (target instanceof HTMLCanvasElement) return [];
  const within = firstNodes(namedPopup(target) ?? target, 100).filter((node) => node instanceof Element);
  const inner = within.find((box) => scrollsItself(box, axis)) ?? within.find((box) => hidesContent(box, axis));
  const around = [...lineage(target)].filter(
    (box) => box.matches(LISTS) || isWheeled(box) || hidesContent(box, axis) || scrollsItself(box, axis),
  );
  // A list with no range of its own is tried by the wheel only where no pane around it scrolls.
  const hasScroller = around.some((box) => scrollsItself(box, axis));
  const panes = around.filter(
    (box) => !hasScroller || isWheeled(box) || hidesContent(box, axis) || !box.matches(LISTS),
  );
  return [...new Set([inner ?? [], panes, document.scrollingElement ?? []].flat())];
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

function screenOf(pane: Element, axis: Axis): number {
  if (axis === 'x') return pane.clientWidth;
  return pane === document.scrollingElement ? innerHeight - barred() : Math.min(pane.clientHeight, innerHeight);
}

function positionAfter({ stopped, inPlace }: Move, pane: Element, direction: Direction): string {
  const { axis, screens } = MOVES[direction];
  if (stopped) return screens > 0 ? 'at the end' : `at the ${SIDES[axis].start}`;
  if (!inPlace) return scrollPosition(pane, axis);
  return `further ${axis === 'x' ? direction : screens > 0 ? 'down' : 'up'}`;
}

/** Undefined if the pane turns out to be none. */
async function scrollPane(pane: Element, direction: Direction): Promise<Scrolled | undefined> {
  const { axis, screens } = MOVES[direction];
  const isPage = pane === document.scrollingElement;
  if (isPage && !hasRange(pane, axis)) return undefined;
  const scrolls = isPage || scrollsItself(pane, axis);
  if (!isPage && scrolls && visibilityOf(pane)?.distance)
    pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const move = await movePane(pane, axis, Math.max(-FAR, Math.min(FAR, screens * screenOf(pane, axis))));
  const hidesAny = hidesContent(pane, axis);
  const isPane = scrolls || move.moved || isWheeled(pane) || (hidesAny && (move.claimed || offsetOf(pane, axis) > 0));
  const isUnmovedList = hidesAny && screens < 0 && (pane.matches(LISTS) || visibilityOf(pane)?.layer !== undefined);
  return isPane || isUnmovedList ? { moved: move.moved, position: positionAfter(move, pane, direction) } : undefined;
}

export async function scroll(node: number | null, direction: Direction): Promise<ReturnType<ListApi['scroll']>> {
  const target = node === null ? undefined : elementOf(node);
  const { axis } = MOVES[direction];
  for (const pane of target ? panesFor(target, axis) : [mainScroller(axis) ?? []].flat()) {
    const frame = frameIn(pane);
    const result = frame ? { frame } : await scrollPane(pane, direction);
    if (result) return result;
  }
  const box = target?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  return { wheelAt: { x: box.left + box.width / 2, y: box.top + box.height / 2 } };
}

export const reveal: ListApi['reveal'] = (node) => {
  const element = elementOf(node);
  const tall = element && element.getBoundingClientRect().height > innerHeight;
  element?.scrollIntoView({ block: tall ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
};
