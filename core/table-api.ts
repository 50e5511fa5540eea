import type { Failure } from './failure.ts';
import type { InWorld } from './operations.ts';

/** Where rows are: at an element, or as the matches of a selector. With neither, in the page's largest table or list. */
export interface RowsQuery {
  node?: number;
  items?: string;
  /** The list that was read on an earlier page, or before a redraw. */
  like?: Likeness;
}

/** How a list is known again. */
export interface Likeness {
  /** Of a table, or of the element that holds all items. */
  selector: string;
  /** A table's columns. */
  names?: string[];
  /** For items: the kinds of the elements that lead down to one, and the kinds of its first children. */
  path?: string[];
  shape?: string;
}

export interface Column {
  /** The same on every page of the list. */
  key: string;
  name: string;
}

export interface Row {
  /** By the keys of their columns. */
  cells: Record<string, string>;
  /** Tells rows apart by their text, ids and addresses. */
  mark: string;
  /** A digest of its own id or address, if it has one. */
  id?: number;
}

/** The last row that was taken. It holds no text, only marks. */
export interface RowCursor {
  /** Of that row and the few before it, the latest last. */
  marks: string[];
  /** Pixels from the top of the list. */
  offset: number;
  /** The row's number, where the page states it. */
  index?: number;
}

export interface Rows {
  like: Likeness;
  columns: Column[];
  rows: Row[];
  cursor?: RowCursor;
  /** The list is another one than the cursor's, and was read from its start. */
  isFresh: boolean;
  /** The page has more rows ready, or has left room for rows that it has not drawn. */
  more?: 'ready' | 'undrawn';
  /** How many rows the page says that the list has. */
  stated?: number;
  undrawnColumns: number;
}

/** The page script's methods that take rows out. Each gives null where there is no list. */
export interface TableApi {
  /** With no element or selector, every table of the page. */
  tables(query: RowsQuery): { tables: (Rows & { caption: string })[]; frames: string[] };
  /** The size in characters of the list that a query means, and the frames in which there may be a larger one. */
  measureRows(query: RowsQuery): { size: number; selector?: string; frames: string[] };
  /** The rows after the cursor. After a turn of the page, a list that lacks the cursor's row is a fresh one. Until the page `isSettled`, they end at one that is still loading. */
  takeRows(query: RowsQuery, from: { cursor?: RowCursor; isTurned: boolean; isSettled: boolean }): Rows | null;
  /** Scrolls so that the cursor's row comes to the top; with no cursor, to the list's start. */
  scrollRows(query: RowsQuery, cursor: RowCursor | undefined): void;
  /** Of like controls, the one that belongs to the list. Null if that one is disabled. */
  pagerOf(query: RowsQuery, nodes: number[]): number | null;
}

/** How far a `collect` step has got. */
export interface Collected {
  path: string;
  count: number;
  pages: number;
  /** The names of the columns and the first rows, as the file has them. */
  sample: string;
  /** Rows that this pass has added. */
  added: number;
  /** Rows that the page before had shown too, and that were left out. */
  repeated: number;
  /** The page has been seen before: the list goes round. */
  isRound: boolean;
  more?: Rows['more'];
  stated?: number;
  undrawnColumns: number;
  query: RowsQuery;
  cursor?: RowCursor;
}

/** Where a `collect` step takes its rows from. */
export interface Source {
  frame: string;
  query: RowsQuery;
  /** The step's targets, in words that outlast a page. */
  restated: { target?: string; to?: string };
}

export interface CollectOperations {
  /** Checks the file's name, and gives the handle of a collection. An unfinished one of the same `step` goes on. */
  openCollection(args: {
    file: string;
    columns?: string[];
    step: string;
    task: number;
  }): { handle: number; resumes?: Source } | Failure;
  /** Adds the rows that have come since the last pass. Null while the page has no list. */
  collectRows(args: InWorld & Source & { handle: number; isSettled: boolean }): Collected | Failure | null;
  /** The control for the next page is about to be clicked, or the last page has been read. */
  markCollection(args: { handle: number; as: 'turned' | 'finished' }): null;
}
