import { estimateTokens } from '../../core/tokens.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { type Detail, printLine, printSkipped } from './print.ts';

/** A line that is to be printed, and how fully. */
export interface Choice {
  line: PlacedLine;
  detail: Detail;
}

/** Lines that stand or fall together: one line, a run of like items, or a menu. */
interface Unit {
  lines: PlacedLine[];
  /** The ways to print it, from the richest to the poorest. */
  variants: Choice[][];
  distance: number;
  rank: number;
}

const FEWEST_ITEMS = 3;
const WIDEST_ROW = 30;
const all = (lines: PlacedLine[], detail: Detail): Choice[] => lines.map((line) => ({ line, detail }));

function saying(model: PlacedLine, says: string): Choice {
  return {
    line: { node: 0, parts: [], distance: model.distance, owner: model.owner, doc: model.doc, says },
    detail: 'full',
  };
}

function runVariants(lines: PlacedLine[]): Choice[][] {
  const items = lines.filter((line) => !line.skipped);
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last || items.length === 0) return [[]];
  const slice = (from: number, count: number, detail: Detail): Choice[] => {
    const before = from + (first.skipped ?? 0);
    const after = Math.max(0, items.length - from - count) + (last.skipped ?? 0);
    const skip = (skipped: number, side: 'before' | 'after') =>
      skipped > 0 ? [saying(first, printSkipped(skipped, items[0]?.isRow, side))] : [];
    return [...skip(before, 'before'), ...all(items.slice(from, from + count), detail), ...skip(after, 'after')];
  };
  const nearest = Math.min(...items.map(({ distance }) => distance));
  const nearestAt = items.findIndex(({ distance }) => distance === nearest);
  const start = Math.max(0, Math.min(nearestAt, items.length - FEWEST_ITEMS));
  const inView = Math.max(FEWEST_ITEMS, items.filter(({ distance }) => distance === 0).length);
  const some = [0.75, 0.5].map((share) => Math.ceil(inView * share)).filter((count) => count > FEWEST_ITEMS);
  return [
    slice(0, items.length, 'full'),
    slice(0, items.length, 'short'),
    slice(start, inView, 'short'),
    slice(start, inView, 'lead'),
    ...some.map((count) => slice(start, count, 'lead')),
    slice(start, FEWEST_ITEMS, 'lead'),
  ];
}

/** A menu that cannot be shown whole keeps its fields, and its first entries in view. */
function menuVariants(lines: PlacedLine[]): Choice[][] {
  const isField = (line: PlacedLine) =>
    controlsOf(line).some(({ role }) => role !== 'link' && role !== 'button' && role !== 'clickable');
  const nearest = Math.min(...lines.map(({ distance }) => distance));
  const near = nearest === 0 ? lines.filter(({ distance }) => distance === 0) : lines;
  const first = (count: number, detail: Detail): Choice[] => {
    const kept = near.filter((line, i) => i < count || line.says !== undefined || (isField(line) && i < 20));
    const last = lines.at(-1);
    return [
      ...all(kept, detail),
      ...(last && kept.length < lines.length
        ? [saying(last, `... ${lines.length - kept.length} more in this menu`)]
        : []),
    ];
  };
  return [all(lines, 'full'), first(near.length, 'medium'), first(24, 'medium'), first(12, 'short'), first(5, 'short')];
}

function unitsOf(lines: PlacedLine[]): Unit[] {
  const groups: PlacedLine[][] = [];
  for (const line of lines) {
    const previous = groups.at(-1)?.at(-1);
    const together =
      previous?.doc === line.doc &&
      (line.run ?? line.menu) !== undefined &&
      previous.run === line.run &&
      previous.menu === line.menu;
    if (together) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => {
    const [first] = group;
    const distance = Math.min(...group.filter((line) => !line.skipped).map((line) => line.distance));
    const isMenu = first?.menu !== undefined;
    const urgent = group.some(
      (line) =>
        line.heading || (line.lead && !isMenu) || (!line.run && controlsOf(line).some(({ role }) => role !== 'link')),
    );
    const details: Detail[] = distance === 0 ? ['full', 'medium', 'short'] : ['full', 'short'];
    // A row keeps all its cells until only its lead is left, and they may be more than the budget.
    if (first?.isRow && first.parts.length > WIDEST_ROW) details.push('lead');
    const variants = isMenu
      ? menuVariants(group)
      : first?.run
        ? runVariants(group)
        : details.map((detail) => all(group, detail));
    return { lines: group, variants, distance: isMenu ? distance * 3 : distance, rank: isMenu ? 1 : urgent ? 0 : 2 };
  });
}

/**
 * Chooses what to print within a budget. What is in view gets its poorest form first and then ever richer ones;
 * what is left goes to the rest of the page, nearest first.
 */
export function fitToBudget(lines: PlacedLine[], options: { budget: number; sampleRef: string }): Choice[] {
  const units = unitsOf(lines);
  const costs = new Map<Choice[], number>();
  const known = new Map<string, number>();
  const costOf = (variant: Choice[] | undefined): number => {
    if (!variant) return 0;
    const cost =
      costs.get(variant) ??
      variant.reduce((sum, { line, detail }) => {
        const text = printLine(line, () => options.sampleRef, detail);
        const tokens = known.get(text) ?? estimateTokens(`${text}\n`);
        known.set(text, tokens);
        return sum + tokens;
      }, 0);
    costs.set(variant, cost);
    return cost;
  };
  const levels = new Map<Unit, number>();
  let left = options.budget;
  /** Moves a unit one step up, if that can be paid for. */
  const raise = (unit: Unit): boolean => {
    const level = levels.get(unit) ?? unit.variants.length;
    const extra =
      level > 0 ? costOf(unit.variants[level - 1]) - costOf(unit.variants[level]) : Number.POSITIVE_INFINITY;
    if (extra > left) return false;
    left -= extra;
    levels.set(unit, level - 1);
    return true;
  };
  const enrich = (some: Unit[]) => {
    for (let rising = some.filter((unit) => levels.has(unit)); rising.length > 0; ) rising = rising.filter(raise);
  };

  const inView = units.filter(({ distance }) => distance === 0).sort((a, b) => a.rank - b.rank);
  const beyond = units.filter(({ distance }) => distance > 0).sort((a, b) => a.distance - b.distance);
  for (const unit of inView) raise(unit);
  enrich(inView);
  for (const unit of beyond) {
    if (!raise(unit)) break;
    if (unit.lines.length > 1) enrich([unit]);
  }
  enrich(beyond);
  return units.flatMap((unit) => unit.variants[levels.get(unit) ?? -1] ?? []);
}
