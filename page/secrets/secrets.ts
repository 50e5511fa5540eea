import { SECRET_BINDING } from '../../core/page-api.ts';
import { mayBeKey } from '../../core/text.ts';
import { deepActiveElement, deepQuery, numberOf } from '../dom/flat-tree.ts';
import { listen } from '../dom/listen.ts';
import { isTextControl } from '../dom/native-fields.ts';
import { secretKind, takesKey } from './secret-kind.ts';

const vouched = new WeakSet<Element>();
const reported = new WeakMap<Element, string>();

let hasHeld = false;

/** The page may have copied it anywhere, in any form, before it emptied the field. */
export const hasHeldSecret = (): boolean => hasHeld;

export function markSecret(element: Element): void {
  hasHeld = true;
  vouched.add(element);
}

export const isMarkedSecret = (element: Element): boolean => vouched.has(element);

/** A field's value, and what holds it. Boxes of one character each hold one code together. */
function wholeOf(field: Element): [Element, string] {
  if (!isTextControl(field)) return [field, ''];
  let group = field.maxLength === 1 ? field.parentElement : null;
  for (let level = 0; group && level < 3; level++, group = group.parentElement) {
    const boxes = [...group.querySelectorAll('input')].filter((box) => box.maxLength === 1);
    if (boxes.length > 1) return [group, boxes.map((box) => box.value).join('')];
  }
  return [field, field.value];
}

/** Whether a field's value must not be shown. The value then goes to the scrubber, in case the page echoes it. */
export function guardsSecret(element: Element): boolean {
  const isSecretField = secretKind(element) !== undefined;
  const isKeyField = !isSecretField && takesKey(element);
  if (!isSecretField && !isKeyField && !vouched.has(element)) return false;
  const [holder, value] = wholeOf(element);
  // The model may type here unasked, and must not get words hidden that the gate reads.
  if (isKeyField && !mayBeKey(value)) return value !== '';
  const report: unknown = Reflect.get(globalThis, SECRET_BINDING);
  if (value !== (reported.get(holder) ?? '') && typeof report === 'function') {
    hasHeld = true;
    reported.set(holder, value);
    report(JSON.stringify([numberOf(holder), value]));
  }
  return true;
}

/** Why a field was rejected. Chrome's own words count a value's characters, which a secret must not give away. */
export function complaintOf(field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement): string {
  const { valueMissing, customError } = field.validity;
  return valueMissing || customError || !guardsSecret(field) ? field.validationMessage : 'The value is not accepted.';
}

/** Whether a selector could tell a part of a secret, as `[value^=a]` does where the markup holds the value. */
export function probesSecret(selector: string): boolean {
  if (!/[~|^$*]=/.test(selector) || !/value|\\/i.test(selector)) return false;
  return deepQuery('input[value]:not([value=""])').some(guardsSecret);
}

export function watchSecrets(): void {
  const check = () => {
    const field = deepActiveElement();
    if (isTextControl(field)) guardsSecret(field);
  };
  // These run before the page's own listeners, so the scrubber knows a value before the page can echo it.
  for (const type of ['focusin', 'input']) listen(type, check, true);
}
