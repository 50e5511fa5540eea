import { GRIDS } from '../dom/split-rows.ts';
import type { Visibility } from '../dom/visibility.ts';

const WIDEST = 420;
/** A bar of icons may stand between a panel and the window's edge. */
const EDGE = 64;
const MOST_SIBLINGS = 40;

/** Whether the content of a box much wider than the panel lies beside it, and not under it as under a drawer. */
function isMainBeside(other: Element, panel: DOMRect): boolean {
  const { left, right, top, bottom, width } = other.getBoundingClientRect();
  if (width < panel.width * 1.5 || Math.min(bottom, panel.bottom) <= Math.max(top, panel.top)) return false;
  const { paddingLeft, paddingRight } = getComputedStyle(other);
  return (
    left + Number.parseFloat(paddingLeft) >= panel.right - 8 ||
    right - Number.parseFloat(paddingRight) <= panel.left + 8
  );
}

/** A narrow column that says it is an aside, or that stands at the window's edge beside the main region. */
export function isSidePanel({ element, box, style }: Visibility, role: string | undefined): boolean {
  if (role === 'complementary') return box.width < innerWidth * 0.4 && !element.closest('article');
  if (box.height < 200 || box.width > WIDEST || box.width > innerWidth / 3) return false;
  if (box.left > EDGE && box.right < innerWidth - EDGE) return false;
  if (box.height < innerHeight * 0.75 && style.position !== 'fixed') return false;
  // A grid's pinned columns have the same shape.
  if (element.closest(GRIDS)) return false;
  // One of several like columns, as on a board, has no wider neighbour.
  const siblings = element.parentElement?.querySelectorAll(`:scope > :nth-child(-n + ${MOST_SIBLINGS})`) ?? [];
  return [...siblings].some((other) => isMainBeside(other, box));
}
