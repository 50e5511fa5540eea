/** Compares all that a custom list holds with what it should hold. */
import type { Difference, ListApi } from '../../core/list-api.ts';
import { folded } from '../../core/text.ts';
import { expandedState, fieldValue } from '../aria/control.ts';
import { closest, deepActiveElement, deepElementAt, elementOf, isWithin, numberOf } from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { choice, hasFaded, listOf, names, openerOf, optionsOf, readList, SCROLLING_TIME, scrollOn } from './choice.ts';
import { frameOf } from './field-frame.ts';
import { bestMatch } from './option-label.ts';
import { namesOf, titleOf } from './option-text.ts';
import { type Chip, chipsOf, display } from './shown-value.ts';

/** A chip that only counts others: "+ 2", "+2 more". */
const MORE = /^\+\s*(\d+)/;
const TOTAL = /(?:^|\s)(\d+) (?:\p{L}+ )?(?:selected|chosen)\b/iu;

/** Whether a list floats open, and it is safe to close it. Some pickers apply their choice only as they close. */
export function isInTheWay(control: Element, options: Element[]): boolean {
  const layer = options[0] && visibilityOf(options[0])?.layer;
  // A list with a button of its own may be waiting for "Apply", which Escape would cancel.
  if (!layer || layer.contains(control) || layer.querySelector('button')) return false;
  const corner = deepElementAt(1, innerHeight - 2);
  if (corner && isWithin(corner, layer)) return true;
  // Escape might close a dialog along with the list.
  const dialog = closest(control, 'dialog,[role=dialog],[role=alertdialog],[popover]');
  return !dialog && expandedState(control) === true;
}

/** In a list that stands in the page, a plain click may take the place of the whole choice. With Control it never does. */
export const needsControlKey = (option: Element, control: Element): boolean =>
  option.matches('[role=option],[role=treeitem]') &&
  !option.matches('a[href],:has(a[href],[type=checkbox])') &&
  control.role !== 'combobox' &&
  expandedState(control) === undefined &&
  isWithin(option, control);

const kindOf = ({ element }: Chip) => `${element.localName} ${element.classList[0]}`;

/** The chips that no label names, and the labels that have no chip. Undefined if the chips do not tell the choice. */
function compareChips(all: Chip[], labels: string[]): { extra: Chip[]; lacking: string[] } | undefined {
  if (all.some(({ label }) => MORE.test(label))) return undefined;
  // A chip may leave out the remark of its option.
  const wanted = labels.map(
    (label) =>
      bestMatch(all, label, (chip) => [chip.label]) ?? all.find((chip) => bestMatch([label], chip.label, (it) => [it])),
  );
  const kinds = wanted.flatMap((chip) => (chip ? kindOf(chip) : []));
  const chips = all.filter((chip) => (kinds.length > 0 ? kinds.includes(kindOf(chip)) : chip.inside));
  if (kinds.length === 0 && chips.length <= labels.length) return undefined;
  return { extra: chips.filter((chip) => !wanted.includes(chip)), lacking: labels.filter((_, at) => !wanted[at]) };
}

/** How many options a control says that it holds, where it does not show them all. */
function countOf(control: Element, chips: Chip[]): number | undefined {
  const more = chips.flatMap(({ label }) => MORE.exec(label)?.[1] ?? []).map(Number)[0];
  if (more !== undefined) return chips.filter(({ inside, label }) => inside && !MORE.test(label)).length + more;
  const total = TOTAL.exec(display(control, frameOf(control)))?.[1];
  return total === undefined ? undefined : Number(total);
}

/** The other options that a control names in a plain row such as "Red, Green", if that row has all of the labels. */
function alsoNamed(control: Element, labels: string[]): string[] {
  const parts = display(control, frameOf(control)).split(/[,;]/).map(folded);
  const named = [...choice.seen].filter((title) => parts.includes(folded(title)));
  const asked = labels.map((label) => bestMatch(named, label, (it) => [it]));
  return asked.includes(undefined) ? [] : named.filter((title) => !asked.includes(title));
}

/** A chip with no cross is dropped by a key, but only once a click has been seen to select it: else the key takes the last. */
function dropChip({ element, label, inside, remover }: Chip): Difference {
  if (!inside) return { extra: label };
  if (remover) return { extra: label, dropper: numberOf(remover) };
  const { dropping } = choice;
  const classes = element.getAttribute('class') ?? '';
  if (dropping?.chip !== element) {
    choice.dropping = { chip: element, classes };
    return { extra: label, chip: numberOf(element) };
  }
  return { extra: label, isSelected: classes !== dropping.classes || isWithin(deepActiveElement(), element) };
}

/** What the options in view tell: one that is marked and was not asked for, or the other way round. */
function diffOptions(
  control: Element,
  options: Element[],
  labels: string[],
  chipsTell: boolean,
): Difference | undefined {
  const { chosen, several } = readList(options, control);
  const wanted = labels.map((label) => bestMatch(options, label, namesOf));
  const isChosen = (option: Element) => chosen.includes(titleOf(option));
  const marksTell = several || (!chipsTell && options.some((option) => !option.role));
  const named = chipsTell ? [] : alsoNamed(control, labels);
  const isHeld = (option: Element) => (marksTell && isChosen(option)) || named.includes(titleOf(option));
  const extra = options.find((option) => !wanted.includes(option) && isHeld(option));
  if (extra)
    return { extra: titleOf(extra), dropper: numberOf(extra), needsControlKey: needsControlKey(extra, control) };
  const marksAny = !chipsTell && wanted.some((option) => option && isChosen(option));
  const lost = wanted.find(
    (option) => marksAny && option && !isChosen(option) && !names(display(control), titleOf(option)),
  );
  return lost && { lacking: titleOf(lost), adder: lost.matches('a[href]') ? undefined : numberOf(lost) };
}

export async function diffSelection(node: number, labels: string[]): Promise<ReturnType<ListApi['diffSelection']>> {
  const [target, control] = [elementOf(node), listOf(node)];
  if (!target || !control) return { blocks: false };
  const all = chipsOf(control);
  const [chips, count] = [compareChips(all, labels), countOf(control, all)];
  const until = performance.now() + SCROLLING_TIME;
  let options = optionsOf(control);
  while (options.length > 0) {
    const difference = diffOptions(control, options, labels, chips !== undefined);
    if (difference) return difference;
    // Only a list that tells its choice in no other way is gone through for marks.
    const mayHoldMore = count === undefined ? choice.marks.several || labels.length > 1 : count > labels.length;
    if (chips || !mayHoldMore) break;
    if (performance.now() > until) return { unfinished: true };
    if (!(await scrollOn(options, control, 'marks'))) break;
    options = optionsOf(control);
  }
  const opener = options.length > 0 ? undefined : numberOf(openerOf(target));
  const [[chip], [lacking]] = [chips?.extra ?? [], chips?.lacking ?? []];
  if (lacking !== undefined) return { lacking };
  if (chip) return { ...dropChip(chip), opener: chip.remover || choice.marks.several ? opener : undefined };
  if (count !== undefined && count > labels.length) return { extra: `${count - labels.length} more`, opener };
  if (chips || opener === undefined) return { blocks: isInTheWay(control, options) };
  // The list has closed. What it last marked is still chosen, unless the new choice took its place.
  const { chosen, several } = choice.marks;
  const asked = labels.map((label) => bestMatch(chosen, label, (it) => [it]));
  const extra =
    chosen.find((label) => !asked.includes(label) && (several || names(display(control), label))) ??
    alsoNamed(control, labels)[0];
  return extra === undefined ? { blocks: false } : { extra, opener };
}

export async function leftAfterChoice(
  ...[node, filter]: Parameters<ListApi['leftAfterChoice']>
): Promise<ReturnType<ListApi['leftAfterChoice']>> {
  const [control, box] = [listOf(node), filter && elementOf(filter.box)];
  await hasFaded(control && optionsOf(control)[0]);
  const options = control ? optionsOf(control) : [];
  // The text of a field that takes one option is its choice.
  const isFace = control !== undefined && box === control && chipsOf(control).length === 0;
  return {
    blocks: control !== undefined && isInTheWay(control, options),
    toggle: control && expandedState(control) ? numberOf(openerOf(control)) : undefined,
    isFiltered: options.length > 0 && box !== undefined && isShown(box) && !isFace && fieldValue(box) === filter?.text,
  };
}
