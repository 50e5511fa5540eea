/** What takes clicks or drags with no role that says so. */

import { squeeze } from '../../core/text.ts';
import { firstIn, firstNodes, shadowOf } from '../dom/flat-tree.ts';
import type { Visibility } from '../dom/visibility.ts';
import { isOrnamentOf, liesUnder } from './decoration.ts';

import { CONTROL_SELECTOR } from './roles.ts';

/** Attributes by which a listener on the document knows what to do. */
const HANDLED = '[onclick],[onmousedown],[ondblclick],[data-action],[data-toggle],[data-bs-toggle],[data-bs-dismiss]';
/** A framework listens on its root for the whole app. */
const APP_ROOT = 'body > :is(#root,#app,#__next,#__nuxt), :has(h1,main)';
const GRAB_CURSORS = new Set(['pointer', 'grab', 'move']);
export const LONGEST_LABEL = 120;
const TALLEST_ITEM = 60;

const listening = new WeakSet<Element>();

export function markListening(element: Element): void {
  listening.add(element);
}

const hasListener = (element: Element) => listening.has(element) || element.matches(HANDLED);
export const lengthOf = (element: Element) => element.textContent?.trim().length ?? 0;
const dataOf = (element: Element) => element.getAttributeNames().find((name) => /^data-(?!v-|test)/.test(name));
const kindOf = (element: Element) => element.classList[0] ?? dataOf(element);

const saysTheSame = (a: Element, b: Element) => a.textContent?.trim() === b.textContent?.trim();

/** Whether a surface inside another takes clicks of its own, as the star in a row does. */
export function actsAlone(element: Element, surface: Element): boolean {
  return hasListener(element) && !saysTheSame(element, surface) && !liesUnder(element, surface);
}

/** A host's own text says nothing of what its shadow root shows. */
function wordsIn(element: Element): string {
  if (!shadowOf(element)) return squeeze(element.textContent ?? '');
  const isShown = (node: Node) => node instanceof Text && node.parentElement?.localName !== 'style';
  return squeeze(
    firstNodes(element, 200)
      .filter(isShown)
      .map(({ textContent }) => textContent)
      .join(' '),
  );
}

/** Whether a clickable holds more than a name can tell: cells, controls or much text. */
export function isComposite(element: Element): boolean {
  if (element.localName === 'tr' || element.getAttribute('role') === 'row') return true;
  if (firstIn(element, CONTROL_SELECTOR) || wordsIn(element).length > LONGEST_LABEL) return true;
  return [...element.querySelectorAll('*')].some((inner) => actsAlone(inner, element));
}

/** Whether the listener of a box serves this item and its like, as on a list. */
function isServed(item: Element | null, box: Element): boolean {
  if (!item || item.matches('p,br,td')) return false;
  const count = item.parentElement?.childElementCount ?? 0;
  if (item.matches('li,tr')) return count > 1;
  // A box that shows the pointer all over is one surface, unless its parts carry data to tell them apart.
  if (!dataOf(item) && (getComputedStyle(box).cursor === 'pointer' || box.matches(APP_ROOT))) return false;
  const isLike = (other: Element | null) => other?.localName === item.localName && kindOf(other) === kindOf(item);
  const hasTwin = isLike(item.previousElementSibling) || isLike(item.nextElementSibling);
  return hasTwin && (kindOf(item) !== undefined || count >= 3) && !isOrnamentOf(item, box);
}

/** The items may stand in one wrapper, as a table's rows do in its body. */
function isDelegated({ element, parent }: Visibility): boolean {
  const wrapper = parent?.element;
  const outer = parent?.parent?.element;
  if (wrapper && hasListener(wrapper)) return isServed(element, wrapper);
  const wraps = outer && (element.localName === 'tr' || outer.childElementCount === 1);
  return Boolean(wraps && hasListener(outer) && isServed(element, outer));
}

function servesItems(box: Element): boolean {
  const holder = (box.childElementCount === 1 && box.firstElementChild) || box;
  return isServed(holder.firstElementChild, box) || isServed(holder.lastElementChild, box);
}

/** The cells of a calendar or a keypad each take clicks of their own, and their row takes none. */
function isRowOfKeys(row: Element): boolean {
  if (!(row instanceof HTMLTableRowElement) || row.cells.length < 3 || getComputedStyle(row).cursor === 'pointer')
    return false;
  const cells = [...row.cells];
  return (
    cells.every((cell) => lengthOf(cell) <= 4) && cells.some((cell) => getComputedStyle(cell).cursor === 'pointer')
  );
}

/** A list's search field may be hidden until the list opens, and a painted switch may keep a box only for its form. */
function isOutOfReach(control: Element): boolean {
  if (!(control instanceof HTMLInputElement)) return false;
  const isKeptAside = control.matches('[type=checkbox],[type=radio]') && !control.checkVisibility();
  return isKeptAside ? !control.labels?.length : !control.parentElement?.checkVisibility({ opacityProperty: true });
}

/** A tab or a line of a tree whose only controls are icons, as for closing it: its own words have no other ref. */
function isItemWithIcons({ element, parent, box }: Visibility, pointing: boolean): boolean {
  const isItem = pointing || (hasListener(element) && (element.matches('li') || parent?.element.matches('li')));
  if (!isItem || box.height > TALLEST_ITEM || lengthOf(element) < 2 || lengthOf(element) > LONGEST_LABEL) return false;
  const isIcon = (control: Element) => control.matches('button,a,[role=button]') && lengthOf(control) <= 1;
  const controls = [...element.querySelectorAll(CONTROL_SELECTOR)];
  return controls.length > 0 && controls.every(isIcon) && lengthOf(element) > controls.filter(lengthOf).length;
}

/** Whether an element with no control role is a surface that takes clicks or drags. */
export function takesClicks(visibility: Visibility): boolean {
  const { element, parent, box } = visibility;
  if (!parent || element === document.body || box.width < 2 || box.height < 2) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (element.getAttribute('draggable') === 'true') return true;
  const { cursor } = visibility.style;
  const pointing = GRAB_CURSORS.has(cursor);
  const listened = hasListener(element);
  const delegated = isDelegated(visibility);
  if (!listened && !delegated && !(pointing && parent.style.cursor !== cursor)) return false;
  if (isRowOfKeys(element) || visibility.style.pointerEvents === 'none' || (listened && servesItems(element)))
    return false;
  const first = firstIn(element, CONTROL_SELECTOR);
  const inner = first && isOutOfReach(first) ? undefined : first;
  const isHuge =
    box.width * box.height > (innerWidth * innerHeight) / 2 && (shadowOf(element) ?? element).childElementCount > 0;
  if (isHuge) return pointing && listened && !inner;
  if (element.localName === 'tr' && (listened || pointing)) return listened || element.querySelector('td') !== null;
  // A wrapper around one control is that control's surface; a card with more to it is its own.
  if (inner) return (pointing && lengthOf(element) > lengthOf(inner) + 20) || isItemWithIcons(visibility, pointing);
  const parts = [...element.querySelectorAll('*')].slice(0, 30);
  // A pointer cursor may spread wider than the element that takes the click.
  if (pointing) return listened || delegated || !parts.some((part) => hasListener(part) && saysTheSame(part, element));
  if (element.matches('li,tr')) {
    // The listener of a list that holds controls is there for them.
    const isHead = element.localName === 'tr' && !element.querySelector('td');
    return listened || !(isHead || parent.element.querySelector(CONTROL_SELECTOR));
  }
  if (element.matches(`table,${APP_ROOT}`) || (element.textContent?.length ?? 0) >= 300) return false;
  return !parts.some((part) => hasListener(part) || GRAB_CURSORS.has(getComputedStyle(part).cursor));
}
