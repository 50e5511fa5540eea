import type { PageApi } from '../../core/page-api.ts';
import { cut, folded, squeeze } from '../../core/text.ts';
import { fieldValue } from '../aria/control.ts';
import { elementOf, numberOf } from '../dom/flat-tree.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { becameTags, splitsCallingCode } from './beside.ts';
import { noteTyped } from './blur-check.ts';
import { entryOf } from './fields.ts';
import { isFormatted, withoutSigns } from './same-value.ts';

/** The field that was last typed in. */
interface Typing {
  field: Element;
  root: ParentNode;
  /** The boxes that the text went into, or should have. */
  parts: Set<HTMLInputElement>;
}

let typing: Typing | undefined;

export function beginTyping(field: Element): Typing {
  typing = { field, root: field.getRootNode() as Document | ShadowRoot, parts: new Set() };
  return typing;
}

const MARKS = ['id', 'name', 'type', 'aria-label', 'placeholder'];

/** The field itself, or the only one like it once the page has rebuilt it. */
export function presentField({ field, root }: Typing): Element | undefined {
  if (field.isConnected) return field;
  const alike = [...root.querySelectorAll(field.localName)].filter(
    (other) => entryOf(other) && MARKS.every((mark) => other.getAttribute(mark) === field.getAttribute(mark)),
  );
  return alike.length === 1 ? alike[0] : undefined;
}

/** The page has added the rest of a suggestion, and selected it. */
function isCompleted(field: Element, value: string, text: string): boolean {
  return (
    field instanceof HTMLInputElement &&
    field.selectionStart === text.length &&
    field.selectionEnd === value.length &&
    text !== '' &&
    folded(value).startsWith(folded(text))
  );
}

function isAsGood(field: Element, value: string, text: string, exact: boolean): boolean {
  const entry = entryOf(field);
  if (entry === 'editor') return squeeze(value) === squeeze(text) || (!exact && becameTags(field, value, text));
  if (exact || entry === 'lines' || field.matches('[type=password]')) return false;
  const now = field.getAttribute('aria-valuenow');
  if (entry === 'stepped') return now !== null && Number(now) === Number(text);
  if (entry === 'segment' && /^[ap]m?$/i.test(text)) return folded(value).startsWith(folded(text).charAt(0));
  return (
    isFormatted(value, text) ||
    [isCompleted, splitsCallingCode, becameTags].some((explains) => explains(field, value, text))
  );
}

/** Chrome holds a field to its `minlength` only after real keys, which a secret is not typed with. */
const isSecretTooShort = (field: Element) =>
  field instanceof HTMLInputElement &&
  field.value !== '' &&
  field.value.length < field.minLength &&
  guardsSecret(field);

export const holds: PageApi['holds'] = (node, text, exact) => {
  const own = typing && numberOf(typing.field) === node ? typing : undefined;
  const field = own ? presentField(own) : elementOf(node);
  if (!field) return null;
  // One character is meant for one box.
  const parts = own && text.length !== 1 ? [...own.parts].filter((part) => part.isConnected) : [];
  const isSplit = parts.length > 1;
  const value = isSplit ? parts.map((part) => part.value).join('') : (fieldValue(field) ?? '');
  const isSame =
    value === text || (isSplit ? withoutSigns(value) === withoutSigns(text) : isAsGood(field, value, text, exact));
  const matches = isSame && !isSecretTooShort(field);
  if (own) noteTyped(field, matches && !isSplit ? value : '');
  return {
    matches,
    value: [field, ...parts].some(guardsSecret) ? undefined : cut(value, 1_000),
  };
};

export const textIn: PageApi['textIn'] = (node) => {
  const field = elementOf(node);
  return { verbatim: (field && !guardsSecret(field) && fieldValue(field)) || '' };
};
