import type { PageApi } from '../../core/page-api.ts';
import { cut, folded } from '../../core/text.ts';
import { checkedState, expandedState } from '../aria/control.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import {
  closest,
  deepActiveElement,
  deepElementAt,
  deepQuery,
  elementOf,
  isWithin,
  numberOf,
} from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { entryOf } from '../fields/fields.ts';
import { nextFrame } from '../idle/page-idle.ts';
import { bestMatch } from './option-label.ts';
import { hangsFrom, looseOptions, namedLists, ownOptions, plainOptions, textOf } from './options.ts';
import { type Chip, chipsOf, controlOf, display, inputOf } from './shown-value.ts';

/** One look scrolls through a long list for this long. */
const SCROLLING_TIME = 400;
const TAKES_SEVERAL = '[aria-multiselectable=true] *,[role=menuitemcheckbox],[type=checkbox]';
const COMMANDS = 'a[href],button';
/** A chip that only counts others: "+ 2", "+2 more". */
const COUNT = /^\+\s*\d/;

/** The labels that an open list marks as chosen, and whether it takes several. */
interface Marks {
  chosen: string[];
  several: boolean;
}

/** The choice that is being made. */
interface Choice {
  /** What was on show before the list opened, and so is not part of it. */
  standing: Set<Element>;
  /** The labels that the list has shown. */
  seen: Set<string>;
  /** The list has been scrolled to its end this often. */
  laps: number;
  /** The labels of the chips that the control had before anything was typed. */
  chips: string[];
  marks: Marks;
  picked?: { owner: number; option: Element; label: string; before: string; wasChosen: boolean };
}

const newChoice = (): Choice => ({
  standing: new Set(),
  seen: new Set(),
  laps: 0,
  chips: [],
  marks: { chosen: [], several: false },
});
let choice = newChoice();

/** The checkbox that stands for an option, in a list that has no roles. */
const boxOf = (option: Element) => option.closest('label')?.control ?? option;
const isChecked = (option: Element) => checkedState(boxOf(option)) === true;
const isMarked = (option: Element) => option.getAttribute('aria-selected') === 'true' || isChecked(option);
const isNew = (option: Element) => !choice.standing.has(option);
const optionsOf = (owner: Element) => ownOptions(owner) ?? looseOptions().filter(isNew);
/** An option may set its name apart from a remark by markup alone. */
const namesOf = (option: Element) => [textOf(option), option.firstElementChild?.textContent ?? ''];

function listOf(node: number): Element | undefined {
  const target = elementOf(node);
  return target && controlOf(target);
}

/** Where to click to open a list. The middle of a control that has chips may be the cross of one. */
function openerOf(node: number): Element | undefined {
  const target = elementOf(node);
  return (target && chipsOf(target).length > 0 && inputOf(target)) || target;
}

/** Reads the marks of an open list, and remembers them for when it has closed. */
function chosenAmong(options: Element[], control: Element): Marks {
  const marked = options.filter(isMarked);
  const [lone] = marked.length === 1 ? marked : [];
  // A list that is typed into may put `aria-selected` on the option that Enter would pick.
  const isCursor = lone && !isChecked(lone) && inputOf(control) && !names(display(control), textOf(lone));
  const several =
    options.some((option) => option.matches(TAKES_SEVERAL)) ||
    marked.filter((option) => option.matches('[role=option]') && option.parentNode === marked[0]?.parentNode).length >
      1;
  choice.marks = { chosen: isCursor ? [] : marked.map((option) => textOf(option)), several };
  return choice.marks;
}

function isOpen(owner: Element, label: string): boolean {
  const expanded = expandedState(owner);
  const own = ownOptions(owner);
  if (own?.length) return true;
  const others = [...looseOptions(), ...plainOptions(owner, label)];
  const hanging = expanded === false || own ? [] : others.filter((option) => hangsFrom(option, owner));
  if (!expanded || hanging.length > 0) choice.standing = new Set(others.filter((option) => !hanging.includes(option)));
  return expanded ?? hanging.length > 0;
}

export const beginChoice: PageApi['beginChoice'] = (node, label) => {
  const control = listOf(node);
  const { picked, standing } = choice;
  choice = newChoice();
  if (!control) return { opener: node };
  choice.chips = chipsOf(control).flatMap((chip) => (chip.inside ? chip.label : []));
  // A list that does not say whether it is open is so while the option last picked from it is on show.
  const staysOpen = picked?.owner === node && expandedState(control) === undefined && isShown(picked.option);
  if (staysOpen) choice.standing = standing;
  return staysOpen || isOpen(control, label) ? {} : { opener: numberOf(openerOf(node) ?? control) };
};

/** The search box to which a list has given the focus as it opened. */
function searchBoxOf(control: Element): Element | undefined {
  const box = deepActiveElement();
  if (entryOf(box) !== 'line' || box.matches('[readonly],[type=password]')) return undefined;
  const sharesList = namedLists(box).some((list) => namedLists(control).includes(list) || isWithin(list, control));
  const isInside = [control, ...namedLists(control)].some((list) => isWithin(box, list));
  return sharesList || isInside || hangsFrom(box, control) ? box : undefined;
}

/** Whether the list already holds the label, so that there is nothing to click, or a click would drop it. */
function isKept(label: string, option: Element | undefined, marks: Marks): boolean {
  const hasChip = (text: string) => choice.chips.some((chip) => folded(chip) === folded(text));
  // A list may leave out what is chosen, and then a longer label must not be taken for it.
  if (!option || folded(textOf(option)) !== folded(label)) {
    if (hasChip(label)) return true;
    if (!option) return false;
  }
  const several = marks.several || boxOf(option).matches(TAKES_SEVERAL);
  if (isChecked(option)) return several;
  return hasChip(textOf(option)) || (several && marks.chosen.includes(textOf(option)));
}

/** A long list may draw only the options in view. It is gone through from where it stands, and then from the top. */
function scrollOn(options: Element[]): boolean {
  const pane = options[0] && closest(options[0], (next) => visibilityOf(next)?.scrollable === true);
  if (!pane || choice.laps > 1) return false;
  const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
  if (atEnd && ++choice.laps > 1) return false;
  pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + pane.clientHeight, behavior: 'instant' });
  return true;
}

export async function findOption({
  owner,
  label,
  search,
}: Parameters<PageApi['findOption']>[0]): Promise<ReturnType<PageApi['findOption']>> {
  const control = listOf(owner);
  const until = performance.now() + SCROLLING_TIME;
  while (control) {
    const options = optionsOf(control);
    for (const option of options) choice.seen.add(textOf(option));
    const option =
      options.length === 0 && search ? plainOptions(control, label).find(isNew) : bestMatch(options, label, namesOf);
    const marks = chosenAmong(options, control);
    if (isKept(label, option, marks)) return { kept: true, blocks: isInTheWay(control, options) };
    if (option) {
      const text = textOf(option);
      choice.picked = { owner, option, label: text, before: display(control), wasChosen: marks.chosen.includes(text) };
      return { node: numberOf(option) };
    }
    if (!search || performance.now() > until || !scrollOn(options)) break;
    await nextFrame();
  }
  const box = control && searchBoxOf(control);
  return { choices: [...choice.seen], searchBox: box && numberOf(box) };
}

/** Whether the text names this option, and not only a longer one that holds its label. */
function names(text: string, label: string): boolean {
  const sought = folded(label);
  const longer = [...choice.seen].map(folded).filter((other) => other !== sought && other.includes(sought));
  return sought !== '' && longer.reduce((rest, other) => rest.replaceAll(other, ''), folded(text)).includes(sought);
}

/** Whether the option was a link or button in a menu that has closed, under a control that shows no choice. */
function wasCommand(option: Element, control: Element, shown: string): boolean {
  const command = option.closest(COMMANDS);
  const claimsChoice =
    control.matches('input,[role=combobox],[aria-haspopup=listbox]') || option.matches('[role=option]');
  if (!command || claimsChoice || isShown(option)) return false;
  const menu = closest(command, (next) => next.querySelectorAll(COMMANDS).length > 1);
  const others = [...(menu?.querySelectorAll(COMMANDS) ?? [])].filter((other) => !isWithin(control, other));
  return !others.some((other) => names(shown, other.textContent ?? ''));
}

export const refusedChoice: PageApi['refusedChoice'] = (node) => {
  const owner = listOf(node);
  if (!owner || !choice.picked) return null;
  const { option, label, before, wasChosen } = choice.picked;
  const listed = optionsOf(owner).find((other) => textOf(other) === label);
  if (option.matches('[role=menuitem]') || isMarked(listed ?? option)) return null;
  const shown = display(owner);
  // A list that does not say it takes several has dropped the option at the click.
  if (wasChosen && listed && !names(shown, label)) return cut(shown, 1_000);
  const another = [...choice.seen].some((other) => names(shown, other) && !names(before, other));
  // While the list stays open, the label may stand in the field only because it was typed there.
  const taken = shown === before ? !listed && names(shown, label) : names(shown, label) || !another;
  return taken || (shown === before && wasCommand(option, owner, shown)) ? null : cut(shown, 1_000);
};

function coversControl(layer: Element): boolean {
  const list = layer.getBoundingClientRect();
  return deepQuery(CONTROL_SELECTOR).some((other) => {
    const { left, top, right, bottom } = other.getBoundingClientRect();
    const overlaps = left < list.right && right > list.left && top < list.bottom && bottom > list.top;
    return overlaps && !isWithin(other, layer) && !isWithin(layer, other) && visibilityOf(other)?.visible;
  });
}

/** Whether an open list blocks the page or covers a control, and Escape is a safe way to close it. */
function isInTheWay(control: Element, options: Element[]): boolean {
  const layer = options[0] && visibilityOf(options[0])?.layer;
  // A list with a button of its own may be waiting for "Apply", which Escape would cancel.
  if (!layer || layer.contains(control) || layer.querySelector('button')) return false;
  const corner = deepElementAt(1, innerHeight - 2);
  if (corner && isWithin(corner, layer)) return true;
  // Escape might close a dialog along with the list.
  const dialog = closest(control, 'dialog,[role=dialog],[role=alertdialog],[popover]');
  return !dialog && expandedState(control) === true && coversControl(layer);
}

const kindOf = ({ element }: Chip) => `${element.localName} ${element.classList[0]}`;

/** The chips that no label names, and the labels that have no chip. Undefined if the chips do not tell the choice. */
function compareChips(control: Element, labels: string[]): { extra: Chip[]; lacking: string[] } | undefined {
  const all = chipsOf(control);
  if (all.some(({ label }) => COUNT.test(label))) return undefined;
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

/** Compares what the list holds with all that it should hold. */
export const diffSelection: PageApi['diffSelection'] = (node, labels) => {
  const control = listOf(node);
  if (!control) return { blocks: false };
  const options = optionsOf(control);
  const { chosen, several } = options.length > 0 ? chosenAmong(options, control) : choice.marks;
  const wanted = labels.map((label) => bestMatch(options, label, namesOf));
  const marked = several ? options.find((option) => chosen.includes(textOf(option)) && !wanted.includes(option)) : null;
  if (marked) return { extra: textOf(marked), dropper: numberOf(marked) };
  const opener = options.length > 0 ? undefined : numberOf(openerOf(node) ?? control);
  const chips = compareChips(control, labels);
  const [chip] = chips?.extra ?? [];
  const [lacking] = chips?.lacking ?? [];
  if (lacking !== undefined) return { lacking };
  if (chip)
    return { extra: chip.label, opener, dropper: chip.inside && chip.remover ? numberOf(chip.remover) : undefined };
  if (chips || opener === undefined) return { blocks: isInTheWay(control, options) };
  // The list has closed. What it last marked is still chosen, unless the new choice took its place.
  const asked = labels.map((label) => bestMatch(chosen, label, (it) => [it]));
  const extra = chosen.find((label) => !asked.includes(label) && (several || names(display(control), label)));
  return extra === undefined ? { blocks: false } : { extra, opener };
};
