import type { Column } from '../../core/table-api.ts';
import { unique } from '../../core/text.ts';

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
