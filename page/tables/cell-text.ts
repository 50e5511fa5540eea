import { SECRET_MARK } from '../../core/page-api.ts';
import { squeeze } from '../../core/text.ts';
import { CELL_BREAK, type Control } from '../../core/view.ts';
import { fieldValue } from '../aria/control.ts';
import { elementOf } from '../dom/flat-tree.ts';
import type { Visibility } from '../dom/visibility.ts';
import { Walk } from '../snapshot/walk.ts';

/** What a control shows. An icon's name is no text of the cell, and a heading's filter is no part of its name. */
function shownBy({ node, name, value, states }: Control, isHeading: boolean): string {
  const element = elementOf(node);
  const field = element && fieldValue(element);
  const state = states.find((each) => each === 'checked' || each === 'unchecked');
  if (state || field !== undefined)
    return isHeading ? '' : (state ?? (states.includes('secret') ? SECRET_MARK : (field ?? '')));
  return element?.textContent?.trim() || element instanceof HTMLInputElement ? (value ?? name) : '';
}

const join = (text: string, piece: string) =>
  /^[,.;:)!?]/.test(piece) || /[(\n]$/.test(text) ? text + piece : `${text} ${piece}`;

/** The words that a person sees in a cell, with no addresses. Only the page's own line breaks stay, as in a text area. */
export function cellText(cell: Element, near: Visibility | undefined, isHeading = false): string {
  const pieces = new Walk({ root: cell, near, prose: true, plain: true }).lines.flatMap(({ line }) =>
    line.frame ? [] : line.parts.map((part) => (typeof part === 'string' ? part : shownBy(part, isHeading))),
  );
  const text = pieces.filter((piece) => piece && piece !== CELL_BREAK).reduce(join, '');
  return isHeading ? squeeze(text) : text.trim();
}
