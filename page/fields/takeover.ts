import type { NativePicker, TakeoverApi } from '../../core/takeover.ts';
import { squeeze } from '../../core/text.ts';
import { deepActiveElement } from '../dom/flat-tree.ts';
import { announce } from './fields.ts';

const PICKED_TYPES = ['date', 'datetime-local', 'month', 'week', 'time', 'color'];

let picking: HTMLSelectElement | HTMLInputElement | undefined;

export const selectedText: TakeoverApi['selectedText'] = () => {
  const active = deepActiveElement();
  if (!document.hasFocus() || active.matches('iframe,frame,input[type=password]')) return '';
  return getSelection()?.toString() ?? '';
};

function pickerOf(field: HTMLSelectElement | HTMLInputElement): NativePicker | null {
  const label = squeeze(field.ariaLabel ?? field.labels?.[0]?.firstChild?.textContent ?? '');
  if (field instanceof HTMLInputElement) {
    const { type: input, value, min, max, step } = field;
    return PICKED_TYPES.includes(input) ? { type: 'field', label, value, input, min, max, step } : null;
  }
  // A list that the page styles itself opens inside the page, and so in its picture.
  if (getComputedStyle(field).appearance === 'base-select') return null;
  const options = [...field.options].map((option) => ({
    label: [option.closest('optgroup')?.label, option.label].filter(Boolean).join(': '),
    disabled: option.matches(':disabled,[hidden]'),
  }));
  return { type: 'list', label, value: String(field.selectedIndex), options };
}

export const takePicker: TakeoverApi['takePicker'] = () => {
  const field = deepActiveElement();
  if (!(field instanceof HTMLSelectElement || field instanceof HTMLInputElement)) return null;
  const picker = field.matches(':is(:open)') ? pickerOf(field) : null;
  if (!picker) return null;
  picking = field;
  // The popup would take the keys, and closes as its field loses the focus.
  field.blur();
  field.focus();
  return picker;
};

export const setPicked: TakeoverApi['setPicked'] = (value) => {
  const field = picking;
  picking = undefined;
  if (!field || value === (field instanceof HTMLSelectElement ? String(field.selectedIndex) : field.value)) return;
  if (field instanceof HTMLSelectElement) field.selectedIndex = Number(value);
  else field.value = value;
  announce(field);
};
