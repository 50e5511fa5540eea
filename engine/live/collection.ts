import { hash } from 'node:crypto';
import { toCsv } from '../../core/csv.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import type { Collected, Column, Row, RowCursor, Rows } from '../../core/table-api.ts';
import { cut, folded } from '../../core/text.ts';
import { withNewColumns } from '../../perception/format/columns.ts';
import { keepNewest } from './keep-newest.ts';
import { RowFile } from './row-file.ts';

const SAMPLE = { rows: 3, characters: 60 };
/** A page is known by the marks of so many of its first rows, and may repeat so many of the page before. */
const MARKS = { first: 50, last: 200, known: 20_000 };

function picked(columns: Column[], wanted: string[]): Column[] | Failure {
  const found = wanted.map((name) => {
    const exact = columns.filter((column) => folded(column.name) === folded(name));
    const [only, rival] =
      exact.length > 0 ? exact : columns.filter((column) => folded(column.name).includes(folded(name)));
    return rival ? undefined : only;
  });
  return found.every((column) => column !== undefined)
    ? found
    : failure(
        'no-option',
        'values must name columns of the list. Nothing was written.',
        `columns: ${columns.map(({ name }) => name).join(' | ')}`,
      );
}

/** The rows of one `collect` step, on their way to its file. */
export class Collection {
  cursor: RowCursor | undefined;
  /** The control for the next page has been clicked, and no row has come since. */
  isTurned = false;
  isFinished = false;
  readonly #file: RowFile;
  #columns: Column[] = [];
  #count = 0;
  #repeated = 0;
  readonly #sample: string[][] = [];
  readonly #pages = new Set<string>();
  #last: string[] = [];
  /** The marks of the rows that have an id or an address of their own. */
  readonly #known = new Set<string>();
  #hasTwins = false;

  constructor(
    readonly asked: { path: string; step: string; columns?: string[] },
    mayReplace: boolean,
  ) {
    this.#file = new RowFile(asked.path, mayReplace);
  }

  get isBegun(): boolean {
    return this.#columns.length > 0;
  }

  hasSeen(rows: Row[]): boolean {
    return this.#pages.has(pageKey(rows));
  }

  async add({
    rows,
    columns,
    cursor,
    isFresh,
    more,
    stated,
    undrawnColumns,
  }: Rows): Promise<Omit<Collected, 'query'> | Failure> {
    const { path, columns: wanted } = this.asked;
    const all = wanted && this.isBegun ? this.#columns : withNewColumns(this.#columns, columns);
    const chosen =
      wanted && !this.isBegun && (rows.length > 0 || !more) ? picked(all, wanted) : wanted && !this.isBegun ? [] : all;
    if (isFailure(chosen)) return chosen;
    const isNewPage = isFresh && rows.length > 0;
    const isRound = isNewPage && this.hasSeen(rows);
    this.#hasTwins ||= new Set(rows.map(({ mark }) => mark)).size < rows.length;
    const fresh = isRound ? [] : isNewPage ? this.#withoutRepeats(rows) : rows;
    const lines = fresh.map(({ cells }) => chosen.map(({ key }) => cells[key] ?? ''));
    const names = chosen.map(({ name }) => name);
    if (names.length > 0) await this.#file.add(names, lines);
    if (isNewPage) this.#pages.add(pageKey(rows));
    this.#note(rows);
    this.#columns = chosen;
    this.cursor = cursor;
    this.isTurned &&= rows.length === 0;
    this.#count += lines.length;
    this.#sample.push(
      ...lines
        .slice(0, SAMPLE.rows - this.#sample.length)
        .map((line) => line.map((cell) => cut(cell, SAMPLE.characters))),
    );
    return {
      ...{ path, cursor, more, stated, undrawnColumns, isRound },
      ...{ count: this.#count, pages: this.#pages.size, added: isRound ? 0 : rows.length, repeated: this.#repeated },
      sample: names.length > 0 ? toCsv([names, ...this.#sample]).trimEnd() : '',
    };
  }

  /**
   * A list that grows while it is read pushes a page's last rows onto the next, and a pinned row stands on every page.
   * Where rows that read alike have stood on one page, they are taken for records of their own.
   */
  #withoutRepeats(rows: Row[]): Row[] {
    if (this.#hasTwins) return rows;
    const from = this.#last.lastIndexOf(rows[0]?.mark ?? '');
    const overlap =
      from >= 0 && this.#last.slice(from).every((mark, at) => mark === rows[at]?.mark) ? this.#last.length - from : 0;
    const areOwn = new Set(rows.map(({ id }) => id)).size === rows.length;
    const fresh = rows.slice(overlap).filter(({ mark }) => !areOwn || !this.#known.has(mark));
    this.#repeated += rows.length - fresh.length;
    return fresh;
  }

  #note(rows: Row[]): void {
    this.#last = [...this.#last, ...rows.map(({ mark }) => mark)].slice(-MARKS.last);
    for (const { id, mark } of rows) if (id !== undefined) this.#known.add(mark);
    keepNewest(this.#known, MARKS.known);
  }
}

function pageKey(rows: Row[]): string {
  return hash(
    'sha1',
    rows
      .slice(0, MARKS.first)
      .map(({ mark }) => mark)
      .join(),
  );
}
