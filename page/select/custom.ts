/** Finds an option in a custom list, and checks that a click has chosen it. */
import type { ListApi } from '../../core/list-api.ts';
import { cut, folded } from '../../core/text.ts';
import { expandedState } from '../aria/control.ts';
import { closest, deepActiveElement, deepQuery, elementOf, isWithin, numberOf } from '../dom/flat-tree.ts';
import { isShown } from '../dom/visibility.ts';
import { entryOf } from '../fields/fields.ts';
import {
  choice,
  hasFaded,
  hasUndrawn,
  isNew,
  listOf,
  type Marks,
  markedAmong,
  names,
  openerOf,
  optionsOf,
  readList,
  resetChoice,
  SCROLLING_TIME,
  type Shown,
  scrollOn,
} from './choice.ts';
import { boxOf, hasPlaceForTick, isChecked, isDeclared, TAKES_SEVERAL } from './marks.ts';
import { bestMatch } from './option-label.ts';
import { namesOf, textOf, titleOf } from './option-text.ts';
import { looseOptions, ownOptions, plainOptions } from './options.ts';
import { hangingPopup, hangsFrom, namedLists, namedPopup, rowsOf } from './popup.ts';
import { isInTheWay, needsControlKey } from './selection.ts';
import { chipsOf, display, textBeside } from './shown-value.ts';

const COMMANDS = 'a[href],button';

const shownBy = (control: Element): Shown => ({ inside: display(control), beside: textBeside(control) });

function isOpen(owner: Element, label: string): boolean {
  const lists = namedLists(owner);
  // A list that closes as it loses the focus may go on saying that it is open.
  const isPutAway = lists.length > 0 && owner.localName !== 'input' && lists.every((list) => !list.checkVisibility());
  const expanded = expandedState(owner) && !isPutAway;
  const own = ownOptions(owner);
  const popup = expanded === false ? undefined : namedPopup(owner);
  if (own?.length || (popup && rowsOf(popup).length > 0)) return true;
  const others = [...looseOptions(), ...plainOptions(owner, label)];
  const hanging = expanded === false || own ? [] : others.filter((option) => hangsFrom(option, owner));
  const open = expanded ?? hanging.length > 0;
  if (!expanded || hanging.length > 0) choice.standing = new Set(others.filter((option) => !hanging.includes(option)));
  const box = open ? undefined : hangingPopup(owner);
  if (box) choice.standing.add(box);
  return open;
}

export const beginChoice: ListApi['beginChoice'] = (node, label) => {
  const [target, control] = [elementOf(node), listOf(node)];
  const { picked, standing } = choice;
  resetChoice();
  if (!target || !control) return { opener: node };
  choice.chips = chipsOf(control).flatMap((chip) => (chip.inside ? chip.label : []));
  // A list that does not say whether it is open is so while the option last picked from it is on show.
  const staysOpen = picked?.owner === node && expandedState(control) === undefined && isShown(picked.option);
  if (staysOpen) choice.standing = standing;
  return staysOpen || isOpen(control, label) ? {} : { opener: numberOf(openerOf(target)) };
};

const takesText = (field: Element) =>
  entryOf(field) === 'line' && !field.matches('[readonly],[aria-readonly=true],[type=password],:disabled');

/** The box that filters a list: the control itself, the one that took the focus as it opened, or the one at its head. */
function searchBoxOf(control: Element, [first]: Element[]): Element | undefined {
  if (takesText(control)) return control;
  const box = deepActiveElement();
  const lists = namedLists(control);
  const sharesList = namedLists(box).some((list) => lists.includes(list) || isWithin(list, control));
  const isInside = [control, ...lists].some((list) => isWithin(box, list));
  if (takesText(box) && (sharesList || isInside || hangsFrom(box, control))) return box;
  const scopes = [control.role === 'combobox' ? control : [], namedPopup(control) ?? []].flat();
  const top = first?.getBoundingClientRect().top ?? Number.POSITIVE_INFINITY;
  const boxes = new Set(
    scopes.flatMap((scope) => deepQuery('input', scope)).filter((it) => takesText(it) && isShown(it)),
  );
  return boxes.size === 1 ? [...boxes].find((only) => only.getBoundingClientRect().top < top) : undefined;
}

/** An element near the control that shows just the label. A control that names its list has no options outside it. */
function plainOption(control: Element, label: string): Element | undefined {
  const popup = namedPopup(control);
  const isListed = (option: Element) => (popup ? isWithin(option, popup) : namedLists(control).length === 0);
  return plainOptions(control, label).find((option) => isNew(option) && isListed(option));
}

/** Whether the list already holds the label, so that there is nothing to click, or a click would drop it. */
function isKept(label: string, option: Element | undefined, marks: Marks): boolean {
  const hasChip = (text: string) => choice.chips.some((chip) => folded(chip) === folded(text));
  // A list may leave out what is chosen, and then a longer label must not be taken for it.
  if (!option || folded(titleOf(option)) !== folded(label)) {
    if (hasChip(label)) return true;
    if (!option) return false;
  }
  const several = marks.several || boxOf(option).matches(TAKES_SEVERAL);
  if (isChecked(option)) return several;
  const isTicked = !isDeclared(option) && hasPlaceForTick(option);
  return hasChip(titleOf(option)) || ((several || isTicked) && marks.chosen.includes(titleOf(option)));
}

export async function findOption({
  owner,
  label,
  search,
  mayFilter,
}: Parameters<ListApi['findOption']>[0]): Promise<ReturnType<ListApi['findOption']>> {
  const control = listOf(owner);
  if (!control) return { choices: [...choice.seen] };
  const until = performance.now() + SCROLLING_TIME;
  for (;;) {
    const options = optionsOf(control);
    const marks = readList(options, control);
    const box = searchBoxOf(control, options);
    const looksAround = search && !options.some((option) => option.role) && !(mayFilter && box === control);
    const option = bestMatch(options, label, namesOf) ?? (looksAround ? plainOption(control, label) : undefined);
    if (isKept(label, option, marks)) return { kept: true, blocks: isInTheWay(control, options) };
    if (option) {
      const [text, title] = [textOf(option), titleOf(option)];
      choice.picked = { owner, option, text, title, before: shownBy(control), wasChosen: marks.chosen.includes(title) };
      const staysOpen = marks.several || choice.chips.length > 0 || (!option.role && options.some(hasPlaceForTick));
      return { node: numberOf(option), staysOpen, needsControlKey: marks.several && needsControlKey(option, control) };
    }
    const choices = () => [...choice.seen];
    if (mayFilter) choice.isLong = hasUndrawn(options, control);
    if (!search) return { choices: choices() };
    if (box && mayFilter) return { choices: choices(), searchBox: numberOf(box) };
    if (performance.now() > until) return { choices: choices(), unfinished: true };
    const filter = box instanceof HTMLInputElement ? box.value : '';
    if (!(await scrollOn(options, control, `find ${filter}`)))
      return { choices: choices(), emptied: choice.isLong && options.length === 0 };
  }
}

/** Whether the option was a link or button in a menu that has closed, under a control that shows no choice. */
function wasCommand(option: Element, control: Element, shown: string): boolean {
  const command = option.closest(COMMANDS) ?? option.querySelector(COMMANDS);
  const claimsChoice =
    control.matches('input,[role=combobox],[aria-haspopup=listbox]') || option.matches('[role=option]');
  if (!command || claimsChoice || isShown(option)) return false;
  const menu = closest(command, (next) => next.querySelectorAll(COMMANDS).length > 1);
  const others = [...(menu?.querySelectorAll(COMMANDS) ?? [])].filter((other) => !isWithin(control, other));
  return !others.some((other) => names(shown, other.textContent ?? ''));
}

export async function refusedChoice(node: number): Promise<string | null> {
  await hasFaded(choice.picked?.option);
  const owner = listOf(node);
  if (!owner || !choice.picked) return null;
  const { option, text, title, before, wasChosen } = choice.picked;
  const options = optionsOf(owner);
  const listed = options.find((other) => textOf(other) === text);
  if (option.matches('[role=menuitem]') || isDeclared(listed ?? option)) return null;
  if (listed && markedAmong(options, owner).includes(listed)) return null;
  const { inside: shown, beside } = shownBy(owner);
  // A list that does not say it takes several has dropped the option at the click.
  if (wasChosen && listed && !names(shown, title)) return cut(shown, 1_000);
  if (shown !== before.inside) {
    const another = [...choice.seen].some((other) => names(shown, other) && !names(before.inside, other));
    return names(shown, title) || !another ? null : cut(shown, 1_000);
  }
  // While the list stays open, the label may stand in the field only because it was typed there.
  const isTaken = (!listed && names(shown, title)) || (names(beside, title) && !names(before.beside, title));
  return isTaken || wasCommand(option, owner, shown) ? null : cut(shown, 1_000);
}
