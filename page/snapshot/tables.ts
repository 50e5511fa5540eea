import type { Visibility } from '../dom/visibility.ts';

const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);
const WIDEST_SPAN = 50;
/** A walk may start anywhere in a table, and looks this many rows up for cells that reach down. */
const TALLEST_SPAN = 100;
const TALL = ':scope > :is([rowspan],[aria-rowspan])';

export function isCell(visibility: Visibility, role: string | undefined): boolean {
  return CELL_ROLES.has(role ?? '') || visibility.display === 'table-cell';
}

export function columnsOf(cell: Element): number {
  return Math.min(cell instanceof HTMLTableCellElement ? cell.colSpan : Number(cell.ariaColSpan) || 1, WIDEST_SPAN);
}

export function rowsOf(cell: Element): number {
  // A span of zero reaches to the end of its section.
  return cell instanceof HTMLTableCellElement
    ? cell.rowSpan || Number.POSITIVE_INFINITY
    : Number(cell.ariaRowSpan) || 1;
}

/** For each column, how many more rows are taken by a cell from above. */
type Reach = number[];

function reachBelow(row: Element, into: Reach): Reach {
  if ((into.length === 0 && !row.querySelector(TALL)) || !row.checkVisibility()) return into;
  const reach = [...into];
  let column = 0;
  for (const cell of row.children) {
    if (!cell.checkVisibility()) continue;
    while (into[column]) column++;
    for (let i = columnsOf(cell); i > 0; i--) reach[column++] = rowsOf(cell);
  }
  const below = Array.from(reach, (rows = 0) => Math.max(0, rows - 1));
  return below.some(Boolean) ? below : [];
}

/** Finds the column of each cell that a walk comes upon, so that spanning cells keep the others in their places. */
export class Columns {
  readonly #reaches = new Map<Element, Reach>();
  #row: Element | undefined;
  #written = 0;
  #next = 0;

  /** How many cell breaks come before this cell. */
  breaksBefore(cell: Element, row: Element): number {
    if (row !== this.#row) [this.#row, this.#written, this.#next] = [row, 0, 0];
    const taken = this.#reachInto(row, TALLEST_SPAN);
    // The heading of a group of columns may have no cells before it.
    const stated = cell.ariaColSpan ? Number(cell.ariaColIndex) - 1 : 0;
    let column = stated > this.#next && stated < WIDEST_SPAN ? stated : this.#next;
    while (taken[column]) column++;
    this.#next = column + columnsOf(cell);
    const breaks = column - this.#written;
    this.#written = column;
    return breaks;
  }

  #reachInto(row: Element, rowsUp: number): Reach {
    let reach = this.#reaches.get(row);
    if (!reach) {
      const above = rowsUp > 0 ? row.previousElementSibling : null;
      reach = above ? reachBelow(above, this.#reachInto(above, rowsUp - 1)) : [];
      this.#reaches.set(row, reach);
    }
    return reach;
  }
}
