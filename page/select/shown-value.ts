/** What the control of a custom list shows of its choice: a text, or a chip for each chosen option. */
import { squeeze } from '../../core/text.ts';
import { fieldValue } from '../aria/control.ts';
import { closest, deepQuery, flatChildren, flatParent, isWithin } from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { FIELDS, frameOf, isPainted, TALLEST, WRAPPERS } from './field-frame.ts';
import { textApart, textOf } from './option-text.ts';
import { floatingBox, isOffered, OPTIONS } from './options.ts';
import { namedPopup } from './popup.ts';

const CROSS = /^[×✕✖✗⨯x]$/i;
const CROSS_ICON = /(^|[^a-z])(close|remove|delete|times|xmark)([^a-z]|$)/i;
const WORDS = /[\p{L}\p{N}]/u;

export interface Chip {
  element: Element;
  label: string;
  /** It lies in the control's own box. One beside the box may be a suggestion, or an earlier search. */
  inside: boolean;
  remover?: Element;
}

/** The element that tells of the list, for a target that may be its label or a search box in it. */
export function controlOf(target: Element): Element {
  const field = target.closest('label')?.control ?? target;
  if (!(field instanceof HTMLInputElement) || field.matches('[type=checkbox],[type=radio]')) return target;
  if (field.matches('[role=combobox],[aria-controls],[aria-owns]')) return field;
  return closest(field, '[role=combobox]') ?? field;
}

/** The text input that a control is or holds, apart from one in its popup. */
export function inputOf(control: Element): Element | undefined {
  if (control instanceof HTMLInputElement) return control;
  return deepQuery(FIELDS, control).find((field) => isShown(field) && !floatingBox(field, control));
}

/** The lists of options that are on show in an element. */
function listsIn(around: Element, control: Element): Element[] {
  const listOf = (option: Element) => {
    const list = floatingBox(option, around) ?? option.closest('[role=listbox],[role=menu],[role=tree]');
    return list && isWithin(list, around) ? list : option;
  };
  const declared = deepQuery(OPTIONS, around).filter(isOffered).map(listOf);
  const popup = declared.length > 0 ? undefined : namedPopup(control);
  return popup && isWithin(popup, around) ? [popup] : [...new Set(declared)];
}

function surroundings(control: Element): Element {
  let around = control;
  for (let level = 0; control instanceof HTMLInputElement && level < WRAPPERS; level++) {
    const parent = flatParent(around);
    if (parent && parent.getBoundingClientRect().height < TALLEST) around = parent;
  }
  const box = frameOf(control);
  return isWithin(box, around) ? around : box;
}

/** The text in and around a list's control. A searchable list shows its choice beside an empty input. */
export function display(control: Element, around = surroundings(control)): string {
  const lists = listsIn(around, control);
  const text = lists.length > 0 ? textApart(around, lists) : textOf(around, 1_000);
  return squeeze(`${fieldValue(control) ?? ''} ${text}`);
}

/** The text next to a control. A picker may list its choice under its caption. */
export function textBeside(control: Element): string {
  const frame = frameOf(control);
  const near = [frame, flatParent(frame)].flatMap((box) => [box?.previousElementSibling, box?.nextElementSibling]);
  const small = near.filter((box): box is Element => box != null && box.clientHeight < TALLEST * 2);
  return squeeze(small.map((box) => textApart(box, listsIn(box, control))).join(' '));
}

function isRemover(element: Element): boolean {
  if (element.matches('button,[role=button]')) return true;
  const text = squeeze(element.textContent ?? '');
  if (text) return element.childElementCount === 0 && CROSS.test(text);
  return ['class', 'aria-label', 'title'].some((name) => CROSS_ICON.test(element.getAttribute(name) ?? ''));
}

/** The chips in and around a control. Each is drawn as a box, has the role of an option, or has a cross or button. */
export function chipsOf(control: Element): Chip[] {
  const [around, box] = [surroundings(control), frameOf(control)];
  const lists = listsIn(around, control);
  const partsOf = (element: Element) => [...flatChildren(element)].filter((child) => child instanceof Element);
  const chipsIn = (element: Element): Chip[] => {
    if (lists.includes(element) || element.matches('label,legend,select') || !visibilityOf(element)) return [];
    const parts = partsOf(element);
    const isWrapper = isWithin(control, element) || element.querySelector(FIELDS) !== null;
    const isChip = element.matches('[role=option]') || isPainted(element) || parts.some(isRemover);
    if (isWrapper || !isChip || lists.some((list) => isWithin(list, element))) return parts.flatMap(chipsIn);
    // The button of a chip stands beside its words: one that holds them all is the chip itself.
    const removers = deepQuery('*', element).filter(
      (part) => isRemover(part) && isShown(part) && WORDS.test(textApart(element, [part])),
    );
    const outer = removers.filter((part) => !removers.some((other) => other !== part && isWithin(part, other)));
    // An element with several is a row of chips.
    const row = outer.length > 1 ? parts.flatMap(chipsIn) : [];
    if (row.length > 1) return row;
    const label = squeeze(textApart(element, outer));
    const inside = isWithin(element, box);
    const remover = outer.length === 1 ? outer[0] : undefined;
    return WORDS.test(label) && (inside || remover) ? [{ element, label, inside, remover }] : [];
  };
  return lists.includes(around) ? [] : partsOf(around).flatMap(chipsIn);
}
