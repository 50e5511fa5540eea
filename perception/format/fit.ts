import { estimateTokens } from '../../core/tokens.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { printLine } from './print.ts';
import { isPlain } from './rows.ts';
import { type Choice, type Unit, unitsOf } from './units.ts';

export interface Budget {
  budget: number;
  /** A ref as long as those about to be given. */
  sampleRef: string;
}

/** What a task can do without is printed only while the reply stays within this share of the budget, or this many tokens. */
const THRIFTY = { share: 0.48, tokens: 620 };
const MENU_SHARE = 0.65;
/** Menus with no more entries than this in all keep their refs. */
const FEW_ENTRIES = 12;
/** A form's button comes within this many lines of its last field. */
const BUTTON_WITHIN = 3;

const hasField = (unit: Unit | undefined) =>
  unit?.isPeripheral === false && unit.lines.some((line) => line.run === undefined && !controlsOf(line).every(isPlain));

/** A form's fields, and the buttons after them. They are printed wherever they lie, and are no luxury. */
function formIn(units: Unit[]): Set<Unit> {
  const hasButton = ({ lines, isPeripheral }: Unit) =>
    !isPeripheral && lines.length === 1 && lines.flatMap(controlsOf).some(({ role }) => role === 'button');
  const followsField = (at: number) => units.slice(Math.max(0, at - BUTTON_WITHIN), at).some(hasField);
  return new Set(units.filter((unit, at) => hasField(unit) || (hasButton(unit) && followsField(at))));
}

/** Headings and what can be worked come before plain text. */
const isUrgent = ({ lines }: Unit) =>
  lines.some((line) => line.heading || line.lead || line.run || controlsOf(line).some(({ role }) => role !== 'link'));

/**
 * Chooses what to print. The main content in view gets enough for a task to go on, then its menus and side panels do,
 * then a form's further fields. Anything more is added, nearest first, only while the reply stays small.
 */
export function fitToBudget(lines: PlacedLine[], { budget, sampleRef }: Budget): Choice[] {
  const units = unitsOf(lines);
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

  const inView = units.filter(({ distance }) => distance === 0);
  const main = inView.filter(({ isPeripheral }) => !isPeripheral);
  const peripheral = inView.filter(({ isPeripheral }) => isPeripheral);
  const beyond = units.filter(({ distance }) => distance > 0).sort((a, b) => a.distance - b.distance);
  for (const unit of new Set([...main.filter(isUrgent), ...peripheral, ...main])) raise(unit, budget);
  enrich(main, budget, hasEnough);
  enrich(peripheral, budget, hasEnough);
  if (peripheral.flatMap(({ lines }) => lines.flatMap(controlsOf)).length <= FEW_ENTRIES) enrich(peripheral, budget);
  const form = formIn(units);
  const beyondForm = beyond.filter((unit) => form.has(unit) && raise(unit, budget));
  const forFields = beyondForm.reduce((sum, unit) => sum + costOf(unit.variants.at(-1)), 0);
  const thrifty = Math.min(budget, Math.max(budget * THRIFTY.share, THRIFTY.tokens) + forFields);
  enrich(main, thrifty);
  for (const unit of beyond.filter((each) => !levels.has(each))) {
    if (!raise(unit, thrifty) && !unit.isPeripheral) break;
    if (unit.lines.length > 1) enrich([unit], thrifty, unit.isPeripheral ? hasEnough : undefined);
  }
  enrich(
    beyond.filter(({ isPeripheral }) => !isPeripheral),
    thrifty,
  );
  // Beside other content a menu's names do nearly as well as its refs.
  enrich(units, main.length > 0 ? thrifty * MENU_SHARE : thrifty);
  return units.flatMap((unit) => unit.variants[levels.get(unit) ?? -1] ?? []);
}
