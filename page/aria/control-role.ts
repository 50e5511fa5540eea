import { firstIn } from '../dom/flat-tree.ts';
import { isNativeField } from '../dom/native-fields.ts';
import type { Visibility } from '../dom/visibility.ts';
import { isDecoration, repeatsNextLink } from './decoration.ts';
import { CONTROL_ROLES, CONTROL_SELECTOR, declaredRole, isEditingHost, TOGGLE_ROLES } from './roles.ts';
import { LONGEST_LABEL, lengthOf, takesClicks } from './surfaces.ts';

const TOGGLES = [...TOGGLE_ROLES].map((role) => `[role=${role}]`).join();
const MENUS = '[role=menu],[role=menubar]';
/** These listen for the controls in them. */
const GROUP_ROLES = new Set(['toolbar', 'tablist', 'menubar', 'radiogroup']);
const ITEM_ROLES = new Set(['listitem', 'row', 'generic']);

/** The role under which an element gets a ref, if it gets one. */
export function controlRole(visibility: Visibility, role: string | undefined): string | undefined {
  const { element } = visibility;
  // An editor keeps such a text area behind its text, for its own use.
  if (element instanceof HTMLTextAreaElement && element.ariaHidden === 'true' && Number(visibility.style.zIndex) < 0)
    return undefined;
  // A list's face may call itself a text box that cannot be typed in.
  if (
    role === 'textbox' &&
    element.ariaReadOnly === 'true' &&
    !isNativeField(element) &&
    element.closest('[role=combobox]')
  )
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
