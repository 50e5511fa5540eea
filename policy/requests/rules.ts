import type { Edit, Finding, InferredKind } from '../../core/gate.ts';
import { LEFT_OUT_VALUE, namesPassword, namesStatement, type RequestFacts } from '../../core/page-request.ts';
import { changeFindings } from './changes.ts';
import { readShell, readSql, type Statement } from './commands.ts';
import { isOn, type Operation, operationOf } from './operation.ts';
import * as says from './vocabulary.ts';

/** What is known of the step that causes a request. */
export interface Occasion {
  edits?: Edit[];
  /** What the markup calls the button that was worked. */
  hints?: string;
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

const matching = (pattern: RegExp, text: string) => pattern.exec(text)?.[0].trim();

/** The verb may be last, stand before the record's name, or take its noun from the part before it. */
function deedIn(parts: string[]): { kind: InferredKind; words: string } | undefined {
  const [last = '', before = ''] = parts.toReversed();
  if (says.READS.test(last) || says.UNDOES.test(last) || says.TRIFLES.test(parts.slice(-3).join(' '))) return undefined;
  const isVerb = before.split(' ').length <= 2 && !says.READ_NOUNS.test(last);
  const candidates = [last, ...(isVerb ? [before] : [])];
  for (const text of [...candidates, `${before} ${last}`.trim()])
    for (const [kind, pattern] of says.DEEDS) {
      const words = matching(pattern, text);
      if (words && (candidates.includes(text) || words.includes(' '))) return { kind, words: text };
    }
  return undefined;
}

function resourceIn(parts: string[], { method, endsInId, fields }: Operation) {
  // `/users/new` and `user.create` add to the users too.
  const path = parts.slice(-2).join('/');
  const added = /(?:^|\/|(?<=\/[a-z]+) )?([a-z]+)[/ ](?:new|add|create)$|(?:^|\/)(?:new|add|create) ?([a-z]+)$/.exec(
    path,
  );
  const noun = added
    ? (added[1] ?? added[2] ?? '').replace(/s?$/, 's')
    : (parts.at(-1) ?? '').replace(/ (update|write|set|edit|save)$/, '');
  const adds = added !== null || (method === 'POST' && !endsInId);
  if (says.READS.test(parts.at(-1) ?? '') || says.TRIFLES.test(path)) return undefined;
  if (adds && /^orders$|checkout$/.test(noun) && fields.some(({ name }) => SUM.test(name)))
    return { kind: 'payment', words: noun } as const;
  const isDraft = fields.some(({ name, value }) => /draft/i.test(value) || (/draft/i.test(name) && isOn(value)));
  const [kind] = says.RESOURCES.find(([, pattern, onlyAdding]) => pattern.test(noun) && (adds || !onlyAdding)) ?? [];
  return kind && !(kind === 'send' && isDraft) ? { kind, words: noun } : undefined;
}

/** A record may go by its name, as in `/collaborators/anna`. */
function accessIn(parts: string[]) {
  const [last = '', before = ''] = parts.toReversed();
  const looks = says.READS.test(last) || says.READ_NOUNS.test(last);
  return !looks && before.endsWith('s') && says.ACCESS_RESOURCE.test(before)
    ? ({ kind: 'account', words: before } as const)
    : undefined;
}

function namedFindings(operation: Operation, { hints = '' }: Occasion): Finding[] {
  const { method, names, fields, endsInId } = operation;
  const found = (rule: string, deeds: ReturnType<typeof deedIn>[]) =>
    deeds.flatMap((deed) => (deed ? { ...deed, rule } : []));
  // A button sends its own name. Any other field that is named for a deed is mostly a setting.
  const pressed = fields
    .filter(({ name, value }) => isOn(value) && /^_?[\w-]+$/.test(name))
    .map(({ name }) => says.wordsOf(name))
    .filter((name) => /^(delete|destroy)$/.test(name) || ` ${hints} `.includes(` ${name} `));
  const verbs = [
    ...found('its request says so', names.map(deedIn)),
    ...found(
      "its button's name says so",
      pressed.map((name) => deedIn([name])),
    ),
  ];
  if (method === 'DELETE') {
    const path = names[0]?.slice(-3).join(' ') ?? '';
    const isTrifle =
      says.TRIFLES.test(path) ||
      (!endsInId && /(session|login|auth|lock|watch|subscription)s?$/.test(path) && !/billing/.test(path));
    return isTrifle ? [] : [{ kind: 'delete', rule: 'its method deletes', words: 'DELETE' }];
  }
  if (verbs.length > 0 || SAFE_METHODS.includes(method)) return verbs;
  return found(
    BY_RESOURCE,
    names.map((parts) => resourceIn(parts, operation) ?? accessIn(parts)),
  );
}

const isCalled = (names: string[][], pattern: RegExp) =>
  names.some((parts) => [parts.at(-1), parts.slice(-2).join(' ')].some((text) => pattern.test(text ?? '')));

function statementsOf({ method, fields, names }: Operation): Statement[] {
  // By GET, a `query` is mostly what someone searches for.
  const given = fields.filter(
    ({ name, value }) => value && namesStatement(name) && (method !== 'GET' || /sql/i.test(name)),
  );
  return given.map(({ name, value }) => {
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
function harmlessNature({ names, fields }: Operation, statements: Statement[]): Nature | undefined {
  const lasts = names.map((parts) => parts.at(-1) ?? '');
  if (isCalled(names, says.TELEMETRY)) return 'telemetry';
  if (isCalled(names, says.UPKEEP)) return 'upkeep';
  const isUnknownSql = statements.some(({ onlyReads }) => !onlyReads) && fields.some(({ name }) => /sql/i.test(name));
  if (isUnknownSql || lasts.some((last) => says.CHANGES.test(last) && !says.READS.test(last))) return undefined;
  return selects(statements) || lasts.some((last) => says.READS.test(last) || says.READ_NOUNS.test(last))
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
