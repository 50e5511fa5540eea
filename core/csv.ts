import { stringify } from 'csv-stringify/sync';

/** A spreadsheet runs a cell that starts so. A number with its sign is only a number. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NUMBER = /^[-+]\p{Sc}?(\d[\d., \u00a0]*)?(%|\p{Sc})?$/u;

const asText = (cell: string) => (FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell);

/** Takes off the mark by which a cell was kept from being a formula. */
export const fromText = (cell: string): string => (asText(cell.slice(1)) === cell ? cell.slice(1) : cell);

/** Some spreadsheets split at a semicolon or a tab, after which a formula could start. */
export const toCsv = (rows: string[][]): string =>
  stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[;\t\r]/, quoted_empty: rows[0]?.length === 1 },
  );
