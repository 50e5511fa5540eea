import type { Edit, Finding, InferredKind } from '../../core/gate.ts';
import {
  LEFT_OUT_VALUE,
  namesPassword,
  namesStatement,
  type RequestFacts,
  type RequestField,
} from '../../core/page-request.ts';
import { changeFindings, onlyRewords } from './changes.ts';
import { readShell, readSql, type Statement } from './commands.ts';
import { isOn, type Operation, operationOf } from './operation.ts';
import * as says from './vocabulary.ts';

/** What is known of the step that causes a request. */
export interface Occasion {
  edits?: Edit[];
  /** What the markup calls the button that was worked. */
  hints?: string;
  /** Its label. Only a request that was seen to be made has it. */
  label?: string;
  /** That button searches or filters. */
  filters?: boolean;
  /** The step only sets a field, and presses no button that would save the others. */
  fills?: boolean;
  /** Its form asks who is there. */
  signsIn?: boolean;
}

/** `upkeep` keeps a session or a poll alive. */
export type Nature = 'read' | 'write' | 'sign-in' | 'telemetry' | 'upkeep';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const BY_RESOURCE = 'it writes to a resource of that kind';
const SUM = /amount|total|price|card|payment|iban/i;
/** With no token, an address with another verb leads to the form for it. */
const ACTS_AT_ONCE = says.anyWord('deactivate, disable, revoke, grant, roll ?back, ban, (un)?publish, deploy, promote');

type Deed = { kind: InferredKind; words: string };

/** The verb may be last, stand before the record's name, or take its noun from the part before it. */
function deedIn(parts: string[]): Deed | undefined {
  const [last = '', before = ''] = parts.toReversed();
  const both = `${before} ${last}`.trim();
  if (says.READS.test(last) || says.SPARES.test(both.replace(/s /, ' '))) return undefined;
  const state = /^(make|mark|set) /.test(last) ? says.stateIn(last) : undefined;
  const alone = before.split(' ').length <= 2 && !isAsked(last) ? [last, before] : [last];
  const found = [...alone, both].flatMap((words) =>
    says.DEEDS.flatMap(([kind, pattern]) => {
      const [matched] = pattern.exec(words) ?? [];
      return matched && (alone.includes(words) || matched.trim().includes(' ')) ? { kind, words } : [];
    }),
  );
  const deed = found[0] ?? (state && { kind: state, words: last });
  return deed?.kind === 'delete' && isTrifle(parts) ? undefined : deed;
}

const isAsked = (part: string) =>
  says.READS.test(part) || says.READ_NOUNS.test(part) || /^(read|status|info|history|progress)$/.test(part);

/** The address is about a trifle or one of its entries, and not about something else that lies below such a word. */
function isTrifle(parts: string[]): boolean {
  const hasEntry = parts.slice(-2).some((part) => says.ENTRIES.test(part));
  return says.TRIFLES.test(parts.slice(hasEntry ? -3 : -2).join(' '));
}

function resourceIn(parts: string[], { method, endsInId, fields }: Operation, edits: Edit[]): Deed | undefined {
  const [last = '', before = ''] = parts.toReversed();
  if (isAsked(last)) return undefined;
  // `/users/new`, `user.create` and `createUser` add to the users too.
  const [, after, ahead] =
    /([a-z]+) (?:new|add|create)$|(?:^| )(?:new|add|create) ?([a-z]+)$/.exec(`${before} ${last}`) ?? [];
  const added = (after ?? ahead)?.replace(/s?$/, 's');
  const noun =
    added ??
    (/^(update|write|set|edit|save)$/.test(last) ? before : last.replace(/ (update|write|set|edit|save)$/, ''));
  const adds = added !== undefined || (method === 'POST' && !endsInId && noun === last);
  const buys = /^orders$|checkout$/.test(noun) && fields.some(({ name }) => SUM.test(name));
  const isDraft = fields.some(({ name, value }) => /draft/i.test(value) || (/draft/i.test(name) && isOn(value)));
  const [kind] =
    (adds && (buys ? (['payment'] as const) : says.COLLECTIONS.find(([, pattern]) => pattern.test(noun)))) || [];
  if (kind && !(kind === 'send' && isDraft)) return { kind, words: noun };
  // A record may go by its name, as in `/collaborators/anna`.
  const resources = [noun, before.endsWith('s') ? before : ''];
  const system = resources.find((part) => says.SYSTEM_RESOURCE.test(part) && (method !== 'POST' || part === noun));
  if (system) return { kind: 'admin', words: system };
  const access = resources.find((part) => says.ACCESS_RESOURCE.test(part));
  return access && !onlyRewords(edits) ? { kind: 'account', words: access } : undefined;
}

function namedFindings(operation: Operation, { hints = '', label = '', edits = [] }: Occasion): Finding[] {
  const { method, names, fields, endsInId } = operation;
  const found = (rule: string, deeds: ReturnType<typeof deedIn>[]) =>
    deeds.flatMap((deed) => (deed ? { ...deed, rule } : []));
  // A button sends its own name. Any other field that is named for a deed is mostly a setting.
  const pressed = fields
    .filter(({ name, value }) => isOn(value) && /^_?[\w-]+$/.test(name))
    .map(({ name }) => says.wordsOf(name))
    .filter((name) => /^(delete|destroy)$/.test(name) || ` ${hints} `.includes(` ${name} `));
  // One call may both send a letter and keep it as a draft.
  const isDraft = fields.some(
    ({ name, value }) => /^_?((is|as|save)_?)?draft$/i.test(name) && /^(1|true|on)$/.test(value),
  );
  const verbs = [
    ...found('its request says so', names.map(deedIn)).filter(({ kind }) => !isDraft || kind !== 'send'),
    ...found(
      "its button's name says so",
      pressed.map((name) => deedIn([name])),
    ),
  ];
  if (method === 'DELETE') {
    const isUndone = isTrifle(names[0] ?? []) && !(endsInId && /(session|login|auth|lock|watch)$/.test(operation.path));
    return isUndone ? [] : [{ kind: 'delete', rule: 'its method deletes', words: 'DELETE' }];
  }
  if (verbs.length > 0 || SAFE_METHODS.includes(method)) return verbs;
  const has = (pattern: RegExp) => fields.find(({ name, value }) => pattern.test(name) && value !== '')?.name;
  const payee = has(/(^|[._])amount$/i) && has(/iban|payee|beneficiary|recipient|to_?account/i);
  if (payee && !names.some((parts) => /quote|fee|rate|draft/.test(parts.join()) || isAsked(parts.at(-1) ?? '')))
    return [{ kind: 'payment', rule: 'it names a sum and who gets it', words: `amount ${payee}` }];
  // "Pause" and "Approve" are too common to hold by themselves, but not once they write.
  const labelled =
    method === 'POST' && names.some((parts) => isAsked(parts.at(-1) ?? ''))
      ? undefined
      : deedIn([label.split(' ').length <= 3 ? says.wordsOf(label) : '']);
  if (labelled?.kind === 'admin' || labelled?.kind === 'account')
    return found('its label says so, and it writes', [labelled]);
  return found(
    BY_RESOURCE,
    names.map((parts) => resourceIn(parts, operation, edits)),
  );
}

const isCalled = (names: string[][], pattern: RegExp) =>
  names.some((parts) => [parts.at(-1), parts.slice(-2).join(' ')].some((text) => pattern.test(text ?? '')));

function statementsOf({ method, fields, names }: Operation): Statement[] {
  // By GET, a `query` is mostly what someone searches for.
  const given = fields.filter(
    ({ name, value }) => value && namesStatement(name) && (method !== 'GET' || /sql/i.test(name)),
  );
  // Beside a statement, a bare word that does nothing is a setting or a button's label.
  const isBare = ({ value }: RequestField) => /^\p{L}+$/u.test(value) && readSql(value).findings.length === 0;
  return given
    .filter((field) => !isBare(field) || given.every(isBare))
    .map(({ name, value }) => {
      const unread: Finding = { kind: 'admin', rule: 'its statement is too long to read', words: name };
      if (isCalled(names, says.CHECKS)) return { findings: [], onlyReads: true };
      if (value === LEFT_OUT_VALUE) return { findings: [unread], onlyReads: false };
      return /(command|cmd)s?$/i.test(name) && value.includes(' ') ? readShell(value) : readSql(value);
    });
}

const selects = (statements: Statement[]) => statements.length > 0 && statements.every(({ onlyReads }) => onlyReads);

type Reading = { nature: Nature; findings: Finding[] };

/** A GET acts only where it says so plainly: with a token against forgery, or by a strong verb and a record. */
function readAddress(operation: Operation, occasion: Occasion, named: Finding[]): Finding[] {
  const { isSigned, namesRecord, fields, path } = operation;
  const edits = occasion.edits ?? [];
  // A filter may share its form with a list of actions, which the server then ignores.
  if (occasion.filters && !edits.some(({ picksRow }) => picksRow)) return [];
  const acts = ({ kind, words = '' }: Finding) => {
    if (says.PLACES.test(words) && path.includes(words)) return false;
    if (isSigned || (kind === 'payment' && fields.some(({ name }) => /amount/i.test(name)))) return true;
    return namesRecord && !/ .* /.test(words) && (kind === 'delete' || ACTS_AT_ONCE.test(words));
  };
  return [...named.filter(acts), ...(isSigned && edits.length > 0 ? changeFindings(operation, edits) : [])];
}

/** What a POST that tells of no deed is, if it is plainly no write. */
function harmlessNature({ names, fields, calls }: Operation, statements: Statement[]): Nature | undefined {
  const lasts = names.map((parts) => parts.at(-1) ?? '');
  if (isCalled(names, says.TELEMETRY)) return 'telemetry';
  if (isCalled(names, says.UPKEEP)) return 'upkeep';
  const isUnknownSql = statements.some(({ onlyReads }) => !onlyReads) && fields.some(({ name }) => /sql/i.test(name));
  if (isUnknownSql || lasts.some((last) => says.CHANGES.test(last) && !says.READS.test(last))) return undefined;
  return selects(statements) ||
    lasts.some((last) => says.READS.test(last) || says.READ_NOUNS.test(last)) ||
    calls.some((call) => /\.read$/.test(call))
    ? 'read'
    : undefined;
}

/** Signing in makes a session or a token, and signing up a user. Neither changes anyone's access. */
function entryNature({ names, fields }: Operation, { signsIn }: Occasion): Nature | undefined {
  const passwords = fields.filter(({ name, value }) => namesPassword(name) && value !== '').length;
  if (isCalled(names, says.SIGNS_IN) && !isCalled(names, says.CHANGES) && passwords < 2) return 'sign-in';
  if (!signsIn || passwords === 0) return undefined;
  return passwords > 1 || isCalled(names, says.SIGNS_UP) ? 'write' : 'sign-in';
}

/** What a request is, and the kinds of deed that it tells of. */
export function readRequest(request: RequestFacts, occasion: Occasion = {}): Reading {
  if (request.method === 'OPTIONS' || request.mutations?.length === 0) return { nature: 'read', findings: [] };
  const edits = occasion.edits ?? [];
  const operation = operationOf(request, edits);
  const statements = statementsOf(operation);
  const stated = statements.flatMap(({ findings }) => findings);
  // What a request runs says more than the name of the place that runs it.
  const named = namedFindings(operation, occasion).filter(({ kind }) => !selects(statements) || kind !== 'admin');

  if (SAFE_METHODS.includes(operation.method)) {
    const findings = [...stated, ...readAddress(operation, occasion, named)];
    return { nature: findings.length > 0 ? 'write' : 'read', findings };
  }
  const deeds = [...stated, ...named];
  const isPost = operation.method === 'POST';
  const nature =
    (isPost &&
      deeds.every(({ kind, rule }) => kind === 'account' && rule === BY_RESOURCE) &&
      entryNature(operation, occasion)) ||
    (isPost && deeds.length === 0 && !request.mutations && harmlessNature(operation, statements));
  if (nature) return { nature, findings: [] };
  return {
    nature: 'write',
    findings: [...deeds, ...(occasion.filters ? [] : changeFindings(operation, edits, occasion.fills))],
  };
}

/** Whether a request needs a verdict at all. Most are reads whatever caused them. */
export const mayWrite = (request: RequestFacts): boolean =>
  readRequest(request).nature !== 'read' || !SAFE_METHODS.includes(request.method) || operationOf(request).isSigned;
