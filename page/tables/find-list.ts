/** Finds the list that a target means: the one that it is, holds, stands in or heads. */
import type { Likeness, RowsQuery } from '../../core/table-api.ts';
import { closest, deepQuery, elementOf, firstIn, flatParent, lineage } from '../dom/flat-tree.ts';
import { selectorOf } from '../dom/selector.ts';
import { GRIDS } from '../dom/split-rows.ts';
import { isShown } from '../dom/visibility.ts';
import { select } from '../queries/locate.ts';
import { commonHolder, itemList, itemsLike, largestRun, twinCount } from './items.ts';
import { isLaidOut, type List } from './list.ts';
import { TABLES, tableList } from './table.ts';

const PARTS = 'tr,td,th,[role=row],[role=cell],[role=gridcell]';

/** A grid may be built of several tables, which stand in none of its cells. */
function wholeOf(table: Element): Element {
  const parent = flatParent(table);
  const above = parent && closest(parent, `${GRIDS},${PARTS}`);
  return above?.matches(GRIDS) ? above : table;
}

/** A table with no headings that holds another one only lays the page out. */
const isData = (table: Element) =>
  !firstIn(table, 'table') || table.matches(GRIDS) || table.querySelector(':scope > * > tr > th') !== null;

export function tablesIn(root: Element): List[] {
  const tables = new Set(deepQuery(TABLES, root).map(wholeOf));
  const lists = [...tables].filter((table) => isData(table) && isLaidOut(table) && isShown(table)).map(tableList);
  return [...new Map(lists.map((list) => [list.root, list])).values()];
}

export const sizeOf = ({ rows }: List): number =>
  rows.length * (rows[rows.length >> 1]?.textContent?.replace(/\s+/g, '').length || 1);

const largest = (lists: List[]) => lists.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];

/** With `isSure`, a few plain texts side by side count as a list too. */
function listIn(root: Element, isSure: boolean): List | undefined {
  const table = largest(tablesIn(root));
  const run = largestRun(root);
  if (table && (!run?.isPlainly || sizeOf(table) * 3 >= run.size)) return table;
  return run && (run.isPlainly || isSure) ? run.list() : undefined;
}

function listAt(target: Element): List | undefined {
  if (target.matches(TABLES)) return tableList(wholeOf(target));
  const around = closest(target, TABLES);
  if (around && isData(around)) return tableList(wholeOf(around));
  for (const box of lineage(target)) {
    const twins = twinCount(box);
    const list = listIn(box, box === target && twins < 3);
    // The tags on one of many cards are not the list that is meant.
    if (list && (list.rows.length > twins || list.root.matches(TABLES))) return list;
  }
  return listIn(flatParent(target) ?? target, true);
}

function listOfMatches(selector: string): List | undefined {
  const matches = (select(selector) ?? []).filter(isLaidOut);
  const [first] = matches;
  if (!first) return undefined;
  if (matches.every((match) => match.matches(TABLES)))
    return largest(matches.map((match) => tableList(wholeOf(match))));
  const table = first.matches(PARTS) ? listAt(first) : undefined;
  const chosen = new Set(matches.map((match) => closest(match, 'tr,[role=row]')));
  if (table) return { ...table, rows: table.rows.filter((row) => chosen.has(row)) };
  const root = commonHolder(matches);
  return itemList(root, matches, () => ({ selector: selectorOf(root) }));
}

/** Ids that a framework makes up change with each page, so a list is also known by its columns or its items. */
function listLike(like: Likeness): List | undefined {
  const root = document.querySelector(like.selector) ?? deepQuery(like.selector)[0];
  const isSame = (list: List | undefined) => {
    const { names, path } = list?.like() ?? {};
    return names?.join() === like.names?.join() && path?.at(-1) === like.path?.at(-1);
  };
  const there = root && (like.path ? itemsLike(root, like) : root.matches(TABLES) ? tableList(root) : undefined);
  if (there?.rows.length && isSame(there)) return there;
  const others = like.path ? [largestRun(document.body)?.list() ?? []].flat() : tablesIn(document.body);
  return largest(others.filter(isSame)) ?? there;
}

export function findList({ node, items, like }: RowsQuery): List | undefined {
  if (!document.body) return undefined;
  if (items) return listOfMatches(items);
  if (like) return listLike(like);
  const target = node === undefined ? undefined : elementOf(node);
  return node === undefined ? listIn(document.body, true) : target && listAt(target);
}
