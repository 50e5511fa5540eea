/** What the control of a custom list shows of its choice: a text, or a chip for each chosen option. */
import { squeeze } from '../../core/text.ts';
import { fieldValue } from '../aria/control.ts';
import { visibleText } from '../aria/display-name.ts';
import { closest, deepQuery, flatChildren, flatParent, isWithin, lineage } from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { floatingBox, isOffered, OPTIONS, textOf } from './options.ts';

const FIELDS = 'input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[role=combobox]';
/** A field's wrappers are this many, and this high at most. */
const WRAPPERS = 3;
const TALLEST = 120;
const CROSS = /^[×✕✖✗⨯x]$/i;
const WORDS = /[\p{L}\p{N}]/u;
const CLEAR = 'rgba(0, 0, 0, 0)';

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

function textApart(element: Element, parts: Element[]): string {
  const visibility = visibilityOf(element);
  if (!visibility || parts.includes(element)) return '';
  if (!parts.some((part) => isWithin(part, element))) return visibleText(visibility, 1_000);
  return [...flatChildren(element)]
    .map((child) => (child instanceof Element ? textApart(child, parts) : child instanceof Text ? child.data : ''))
    .join(' ');
}

/** The lists of options that are on show in an element. */
function listsIn(around: Element): Element[] {
  const listOf = (option: Element) => {
    const list = floatingBox(option, around) ?? option.closest('[role=listbox],[role=menu],[role=tree]');
    return list && isWithin(list, around) ? list : option;
  };
  return [...new Set(deepQuery(OPTIONS, around).filter(isOffered).map(listOf))];
}

function surroundings(control: Element): Element {
  let around = control;
  for (let level = 0; control instanceof HTMLInputElement && level < WRAPPERS; level++) {
    const parent = flatParent(around);
    if (parent && parent.getBoundingClientRect().height < TALLEST) around = parent;
  }
  const box = fieldBox(control);
  return isWithin(box, around) ? around : box;
}

/** The text in and around a list's control. A searchable list shows its choice beside an empty input. */
export function display(control: Element): string {
  const around = surroundings(control);
  const lists = listsIn(around);
  const text = lists.length > 0 ? textApart(around, lists) : textOf(around, 1_000);
  return squeeze(`${fieldValue(control) ?? ''} ${text}`);
}

function isPainted(element: Element): boolean {
  const { backgroundColor, borderBottomWidth, boxShadow } = getComputedStyle(element);
  if (Number.parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none') return true;
  const colours = [...lineage(element)].slice(1).map((next) => getComputedStyle(next).backgroundColor);
  const behind = colours.find((colour) => colour !== CLEAR) ?? 'rgb(255, 255, 255)';
  return backgroundColor !== CLEAR && backgroundColor !== behind;
}

/** What a person takes for the field: a bare input is framed by a wrapper that holds no other field. */
function fieldBox(control: Element): Element {
  if (!(control instanceof HTMLInputElement) || isPainted(control)) return control;
  const isOther = (field: Element) => field !== control && !isWithin(control, field) && isShown(field);
  const wrappers = [...lineage(control)].slice(1, WRAPPERS + 2);
  const frame = wrappers.find(isPainted) ?? wrappers.findLast((next) => getComputedStyle(next).cursor === 'text');
  return frame && !deepQuery(FIELDS, frame).some(isOther) ? frame : control;
}

function isRemover(element: Element): boolean {
  if (element.matches('button,[role=button]')) return true;
  return element.childElementCount === 0 && CROSS.test(squeeze(element.textContent ?? ''));
}

/** The chips in and around a control. Each is drawn as a box, has the role of an option, or has a cross or button. */
export function chipsOf(control: Element): Chip[] {
  const [around, box] = [surroundings(control), fieldBox(control)];
  const lists = listsIn(around);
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
    const outer = removers.filter((part) => !removers.some((other) => other !== part && other.contains(part)));
    // An element with several is a row of chips.
    const row = outer.length > 1 ? parts.flatMap(chipsIn) : [];
    if (row.length > 1) return row;
    const label = squeeze(textApart(element, outer));
    const inside = isWithin(element, box);
    const remover = outer.length === 1 ? outer[0] : undefined;
    return WORDS.test(label) && (inside || remover) ? [{ element, label, inside, remover }] : [];
  };
  return partsOf(around).flatMap(chipsIn);
}
