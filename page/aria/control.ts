import { cut, folded, plural, squeeze } from '../../core/text.ts';
import type { Control } from '../../core/view.ts';
import { closest, numberOf } from '../dom/flat-tree.ts';
import { computeVisibility, type Visibility, visibilityOf } from '../dom/visibility.ts';
import { editorBehind } from '../fields/editor-textarea.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { labelOf, nameOf, visibleText } from './display-name.ts';
import { placeholderOf } from './fallback-name.ts';
import { controlRole, isEditingHost, roleOf } from './roles.ts';
import { Rows } from './row-label.ts';

const VALUE_LENGTH = 1_000;
const DATE_PATTERN = /\b(dd|mm|yy|yyyy)[/.-](dd|mm|yy)/i;
const CHECKABLE = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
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
  if (checked === null) return CHECKABLE.has(element.getAttribute('role') ?? '') ? false : undefined;
  return checked === 'mixed' ? checked : checked === 'true';
}

export function expandedState(element: Element): boolean | undefined {
  const { parentElement } = element;
  if (element.localName === 'summary' && parentElement instanceof HTMLDetailsElement) return parentElement.open;
  return element.hasAttribute('aria-expanded') ? element.getAttribute('aria-expanded') === 'true' : undefined;
}

const aria = (element: Element, name: string) => element.getAttribute(`aria-${name}`) === 'true';

const STATES: Record<string, (element: Element) => boolean> = {
  checked: (element) => checkedState(element) === true,
  unchecked: (element) => checkedState(element) === false,
  mixed: (element) => checkedState(element) === 'mixed',
  selected: (element) => aria(element, 'selected'),
  expanded: (element) => expandedState(element) === true,
  collapsed: (element) => expandedState(element) === false,
  pressed: (element) => aria(element, 'pressed'),
  disabled: (element) => element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null,
  readonly: (element) => element.hasAttribute('readonly') || aria(element, 'readonly'),
  required: (element) => element.hasAttribute('required') || aria(element, 'required'),
  invalid: (element) =>
    !['false', ''].includes(element.getAttribute('aria-invalid') ?? '') || element.matches(':user-invalid'),
};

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
  if (element instanceof HTMLTextAreaElement) return editorBehind(element) ? '' : element.value;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => squeeze(option.label)).join(', ');
  if (isEditingHost(element)) return editorText(element);
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

export function scrollPosition(pane: Element): string {
  const down = pane.scrollHeight - pane.clientHeight;
  // A chat that is laid out from the bottom counts its offset from the end, below zero.
  const top = pane.scrollTop + (getComputedStyle(pane).flexDirection === 'column-reverse' ? down : 0);
  const [offset, range] = down > 4 ? [top, down] : [Math.abs(pane.scrollLeft), pane.scrollWidth - pane.clientWidth];
  if (offset < 1) return down > 4 ? 'at the top' : 'at the left';
  return offset >= range - 1 ? 'at the end' : `at ${Math.min(99, Math.max(1, Math.round((offset / range) * 100)))}%`;
}

function noteOn(element: Element, name: string): string | undefined {
  if (element instanceof HTMLSelectElement) return plural(element.options.length, 'option');
  if (editorBehind(element)) return 'editor of the text below';
  if (element instanceof HTMLCanvasElement) return 'canvas: take a screenshot';
  if (element instanceof HTMLInputElement) {
    if (element.type === 'range') return `${element.min || 0} to ${element.max || 100}`;
    if (FORMATTED_INPUTS.has(element.type) && !element.value) return element.type;
  }
  if (element.getAttribute('draggable') === 'true') return 'draggable';
  // A tooltip is often a poor name, and a pattern such as DD/MM/YYYY says how to fill the field.
  const placeholder = placeholderOf(element);
  const helps = name === element.getAttribute('title') || DATE_PATTERN.test(placeholder);
  return placeholder && helps && placeholder !== name ? `placeholder: ${cut(placeholder, 60)}` : undefined;
}

export function digestOf(text: string): number {
  let digest = 0;
  for (let i = 0; i < text.length; i++) digest = (Math.imul(digest, 31) + text.charCodeAt(i)) | 0;
  return digest;
}

/** What a control shows besides its name: a custom list's choice, or a count on a button labelled "Cart". */
function faceOf(visibility: Visibility, name: string): string | undefined {
  const { element } = visibility;
  const labelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (!labelled && element.getAttribute('role') !== 'combobox') return undefined;
  const face = squeeze(visibleText(visibility, 100));
  return /[\p{L}\p{N}]/u.test(face) && !folded(name).includes(folded(face)) ? face : undefined;
}

export function describeControl(visibility: Visibility, role: string, rows: Rows): Control {
  const { element } = visibility;
  const name = nameOf(visibility, role);
  const states = Object.keys(STATES).filter((state) => STATES[state]?.(element));
  const control: Control = {
    node: numberOf(element),
    role,
    name,
    states,
    ...rows.labelOf(element),
    note: noteOn(element, name),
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
