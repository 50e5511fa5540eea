/** A grid with pinned columns keeps each row in several elements, one in each of the boxes that stand side by side. */

export const GRIDS = '[role=grid],[role=treegrid],[role=table]';
const ROWS = '[role=row],tr';
const MOST_SEARCHED = 200;

/** The boxes whose children are a grid's rows. It looks into no row, so its cost does not follow their number. */
function bodiesOf(grid: Element): Element[] {
  const bodies: Element[] = [];
  const boxes = [grid];
  for (const box of boxes) {
    const holdsRows = box.firstElementChild?.matches(ROWS) || box.lastElementChild?.matches(ROWS);
    if (holdsRows) bodies.push(box);
    if (box.childElementCount + boxes.length > MOST_SEARCHED) continue;
    for (const child of box.children) if (!child.matches(`${ROWS},${GRIDS}`)) boxes.push(child);
  }
  return bodies;
}

function standSideBySide(a: DOMRect, b: DOMRect): boolean {
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return a.width > 0 && b.width > 0 && (a.left !== b.left || a.right !== b.right) && shared > a.height / 2;
}

const columnOf = (part: Element) => Number(part.querySelector('[aria-colindex]')?.getAttribute('aria-colindex'));

function splitRowsOf(grid: Element): Map<Element, Element[]> {
  const bodies = bodiesOf(grid).map((body) => ({ body, box: body.getBoundingClientRect() }));
  const rows = new Map<string, Element[]>();
  for (const { body, box } of bodies) {
    if (!bodies.some((other) => standSideBySide(box, other.box))) continue;
    for (const part of body.children) {
      const { top, height } = part.getBoundingClientRect();
      if (height === 0 || !part.firstElementChild || !part.matches(ROWS)) continue;
      const key = `${part.getAttribute('aria-rowindex')} ${Math.round(top)}`;
      const parts = rows.get(key) ?? [];
      if (parts.every(({ parentElement }) => parentElement !== body)) rows.set(key, [...parts, part]);
    }
  }
  const split = [...rows.values()].filter((parts) => parts.length > 1);
  for (const parts of split) parts.sort((a, b) => columnOf(a) - columnOf(b) || 0);
  return new Map(split.flatMap((parts) => parts.map((part) => [part, parts])));
}

/** It remembers, so one serves for one look at the page. */
export class SplitRows {
  readonly #grids = new Map<Element, Map<Element, Element[]>>();

  /** All the parts of the row that this element is a part of, from its first column on. Undefined for a whole row. */
  partsOf(row: Element): Element[] | undefined {
    const grid = row.matches(ROWS) ? row.closest(GRIDS) : null;
    if (!grid) return undefined;
    const rows = this.#grids.get(grid) ?? splitRowsOf(grid);
    this.#grids.set(grid, rows);
    return rows.get(row);
  }
}
