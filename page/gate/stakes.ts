/** What a deed is about. This may read the whole page, so it is asked for only where a human may be. */
import type { Stakes } from '../../core/gate.ts';
import type { PageApi } from '../../core/page-api.ts';
import { closest, deepQuery, elementOf } from '../dom/flat-tree.ts';
import { BUTTONS, isShown, textOf, tidy } from './text.ts';

const ROWS = 'tr,[role=row],li,[role=listitem]';
const CELLS = 'td,th,[role=cell],[role=gridcell],[role=columnheader]';
const TICKED =
  'input[type=checkbox]:checked,[role=checkbox][aria-checked=true],:is(tr,[role=row],[role=treeitem])[aria-selected=true]';
const PAINTED = '[class*=selected i]:not([class*=unselected i]),[data-selected=true]';
const MOST_ROWS = 10;
const MOST_LINES = 60;
const PRICE = /\p{Sc} ?\d|\d ?(\p{Sc}|[円元]|(usd|eur|gbp|chf|kr|zł)\b)|\b(usd|eur|gbp|chf) ?\d/iu;

/** What all rows have alike: their box with its label, and their actions. */
const FURNITURE = `${BUTTONS},[class*=actions]:not(${CELLS}),:is(td,th):first-child:has([type=checkbox])`;

export const rowText = (row: Element): string =>
  textOf(row, { length: 80, except: FURNITURE }) || textOf(row, { length: 80 });

/** A box that stands alone at the start of a row picks that row. Any other is a setting. */
export function rowPickedBy(box: Element): Element | undefined {
  const row = box.matches('[type=checkbox],[role=checkbox]') ? closest(box, ROWS) : undefined;
  const cell = row?.matches('li,[role=listitem]') ? undefined : closest(box, CELLS);
  if (!row || closest(box, 'fieldset,[role=listbox],[role=menu]')?.contains(row)) return undefined;
  if (!cell) return (box instanceof HTMLInputElement && box.labels?.length) || closest(box, 'label') ? undefined : row;
  return cell.nextElementSibling &&
    !cell.previousElementSibling?.textContent.trim() &&
    !textOf(cell, { except: 'label,[class*=sr-],[class*=reader]' })
    ? row
    : undefined;
}

function tickedRows(scope: ParentNode, own?: Element): Pick<Stakes, 'rows' | 'rowCount'> {
  const rows = deepQuery(TICKED, scope).flatMap((each) =>
    each.matches('[aria-selected]') ? each : (rowPickedBy(each) ?? []),
  );
  // A list with no boxes only paints its selection.
  const painted = own?.matches(PAINTED)
    ? [...(own.parentElement?.children ?? [])].filter((row) => row.matches(PAINTED))
    : [];
  const all = [...new Set([...rows, ...painted])].filter((row) => isShown(row) && !closest(row, 'thead,tfoot'));
  // Beside a list, what is selected in a tree is the folder that the list shows.
  const listed = all.filter((row) => !row.matches('[role=treeitem]'));
  const picked = listed.length > 0 && !own?.matches('[role=treeitem]') ? listed : all;
  return { rows: picked.slice(0, MOST_ROWS).map(rowText), rowCount: picked.length };
}

/** An amount with the words on its line: the smallest box around it that says more than the amount. */
function lineOf(text: Node): string {
  const isLabelled = (box: Element) => /\p{L}{2}/u.test(textOf(box).replace(/\b(usd|eur|gbp|chf|kr)\b/gi, ''));
  const parent = text.parentElement;
  if (!parent || !isShown(parent) || parent.closest('script,style,option,textarea,s,del')) return '';
  const term = parent.closest('dd')?.previousElementSibling;
  if (term) return `${textOf(term)} ${textOf(parent)}`;
  const box = parent.closest('tr') ?? closest(parent, isLabelled) ?? parent;
  // In a grid of labels and amounts, that box is the whole grid.
  const cell = closest(parent, (each) => each.parentElement === box);
  const isGrid = !box.matches('tr') && [...box.children].filter((each) => PRICE.test(each.textContent)).length > 2;
  const label = isGrid && cell?.previousElementSibling;
  return label && cell ? `${textOf(label)} ${textOf(cell)}` : textOf(box, { length: 120, except: BUTTONS });
}

function pricedLines(scope: Element): string[] {
  const lines = new Set<string>();
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text && lines.size < MOST_LINES; text = texts.nextNode()) {
    // The sign of the currency may have an element of its own.
    const around = /^[\d\s.,]+$/.test(text.parentElement?.textContent ?? '')
      ? text.parentElement?.parentElement
      : text.parentElement;
    const isAmount = /\d/.test(text.nodeValue ?? '') && PRICE.test(tidy(around?.textContent));
    if (isAmount) lines.add(lineOf(text));
  }
  return [...lines].filter((line) => PRICE.test(line));
}

export const stakes: PageApi['stakes'] = (node, isPayment) => {
  const control = node === null ? undefined : elementOf(node);
  const form = control && closest(control, 'form');
  const inForm = form && tickedRows(form);
  const dialog = control && closest(control, 'dialog,[role=dialog],[role=alertdialog]');
  const inDialog = isPayment && dialog ? pricedLines(dialog) : [];
  return {
    ...(inForm?.rowCount ? inForm : tickedRows(document, control && closest(control, ROWS))),
    prices: !isPayment || inDialog.length > 0 ? inDialog : pricedLines(document.body),
  };
};
