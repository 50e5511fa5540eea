/** The ways in which the lines of a page can be printed, from the richest to the poorest. */

import { CELL_BREAK, type Part } from '../../core/view.ts';
import { stateOf } from '../model/content.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { type Detail, printSkipped } from './print.ts';
import { briefParts, isPlain } from './rows.ts';

/** A line that is to be printed, and how fully. */
export interface Choice {
  line: PlacedLine;
  detail: Detail;
  /** The lines of the page that it shows. */
  stands: PlacedLine[];
}

/** Lines that stand or fall together: one line, a run of like items, a menu, or controls that all read the same. */
export interface Unit {
  lines: PlacedLine[];
  variants: Choice[][];
  /** The poorest variant with which a task can go on. Richer ones are a luxury. */
  enough: number;
  /** It is not what the page is about. */
  isPeripheral: boolean;
  distance: number;
}

type Ways = Pick<Unit, 'variants' | 'enough'>;

const FEWEST_ITEMS = 3;
const ENOUGH_ITEMS = 12;
const WIDEST_ROW = 30;
const FEWEST_LOOK_ALIKES = 12;
const ENOUGH_NAMES = 30;

const all = (lines: PlacedLine[], detail: Detail): Choice[] => lines.map((line) => ({ line, detail, stands: [line] }));
const reworded = (line: PlacedLine, parts: Part[], detail: Detail): Choice => ({
  line: { ...line, parts },
  detail,
  stands: [line],
});

const skippedIn = (lines: PlacedLine[]) => lines.reduce((sum, { skipped = 0 }) => sum + skipped, 0);

function saying({ distance, owner, doc }: PlacedLine, says: string): Choice {
  return { line: { node: 0, parts: [], distance, owner, doc, says }, detail: 'full', stands: [] };
}

function runWays(lines: PlacedLine[], items: PlacedLine[]): Ways {
  const [first] = items;
  if (!first) return { variants: [[]], enough: 0 };
  const briefly = briefParts(items);
  const slice = (from: number, count: number, detail: Detail, isBrief = true): Choice[] => {
    const before = from + skippedIn(lines.slice(0, lines.indexOf(items[from] as PlacedLine)));
    const after = items.length + skippedIn(lines) - before - Math.min(count, items.length - from);
    const skip = (skipped: number, side: 'before' | 'after') =>
      skipped > 0 ? [saying(first, printSkipped(skipped, items[0]?.isRow, side))] : [];
    const rows = items.slice(from, from + count);
    const shown = rows.map((row, i) => reworded(row, isBrief && i > 0 ? briefly(row) : row.parts, detail));
    return [...skip(before, 'before'), ...shown, ...skip(after, 'after')];
  };
  const nearest = Math.min(...items.map(({ distance }) => distance));
  const nearestAt = items.findIndex(({ distance }) => distance === nearest);
  const start = Math.max(0, Math.min(nearestAt, items.length - FEWEST_ITEMS));
  const inView = Math.max(FEWEST_ITEMS, items.filter(({ distance }) => distance === 0).length);
  const enough = Math.min(inView, ENOUGH_ITEMS);
  const some = [0.75, 0.5].map((share) => Math.ceil(enough * share)).filter((count) => count > FEWEST_ITEMS);
  const rich = [
    slice(0, items.length, 'full', false),
    slice(0, items.length, 'short', false),
    slice(0, items.length, 'short'),
    slice(start, inView, 'short'),
  ];
  const poor = [enough, ...some, FEWEST_ITEMS].map((count) => slice(start, count, 'lead'));
  return { variants: [...rich, slice(start, enough, 'short'), ...poor], enough: rich.length };
}

/** A menu that is not shown whole keeps its fields and what is chosen. Its other entries go by their names alone. */
function menuWays(marked: PlacedLine[], lines: PlacedLine[]): Ways {
  if (lines.length === 0) return { variants: [[]], enough: 0 };
  const rest = (more: number) => (more > 0 ? [saying(lines[0] as PlacedLine, `... ${more} more in this menu`)] : []);
  const nearest = Math.min(...lines.map(({ distance }) => distance));
  const near = nearest === 0 ? lines.filter(({ distance }) => distance === 0) : lines;
  const byName = (count: number): Choice[] => {
    const named = new Set<string>();
    const wordsOf = (part: Part, at: number, parts: Part[]) => {
      // Text after an entry tells of that entry, as a file's age does.
      const isAside = parts.slice(0, at).some((before) => typeof before !== 'string');
      if (typeof part === 'string')
        return !/[\p{L}\p{N}]/u.test(part) ? [] : isAside ? [`(${part.trim()})`] : [CELL_BREAK, part];
      return named.has(part.name) || !named.add(part.name) || !part.name ? [] : [CELL_BREAK, part.name];
    };
    const isListed = (line: PlacedLine) => line.says === undefined && controlsOf(line).every(isPlain);
    const kept = near.filter((line, i) => i < count || line.says !== undefined || (!isListed(line) && i < count + 20));
    const choices = stretches(kept, (line) => isListed(line) || undefined).flatMap((stands): Choice[] => {
      const first = stands[0] as PlacedLine;
      if (!isListed(first) || stands.flatMap(controlsOf).length < 2) return all(stands, 'short');
      const parts = stands.flatMap((line) => line.parts.flatMap(wordsOf));
      if (parts[0] === CELL_BREAK) parts.shift();
      const line = { ...first, parts, lead: 'menu', heading: undefined, isRow: true };
      return parts.length > 0 ? [{ line, detail: 'short', stands }] : [];
    });
    return [...choices, ...rest(lines.length + skippedIn(marked) - kept.length)];
  };
  const variants = [
    [...all(lines, 'full'), ...rest(skippedIn(marked))],
    ...[4 * ENOUGH_NAMES, ENOUGH_NAMES, 12, 5].map(byName),
  ];
  return { variants, enough: 2 };
}

function lookAlikeWays(lines: PlacedLine[], items: PlacedLine[]): Ways {
  const [control, ...rest] = items.flatMap(controlsOf);
  const first = items[0] as PlacedLine;
  const folded = reworded(first, [control as Part, `and ${rest.length + skippedIn(lines)} more like it`], 'short');
  const [full = []] = runWays(lines, items).variants;
  return { variants: [full, [{ ...folded, stands: first.parts.length === 1 ? [first] : [] }]], enough: 1 };
}

function lineWays(line: PlacedLine): Ways {
  const details: Detail[] = ['full', 'medium', 'short'];
  // A row keeps all its cells until only its lead is left, and they may be more than the budget.
  if (line.isRow && line.parts.length > WIDEST_ROW) details.push('lead');
  return { variants: details.map((detail) => all([line], detail)), enough: 1 };
}

/** What all the parts of a line are, if they are controls that read the same. */
function likenessOf({ parts }: PlacedLine): string | undefined {
  const [first, ...rest] = parts.map((part) => (typeof part === 'string' ? undefined : stateOf(part)));
  return rest.every((other) => other === first) ? first : undefined;
}

function isCrowd(lines: PlacedLine[]): boolean {
  const likeness = lines[0] && likenessOf(lines[0]);
  if (!likeness || lines.flatMap(controlsOf).length < FEWEST_LOOK_ALIKES) return false;
  return lines.every((line) => likenessOf(line) === likeness);
}

function stretches(lines: PlacedLine[], keyOf: (line: PlacedLine) => unknown): PlacedLine[][] {
  const found: PlacedLine[][] = [];
  let previous: unknown;
  for (const line of lines) {
    const key = keyOf(line);
    if (key !== undefined && key === previous) found.at(-1)?.push(line);
    else found.push([line]);
    previous = key;
  }
  return found;
}

function unitOf(lines: PlacedLine[]): Unit {
  const items = lines.filter((line) => !line.skipped);
  const first = lines[0] as PlacedLine;
  const distance = Math.min(...items.map((line) => line.distance));
  if (isCrowd(items)) return { lines, ...lookAlikeWays(lines, items), isPeripheral: true, distance };
  if (first.menu !== undefined) return { lines, ...menuWays(lines, items), isPeripheral: true, distance: distance * 3 };
  return { lines, ...(first.run ? runWays(lines, items) : lineWays(first)), isPeripheral: false, distance };
}

export function unitsOf(lines: PlacedLine[]): Unit[] {
  const holderOf = ({ doc, menu, run }: PlacedLine) =>
    (menu ?? run) === undefined ? undefined : `${doc} ${menu ?? run}`;
  return stretches(lines, (line) => holderOf(line) ?? likenessOf(line)).flatMap((some) =>
    holderOf(some[0] as PlacedLine) || isCrowd(some) ? unitOf(some) : some.map((line) => unitOf([line])),
  );
}
