/** Reads a list or a run of cards. What stands in the same place of each item makes a column. */
import type { Column, Likeness } from '../../core/table-api.ts';
import { squeeze, unique } from '../../core/text.ts';
import { wordsIn } from '../aria/identifiers.ts';
import { kindOf } from '../aria/row-label.ts';
import { flatChildren, flatParent, isWithin, lineage } from '../dom/flat-tree.ts';
import { selectorOf } from '../dom/selector.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { cellText } from './cell-text.ts';
import { childrenOf, inDrawnOrder, isLaidOut, type List } from './list.ts';
import { TABLES } from './table.ts';

const NO_TEXT = 'script,style,template,noscript,svg';
const FIELDS = 'input:not([type=hidden]),select,textarea';
const MENUS = 'nav,aside,header,footer,[role=navigation],[role=menu],[role=menubar],[role=tablist]';
const LIST_ITEMS = 'li,article,[role=listitem],[role=option],[role=article],[role=treeitem]';
const MOST_SAMPLED = 12;
/** Of one kind of element, so many tell how the rest look. */
const MOST_ENTERED = 300;
const DEEPEST = 40;

const hasOwnText = (element: Element) =>
  Array.from(flatChildren(element)).some((node) => node instanceof Text && /[\p{L}\p{N}\p{S}]/u.test(node.data));

/** The parts of an item that each hold one text. */
function fieldsOf(element: Element): Element[] {
  if (element.matches(NO_TEXT) || !isLaidOut(element)) return [];
  return hasOwnText(element) || element.matches(FIELDS) ? [element] : childrenOf(element).flatMap(fieldsOf);
}

const shapeOf = (item: Element) => childrenOf(item).slice(0, 3).map(kindOf).join();

/** A field, and the nearest box above it that has a class. */
function placeOf(field: Element, item: Element): Element[] {
  const path = [...lineage(field)];
  const inside = path.slice(0, path.indexOf(item));
  const named = inside.find(
    (each) => each.hasAttribute('class') || each.hasAttribute('itemprop') || /^h\d$/.test(each.localName),
  );
  return named && named !== field ? [named, field] : inside.slice(0, 1);
}

function nameOf([holder]: Element[]): string {
  if (!holder) return 'text';
  const declared = ['itemprop', 'data-field', 'data-label', 'data-testid']
    .map((name) => holder.getAttribute(name))
    .find(Boolean);
  const tag = /^h\d$/.test(holder.localName) ? 'title' : { a: 'link', time: 'time' }[holder.localName];
  return declared ?? (wordsIn(holder.classList[0]).split(' ').at(-1) || tag || 'text');
}

export function itemList(root: Element, found: Element[], like: () => Likeness): List {
  const columns = new Map<string, Column>();
  const near = visibilityOf(root);
  const rows = inDrawnOrder(found.filter(isLaidOut));
  return {
    root,
    rows,
    footer: [],
    like,
    cellsOf(item) {
      const cells: Record<string, string> = {};
      const keys: string[] = [];
      const inItem = visibilityOf(item, near);
      for (const field of fieldsOf(item)) {
        const place = placeOf(field, item);
        const key = unique(`/${place.map(kindOf).join('/')}`, keys);
        const text = cellText(field, inItem);
        keys.push(key);
        if (text) cells[key] = text;
        if (text && !columns.has(key)) columns.set(key, { key, name: nameOf(place) });
      }
      return cells;
    },
    columns: () => [...columns.values()],
    undrawnColumns: () => 0,
    stated: () => (Number(rows[0]?.ariaSetSize) > 0 ? Number(rows[0]?.ariaSetSize) : undefined),
  };
}

/** The items that a likeness leads to. Rows in stripes differ in their class, and not in what they hold. */
export function itemsLike(root: Element, { path = [], shape }: Pick<Likeness, 'path' | 'shape'>): List {
  const [kind = '', ...above] = path.toReversed();
  const holders = above.reduceRight(
    (level, step) => level.flatMap(childrenOf).filter((each) => kindOf(each) === step),
    [root],
  );
  const isItem = (each: Element) =>
    kindOf(each) === kind || (each.localName === kind.split(' ')[0] && shapeOf(each) === shape);
  return itemList(root, holders.flatMap(childrenOf).filter(isItem), () => ({
    selector: selectorOf(root),
    path,
    shape,
  }));
}

export function commonHolder([first, ...rest]: Element[]): Element {
  const last = rest.at(-1);
  const above = first ? [...lineage(first)].slice(1) : [];
  return above.find((each) => !last || isWithin(last, each)) ?? document.documentElement;
}

interface Run {
  list(): List;
  count: number;
  /** About how many characters it has. */
  size: number;
  /** Its items have several parts, or are marked up as items. */
  isPlainly: boolean;
}

function runOf(members: Element[], path: string[]): Run | undefined {
  const step = Math.ceil(members.length / MOST_SAMPLED);
  const sampled = members.filter((_, at) => at % step === 0).map((item) => ({ item, fields: fieldsOf(item) }));
  const worded = sampled.filter(({ fields }) => fields.length > 0);
  const sizes = worded.map(({ fields }) =>
    fields.reduce((sum, field) => sum + squeeze(field.textContent ?? '').length, 0),
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const middle = worded[worded.length >> 1];
  if (!middle || worded.length < 2) return undefined;
  const starts = ({ item, fields: [first = item] }: typeof middle) => placeOf(first, item).map(kindOf).join();
  const isMarkedUp = middle.item.matches(LIST_ITEMS);
  const alike = worded.filter((each) => starts(each) === starts(middle)).length;
  // The columns of a layout are few, unlike, and of very different sizes.
  if (!isMarkedUp && (alike < worded.length * 0.6 || Math.max(...sizes) > total * 0.8)) return undefined;
  const root = commonHolder(members);
  const depth = [...lineage(middle.item)].indexOf(root);
  return {
    list: () => itemsLike(root, { path: path.slice(-depth), shape: shapeOf(middle.item) }),
    count: members.length,
    size: (total * members.length) / sampled.length,
    isPlainly: isMarkedUp || middle.fields.length > 1,
  };
}

/** Each set of elements under this one that stand in like places, the outer ones first. */
function* runsUnder(holders: Element[], path: string[]): Generator<Run> {
  const children = holders
    .flatMap(childrenOf)
    .filter((each) => !each.matches(`${NO_TEXT},${FIELDS},${MENUS},${TABLES}`));
  const kinds = children.map(kindOf);
  for (const kind of [...new Set(kinds)].slice(0, MOST_ENTERED)) {
    const members = children.filter((_, at) => kinds[at] === kind);
    const run = members.length > 1 && !/^(p|br|option) /.test(kind) && runOf(members, [...path, kind]);
    if (run) yield run;
    const isWhole = run && members[0]?.matches(LIST_ITEMS) && members.length > MOST_SAMPLED;
    if (path.length < DEEPEST && !isWhole && members.length <= MOST_ENTERED) yield* runsUnder(members, [...path, kind]);
  }
}

/** Cards may stand in rows of a few, so of two runs with the same text, that of more items is meant. */
export function largestRun(root: Element): Run | undefined {
  const weight = ({ size, count, isPlainly }: Run) => size * Math.log2(count) * (isPlainly ? 1 : 0.1);
  return [...runsUnder([root], [])].reduce<Run | undefined>(
    (best, run) => (!best || weight(run) > weight(best) ? run : best),
    undefined,
  );
}

/** How many of an element's siblings are like it, itself included. */
export function twinCount(element: Element): number {
  const parent = flatParent(element);
  const isTwin = (each: Element) => kindOf(each) === kindOf(element) && shapeOf(each) === shapeOf(element);
  return parent ? childrenOf(parent).filter(isTwin).length : 1;
}
