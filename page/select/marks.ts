/** How an open list marks the options that are chosen. */
import { checkedState } from '../aria/control.ts';
import { firstNodes } from '../dom/flat-tree.ts';
import { isDrawn, visibilityOf } from '../dom/visibility.ts';

const ICONS = 'svg,i,[role=img]';
/** A tick in a circle or a square is a picture of a state, such as "Done". */
const TICK = /(^|[^a-z])(check(mark)?|tick)(?![a-z]|[-_ ]?(circle|square|box))/i;

export const TAKES_SEVERAL = '[aria-multiselectable=true] *,[role=menuitemcheckbox],[type=checkbox]';

/** The checkbox that stands for an option, in a list that has no roles. */
export const boxOf = (option: Element) =>
  option.closest('label')?.control ?? (option.role ? null : option.querySelector('[type=checkbox]')) ?? option;
export const isChecked = (option: Element) => checkedState(boxOf(option)) === true;

const iconsIn = (option: Element) =>
  firstNodes(option, 20).filter((node): node is Element => node instanceof Element && node.matches(ICONS));
const isTick = (icon: Element) =>
  ['class', 'aria-label', 'data-icon'].some((name) => TICK.test(icon.getAttribute(name) ?? ''));

export const hasPlaceForTick = (option: Element) => iconsIn(option).some(isTick);

function showsTick(option: Element): boolean {
  return iconsIn(option).some((icon) => {
    const visibility = isTick(icon) ? visibilityOf(icon) : undefined;
    // A row at the edge of its pane may have its tick cut off.
    const isThere = visibility?.style.visibility === 'visible' && visibility.box.width > 1;
    return (isDrawn(visibility) || isThere) && !/^rgba\(.*, 0\)$/.test(visibility?.style.color ?? '');
  });
}

/** The options with a painted tick. It is a command's own picture where others have theirs, or nothing is to be chosen. */
export function tickedAmong(options: Element[], control: Element): Element[] {
  const plain = options.filter((option) => !option.hasAttribute('aria-checked') && !option.matches('[role=menuitem]'));
  const ticked = plain.filter(showsTick);
  const others = options.filter((option) => !ticked.includes(option));
  if (ticked.length === 0 || others.some(hasPlaceForTick)) return ticked;
  const claimsChoice = control.matches('[role=combobox],[role=listbox],[aria-haspopup=listbox]');
  return claimsChoice && others.every((option) => iconsIn(option).length === 0) ? ticked : [];
}

export const isDeclared = (option: Element) => option.getAttribute('aria-selected') === 'true' || isChecked(option);
