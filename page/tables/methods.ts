import { digestOf } from '../../core/digest.ts';
import type { Row, RowCursor, Rows, TableApi } from '../../core/table-api.ts';
import { squeeze } from '../../core/text.ts';
import { scrollsItself } from '../actions/move-pane.ts';
import { scroll } from '../actions/scroll.ts';
import { accessibleName } from '../aria/accessible-name.ts';
import { isDisabled } from '../aria/control.ts';
import { recordId } from '../aria/row-label.ts';
import { flushChanges } from '../changes/mutations.ts';
import { tellsOfProgress } from '../changes/progress-words.ts';
import { closest, elementOf, isWithin, lineage, numberOf } from '../dom/flat-tree.ts';
import { offsetOf } from '../dom/scroll-position.ts';
import { nextFrame } from '../idle/page-idle.ts';
import { framesOf, walkFor } from '../queries/search.ts';
import { findList, sizeOf, tablesIn } from './find-list.ts';
import { boxOf, type List } from './list.ts';

const ROWS_A_PASS = 1_000;
const MOST_READ = 2_000;
const MARKS_KEPT = 3;
/** The cursor's row is looked for among this many, around where it was. */
const MOST_TRIED = 60;
/** The room for undrawn rows is kept by a box this close above the drawn ones. */
const HOLDER_LEVELS = 3;

const indexOf = (row: Element) => Number(row.ariaRowIndex ?? row.ariaPosInSet) || undefined;

const scrollerOf = (row: Element) =>
  closest(row, (box) => box !== row && scrollsItself(box, 'y')) ??
  document.scrollingElement ??
  document.documentElement;

/** One look at a list. It reads each row once, and only when asked. */
class Reading {
  readonly #read = new Map<Element, Row>();
  readonly #scroller: Element;
  readonly #top: number;

  constructor(readonly list: List) {
    this.#scroller = scrollerOf(list.rows[0] ?? list.root);
    const edge = this.#scroller === document.scrollingElement ? 0 : this.#scroller.getBoundingClientRect().top;
    this.#top = edge - this.#scroller.scrollTop;
  }

  rowOf(element: Element): Row {
    let row = this.#read.get(element);
    if (!row) {
      const cells = this.list.cellsOf(element);
      const own = recordId(element) ?? (element.closest('a') ?? element.querySelector('a'))?.getAttribute('href');
      const id = own ? digestOf(own) : undefined;
      row = { cells, id, mark: `${digestOf(Object.values(cells).join('\t'))}/${id ?? ''}` };
      this.#read.set(element, row);
    }
    return row;
  }

  offsetOf = (row: Element): number => Math.round(boxOf(row).top - this.#top);

  /** A row with no words is a spacer, or stands for one that is still to come. */
  isBlank(element: Element): boolean {
    const texts = Object.values(this.rowOf(element).cells);
    return (
      element.ariaBusy === 'true' ||
      texts.every((text) => text.length < 20 && tellsOfProgress(text) && !/\w \w+ \w/.test(text))
    );
  }

  /** The marks of a row and of the few drawn before it. */
  marksTo(at: number): string[] {
    const rows = this.list.rows.slice(Math.max(0, at - 2 * MARKS_KEPT), at + 1).filter((row) => !this.isBlank(row));
    return rows.slice(-MARKS_KEPT).map((row) => this.rowOf(row).mark);
  }

  /** Where the cursor's row is now. Rows may read alike, so the one nearest to where it was comes first. */
  positionOf({ marks, offset, index }: RowCursor, isTurned: boolean): number | undefined {
    const placed = this.list.rows.map((row, at) => {
      const stated = index === undefined ? undefined : indexOf(row);
      return { row, at, gap: stated === index && stated !== undefined ? 0 : Math.abs(this.offsetOf(row) - offset) };
    });
    const nearest = placed.sort((a, b) => a.gap - b.gap || b.at - a.at).slice(0, MOST_TRIED);
    return nearest.find(({ row, at, gap }) => {
      if (this.isBlank(row) || this.rowOf(row).mark !== marks.at(-1)) return false;
      if (!isTurned) return true;
      const own = this.marksTo(at);
      const shared = Math.min(own.length, marks.length);
      const agree = own.slice(-shared).join() === marks.slice(-shared).join();
      return agree && (gap < boxOf(row).height / 2 || new Set(own).size === MARKS_KEPT);
    })?.at;
  }

  /** Whether the list keeps room for more rows than it has drawn. */
  hasRoom(side: 'top' | 'bottom'): boolean {
    const drawn = (side === 'top' ? this.list.rows.slice(0, 3) : this.list.rows.slice(-3).reverse()).find(
      (row) => !this.isBlank(row),
    );
    if (!drawn) return false;
    const box = boxOf(drawn);
    const isInner = this.#scroller !== document.scrollingElement;
    const edges = isInner
      ? [this.#top + (side === 'top' ? 0 : this.#scroller.scrollHeight)]
      : [...lineage(drawn)].slice(1, HOLDER_LEVELS + 1).map((holder) => holder.getBoundingClientRect()[side]);
    return edges.some((edge) => Math.abs(edge - box[side]) > box.height / 2);
  }

  get isScrolled(): boolean {
    return offsetOf(this.#scroller, 'y') > 0;
  }

  result(taken: Element[], more: Partial<Rows>): Rows {
    const { list } = this;
    const rows = taken.map((row) => this.rowOf(row));
    const columns = list.columns();
    return {
      like: list.like(),
      rows,
      columns,
      stated: list.stated(),
      undrawnColumns: list.undrawnColumns(),
      isFresh: false,
      ...more,
    };
  }
}

export const takeRows: TableApi['takeRows'] = (query, { cursor, isTurned, isSettled }) => {
  flushChanges();
  const list = findList(query);
  if (!list) return null;
  const reading = new Reading(list);
  const known = cursor && reading.positionOf(cursor, isTurned);
  const isFresh = !cursor || (isTurned && known === undefined);
  if (isFresh && !isSettled && reading.isScrolled && reading.hasRoom('top'))
    return reading.result([], { isFresh, more: 'undrawn' });
  const isLater = (row: Element) =>
    isFresh || (cursor.index ? (indexOf(row) ?? 0) > cursor.index : reading.offsetOf(row) > cursor.offset + 1);
  const first = known === undefined ? list.rows.findIndex(isLater) : known + 1;
  const taken: Element[] = [];
  let last: number | undefined;
  let at = first < 0 ? list.rows.length : first;
  for (let row = list.rows[at]; row && taken.length < ROWS_A_PASS; row = list.rows[++at]) {
    const before = list.rows[at - 1];
    // A grid keeps the row with the focus drawn, however far off it is.
    const isFarOff =
      before && (indexOf(row) ?? 0) - (indexOf(before) ?? Number.NaN) > 1 && boxOf(row).top > boxOf(before).bottom + 2;
    if (reading.isBlank(row)) {
      if (!isSettled && (indexOf(row) || row.ariaBusy || row.textContent?.trim()) && reading.hasRoom('bottom')) break;
    } else if (isFarOff && (!isSettled || taken.length > 0)) break;
    else {
      taken.push(row);
      last = at;
    }
  }
  const end = taken.at(-1);
  const next = end &&
    last !== undefined && { marks: reading.marksTo(last), offset: reading.offsetOf(end), index: indexOf(end) };
  const hasLeftOut = at < list.rows.length;
  return reading.result(taken, {
    isFresh,
    cursor: next || (isFresh ? undefined : cursor),
    more:
      taken.length === ROWS_A_PASS && hasLeftOut
        ? 'ready'
        : hasLeftOut || reading.hasRoom('bottom')
          ? 'undrawn'
          : undefined,
  });
};

export async function scrollRows(...[query, cursor]: Parameters<TableApi['scrollRows']>): Promise<void> {
  const list = findList(query);
  const reading = list && new Reading(list);
  const at = cursor ? (reading?.positionOf(cursor, false) ?? -1) : 0;
  const row = list?.rows.at(at);
  if (!row) return;
  const { top } = boxOf(row);
  if (cursor)
    (row.getClientRects().length > 0 ? row : row.firstElementChild)?.scrollIntoView({
      block: 'start',
      behavior: 'instant',
    });
  // A script may do the scrolling, or ask for more only at the very end. Rows that are still loading must not be passed.
  const isStuck = Math.abs(boxOf(row).top - top) < 1 && row === list?.rows.at(-1);
  if (!cursor || isStuck) await scroll(numberOf(row), cursor ? 'down' : 'top');
  await nextFrame();
}

export const measureRows: TableApi['measureRows'] = (query) => {
  const list = findList(query);
  return { size: list ? sizeOf(list) : -1, selector: list?.like().selector, frames: framesOf(walkFor(['\0'])) };
};

export const tables: TableApi['tables'] = (query) => {
  flushChanges();
  const isWholePage = query.node === undefined && !query.items;
  const all = isWholePage && document.body ? tablesIn(document.body).filter(({ rows }) => rows.length > 0) : [];
  const read = (list: List) => {
    const reading = new Reading(list);
    const rows = [...list.rows.slice(0, MOST_READ), ...list.footer].filter((row) => !reading.isBlank(row));
    const isWindowed = reading.hasRoom('bottom') && getComputedStyle(list.rows[0] ?? list.root).position === 'absolute';
    const more = list.rows.length > MOST_READ ? 'ready' : isWindowed ? 'undrawn' : undefined;
    return {
      ...reading.result(rows, { more }),
      caption: squeeze(accessibleName(list.root, 'table') || (list.root.querySelector('caption')?.innerText ?? '')),
    };
  };
  const lists = all.length > 0 ? all : [findList(query) ?? []].flat();
  return { tables: lists.map(read), frames: isWholePage ? framesOf(walkFor(['\0'])) : [] };
};

/** A style sheet disables a link by a class, on it or on its item. */
const looksDisabled = (control: Element) =>
  [control, control.parentElement].some((each) =>
    [...(each?.classList ?? [])].some((name) => /(^|[-_])disabled$/i.test(name)),
  );

export const pagerOf: TableApi['pagerOf'] = (query, nodes) => {
  const root = findList(query)?.root ?? document.body;
  const controls = nodes.flatMap((node) => elementOf(node) ?? []);
  const holder = closest(root, (box) => controls.some((control) => isWithin(control, box)));
  const own = controls.filter((control) => holder && isWithin(control, holder));
  const follows = (control: Element) => root.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  const pager = own.find(follows) ?? own.at(-1);
  return pager && !isDisabled(pager) && !looksDisabled(pager) ? numberOf(pager) : null;
};
