/** Reads a CSV file as spreadsheets save them. The columns that are needed tell its header and its delimiter. */
import { parse } from 'csv-parse/sync';
import { fromText } from '../core/csv.ts';
import { messageOf, ReinsError } from '../core/failure.ts';
import { cut, folded } from '../core/text.ts';
import { readText } from './text-file.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** A title and a few notes may stand above the header. */
const MOST_ABOVE = 20;

const TOTAL = /^((grand )?totals?|sum|summe|gesamt|totale?|totaal|合计|合計):?$/i;

interface Table {
  header: string[];
  rows: { line: number; cells: string[] }[];
  /** What was assumed, and the user should know. */
  notes: string[];
}

/** "First name", `first_name` and `FirstName` are one column. */
export const columnKey = (name: string): string => folded(name).replace(/[\s_*:-]+/g, '') || name;

export function columnOf(header: string[], name: string): number {
  const exact = header.indexOf(name);
  return exact >= 0 ? exact : header.findIndex((each) => columnKey(each) === columnKey(name));
}

/** `="007"` is how an export keeps a spreadsheet from reading a number. */
const cellOf = (cell: string) => fromText(cell.replace(/^="([^"]*)"$/, '$1')).replace(/\r\n?/g, '\n');

function recordsOf(text: string, delimiter: string, to?: number): Table['rows'] {
  const rows: Table['rows'] = [];
  parse(text, {
    ...{ delimiter, to, record_delimiter: ['\r\n', '\n', '\r'], trim: true },
    ...{
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      skip_records_with_error: to !== undefined,
    },
    on_record(cells: string[], { lines }) {
      rows.push({ line: lines, cells: cells.map(cellOf) });
      return [];
    },
  });
  return rows;
}

const widthOf = (cells: string[]) => cells.findLastIndex(Boolean) + 1;

function tableOf(text: string, delimiter: string, at: number, refuse: (why: string) => Error): Omit<Table, 'notes'> {
  let records: Table['rows'];
  try {
    records = recordsOf(text, delimiter);
  } catch (error) {
    throw refuse(`is not valid CSV (${messageOf(error).split(':')[0]}). Check its quotes.`);
  }
  const header = records[at]?.cells ?? [];
  const isHeader = (cells: string[]) => widthOf(header) > 1 && cells.join() === header.join();
  const rows = records.slice(at + 1).filter(({ cells }) => !isHeader(cells));
  const wide = rows.find(({ cells }) => widthOf(cells) > header.length);
  if (wide)
    throw refuse(
      `has more cells on line ${wide.line} than its header. Put a value that holds "${delimiter}" in double quotes.`,
    );
  return { header, rows };
}

/** The records, less a line of units, a total and the fence around a pasted table. `places` are the columns in use. */
function recordsAmong(all: Table['rows'], places: number[]): Table['rows'] {
  const rows = all.filter(({ cells }) => places.length === 0 || places.some((at) => cells[at]));
  const [others, last = []] = [rows.slice(0, -1), rows.at(-1)?.cells];
  const [first = ''] = last.filter(Boolean);
  const hasGap = others[0]?.cells.some((_, at) => !last[at] && others.every(({ cells }) => cells[at]));
  return first === '```' || (TOTAL.test(first) && hasGap) ? others : rows;
}

/** Throws for a file that lacks a needed column, with `remedy` as the next step. */
export function readTable(
  path: string,
  needed: string[],
  { mostBytes, remedy }: { mostBytes: number; remedy: string },
): Table {
  const refuse = (why: string) => new ReinsError('bad-file', `${path} ${why} Nothing was run.`);
  const { text: whole, isLegacy, isGarbled } = readText(path, mostBytes);
  if (isGarbled) throw refuse('is no text that Reins can read. In the spreadsheet, save it as "CSV UTF-8".');
  const [, stated] = /^"?sep=(.)"?\s*[\r\n]/i.exec(whole) ?? [];
  const text = stated ? whole.replace(/^.*/, '') : whole;
  const headers = (stated ? [stated] : DELIMITERS)
    .flatMap((delimiter) =>
      recordsOf(text.slice(0, 100_000), delimiter, MOST_ABOVE).map(({ cells }, at) => {
        const missing = needed.filter((name) => columnOf(cells, name) < 0);
        return { delimiter, at, cells, missing };
      }),
    )
    .sort(
      (a, b) =>
        a.missing.length - b.missing.length ||
        (a.missing.length > 0 || needed.length === 0 ? a.at - b.at : 0) ||
        widthOf(b.cells) - widthOf(a.cells) ||
        a.at - b.at,
    );
  const [best] = headers;
  if (!best) throw refuse('is empty. Give it a header line and a line for each row.');
  const list = (names: string[]) =>
    cut(
      names
        .filter(Boolean)
        .map((name) => JSON.stringify(name))
        .join(', '),
      300,
    );
  if (best.missing.length > 0)
    throw refuse(`has no column ${list(best.missing)}; its header has ${list(best.cells)}. ${remedy}`);
  const twice = needed.find(
    (name) =>
      best.cells.filter((each) => (best.cells.includes(name) ? each === name : columnKey(each) === columnKey(name)))
        .length > 1,
  );
  if (twice) throw refuse(`has two columns named ${JSON.stringify(twice)}. Rename one.`);
  // One column has no delimiter of its own, so a comma may be part of its values.
  const delimiter =
    best.cells.length === 1 ? (DELIMITERS.find((each) => !text.includes(each)) ?? best.delimiter) : best.delimiter;
  const sample = isLegacy && /\p{L}*[^\0-\x7f]\p{L}*/u.exec(text)?.[0];
  const notes = sample
    ? [
        `${path} is not UTF-8, and is read as Windows-1252, as in "${sample}". If that is wrong, stop and save it as "CSV UTF-8".`,
      ]
    : [];
  const table = tableOf(text, delimiter, best.at, refuse);
  const places = needed.map((name) => columnOf(table.header, name));
  const rows = new Set(recordsAmong(table.rows, places));
  const others = table.rows.filter((row) => !rows.has(row));
  if (others.length > 0)
    notes.push(
      `Left out of ${path}, as a total or with no value to use: line ${cut(others.map(({ line }) => line).join(', '), 100)}.`,
    );
  return { header: table.header, rows: [...rows], notes };
}
