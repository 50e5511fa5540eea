import type { Visibility } from '../dom/visibility.ts';

const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);
const WIDEST_SPAN = 50;

export function isCell(visibility: Visibility, role: string | undefined): boolean {
  return CELL_ROLES.has(role ?? '') || visibility.display === 'table-cell';
}

/** Finds the column of each cell that a walk comes upon, so that spanning cells keep the others in their places. */
export class Columns {
  /** For each part of a table, the last row that a cell from above reaches, by column. */
  readonly #reached = new Map<Element | null, number[]>();
  #row: Element | undefined;
  #written = 0;
  #next = 0;

  constructor(private readonly spanning: boolean) {}

  /** How many cell breaks come before this cell. */
  breaksBefore(cell: Element, row: Element): number {
    if (row !== this.#row) [this.#row, this.#written, this.#next] = [row, 0, 0];
    let column = this.#next;
    this.#next++;
    if (this.spanning && cell instanceof HTMLTableCellElement && row instanceof HTMLTableRowElement) {
      const reached = this.#reached.get(row.parentElement) ?? [];
      // Finding a row's index takes as long as the table is, so only a table with tall cells pays for it.
      const index = reached.length > 0 || cell.rowSpan > 1 ? row.sectionRowIndex : 0;
      while ((reached[column] ?? -1) >= index) column++;
      this.#next = column + Math.min(cell.colSpan, WIDEST_SPAN);
      for (let i = column; cell.rowSpan > 1 && i < this.#next; i++) reached[i] = index + cell.rowSpan - 1;
      this.#reached.set(row.parentElement, reached);
    }
    const breaks = column - this.#written;
    this.#written = column;
    return breaks;
  }
}
