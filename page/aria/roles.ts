import { getRole } from 'dom-accessibility-api';
import { editContextOf } from '../dom/edit-context.ts';

export const CONTROL_ROLES = new Set(
  `button link checkbox radio switch textbox searchbox combobox slider spinbutton tab option treeitem
  menuitem menuitemcheckbox menuitemradio`.split(/\s+/),
);

export const FIELD_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'slider', 'spinbutton', 'listbox']);

export const TOGGLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);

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
export function declaredRole(element: Element): string | undefined {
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
