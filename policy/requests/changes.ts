/** A plain save tells its deed by the fields that it changes. */
import type { Edit, Finding, InferredKind } from '../../core/gate.ts';
import { namesPassword, type RequestField } from '../../core/page-request.ts';
import { isPrivilege, kindsOfOption } from '../controls/read-prose.ts';
import { plain, words } from '../controls/words.ts';
import { isOn, type Operation } from './operation.ts';
import { anyWord, wordsOf } from './vocabulary.ts';

/** A request with more fields than this carries a whole record, of which most is as it was. */
const MOST_OWN_FIELDS = 6;

const ACCESS =
  anyWord(`(role|permission|privilege|right|acl|scope|grant|collaborator|member|owner)s?( ids?)?$, privs?$, (user )?groups( \\w+)?$
  (access|permission|auth) (level|mode|control), ^access$, (is|make|site|super|grafana)? ?admin(istrator)?$, super ?user, sysop, sudo, staff$, ^restricted$
  visibility$, ^(is )?(private|public)$, anonymous, (can|allow|open|enable|disable|prohibit|require) (\\w+ )?(regist\\w+|sign ?up|log ?in|sign ?in|auth\\w*), (can|allow|enable|disable) (force )?(push|merge|write|edit|delete|upload|create|manage), white ?list, allow ?list, two factor, 2fa`);
const LOGIN = anyWord('e ?mail( address)?$, user ?name$, login( name)?$');
const PERSON = anyWord('users?, accounts?, profile, members?, me, admin, new, recovery, primary, login');
const STATE = anyWord('(status|state|stage)( id)?$');
const SWITCH = anyWord(
  '^(\\w+ )?(is )?(active|inactive|enabled|disabled|(b)?locked|banned|suspended|archived|paused|published|approved|deleted|maintenance( mode)?)$',
);
const STATES: [InferredKind, RegExp][] = [
  ['delete', anyWord('trash(ed)?, deleted?, spam, cancel+ed, void(ed)?, terminated')],
  ['payment', anyWord('refunded')],
  ['send', anyWord('publish(ed)?, live, sent')],
  ['account', anyWord('(b)?locked, banned, suspended, private, public')],
  [
    'admin',
    anyWord(
      '(in)?active, (dis|en)abled, archived, closed, rejected, approved, paused, stopped, paid, shipped, unpublished, offline, retired',
    ),
  ],
];

interface Change {
  /** The field's names, in the page and in the request. */
  names: string[];
  label: string;
  values: string[];
  edit?: Edit;
}

const leafOf = ({ name }: RequestField) => wordsOf(name.split(/[.[]/).findLast((part) => /[a-z]/i.test(part)) ?? '');

function carries(field: RequestField, { name, label, value }: Edit): boolean {
  const [own, said] = [wordsOf(field.name), [name, label].map(wordsOf)];
  return (
    said.some((each) => each !== '' && (each === own || each === leafOf(field))) ||
    (field.value.length > 1 && !/^(on|off)$/.test(field.value) && field.value.toLowerCase() === value?.toLowerCase())
  );
}

function changesOf({ fields }: Operation, edits: Edit[], onlyCarried: boolean): Change[] {
  const made = edits
    .filter(({ picksRow }) => !picksRow)
    .map((edit) => {
      const sent = fields.filter((field) => carries(field, edit));
      const names = [wordsOf(edit.name), wordsOf(edit.label), ...sent.map(leafOf)];
      return { names, label: edit.label, values: [edit.value ?? '', ...sent.map(({ value }) => value)], edit, sent };
    });
  // A choice that the request carries under another name, or a click that set something, is among the other fields.
  const isExplained = made.length > 0 && made.every(({ edit, sent }) => edit.isText || sent.length > 0);
  const others = isExplained || fields.length > MOST_OWN_FIELDS ? [] : fields.filter(({ value }) => value !== '');
  return [
    ...made.filter(({ sent }) => !onlyCarried || sent.length > 0),
    ...others.map((field) => ({ names: [leafOf(field)], label: '', values: [field.value] })),
  ];
}

function kindOf({ names, label, values, edit }: Change, isPersonal: boolean): InferredKind | undefined {
  const is = (pattern: RegExp) => names.some((name) => pattern.test(name));
  const changesLogin = is(LOGIN) && edit?.isText && (is(anyWord('new')) || (isPersonal && Boolean(edit.was)));
  if (changesLogin) return 'account';
  if (edit?.isText && !edit.suggests) return edit.was && is(anyWord('rename (table|database)')) ? 'admin' : undefined;
  const chosen = edit?.value === 'on' || edit?.value === 'off' ? label : (edit?.value ?? '');
  if (is(ACCESS) || isPrivilege(chosen) || words('fields', 'access').in(plain(label))) return 'account';
  if (is(SWITCH))
    return is(anyWord('deleted')) ? 'delete' : is(anyWord('published')) && values.some(isOn) ? 'send' : 'admin';
  const state = is(STATE) && STATES.find(([, pattern]) => values.some((value) => pattern.test(wordsOf(value))));
  return state ? state[0] : edit?.value === 'off' ? undefined : kindsOfOption(chosen)[0];
}

export function changeFindings(operation: Operation, edits: Edit[], onlyCarried = false): Finding[] {
  const isPersonal = operation.names.flat().some((part) => PERSON.test(part));
  const found = changesOf(operation, edits, onlyCarried).flatMap((change): Finding[] => {
    const kind = kindOf(change, isPersonal);
    const said = `${change.label || change.names.find(Boolean)}: ${change.values.find(Boolean) ?? ''}`;
    return kind ? [{ kind, rule: 'it saves a change of role, access or status', words: said }] : [];
  });
  // One password may only prove who is there. A new one is named so, comes twice, or comes with a whole profile.
  const passwords = operation.fields.filter(({ name, value }) => namesPassword(name) && isOn(value));
  const fresh = passwords.find(({ name }) => /new|1/i.test(name) || (passwords.length > 1 && isPersonal));
  return fresh ? [...found, { kind: 'account', rule: 'it carries a new password', words: fresh.name }] : found;
}
