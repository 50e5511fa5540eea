/** A plain save tells its deed by the fields that it changes. */
import type { Edit, Finding, InferredKind } from '../../core/gate.ts';
import { namesPassword, type RequestField } from '../../core/page-request.ts';
import { isPrivilege, kindsNamedIn, kindsOfOption } from '../controls/read-prose.ts';
import { plain, words } from '../controls/words.ts';
import { isOn, type Operation } from './operation.ts';
import { anyWord, CHANGES, stateIn, wordsOf } from './vocabulary.ts';

/** A request with more fields than this carries a whole record, of which most is as it was. */
const MOST_OWN_FIELDS = 6;

const ACCESS = anyWord(`
  (role|permission|privilege|right|acl|scope|grant|collaborator|member|owner)s?( ids?)?$, privs?$, groups( \\w+)?$, user ?group
  (access|permission|auth) (level|mode|control), ^access$, (user|account) (type|level)$, admin(istrator)?$, super ?(user|admin), sysop, sudo
  staff$, ^restricted$, visibility$, ^(is )?(private|public)$, anonymous, (white|allow) ?list, two factor, 2fa
  (can|allow|open|enable|disable|prohibit|require) (\\w+ )?(regist\\w+|sign ?up|log ?in|sign ?in|auth\\w*)
  (can|allow|enable|disable) (force )?(push|merge|write|edit|delete|upload|create|manage)`);
const LOGIN = anyWord('e ?mail( address)?$, user ?name$, login( name)?$');
const PERSON = anyWord('users?, accounts?, profile, members?, me, admin, new, recovery, primary, login');
const STATUS = anyWord('status( id)?$');
const STATE = anyWord('(status|state|stage)( id)?$');
/** The steps of everyday work, which reach nobody and end nothing. */
const MILD = anyWord(
  'new, open, to ?do, doing, (in )?progress, review, pending, (un)?read, online, away, busy, all, any',
);
const SWITCH = anyWord(
  '^(\\w+ )?(is )?(active|inactive|enabled|disabled|b?locked|banned|suspended|archived|paused|published|approved|deleted|maintenance( mode)?)$',
);
/** A value that a programmer has written, under whichever name. */
const DESTROYS = /^(delete|destroy|purge|wipe|erase|truncate)([_-][a-z]+|[A-Z][a-z]+)?$/;
const CONTENT = anyWord(
  'q, s, query, search, filter, name, title, text, body, tag, label, icon, key, tab, event, method',
);

interface Change {
  /** The field's names, in the page and in the request. */
  names: string[];
  label: string;
  values: string[];
  /** The request is known to carry it. */
  isSent: boolean;
  /** It lies inside another field, as the parts of a document do. */
  isNested?: boolean;
  edit?: Edit;
}

const leafOf = ({ name }: RequestField) => wordsOf(name.split(/[.[]/).findLast((part) => /[a-z]/i.test(part)) ?? '');

function carries(field: RequestField, { name, label, value, byButton }: Edit): boolean {
  const leaf = leafOf(field);
  if (byButton) return ACCESS.test(leaf) && ` ${wordsOf(`${name} ${label}`)} `.includes(` ${leaf} `);
  return (
    [name, label].map(wordsOf).some((each) => each !== '' && (each === wordsOf(field.name) || each === leaf)) ||
    (field.value.length > 1 && !/^(on|off)$/.test(field.value) && field.value.toLowerCase() === value?.toLowerCase())
  );
}

function changesOf({ fields, method }: Operation, edits: Edit[], onlyCarried: boolean): Change[] {
  const made = edits.flatMap((edit): Change | [] => {
    const sent = fields.filter((field) => carries(field, edit));
    if (edit.picksRow || (edit.byButton && sent.length === 0)) return [];
    const names = [wordsOf(edit.name), wordsOf(edit.label), ...sent.map(leafOf)];
    const values = [edit.value ?? '', ...sent.map(({ value }) => value)];
    return { names, label: edit.label, values, isSent: sent.length > 0, edit };
  });
  // A choice that the request carries under another name, or a click that set something, is among the other fields.
  const isExplained = made.length > 0 && made.every(({ edit, isSent }) => edit?.isText || isSent);
  const others = isExplained || fields.length > MOST_OWN_FIELDS ? [] : fields.filter(({ value }) => value !== '');
  return [
    ...made.filter(({ isSent }) => isSent || !onlyCarried),
    ...others.map((field) => ({
      names: [leafOf(field)],
      label: '',
      values: [field.value],
      isSent: method !== 'POST',
      isNested: field.name.includes('.'),
    })),
  ];
}

function kindOf(
  { names, label, values, isSent, isNested, edit }: Change,
  isPersonal: boolean,
): InferredKind | undefined {
  const is = (pattern: RegExp) => names.some((name) => pattern.test(name));
  if (is(LOGIN) && edit?.isText && (is(anyWord('new')) || (isPersonal && edit.was))) return 'account';
  if (edit?.isText && !edit.suggests) return edit.was && is(anyWord('rename (table|database)')) ? 'admin' : undefined;
  const chosen = edit?.toggles ? label : (edit?.value ?? '');
  if (is(ACCESS) || isPrivilege(chosen) || words('fields', 'access').in(plain(label))) return 'account';
  if (is(SWITCH)) return (values.some(isOn) && names.map(stateIn).find(Boolean)) || 'admin';
  const state = is(STATE) ? values.map((value) => stateIn(wordsOf(value))).find(Boolean) : undefined;
  // What a status means is the application's own affair, in its own language.
  const isMild =
    values.some((value) => MILD.test(wordsOf(value))) || (!edit?.was && values.some((value) => /draft/i.test(value)));
  if (state || (is(STATUS) && isSent && !isMild)) return state ?? 'admin';
  if (!edit) return !isNested && !is(CONTENT) && values.some((value) => DESTROYS.test(value)) ? 'delete' : undefined;
  if (edit.value === 'off') return undefined;
  if (edit.toggles && is(anyWord('(delete|destroy)$'))) return 'delete';
  return (names.some((name) => words('fields', 'command').in(name)) ? kindsNamedIn : kindsOfOption)(chosen)[0];
}

/** One password may only prove who is there. A new one is named so, comes twice, or is typed into what is then saved. */
function newPasswordIn({ fields, method, names }: Operation, edits: Edit[], isPersonal: boolean): string | undefined {
  const passwords = fields.filter(({ name, value }) => namesPassword(name) && isOn(value));
  const saves = method !== 'POST' || names.flat().some((part) => CHANGES.test(part) || /config|settings/.test(part));
  const isSet = saves && edits.some(({ isPassword }) => isPassword);
  return passwords.find(
    ({ name }) => /new|1/i.test(name) || (passwords.length > 1 && isPersonal) || (isSet && !/old|current/i.test(name)),
  )?.name;
}

/** Whether all that the agent has changed is plain text, such as a name. */
export const onlyRewords = (edits: Edit[]): boolean =>
  edits.length > 0 && edits.every(({ isText, suggests, isPassword, was }) => isText && !suggests && !isPassword && was);

export function changeFindings(operation: Operation, edits: Edit[], onlyCarried = false): Finding[] {
  const isPersonal = operation.names.flat().some((part) => PERSON.test(part));
  const found = changesOf(operation, edits, onlyCarried).flatMap((change): Finding[] => {
    const kind = kindOf(change, isPersonal);
    const said = `${change.label || change.names.find(Boolean)}: ${change.values.find(Boolean) ?? ''}`;
    return kind ? [{ kind, rule: 'it saves a change of role, access or status', words: said }] : [];
  });
  const password = newPasswordIn(operation, edits, isPersonal);
  return password ? [...found, { kind: 'account', rule: 'it carries a new password', words: password }] : found;
}
