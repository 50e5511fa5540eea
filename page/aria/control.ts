import { digestOf } from '../../core/digest.ts';
import { cut, folded, plural, squeeze } from '../../core/text.ts';
import type { Control } from '../../core/view.ts';
import { editContextOf } from '../dom/edit-context.ts';
import { closest, numberOf } from '../dom/flat-tree.ts';
import { isNativeField } from '../dom/native-fields.ts';
import { scrollPosition } from '../dom/scroll-position.ts';
import { computeVisibility, type Visibility, visibilityOf } from '../dom/visibility.ts';
import { editorBehind, isTerminal } from '../fields/editor-textarea.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { controlRole } from './control-role.ts';
import { captionOf, labelOf, nameOf } from './display-name.ts';
import { placeholderOf } from './fallback-name.ts';
import { hasUnexpectedFocus } from './focus.ts';
import { lookOf } from './look.ts';
import { isPaintedAsChosen } from './painted-choice.ts';
import { paintedChecked } from './painted-toggle.ts';
import { isEditingHost, roleOf, TOGGLE_ROLES } from './roles.ts';
import { Rows } from './row-label.ts';

const VALUE_LENGTH = 1_000;
const MOST_NAMED_OPTIONS = 6;
const NAMED_OPTIONS_LENGTH = 60;
const SUBMENU_OPENER = '[role=menu] :is([aria-haspopup=true],[aria-haspopup=menu]):not([aria-expanded])';
const DATE_PATTERN = /\b(dd|mm|yy|yyyy)[/.-](dd|mm|yy)/i;
const VALUELESS_INPUTS = new Set(['checkbox', 'radio', 'button', 'submit', 'reset', 'image']);
const FORMATTED_INPUTS = new Set(['date', 'time', 'month', 'week', 'datetime-local', 'color', 'file']);

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || closest(element, '[aria-disabled=true]') !== undefined;
}

const firstDeclared = new WeakMap<Element, string | null | true>();

/** On a switch that is a native box, `aria-checked` is often left as it was written. It counts once the page has changed it. */
function isKeptUp(box: Element, declared: string | null): boolean {
  const first = firstDeclared.get(box);
  firstDeclared.set(box, first === undefined || first === declared ? declared : true);
  return declared !== null && firstDeclared.get(box) === true;
}

export function checkedState(element: Element): boolean | 'mixed' | undefined {
  const checked = element.getAttribute('aria-checked');
  const isBox = element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');
  if (isBox && !(element.role === 'switch' && isKeptUp(element, checked)))
    return element.indeterminate ? 'mixed' : element.checked;
  if (checked === null) {
    const isToggle = TOGGLE_ROLES.has(element.getAttribute('role') ?? '');
    const box = isToggle ? element.querySelector('input[type=checkbox],input[type=radio]') : null;
    return box ? checkedState(box) : (paintedChecked(element) ?? (isToggle ? false : undefined));
  }
  return checked === 'mixed' ? checked : checked === 'true';
}

export function expandedState(element: Element): boolean | undefined {
  const { parentElement } = element;
  if (element.localName === 'summary' && parentElement instanceof HTMLDetailsElement) return parentElement.open;
  return element.hasAttribute('aria-expanded') ? element.getAttribute('aria-expanded') === 'true' : undefined;
}

const aria = (element: Element, name: string) => element.getAttribute(`aria-${name}`) === 'true';

const STATES: Record<string, (element: Element) => boolean> = {
  expanded: (element) => expandedState(element) === true,
  collapsed: (element) => expandedState(element) === false,
  pressed: (element) => aria(element, 'pressed'),
  disabled: (element) => element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null,
  readonly: (element) => element.hasAttribute('readonly') || aria(element, 'readonly'),
  required: (element) => element.hasAttribute('required') || aria(element, 'required'),
  invalid: (element) =>
    !['false', ''].includes(element.getAttribute('aria-invalid') ?? '') || element.matches(':user-invalid'),
  focused: hasUnexpectedFocus,
};

function statesOf(element: Element, role: string): string[] {
  const checked = checkedState(element);
  const states = Object.keys(STATES).filter((state) => STATES[state]?.(element));
  if (aria(element, 'selected') || (checked === undefined && isPaintedAsChosen(element, role)))
    states.unshift('selected');
  if (checked !== undefined) states.unshift(checked === 'mixed' ? checked : checked ? 'checked' : 'unchecked');
  return states;
}

/** An editor's text with one line for each of its blocks. */
function editorText(element: HTMLElement): string {
  const blocks = [...element.childNodes];
  const allBlocks = blocks.every(
    (block) => block instanceof HTMLElement && getComputedStyle(block).display !== 'inline',
  );
  const textOf = (block: Node) => (block instanceof HTMLElement ? block.innerText.replace(/\n$/, '') : '');
  return (allBlocks ? blocks.map(textOf).join('\n') : textOf(element))
    .replace(/\u00a0/g, ' ')
    .replace(/[\u200b\ufeff]/g, '');
}

/** A field's whole value; undefined for what is no field. */
export function fieldValue(element: Element): string | undefined {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map((file) => file.name).join(', ');
    return VALUELESS_INPUTS.has(element.type) ? undefined : element.value;
  }
  if (editorBehind(element)) return '';
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => squeeze(option.label)).join(', ');
  if (isEditingHost(element)) return editorText(element);
  const context = editContextOf(element);
  if (context) return context.text;
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

/** A short list names what else it offers, unless the row above has the same list. */
function optionsNote(list: HTMLSelectElement): string {
  const count = plural(list.options.length, 'option');
  const above = list.closest('tr')?.previousElementSibling?.querySelectorAll('select') ?? [];
  if (list.options.length > MOST_NAMED_OPTIONS || [...above].some((other) => other.textContent === list.textContent))
    return count;
  const isOffered = (option: HTMLOptionElement) =>
    !option.selected && !option.matches(':disabled') && getComputedStyle(option).display !== 'none';
  const labels = [...list.options].filter(isOffered).flatMap((option) => squeeze(option.label) || []);
  const named = labels.join(labels.some((label) => label.includes(',')) ? '; ' : ', ');
  return named && named.length <= NAMED_OPTIONS_LENGTH
    ? `${list.selectedIndex < 0 ? 'options' : 'or'}: ${named}`
    : count;
}

function noteOn(element: Element, role: string, name: string): string | undefined {
  if (element instanceof HTMLSelectElement) return optionsNote(element);
  const editor = editorBehind(element);
  if (editor && !isTerminal(element)) return 'editor of the text below';
  if (editor) return editor.querySelector('canvas') ? 'terminal: read it for its text' : 'terminal';
  if (element instanceof HTMLCanvasElement) return 'canvas: take a screenshot';
  if (element instanceof HTMLInputElement) {
    if (element.type === 'range') return `${element.min || 0} to ${element.max || 100}`;
    if (FORMATTED_INPUTS.has(element.type) && !element.value) return element.type;
  }
  if (role === 'menuitem' && element.matches(SUBMENU_OPENER)) return 'submenu';
  // Tabs and the heads of panels can be dragged in most apps that have them, and no task turns on it.
  const isFurniture = role === 'tab' || (role === 'button' && element.hasAttribute('aria-expanded'));
  if (element.getAttribute('draggable') === 'true' && !isFurniture) return 'draggable';
  // A tooltip is often a poor name, and a pattern such as DD/MM/YYYY says how to fill the field.
  const placeholder = placeholderOf(element);
  const helps = name === element.getAttribute('title') || DATE_PATTERN.test(placeholder);
  return placeholder && helps && placeholder !== name ? `placeholder: ${cut(placeholder, 60)}` : undefined;
}

/** What a control shows besides its name: a custom list's choice, or a count on a button labelled "Cart". */
function faceOf(visibility: Visibility, name: string): string | undefined {
  const { element } = visibility;
  const labelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (!labelled && element.getAttribute('role') !== 'combobox') return undefined;
  const face = captionOf(visibility);
  return /[\p{L}\p{N}]/u.test(face) && !folded(name).includes(folded(face)) ? face : undefined;
}

export function describeControl(visibility: Visibility, role: string, rows: Rows): Control {
  const { element } = visibility;
  const name = nameOf(visibility, role);
  const states = statesOf(element, role);
  const control: Control = {
    node: numberOf(element),
    role,
    name,
    states,
    ...rows.labelOf(element),
    note: noteOn(element, role, name),
    look: isNativeField(element) ? undefined : digestOf(lookOf(element)),
  };
  const value = fieldValue(element) ?? faceOf(visibility, name);
  if (value !== undefined && guardsSecret(element)) {
    states.push('secret');
    control.note = value ? 'filled' : undefined;
  } else if (value) {
    control.value = cut(value, VALUE_LENGTH);
    if (value.length > 50) control.digest = digestOf(value);
  }
  if (element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement)
    control.href = cut(element.href, 2_000);
  return control;
}

export function describePane({ element }: Visibility): Control {
  return {
    node: numberOf(element),
    role: roleOf(element) ?? 'region',
    name: labelOf(element),
    states: ['scrollable'],
    note: scrollPosition(element),
    row: '',
    rowText: '',
  };
}

/** Stands in for the visibility of an element that has none, so that it can still be named. */
function unseen(element: Element): Visibility | undefined {
  const root = computeVisibility(document.documentElement, undefined);
  return root && { ...root, element, style: getComputedStyle(element), box: new DOMRect(), visible: false };
}

/** Describes any element, as the outline would if it gave it a ref. Plain text is known by its leading words. */
export function describe(element: Element, rows = new Rows()): Control | undefined {
  const visibility = visibilityOf(element) ?? unseen(element);
  if (!visibility) return undefined;
  const role = roleOf(element);
  const control = controlRole(visibility, role);
  if (control) return describeControl(visibility, control, rows);
  if (visibility.scrollable) return describePane(visibility);
  return {
    node: numberOf(element),
    role: role ?? 'generic',
    name: labelOf(element),
    states: [],
    ...rows.labelOfRow(element),
  };
}
