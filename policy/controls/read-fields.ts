import type { FieldFacts } from '../../core/gate.ts';
import type { Language } from './vocabulary/language.ts';
import { plain, words } from './words.ts';

const PICKED = ['checkbox', 'radio', 'select', 'file', 'range'];
/** A form with more fields than this is about something else than its comment box. */
const MOST_MESSAGE_FIELDS = 6;

const isCalled = (field: FieldFacts, row: keyof Language['fields']) =>
  [plain(field.label), field.hints].some((name) => words('fields', row).in(name));

const takesText = (field: FieldFacts) => !PICKED.includes(field.type) && field.type !== 'iframe';

export const isLongText = (field: FieldFacts): boolean => field.type === 'textarea' || field.type === 'editor';

export const isSearch = (field: FieldFacts): boolean =>
  field.type === 'search' ||
  (isCalled(field, 'search') && !(isLongText(field) && !/search|combobox/.test(field.hints)));

export const isMessage = (field: FieldFacts): boolean =>
  ['text', 'textarea', 'editor'].includes(field.type) &&
  !field.secret &&
  !isSearch(field) &&
  !isCalled(field, 'note') &&
  (isCalled(field, 'message') || /\bsend\b/.test(field.hints));

interface Setting {
  /** The words around the fields speak of writing to someone, */
  talks: boolean;
  /** of other people, */
  people: boolean;
  /** or of signing in or up. */
  signsIn: boolean;
}

/** What a form asks for. */
export function readFields(all: readonly FieldFacts[], { talks, people, signsIn }: Setting) {
  const fields = all.filter(takesText);
  const has = (row: keyof Language['fields']) => fields.some((field) => isCalled(field, row));
  // A contact form's message may be optional, and is still all that the form is for.
  const isContact = fields.length <= MOST_MESSAGE_FIELDS && fields.some((field) => field.type === 'email');
  const isNote = (field: FieldFacts) => isCalled(field, 'note') && !(isContact && isCalled(field, 'message'));
  const prose = fields.filter((field) => isLongText(field) && !isNote(field));
  const passwords = fields.filter((field) => field.secret === 'password');
  const asksNew = fields.some((field) => words('fields', 'newCredential').in(plain(field.label)));
  const onlyPasswords = passwords.length > 0 && passwords.length === fields.length;
  const cardFrame = all.some(({ type, label, hints }) => type === 'iframe' && /card|pay|stripe/i.test(label + hints));
  const cardField = fields.some((field) => field.secret === 'card');
  const addressed = talks || people || has('recipient');
  const isSmall = fields.length <= MOST_MESSAGE_FIELDS && passwords.length === 0;
  return {
    hasFields: all.length > 0,
    hasText: fields.length > 0,
    hasPassword: passwords.length > 0,
    /** They only check who is there: one password, or a code. */
    verifies:
      passwords.length === 1
        ? fields.length <= 2
        : fields.length > 0 && fields.every(({ secret, label }) => secret === 'code' || /code/i.test(label)),
    searches: fields.length > 0 && fields.every(isSearch),
    hasLoneLine:
      fields.length === 1 && fields.every((field) => field.type === 'text' && !field.secret && !isSearch(field)),
    hasSum: has('amount'),
    hasEditor: fields.some((field) => field.type === 'editor'),
    /** They take a card, or a sum and an account. */
    takesMoney: cardField || cardFrame || (has('amount') && (has('bank') || has('recipient'))),
    /** There is a field for prose or for recipients. */
    composes: prose.length > 0 || fields.some(isMessage) || has('recipient') || (talks && fields.length > 0),
    /** Prose is the point of the form, and goes to other people. */
    messages:
      passwords.length < 2 &&
      ((prose.length > 0 && addressed) ||
        (prose.some((field) => isCalled(field, 'message') && !isSearch(field)) && isSmall) ||
        ((talks || fields.length === 1) && fields.some(isMessage))),
    changesCredentials:
      asksNew || (!signsIn && onlyPasswords && (passwords.length > 1 || /\bnew\b/.test(passwords[0]?.hints ?? ''))),
    /** They ask to sign in, to sign up or to search. */
    routine: fields.length > 0 && (signsIn || fields.every(isSearch)),
    /** The options that are chosen and the boxes that are ticked. */
    chosen: all
      .filter((field) => field.filled && PICKED.includes(field.type))
      .map((field) => (field.type === 'select' ? (field.value ?? '') : field.label)),
  };
}
