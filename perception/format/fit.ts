import { estimateTokens } from '../../core/tokens.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { printLine } from './print.ts';
import { isPlain } from './rows.ts';
import { type Choice, type Unit, unitsOf } from './units.ts';

export interface Budget {
  budget: number;
  /** A ref as long as those about to be given. */
  sampleRef: string;
  /** The page goes on beyond the lines. */
  isPartial?: boolean;
}

/** What a task can do without is printed only while the whole stays within this share of the budget, or this many tokens. */
const THRIFTY = { share: 0.55, tokens: 700 };
/** A form that runs on below the fold is followed this far, and a little further for its button. In CSS pixels. */
const FORM = { reach: 1_500, button: 150 };

const hasField = ({ lines: [line], isPeripheral }: Unit) =>
  !isPeripheral && line !== undefined && line.run === undefined && !controlsOf(line).every(isPlain);

/** Headings and what can be worked come before plain text. */
const isUrgent = ({ lines }: Unit) =>
  lines.some((line) => line.heading || line.lead || line.run || controlsOf(line).some(({ role }) => role !== 'link'));

/**
 * Chooses what to print. A page that fits is printed whole. Of any other, the main content in view gets enough for a task to go on, then its menus and side panels do,
 * then a form's further fields. Anything more is added, nearest first, only while the reply stays small.
 */
export function fitToBudget(lines: PlacedLine[], { budget, sampleRef, isPartial }: Budget): Choice[] {
  const units = unitsOf(lines);
  const thrifty = Math.max(budget * THRIFTY.share, Math.min(budget, THRIFTY.tokens));
  const costs = new Map<Choice[], number>();
  const known = new Map<string, number>();
  const costOf = (variant: Choice[] | undefined): number => {
    if (!variant) return 0;
    const cost =
      costs.get(variant) ??
      variant.reduce((sum, { line, detail }) => {
        const text = printLine(line, () => sampleRef, detail);
        const tokens = known.get(text) ?? estimateTokens(`${text}\n`);
        known.set(text, tokens);
        return sum + tokens;
      }, 0);
    costs.set(variant, cost);
    return cost;
  };
  const levels = new Map<Unit, number>();
  let spent = 0;
  /** Moves a unit one step up, if that can be paid for. */
  const raise = (unit: Unit, limit: number): boolean => {
    const level = levels.get(unit) ?? unit.variants.length;
    const extra = level > 0 ? costOf(unit.variants[level - 1]) - costOf(unit.variants[level]) : undefined;
    if (extra === undefined || (extra > 0 && spent + extra > limit)) return false;
    spent += extra;
    levels.set(unit, level - 1);
    return true;
  };
  const enrich = (some: Unit[], limit: number, isDone: (unit: Unit) => boolean = () => false) => {
    for (let rising = some.filter((unit) => levels.has(unit)); rising.length > 0; )
      rising = rising.filter((unit) => !isDone(unit) && raise(unit, limit));
  };
  const hasEnough = (unit: Unit) => (levels.get(unit) ?? 0) <= unit.enough;

  const print = () => units.flatMap((unit) => unit.variants[levels.get(unit) ?? -1] ?? []);
  const fitsWhole = (sum: number, unit: Unit) => (sum > budget ? sum : sum + costOf(unit.variants[unit.whole]));
  const costOfWhole = isPartial ? Number.POSITIVE_INFINITY : units.reduce(fitsWhole, 0);
  if (costOfWhole <= budget) {
    for (const unit of units) levels.set(unit, unit.whole);
    spent = costOfWhole;
    enrich(units, thrifty);
    return print();
  }

  const inView = units.filter(({ distance }) => distance === 0);
  const main = inView.filter(({ isPeripheral }) => !isPeripheral);
  const peripheral = inView.filter(({ isPeripheral }) => isPeripheral);
  const beyond = units.filter(({ distance }) => distance > 0).sort((a, b) => a.distance - b.distance);
  for (const unit of new Set([...main.filter(isUrgent), ...peripheral, ...main])) raise(unit, budget);
  enrich(main, budget, hasEnough);
  enrich(peripheral, budget, hasEnough);
  enrich(main, thrifty);
  const lastField = beyond.findLast((unit) => unit.distance <= FORM.reach && hasField(unit))?.distance;
  const formEnd = lastField === undefined ? 0 : lastField + FORM.button;
  for (const unit of beyond) {
    if (!raise(unit, unit.distance <= formEnd && !unit.isPeripheral ? budget : thrifty) && !unit.isPeripheral) break;
    if (unit.lines.length > 1) enrich([unit], thrifty, unit.isPeripheral ? hasEnough : undefined);
  }
  enrich(
    beyond.filter(({ isPeripheral }) => !isPeripheral),
    thrifty,
  );
  enrich(units, thrifty);
  return print();
}
