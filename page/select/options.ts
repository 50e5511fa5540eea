import { folded } from '../../core/text.ts';
import { expandedState } from '../aria/control.ts';
import { closest, deepQuery, flatParent, lineage } from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { linesWithin } from '../snapshot/walk.ts';
import { textOf } from './option-text.ts';
import { floats, gapBetween, namedLists } from './popup.ts';

export const OPTIONS =
  '[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem],[role=radio],input[type=radio],.ui-menu-item';
const FARTHEST_OPTION = 600;

/** The outermost box that floats between an element and one of its ancestors. */
export function floatingBox(element: Element, ancestor: Element): Element | undefined {
  const path = [...lineage(element)];
  return path.slice(1, Math.max(0, path.indexOf(ancestor))).findLast(floats);
}

/** Whether an option is on show to be picked. A combobox may also give that role to the choice on its face. */
export function isOffered(option: Element): boolean {
  if (!isShown(option)) return false;
  const box = option.closest('[role=combobox]');
  if (!box || floatingBox(option, box)) return true;
  const isPopup = (list: Element) => floats(list) || floatingBox(list, box) !== undefined;
  const hasPopup = [...box.querySelectorAll('[role=listbox]')].some((list) => !list.contains(option) && isPopup(list));
  const isNamed = namedLists(box).map((list) => list.contains(option));
  return isNamed.includes(true) || !(hasPopup || isNamed.length > 0 || expandedState(box) === false);
}

/** The options on show in the control or in a list that it names. Undefined if it has no such list. */
export function ownOptions(owner: Element): Element[] | undefined {
  const scopes = [owner, ...namedLists(owner)];
  const options = [...new Set(scopes.flatMap((scope) => deepQuery(OPTIONS, scope)))].filter(isOffered);
  return options.length > 0 || scopes.length > 1 ? options : undefined;
}

export function looseOptions(): Element[] {
  return deepQuery(OPTIONS).filter((option) => !option.matches('[type=radio],[role=radio]') && isOffered(option));
}

/** For a list with no roles: the elements near the control that show exactly the label, nearest first. */
export function plainOptions(owner: Element, label: string): Element[] {
  const isListed = (element: Element) =>
    closest(element, 'li') ||
    visibilityOf(element)?.layer !== visibilityOf(owner)?.layer ||
    flatParent(owner)?.parentElement?.contains(element);
  const wordsOf = (element: Element) =>
    element.matches('[type=checkbox]') ? textOf(element) : (element.textContent ?? '');
  return linesWithin(innerHeight)
    .flatMap(({ controls, texts }) => [...controls, ...texts.flatMap((text) => text.parentElement ?? [])])
    .filter((element) => !element.contains(owner) && folded(wordsOf(element)) === folded(label))
    .filter((element) => gapBetween(element, owner) < FARTHEST_OPTION && isListed(element))
    .sort((a, b) => gapBetween(a, owner) - gapBetween(b, owner));
}
