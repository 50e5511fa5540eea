/** The box in which a control shows its options, and the rows of one that gives them no role. */
import { closest, deepElementAt, firstIn, flatChildren, isWithin, rootOf } from '../dom/flat-tree.ts';
import { computeVisibility, isDrawn, type Visibility, visibilityOf } from '../dom/visibility.ts';
import { frameOf } from './field-frame.ts';

/** A list hangs this close to the control that opened it. */
const BESIDE = 40;
const TALLEST_ROW = 120;
const ROW_TAGS = 'a,button,label,li,tr';

export function gapBetween(one: Element, other: Element): number {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.top - b.bottom, b.top - a.bottom, a.left - b.right, b.left - a.right, 0);
}

export const floats = (element: Element) => /absolute|fixed/.test(getComputedStyle(element).position);

/** The elements that a control says it controls. */
export function namedLists(owner: Element): Element[] {
  const ids = `${owner.getAttribute('aria-controls') ?? ''} ${owner.getAttribute('aria-owns') ?? ''}`.split(' ');
  return ids.flatMap((id) => rootOf(owner)?.getElementById(id) ?? []);
}

/** Whether an option lies in a box that floats just above or below the control. */
export function hangsFrom(option: Element, owner: Element): boolean {
  const box = closest(option, floats);
  if (!box || box.contains(owner)) return false;
  const [list, control] = [box.getBoundingClientRect(), owner.getBoundingClientRect()];
  const isBar = list.width > innerWidth * 0.9 && control.width < innerWidth * 0.8;
  return !isBar && list.left < control.right && list.right > control.left && gapBetween(box, owner) < BESIDE;
}

/** The list on show that a control names, holds or is. One with no size is only for screen readers, and lies in the real one. */
export function namedPopup(control: Element): Element | undefined {
  const isOpen = control.getAttribute('aria-expanded') !== 'false';
  const claimsList = control.matches('[role=combobox],[aria-haspopup],[aria-autocomplete]');
  const held = control.matches('[role=combobox]') ? firstIn(control, '[role=listbox]') : undefined;
  const lists = [claimsList ? namedLists(control) : [], control.matches('[role=listbox]') ? control : (held ?? [])];
  const realOf = (list: Element) =>
    isDrawn(visibilityOf(list)) || !isOpen || !visibilityOf(list) ? list : closest(list, floats);
  return lists
    .flat()
    .map(realOf)
    .find((box) => box && (box === control || !isWithin(control, box)) && isDrawn(visibilityOf(box)));
}

/** The box that floats just below or above a control. */
export function hangingPopup(control: Element): Element | undefined {
  const frame = frameOf(control);
  const { left, top, bottom, width } = frame.getBoundingClientRect();
  return [bottom + BESIDE / 2, top - BESIDE / 2]
    .flatMap((y) => [left + Math.min(width / 2, 20), left + width - 10].flatMap((x) => deepElementAt(x, y) ?? []))
    .flatMap((hit) => (hangsFrom(hit, frame) && closest(hit, floats)) || [])
    .find((box) => box.getBoundingClientRect().height < innerHeight * 0.95);
}

const hasWords = (element: Element) => /\S/.test(element.textContent ?? '');
const kindOf = (element: Element) => `${element.localName} ${element.classList[0]}`;
const points = ({ style }: Visibility) => style.cursor === 'pointer';

function partsOf(whole: Visibility): Visibility[] {
  return [...flatChildren(whole.element)].flatMap(
    (child) => (child instanceof Element && hasWords(child) && computeVisibility(child, whole)) || [],
  );
}

/** Whether an element stands among others of its kind. A filter may have hidden those. */
function hasTwin(element: Element): boolean {
  const near = [element.previousElementSibling, element.nextElementSibling];
  return near.some((other) => other && hasWords(other) && kindOf(other) === kindOf(element));
}

/** An option's name and its remark are set in different type. The rows of a list are not. */
function holdsRows(box: Visibility): boolean {
  const { element } = box;
  if (box.box.height > TALLEST_ROW || element.querySelector('input:not([type=checkbox],[type=radio]),li')) return true;
  if (element.matches(ROW_TAGS)) return false;
  const parts = partsOf(box);
  if (!points(box) && parts.some((part) => points(part) || holdsRows(part))) return true;
  if (hasTwin(element)) return false;
  const looks = parts
    .filter((part) => hasTwin(part.element))
    .map(({ style, box: { left } }) => `${style.font} ${style.color} ${left}`);
  return new Set(looks).size < looks.length || parts.some((part) => part.element.matches(ROW_TAGS) || holdsRows(part));
}

function rowsIn(box: Visibility): Visibility[] {
  return partsOf(box).flatMap((part) => {
    const isRow = part.element.matches(ROW_TAGS) || points(part) || hasTwin(part.element);
    return isRow && part.display !== 'contents' && !holdsRows(part) ? part : rowsIn(part);
  });
}

/** The rows of a popup that can be picked. Where some show the pointer, those that do not are headings or disabled. */
export function rowsOf(popup: Element): Element[] {
  const visibility = visibilityOf(popup);
  const rows = (visibility ? rowsIn(visibility) : []).filter((row) => row.visible);
  const pointing = rows.filter((row) => points(row) || row.element.matches('button,label'));
  return (pointing.some(points) ? pointing : rows).map(({ element }) => element);
}
