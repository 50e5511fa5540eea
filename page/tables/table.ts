/** Reads a table or an ARIA grid. */
import { cut, squeeze, unique } from '../../core/text.ts';
import { firstIn, firstNodes, lineage } from '../dom/flat-tree.ts';
import { selectorOf } from '../dom/selector.ts';
import { GRIDS, SplitRows } from '../dom/split-rows.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { columnsOf, rowsOf } from '../snapshot/tables.ts';
import { cellText } from './cell-text.ts';
import { childrenOf, inDrawnOrder, isLaidOut, type List } from './list.ts';

export const TABLES = `table:not([role=presentation],[role=none]),${GRIDS}`;
const ROWS = 'tr,[role=row]';
const CELLS = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';
const HEADINGS = 'th:not([scope=row]),[role=columnheader]';
const TICK_BOX = 'input[type=checkbox],[role=checkbox]';
/** A table whose head stays in place is two tables, this many levels apart at most. */
const HEAD_LEVELS = 3;

/** The matches under an element, less those inside another. */
const outermost = (element: Element, selector: string): Element[] =>
  childrenOf(element).flatMap((child) => (child.matches(selector) ? child : outermost(child, selector)));

interface Placed {
  cell: Element;
  column: number;
}

class Layout {
  readonly #split = new SplitRows();
  readonly #spanned = new Map<Element, Placed[]>();
  readonly rows: Element[];

  constructor(table: Element) {
    const isWhole = (row: Element) => (this.#split.partsOf(row)?.[0] ?? row) === row;
    this.rows = outermost(table, ROWS).filter((row) => isLaidOut(row) && isWhole(row));
    if (firstIn(table, '[rowspan]:not([rowspan="1"]),[aria-rowspan]:not([aria-rowspan="1"])')) this.#placeAll();
  }

  /** A cell that spans rows stands in each of them. */
  cellsIn(row: Element): Placed[] {
    return this.#spanned.get(row) ?? this.#place(row, []);
  }

  #place(row: Element, fromAbove: Placed[]): Placed[] {
    const cells = (this.#split.partsOf(row) ?? [row]).flatMap((part) => outermost(part, CELLS)).filter(isLaidOut);
    const placed = [...fromAbove];
    const covering = (at: number) =>
      fromAbove.some(({ cell, column }) => at >= column && at < column + columnsOf(cell));
    let next = 0;
    for (const cell of cells) {
      let column = Number(cell.ariaColIndex) > 0 ? Number(cell.ariaColIndex) - 1 : next;
      while (covering(column)) column++;
      placed.push({ cell, column });
      next = column + columnsOf(cell);
    }
    return placed;
  }

  #placeAll(): void {
    const left = new Map<Element, number>();
    let reaching: Placed[] = [];
    for (const [at, row] of this.rows.entries()) {
      const placed = this.#place(row, row.parentNode === this.rows[at - 1]?.parentNode ? reaching : []);
      for (const { cell } of placed) left.set(cell, (left.get(cell) ?? rowsOf(cell)) - 1);
      reaching = placed.filter(({ cell }) => (left.get(cell) ?? 0) > 0);
      this.#spanned.set(row, placed);
    }
  }

  isHead(row: Element): boolean {
    if (row.parentElement?.localName === 'thead') return true;
    const worded = this.cellsIn(row).filter(({ cell }) => cell.textContent?.trim());
    return worded.length > 0 && worded.every(({ cell }) => cell.matches(HEADINGS));
  }

  get head(): Element[] {
    const end = this.rows.findIndex((row) => !this.isHead(row));
    const head = end < 0 ? this.rows : this.rows.slice(0, end);
    // Under the names of the columns, a heading across them all starts a group of rows.
    return head.filter(
      (row, at) => at === 0 || row.parentElement?.localName === 'thead' || this.cellsIn(row).length > 1,
    );
  }
}

const isOnlyHead = (layout: Layout) => layout.rows.length > 0 && layout.head.length === layout.rows.length;

function tablesBeside(table: Element): Element[] {
  const box = [...lineage(table)].slice(1, HEAD_LEVELS + 1).find((each) => outermost(each, TABLES).length > 1);
  return box ? outermost(box, TABLES) : [];
}

/** A heading that shows only an icon has its first words for a screen reader. */
function spokenName(cell: Element): string {
  const first = firstNodes(cell, 20).find((node) => node instanceof Text && node.data.trim());
  return cut(squeeze(cell.ariaLabel ?? first?.textContent ?? ''), 40);
}

/** By position, each column's name. That of the boxes which tick a row is null. */
function namesIn(layout: Layout): (string | null)[] {
  const parts: string[][] = [];
  const ticks = new Set<number>();
  const { head } = layout;
  for (const row of head) {
    const placed = layout.cellsIn(row);
    for (const { cell, column } of placed.length === 1 && head.length > 1 ? [] : placed) {
      const shown = cellText(cell, undefined, true);
      const ticksAll = !shown && firstIn(cell, TICK_BOX);
      const text = shown || (ticksAll ? '' : spokenName(cell));
      if (ticksAll) ticks.add(column);
      for (let at = column; at < column + columnsOf(cell); at++) parts[at] = [...new Set([...(parts[at] ?? []), text])];
    }
  }
  const names: string[] = [];
  for (const words of parts) {
    const name = (words ?? []).filter(Boolean).join(' ');
    names.push(name && unique(name, names));
  }
  return names.map((name, at) => (!name && ticks.has(at) ? null : name));
}

export function tableList(root: Element): List {
  const layout = new Layout(root);
  const beside = layout.head.length === 0 || isOnlyHead(layout) ? tablesBeside(root) : [];
  const [before, after] = [-1, 1].map((step) => beside[beside.indexOf(root) + step]);
  if (isOnlyHead(layout) && after && new Layout(after).head.length === 0) return tableList(after);
  const above = layout.head.length === 0 && before ? new Layout(before) : undefined;
  const names = namesIn(above && isOnlyHead(above) ? above : layout);
  const head = new Set(layout.head);
  const isFooter = (row: Element) => row.parentElement?.localName === 'tfoot';
  const rows = inDrawnOrder(layout.rows.filter((row) => !head.has(row) && !isFooter(row)));
  const isAcross = (row: Element) => names.length > 1 && layout.cellsIn(row).length === 1;
  // "No results" and "Loading" stand across a table, at its end.
  const last = rows.at(-1);
  if (last && isAcross(last) && !rows.slice(-50, -1).some((row) => isAcross(row) && row.textContent?.trim()))
    rows.pop();
  const nameAt = (column: number) => names[column] || `column ${column + 1}`;
  const used = new Set(names.flatMap((name, column) => (name ? column : [])));
  const near = visibilityOf(root);
  return {
    root,
    rows,
    footer: layout.rows.filter(isFooter),
    like: () => ({ selector: selectorOf(root), names: names.flatMap((name) => name || []) }),
    cellsOf(row) {
      const inRow = visibilityOf(row, near);
      const texts = layout
        .cellsIn(row)
        .map(({ cell, column }) => ({ column, text: names[column] === null ? '' : cellText(cell, inRow) }))
        .filter(({ text }) => text);
      const isHead = isFooter(row) || layout.isHead(row);
      if (isHead && texts.every(({ column, text }) => text === names[column])) return {};
      for (const { column } of texts) used.add(column);
      return Object.fromEntries(texts.map(({ column, text }) => [nameAt(column), text]));
    },
    columns: () => [...used].sort((a, b) => a - b).map((column) => ({ key: nameAt(column), name: nameAt(column) })),
    undrawnColumns: () =>
      rows[0] && firstIn(rows[0], '[aria-colindex]')
        ? Math.max(
            0,
            Number(root.ariaColCount) - layout.cellsIn(rows[0]).reduce((sum, { cell }) => sum + columnsOf(cell), 0),
          )
        : 0,
    stated: () => (Number(root.ariaRowCount) > 0 ? Number(root.ariaRowCount) - head.size : undefined),
  };
}
