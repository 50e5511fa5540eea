import type { Abilities, Entry, FileKind, PageApi } from '../../core/page-api.ts';
import { checkedState, expandedState, isDisabled } from '../aria/control.ts';
import { isEditingHost } from '../aria/roles.ts';
import { editContextOf } from '../dom/edit-context.ts';
import { closest, deepQuery, elementOf, numberOf, shadowOf } from '../dom/flat-tree.ts';
import { defaultButton } from '../gate/trigger.ts';
import { areaBehind, editorBehind, isTerminal } from './editor-textarea.ts';
import { isSameValue } from './same-value.ts';

const KEYED_INPUTS = new Set(['text', 'search', 'email', 'url', 'tel', 'password', 'number']);
const ASSIGNED_INPUTS = new Set(['date', 'time', 'month', 'week', 'datetime-local', 'range', 'color']);
const FIELDS =
  'input:not([type=hidden],[aria-hidden=true]),textarea:not([aria-hidden=true]),select,[contenteditable=true],[contenteditable=""],[role=slider]';

export function entryOf(element: Element): Entry | undefined {
  if (element instanceof HTMLInputElement) {
    if (KEYED_INPUTS.has(element.type)) return 'line';
    return ASSIGNED_INPUTS.has(element.type) ? 'assigned' : undefined;
  }
  if (editorBehind(element)) return isTerminal(element) ? 'terminal' : 'editor';
  if (element instanceof HTMLTextAreaElement) return 'lines';
  const role = element.getAttribute('role');
  if (isEditingHost(element)) return role === 'spinbutton' ? 'segment' : 'editor';
  if (editContextOf(element)) return 'editor';
  return role === 'slider' || role === 'spinbutton' ? 'stepped' : undefined;
}

/** The field that an element stands for: itself, the one it labels, or the only one it wraps. */
function fieldOf(element: Element): Element {
  if (element.matches(FIELDS) || editContextOf(element) || checkedState(element) !== undefined) return element;
  const isEditable = element instanceof HTMLElement && element.isContentEditable;
  const host = closest(element, (next) => editContextOf(next) !== undefined || (isEditable && isEditingHost(next)));
  const labelled = element.closest('label')?.control;
  const inner = deepQuery(FIELDS, shadowOf(element) ?? element);
  return host ?? labelled ?? areaBehind(element) ?? (inner.length === 1 ? inner[0] : undefined) ?? element;
}

/** Enter sends a form that has no button only when it has a single field. */
function submitterOf(form: HTMLFormElement): Element | undefined {
  const button = defaultButton(form);
  if (button?.checkVisibility()) return button;
  const lines = [...form.querySelectorAll('input')].filter((field) => entryOf(field) === 'line');
  return button || lines.length === 1 ? lines.find((field) => field.checkVisibility()) : undefined;
}

export const fileKindOf = (input: HTMLInputElement): FileKind =>
  input.webkitdirectory ? 'folder' : input.multiple ? 'many' : 'one';

export const abilities: PageApi['abilities'] = (node) => {
  const element = elementOf(node);
  if (!element) return null;
  const field = fieldOf(element);
  const pressed =
    field.getAttribute('aria-pressed') ??
    (field.getAttribute('role') === 'option' ? field.getAttribute('aria-selected') : null);
  const found: Abilities = {
    field: numberOf(field),
    entry: entryOf(field),
    readonly: field.hasAttribute('readonly') || field.getAttribute('aria-readonly') === 'true',
    unlocks: /readonly/i.test(`${field.getAttribute('onfocus')}${field.getAttribute('onclick')}`),
    select: field instanceof HTMLSelectElement,
    datalist: field instanceof HTMLInputElement && field.list !== null,
    checked: checkedState(field) ?? (pressed === null ? undefined : pressed === 'true'),
    radio: field.matches('[type=radio],[role=radio]'),
    expanded: expandedState(element),
    disabled: isDisabled(field),
    submits: element.matches(
      'form :is(button:not([type=button]),[type=submit]):not([aria-haspopup],[aria-expanded],[role])',
    ),
  };
  if (field instanceof HTMLInputElement && field.type === 'file') found.file = fileKindOf(field);
  const list = element instanceof HTMLOptionElement ? element.closest('select') : null;
  if (list && element instanceof HTMLOptionElement) found.option = { list: numberOf(list), label: element.label };
  const submitter = element instanceof HTMLFormElement && submitterOf(element);
  if (submitter) found.submitter = numberOf(submitter);
  return found;
};

export function announce(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Dates and ranges are assigned: what their keys mean depends on the locale. False if the field would not take it. */
export const assign: PageApi['assign'] = (node, text) => {
  const field = elementOf(node);
  if (!(field instanceof HTMLInputElement)) return false;
  const trial = field.cloneNode() as HTMLInputElement;
  trial.value = text.trim();
  if (!isSameValue(trial.value, text) && !(field.type === 'datetime-local' && trial.value)) return false;
  field.focus();
  field.value = trial.value;
  announce(field);
  return true;
};

export const slider: PageApi['slider'] = (node) => {
  const read = (name: string, otherwise: number) =>
    Number(elementOf(node)?.getAttribute(`aria-value${name}`) ?? otherwise);
  return elementOf(node)?.hasAttribute('aria-valuenow')
    ? { now: read('now', 0), min: read('min', -Number.MAX_VALUE), max: read('max', Number.MAX_VALUE) }
    : null;
};
