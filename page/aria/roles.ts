import { getRole } from 'dom-accessibility-api';
import { squeeze } from '../../core/text.ts';
import { editContextOf } from '../dom/edit-context.ts';
import { firstIn } from '../dom/flat-tree.ts';
import type { Visibility } from '../dom/visibility.ts';
import { isDecoration, isOrnamentOf, liesUnder, repeatsNextLink } from './decoration.ts';

const CONTROL_ROLES = new Set(
  `button link checkbox radio switch textbox searchbox combobox slider spinbutton tab option treeitem
  menuitem menuitemcheckbox menuitemradio`.split(/\s+/),
);

export const FIELD_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'slider', 'spinbutton', 'listbox']);

export const TOGGLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const TOGGLES = [...TOGGLE_ROLES].map((role) => `[role=${role}]`).join();
const MENUS = '[role=menu],[role=menubar]';
/** These listen for the controls in them. */
const GROUP_ROLES = new Set(['toolbar', 'tablist', 'menubar', 'radiogroup']);
const ITEM_ROLES = new Set(['listitem', 'row', 'generic']);

export const CONTROL_SELECTOR = `a[href],button,input:not([type=hidden]),select,textarea,summary,[contenteditable],${[
  ...CONTROL_ROLES,
]
  .map((role) => `[role=${role}]`)
  .join()}`;

/** Every other type is a `textbox`, dates and passwords too. */
const INPUT_ROLES: Record<string, string> = {
  ...{ button: 'button', submit: 'button', reset: 'button', image: 'button', file: 'button' },
  ...{ checkbox: 'checkbox', radio: 'radio', range: 'slider', number: 'spinbutton', search: 'searchbox' },
};
/** Where Chrome differs from the HTML mapping that the library follows. */
const OTHER_TAGS: Record<string, string> = { p: 'paragraph', meter: 'meter' };

const ROLELESS_TAGS = new Set(['div', 'span', 'b', 'i', 'em', 'strong', 'code', 'small', 'label', 'br']);

export function isEditingHost(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement)) return false;
  const declared = element.hasAttribute('contenteditable') || element === document.body;
  return (
    declared && element.isContentEditable && (element === document.body || !element.parentElement?.isContentEditable)
  );
}

/** A list that a script draws, and that takes no text. */
export const isCustomList = (element: Element): boolean =>
  element.getAttribute('role') === 'combobox' && !element.matches('input,select,textarea') && !isEditingHost(element);

const OTHER_ROLES =
  /^(alert(dialog)?|application|article|banner|cell|columnheader|complementary|contentinfo|dialog|document|feed|figure|form|generic|grid(cell)?|group|heading|img|list(box|item)?|log|main|menu(bar)?|meter|navigation|none|note|paragraph|presentation|progressbar|radiogroup|region|row(group|header)?|search|separator|status|table|tablist|tabpanel|timer|toolbar|tooltip|tree(grid)?)$/;

/** The first role in the attribute that Chrome knows. */
function declaredRole(element: Element): string | undefined {
  const roles = element.getAttribute('role')?.toLowerCase().split(/\s+/);
  return roles?.find((role) => CONTROL_ROLES.has(role) || OTHER_ROLES.test(role));
}

function nativeControlRole(element: Element): string | undefined {
  if (element instanceof HTMLInputElement) {
    const role = INPUT_ROLES[element.type] ?? 'textbox';
    return element.list && role !== 'slider' ? 'combobox' : role;
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  if (element.localName === 'a' || element.localName === 'area')
    return element.hasAttribute('href') || element.hasAttribute('xlink:href') ? 'link' : undefined;
  if (element.localName === 'button' || element.localName === 'summary') return 'button';
  return element.localName === 'textarea' || isEditingHost(element) || editContextOf(element) ? 'textbox' : undefined;
}

export function roleOf(element: Element): string | undefined {
  const declared = declaredRole(element);
  if (declared && CONTROL_ROLES.has(declared)) return declared;
  // What takes input stays a control, whatever part its author gave it.
  const native = nativeControlRole(element);
  if (native) return native;
  if (declared) return declared === 'none' || declared === 'presentation' ? undefined : declared;
  if (ROLELESS_TAGS.has(element.localName) || element.hasAttribute('role')) return undefined;
  return OTHER_TAGS[element.localName] ?? getRole(element) ?? undefined;
}

/** The role under which an element gets a ref, if it gets one. */
export function controlRole(visibility: Visibility, role: string | undefined): string | undefined {
  const { element } = visibility;
  // An editor keeps such a text area behind its text, for its own use.
  if (element instanceof HTMLTextAreaElement && element.ariaHidden === 'true' && Number(visibility.style.zIndex) < 0)
    return undefined;
  if (role === 'link' && repeatsNextLink(element)) return undefined;
  if (role && (CONTROL_ROLES.has(role) || element instanceof HTMLSelectElement))
    return TOGGLE_ROLES.has(role) && isDouble(element) ? undefined : role;
  if (isEditingHost(element)) return 'textbox';
  if (element instanceof HTMLCanvasElement) return role ?? 'img';
  if (element instanceof HTMLMediaElement && element.controls) return 'clickable';
  if ((role === 'gridcell' || role === 'separator') && element.hasAttribute('tabindex')) {
    return element.querySelector(CONTROL_SELECTOR) ? undefined : role;
  }
  if (role && GROUP_ROLES.has(role) && (visibility.style.cursor !== 'pointer' || firstIn(element, CONTROL_SELECTOR)))
    return undefined;
  const implied = impliedRole(element, role);
  if (implied) return implied;
  return takesClicks(visibility) && !isDecoration(visibility) ? 'clickable' : undefined;
}

/** Of a native box and a wrapper that has its role, one is listed: the box if it has a label there, else the wrapper. */
function isDouble(element: Element): boolean {
  const isBox = element instanceof HTMLInputElement;
  const wrapper = isBox ? element.parentElement?.closest(TOGGLES) : element;
  const boxes = wrapper?.querySelectorAll('input');
  const box = boxes?.length === 1 ? boxes[0] : undefined;
  if (!wrapper || !box?.matches('[type=checkbox],[type=radio]')) return false;
  return isBox !== [...(box.labels ?? [])].some((label) => wrapper.contains(label));
}

/** The like element of another item of the same list that has this `tabindex`. */
function rovingPeer(element: Element, tabindex: string): Element | undefined {
  const kind = element.classList[0];
  let path = `${CSS.escape(element.localName)}${kind ? `.${CSS.escape(kind)}` : ''}[tabindex="${tabindex}"]`;
  for (let list = element.parentElement, depth = 0; list && depth < 4; list = list.parentElement, depth++) {
    const peer = list.querySelector(`:scope > ${path}`);
    // Only a list's items are alike, and not the sections of a page.
    if (peer || list.matches('ul,ol,tbody,body')) return peer ?? undefined;
    path = `${CSS.escape(list.localName)} > ${path}`;
  }
  return undefined;
}

/** The role that an element with none plays, by its place in a menu or in a list whose focus roves. */
function impliedRole(element: Element, role: string | undefined): string | undefined {
  const tabindex = element.getAttribute('tabindex');
  const opens = !['false', null].includes(element.getAttribute('aria-haspopup'));
  if ((tabindex === null && !opens) || (role && !ITEM_ROLES.has(role))) return undefined;
  const inner = firstIn(element, CONTROL_SELECTOR);
  if (element.parentElement?.closest('[role]:not([role=none],[role=presentation],[role=group])')?.matches(MENUS)) {
    // What an opener holds of its own is the submenu.
    const isOwn = inner && !element.contains(inner.closest(`${MENUS},ul`));
    if (!isOwn && (opens || element.parentElement.matches(MENUS)))
      return lengthOf(element) > 0 ? 'menuitem' : undefined;
  }
  if (inner || (tabindex !== '0' && tabindex !== '-1') || element.querySelector('[tabindex]')) return undefined;
  const length = lengthOf(element);
  const peer = length > 0 && length <= LONGEST_LABEL ? rovingPeer(element, tabindex === '0' ? '-1' : '0') : undefined;
  if (!peer) return undefined;
  const played = declaredRole(peer);
  return played && CONTROL_ROLES.has(played) && tabindex === '-1' ? played : 'clickable';
}

/** Attributes by which a listener on the document knows what to do. */
const HANDLED = '[onclick],[onmousedown],[ondblclick],[data-action],[data-toggle],[data-bs-toggle],[data-bs-dismiss]';
/** A framework listens on its root for the whole app. */
const APP_ROOT = 'body > :is(#root,#app,#__next,#__nuxt), :has(h1,main)';
const GRAB_CURSORS = new Set(['pointer', 'grab', 'move']);
const LONGEST_LABEL = 120;
const TALLEST_ITEM = 60;

const listening = new WeakSet<Element>();

export function markListening(element: Element): void {
  listening.add(element);
}

const hasListener = (element: Element) => listening.has(element) || element.matches(HANDLED);
const lengthOf = (element: Element) => element.textContent?.trim().length ?? 0;
const dataOf = (element: Element) => element.getAttributeNames().find((name) => /^data-(?!v-|test)/.test(name));
const kindOf = (element: Element) => element.classList[0] ?? dataOf(element);

const saysTheSame = (a: Element, b: Element) => a.textContent?.trim() === b.textContent?.trim();

/** Whether a surface inside another takes clicks of its own, as the star in a row does. */
export function actsAlone(element: Element, surface: Element): boolean {
  return hasListener(element) && !saysTheSame(element, surface) && !liesUnder(element, surface);
}

/** Whether a clickable holds more than a name can tell: cells, controls or much text. */
export function isComposite(element: Element): boolean {
  if (element.localName === 'tr' || element.getAttribute('role') === 'row') return true;
  if (firstIn(element, CONTROL_SELECTOR) || squeeze(element.textContent ?? '').length > LONGEST_LABEL) return true;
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
function takesClicks(visibility: Visibility): boolean {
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
  const isHuge = box.width * box.height > (innerWidth * innerHeight) / 2 && element.childElementCount > 0;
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
