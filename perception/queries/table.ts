import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Obstacle, retryable } from '../../core/action.ts';
import { toCsv } from '../../core/csv.ts';
import { failure, isFailure } from '../../core/failure.ts';
import type { Rows, RowsQuery } from '../../core/table-api.ts';
import { parseTarget } from '../../core/target.ts';
import { folded, plural } from '../../core/text.ts';
import type { Locator } from '../candidates.ts';
import { withNewColumns } from '../format/columns.ts';
import { locateTarget } from '../locate.ts';
import { askFrames } from '../snapshot/each-frame.ts';

export const NO_LIST = failure(
  'not-found',
  'No table, list or run of cards is there. Name one of its rows, or its items with css=.',
);

/** The frame and the query of the list that a target means. A selector with several matches names the items. */
export async function locateList(
  tab: Locator,
  target: string | undefined,
): Promise<{ frame: PageFrame; query: RowsQuery } | Obstacle> {
  const element = target ? await locateTarget(tab, target, { has: () => true }) : undefined;
  const lookup = target ? parseTarget(target) : undefined;
  const items =
    isFailure(element) && element.code === 'ambiguous' && lookup && 'selector' in lookup ? lookup.selector : undefined;
  if (isFailure(element) && !items) return element;
  if (element && !isFailure(element)) {
    const frame = tab.tree.frameOf(element);
    return frame ? { frame, query: { node: element.node } } : retryable(NO_LIST);
  }
  const answers = await askFrames(tab, (frame) => frame.call('measureRows', { items }));
  const [best] = answers.sort((a, b) => b.answer.size - a.answer.size);
  return best && best.answer.size >= 0 ? { frame: best.frame, query: { items } } : retryable(NO_LIST);
}

/** What a list lacks that the page has not drawn. */
export function undrawnRemarks({ undrawnColumns }: Pick<Rows, 'undrawnColumns'>): string[] {
  return undrawnColumns > 0
    ? [`The grid has ${plural(undrawnColumns, 'more column')}, which it has not drawn: set a wider viewport.`]
    : [];
}

function csvOf({ rows, columns: found }: Rows, query: string): string {
  const columns = withNewColumns([], found);
  const words = folded(query).split(' ');
  const lines = rows.map(({ cells }) => columns.map(({ key }) => cells[key] ?? ''));
  const kept = lines.filter((cells) => words.every((word) => folded(cells.join(' ')).includes(word)));
  return kept.length > 0 || !query ? toCsv([columns.map(({ name }) => name), ...kept]) : '';
}

/** Rows as CSV: those of the target's list, or of every table on the page. */
export async function readTables(
  tab: Locator,
  target: string | undefined,
  query = '',
): Promise<{ text: string; remarks: string[] } | Obstacle> {
  const list = target ? await locateList(tab, target) : undefined;
  if (isFailure(list)) return list;
  const answers = await askFrames(tab, (frame) => frame.call('tables', list?.query ?? {}), undefined, list?.frame);
  const all = answers.flatMap(({ answer }) => answer.tables);
  const proper = all.filter(({ like }) => like.names);
  const tables = proper.length > 0 ? proper : all;
  if (tables.length === 0) return NO_LIST;
  const texts = tables.flatMap((table, at) => {
    const csv = csvOf(table, query);
    return csv ? `${tables.length > 1 ? `# ${table.caption || `Table ${at + 1}`}\n` : ''}${csv}` : [];
  });
  const isPart = tables.some(({ more, stated = 0, rows }) => more || stated > rows.length);
  const remarks = [
    ...(isPart ? ['The list has more rows than these: collect takes them all.'] : []),
    ...tables.flatMap(undrawnRemarks),
  ];
  return { text: texts.join('\n'), remarks };
}
