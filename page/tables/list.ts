import type { Column, Likeness } from '../../core/table-api.ts';
import { flatChildren } from '../dom/flat-tree.ts';

/** A table, a grid or a run of cards, as rows. */
export interface List {
  root: Element;
  /** In the order in which they are drawn. */
  rows: Element[];
  /** Rows that sum the others up. */
  footer: Element[];
  like(): Likeness;
  /** By the keys of their columns. Empty cells are left out. */
  cellsOf(row: Element): Record<string, string>;
  /** Those that have a name, and those in which a row that was read has something. */
  columns(): Column[];
  undrawnColumns(): number;
  /** How many rows the page says that it has. */
  stated(): number | undefined;
}

export const childrenOf = (element: Element): Element[] =>
  Array.from(flatChildren(element)).filter((node) => node instanceof Element);

/** An element with no box of its own is drawn if what it holds is. */
export const isLaidOut = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) ||
  (getComputedStyle(element).display === 'contents' && childrenOf(element).some(isLaidOut));

export function boxOf(row: Element): DOMRect {
  const box = row.getBoundingClientRect();
  return box.height === 0 && box.width === 0 && row.firstElementChild ? boxOf(row.firstElementChild) : box;
}

/** A virtual list places its rows by hand, and reuses their elements in any order. */
export function inDrawnOrder(rows: Element[]): Element[] {
  if (!rows[0] || getComputedStyle(rows[0]).position !== 'absolute') return rows;
  const placed = rows.map((row) => ({ row, box: boxOf(row) }));
  return placed.sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left).map(({ row }) => row);
}
