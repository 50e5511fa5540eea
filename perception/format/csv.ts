import { stringify } from 'csv-stringify/sync';
import type { Column } from '../../core/table-api.ts';
import { unique } from '../../core/text.ts';

/** A spreadsheet runs a cell that starts so. A number with its sign is only a number. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NUMBER = /^[-+]\p{Sc}?(\d[\d., \u00a0]*)?(%|\p{Sc})?$/u;

const asText = (cell: string) => (FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell);

/** The known columns, then those of `found` that are new, each under a name of its own. */
export function withNewColumns(known: Column[], found: Column[]): Column[] {
  const columns = [...known];
  for (const { key, name } of found)
    if (!columns.some((column) => column.key === key))
      columns.push({
        key,
        name: unique(
          name,
          columns.map((column) => column.name),
        ),
      });
  return columns;
}

/** Some spreadsheets split at a semicolon or a tab, after which a formula could start. */
export const toCsv = (rows: string[][]): string =>
  stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[;\t\r]/, quoted_empty: rows[0]?.length === 1 },
  );
