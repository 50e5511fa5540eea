/** The file of `--out`: a line for each row, which is also all that a later run knows of this one. */
import { hash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  renameSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { toCsv } from '../core/csv.ts';
import { messageOf, ReinsError } from '../core/failure.ts';
import { SECRET_MARK } from '../core/page-api.ts';
import type { Write } from '../core/page-request.ts';
import { unique } from '../core/text.ts';
import { holdLock } from '../host/shared-file.ts';
import type { Plan, Row } from './plan.ts';
import { columnOf, readTable } from './table.ts';

export const STATUSES = ['done', 'failed', 'unknown'] as const;

/** How a row ended. `unknown` did not finish, and may have changed something. */
export interface RowResult {
  row: number;
  status: (typeof STATUSES)[number];
  /** Where it stopped, and why. The reason may hold a page's text. */
  line?: number;
  reason?: string;
  writes: Write[];
  /** What its `read`, `find`, `eval`, `collect` and `call` lines gave, by their text. */
  collected: Record<string, string>;
}

/** What an earlier run made of a row. */
interface Earlier extends Pick<RowResult, 'status' | 'line'> {
  mayRepeat: boolean;
}

type Cells = Map<string, string>;

const OWN = ['row', 'status', 'line', 'reason', 'writes', 'key'];
/** The digit is the version of this format. The letter keeps a spreadsheet from reading a number. */
const KEY = 'k1';
const MOST_BYTES = 500_000_000;

export const describeWrite = ({ method, url, operation, outcome, error }: Write): string =>
  [method, url, outcome, operation && `(${operation})`, error].filter(Boolean).join(' ');

/** Rows with the same values are counted, so that each has a key of its own. */
function keysOf(rows: (string | undefined)[][]): string[] {
  const counts = new Map<string, number>();
  return rows.map((values) => {
    const digest = hash('sha256', JSON.stringify(values.map((value) => value?.normalize()))).slice(0, 16);
    counts.set(digest, (counts.get(digest) ?? 0) + 1);
    return `${KEY}-${digest}-${counts.get(digest)}`;
  });
}

function earlierOf(cells: Cells): Earlier {
  const status = STATUSES.find((each) => each === cells.get('status')) ?? 'unknown';
  // A server may break down after it has made the change.
  const mayRepeat = status === 'failed' && !/^\S+ \S+ 5\d\d\b/m.test(cells.get('writes') ?? '');
  return { status, line: Number(cells.get('line')) || undefined, mayRepeat };
}

function readLines(path: string): Cells[] {
  if (!existsSync(path) || statSync(path).size === 0) return [];
  const remedy = 'It holds no results of a flow, so give --out another name.';
  const { header, rows } = readTable(path, ['row', 'status', 'key'], { mostBytes: MOST_BYTES, remedy });
  const names = header.map((name, at) => OWN.find((own) => columnOf(header, own) === at) ?? name);
  const lines = rows.map(({ line, cells }) => {
    const named = new Map(names.map((name, at) => [name, cells[at] ?? '']));
    const status = named.get('status')?.toLowerCase() ?? '';
    if (STATUSES.some((each) => each === status)) return named.set('status', status);
    throw new ReinsError(
      'bad-file',
      `${path}, line ${line} has a status other than ${STATUSES.join(', ')}. Correct it, or delete the line to run its row again.`,
    );
  });
  // A row that has run again has a second line, until its run ends.
  return [...new Map(lines.map((cells, at) => [cells.get('key') || at, cells])).values()];
}

/** A row is known by its values, so its list may be sorted or added to, and by a hash of them, which no spreadsheet reformats. */
export class Results {
  readonly #lines = new Map<string, Cells>();
  readonly #keys = new Map<Row, string>();
  /** The file's name for each of the list's columns. */
  readonly #columns = new Map<string, string>();
  readonly #header: string[];
  #descriptor: number | undefined;
  /** Where the finished lines end, and the file does. */
  #settled = 0;
  #length = 0;

  private constructor(
    private readonly path: string,
    private readonly plan: Plan,
    private readonly scrub: (text: string) => string,
    private readonly release: () => Promise<void>,
    collected: string[],
  ) {
    for (const name of plan.columns) this.#columns.set(name, unique(name, [...OWN, ...this.#columns.values()]));
    const earlier = readLines(path);
    const known = [...(earlier[0]?.keys() ?? [])].filter((name) => name && name !== 'key');
    this.#header = [
      ...new Set(['row', 'status', ...this.#columns.values(), ...collected, 'line', 'reason', 'writes', ...known]),
      'key',
    ];
    this.#adopt(earlier, known);
    this.#rewrite();
  }

  /** `collected` are the columns for what the rows read. Only one run at a time has the file. */
  static async open(
    path: string,
    plan: Plan,
    { collected, scrub }: { collected: string[]; scrub(text: string): string },
  ): Promise<Results> {
    let release: (() => Promise<void>) | undefined;
    try {
      mkdirSync(dirname(path), { recursive: true });
      release = await holdLock(path);
      return new Results(path, plan, scrub, release, collected);
    } catch (error) {
      await release?.();
      if (error instanceof ReinsError) throw error;
      const isHeld = error instanceof Error && 'code' in error && error.code === 'ELOCKED';
      const why = isHeld
        ? 'another run is writing to it. Wait for that to end'
        : `${messageOf(error)}. Close it in other programs, or give --out another name`;
      throw new ReinsError('bad-file', `${path} cannot be written: ${why}. Nothing was run.`);
    }
  }

  earlier(row: Row): Earlier | undefined {
    const cells = this.#lines.get(this.#keys.get(row) ?? '');
    return cells && earlierOf(cells);
  }

  /** What is to stand for a row if the process is killed now. It is on the disk when this returns. */
  provide(row: Row, result: RowResult | undefined): void {
    this.#writeLast(result && this.#cellsOf(row, result));
  }

  settle(row: Row, result: RowResult): void {
    const cells = this.#cellsOf(row, result);
    this.#writeLast(cells);
    this.#settled = this.#length;
    this.#lines.set(cells.get('key') ?? '', cells);
  }

  async close(): Promise<void> {
    try {
      // A run that broke off in a row leaves its last line as a kill would.
      if (this.#length === this.#settled) this.#rewrite();
      if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    } finally {
      await this.release();
    }
  }

  #adopt(earlier: Cells[], known: string[]): void {
    const { rows, columns, hidden } = this.plan;
    const telling = columns.filter((name) => !hidden.has(name)).sort();
    const columnFor = (name: string) => this.#columns.get(name) ?? '';
    // A mended flow may use more columns than it did, or fewer.
    const shared = telling.filter((name) => known.includes(columnFor(name)));
    const left = new Map(earlier.map((cells, at) => [cells.get('key') || `${KEY}-line-${at}`, cells]));
    const [ownKeys, sharedKeys] = [telling, shared].map((names) =>
      keysOf(rows.map(({ values }) => names.map((name) => values.get(name)))),
    );
    for (const [at, row] of rows.entries()) this.#keys.set(row, ownKeys?.[at] ?? '');
    const adopt = (row: Row, key = '') => {
      const [cells, own = ''] = [left.get(key), this.#keys.get(row)];
      if (cells)
        this.#lines.set(own, new Map([...cells, ...this.#valuesOf(row), ['row', String(row.number)], ['key', own]]));
      return left.delete(key);
    };
    const mayMatch = shared.length > 0 || telling.length === 0;
    const unmatched = mayMatch
      ? rows.filter((row, at) => !adopt(row, sharedKeys?.[at]) && !adopt(row, ownKeys?.[at]))
      : [];
    const written = keysOf([...left.values()].map((cells) => shared.map((name) => cells.get(columnFor(name)))));
    const byValues = new Map([...left.keys()].map((key, at) => [written[at], key]));
    const sought = keysOf(unmatched.map(({ values }) => shared.map((name) => values.get(name))));
    for (const [at, row] of unmatched.entries()) adopt(row, byValues.get(sought[at]));
    // A row that has left the list may come back.
    for (const [key, cells] of left) if (!earlierOf(cells).mayRepeat) this.#lines.set(key, cells.set('row', ''));
  }

  #valuesOf(row: Row): [string, string][] {
    return [...this.#columns].map(([name, column]): [string, string] => [
      column,
      this.plan.hidden.has(name) ? SECRET_MARK : this.scrub(row.values.get(name) ?? ''),
    ]);
  }

  #cellsOf(row: Row, { status, line = 0, reason = '', writes, collected }: RowResult): Cells {
    const own = {
      row: String(row.number),
      status,
      line: String(line || ''),
      reason,
      writes: writes.map(describeWrite).join('\n'),
      key: this.#keys.get(row) ?? '',
    };
    return new Map([...this.#valuesOf(row), ...Object.entries({ ...collected, ...own })]);
  }

  #textOf = (cells: Cells) => toCsv([this.#header.map((name) => cells.get(name) ?? '')]);

  #rewrite(): void {
    const order = (cells: Cells) => Number(cells.get('row')) || Number.MAX_SAFE_INTEGER;
    const lines = [...this.#lines.values()].sort((a, b) => order(a) - order(b));
    const text = toCsv([this.#header]) + lines.map(this.#textOf).join('');
    const draft = join(dirname(this.path), `.${basename(this.path)}.draft`);
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    renameSync(draft, this.path);
    this.#descriptor = openSync(this.path, 'r+');
    this.#settled = this.#length = Buffer.byteLength(text);
  }

  /** One write covers all of the line that it replaces, so the file is whole at every moment. */
  #writeLast(cells: Cells | undefined): void {
    // A spreadsheet may have saved its own copy in the meantime, which lacks the later rows.
    const { ino, size } = statSync(this.path, { throwIfNoEntry: false }) ?? {};
    if (ino !== fstatSync(this.#descriptor ?? -1).ino || size !== this.#length) this.#rewrite();
    const descriptor = this.#descriptor ?? -1;
    const line = Buffer.from(cells ? this.#textOf(cells) : '');
    const padded = Buffer.concat([line, Buffer.alloc(Math.max(0, this.#length - this.#settled - line.length), '\n')]);
    if (padded.length === 0) return;
    try {
      if (writeSync(descriptor, padded, 0, padded.length, this.#settled) < padded.length)
        throw new Error('the disk is full');
      ftruncateSync(descriptor, this.#settled + line.length);
      fdatasyncSync(descriptor);
    } catch (error) {
      throw new ReinsError(
        'bad-file',
        `${this.path} cannot be written: ${messageOf(error)}. The run has stopped; free some space and run it again.`,
      );
    }
    this.#length = this.#settled + line.length;
  }
}
