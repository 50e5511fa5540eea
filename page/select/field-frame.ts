import { deepQuery, isWithin, lineage } from '../dom/flat-tree.ts';
import { isShown } from '../dom/visibility.ts';

export const FIELDS =
  'input:not([type=hidden],[type=checkbox],[type=radio],[aria-hidden=true]),textarea,[role=combobox]';
/** A field's wrappers are this many, and this high at most. */
export const WRAPPERS = 3;
export const TALLEST = 120;
const CLEAR = 'rgba(0, 0, 0, 0)';

export function isPainted(element: Element): boolean {
  const { backgroundColor, borderBottomWidth, boxShadow, opacity } = getComputedStyle(element);
  if (opacity === '0') return false;
  if (Number.parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none') return true;
  const colours = [...lineage(element)].slice(1).map((next) => getComputedStyle(next).backgroundColor);
  const behind = colours.find((colour) => colour !== CLEAR) ?? 'rgb(255, 255, 255)';
  return backgroundColor !== CLEAR && backgroundColor !== behind;
}

/** What a person takes for the field: a bare input is framed by a wrapper that holds no other field. */
export function frameOf(control: Element): Element {
  if (!(control instanceof HTMLInputElement) || isPainted(control)) return control;
  const isOther = (field: Element) => field !== control && !isWithin(control, field) && isShown(field);
  const wrappers = [...lineage(control)].slice(1, WRAPPERS + 2);
  const frame = wrappers.find(isPainted) ?? wrappers.findLast((next) => getComputedStyle(next).cursor === 'text');
  return frame && !deepQuery(FIELDS, frame).some(isOther) ? frame : control;
}
