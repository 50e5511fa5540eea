/** Many fields parse, clamp or drop their text only as they are left, which is after it has been read back. */

import type { PageApi } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import { describe, fieldValue } from '../aria/control.ts';
import { closest, deepActiveElement, lineage } from '../dom/flat-tree.ts';
import { listen } from '../dom/listen.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { textOf } from '../select/option-text.ts';
import { OPTIONS } from '../select/options.ts';
import { hangsFrom } from '../select/popup.ts';
import { entryOf } from './fields.ts';
import { isFormatted, isSameDay, withoutSigns } from './same-value.ts';

const LONGEST = 200;
const LEAVING_KEYS = new Set(['Tab', 'Escape', 'Shift']);

/** The fields that were typed in, for as long as the caller takes each to hold `value`. */
const typed = new Map<Element, { value: string; left: boolean }>();
let lost: Element | undefined;

export function noteTyped(field: Element, value: string): void {
  if (value && value.length <= LONGEST && !guardsSecret(field)) typed.set(field, { value, left: false });
  else typed.delete(field);
}

/** The form has been sent or put to other use, and what becomes of its fields is the page's answer. */
export const forgetTyped = (): void => typed.clear();

/** A reply has shown the fields as they are now. */
export function noteShown(): void {
  for (const [field, entry] of typed) {
    if (!field.isConnected || fieldValue(field) !== entry.value) typed.delete(field);
    else entry.left = deepActiveElement() !== field;
  }
}

/** A suggestion, a calendar's day, or an icon that steps or clears is there to change the field. */
function servesField(hit: Element, field: Element): boolean {
  if (hit === field || hangsFrom(hit, field) || closest(hit, OPTIONS)) return true;
  const button = closest(hit, 'button,[role=button]');
  return button !== undefined && !/\p{L}/u.test(button.textContent ?? '');
}

export function watchBlur(): void {
  const leave = (event: Event) => {
    if (!event.isTrusted) return;
    const [hit] = event.composedPath();
    for (const [field, entry] of typed) {
      const edits =
        event instanceof KeyboardEvent
          ? !LEAVING_KEYS.has(event.key) && deepActiveElement() === field
          : event.type === 'pointerdown' &&
            hit instanceof Element &&
            (entry.left ? hit === field : servesField(hit, field));
      if (edits || (!entry.left && fieldValue(field) !== entry.value)) typed.delete(field);
      else entry.left = true;
    }
  };
  for (const type of ['keydown', 'pointerdown', 'blur']) listen(type, leave, true);
}

/** A field of tags empties itself, and shows the text beside it. */
function standsBeside(field: Element, text: string): boolean {
  const boxes = [...lineage(field)].slice(1, 4).filter((box) => box.getBoundingClientRect().height < 120);
  const shown = boxes.map((box) => withoutSigns(textOf(box))).join(' ');
  return text.split(',').every((piece) => shown.includes(withoutSigns(piece)));
}

function hasKept(field: Element, value: string): boolean {
  const now = fieldValue(field)?.trim() ?? '';
  const onlyAdds = /\p{L}/u.test(value) && withoutSigns(now).includes(withoutSigns(value));
  const kept = now ? isFormatted(now, value) || isSameDay(now, value) || onlyAdds : standsBeside(field, value);
  return kept || !field.checkVisibility() || !entryOf(field);
}

/** Whether a field has made something else of its text since it was left. It is true once for each. */
export function changedOnBlur(): boolean {
  [lost] = [...typed].find(([field, { value, left }]) => left && !hasKept(field, value)) ?? [];
  return lost !== undefined && typed.delete(lost);
}

export const checkTyped: PageApi['checkTyped'] = () => ({
  lost: changedOnBlur() ? lostText() : undefined,
  watching: typed.size > 0,
});

export const lostText: PageApi['lostText'] = () => ({
  name: (lost && describe(lost)?.name) ?? '',
  value: cut((lost && !guardsSecret(lost) && fieldValue(lost)) || '', LONGEST),
});
