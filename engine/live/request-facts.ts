/** Reduces a paused request to what the gate reads of it, so that no body reaches the kernel or a journal. */
import { createHmac, randomBytes } from 'node:crypto';
import { parseMultipart } from '@remix-run/multipart-parser';
import type { Protocol } from 'devtools-protocol';
import type { SelectionSetNode } from 'graphql/language/ast.js';
import { parse as parseGraphql } from 'graphql/language/parser.js';
import { SECRET_MARK } from '../../core/page-api.ts';
import {
  LEFT_OUT_VALUE,
  namesPassword,
  namesStatement,
  namesToken,
  type PausedFacts,
  type RequestField,
} from '../../core/page-request.ts';
import { looksRandom } from '../../core/text.ts';

const LONGEST = { value: 80, statement: 100_000 };
const MOST_FIELDS = 400;
const LARGE_BODY = 500_000;
const DEEPEST = 6;
/** Headers that name the operation, and the fields that they stand for. */
const OPERATION_HEADERS: Record<string, string> = {
  'x-http-method-override': '_method',
  'x-http-method': '_method',
  'x-method-override': '_method',
  soapaction: 'action',
  'x-amz-target': 'action',
};
/** With no key, a password could be guessed from the digest of its form. */
const DIGEST_KEY = randomBytes(16);

type Entry = [name: string, value: unknown];

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const jsonIn = (text: string): unknown => (/^\s*[[{]/.test(text) ? attempt(() => JSON.parse(text)) : undefined);

/** Pages often send JSON under another type, to spare themselves a preflight. */
function entriesOf(body: Buffer, type: string): Entry[] {
  const boundary = /boundary="?([^";]+)/i.exec(type)?.[1];
  if (boundary) {
    const limits = { maxFileSize: Infinity, maxTotalSize: Infinity, maxParts: Infinity };
    const parts = attempt(() => [...parseMultipart(body, { boundary, ...limits })]) ?? [];
    return parts.map((part) => [part.name ?? '', part.filename ?? part.text]);
  }
  const text = body.toString();
  const json = jsonIn(text);
  if (json) return [['', json]];
  if (/urlencoded/i.test(type) || /^[\w.[\]%-]+=\S*$/.test(text)) return [...new URLSearchParams(text)];
  const call = /<methodName>\s*([\w.]+)/.exec(text)?.[1];
  return call ? [['method', call]] : /graphql|sql/i.test(type) ? [['query', text]] : [];
}

/** Shallow values come first, so that the operation is among those that are kept. */
function leavesOf(entries: Entry[]): RequestField[] {
  const leaves: RequestField[] = [];
  for (let depth = 0, level = entries; depth <= DEEPEST && level.length > 0; depth++) {
    level = level.slice(0, MOST_FIELDS * 10).flatMap(([name, given]): Entry[] => {
      const value = (typeof given === 'string' && jsonIn(given)) || given;
      if (Array.isArray(value)) return value.map((item) => [name, item]);
      if (value && typeof value === 'object')
        return Object.entries(value).map(([key, item]) => [name ? `${name}.${key}` : key, item]);
      leaves.push({ name, value: String(value ?? '') });
      return [];
    });
  }
  return leaves;
}

/** The mutations that a GraphQL document calls, or undefined for any other text. */
function mutationsIn(text: string): string[] | undefined {
  const definitions = text.includes('{') ? attempt(() => parseGraphql(text).definitions) : undefined;
  // Some schemas group their mutations, as in `user { delete(id: 7) }`.
  const calls = (set: SelectionSetNode | undefined): string[] =>
    (set?.selections ?? []).flatMap((each) => {
      if (each.kind === 'FragmentSpread') return each.name.value;
      if (each.kind === 'InlineFragment') return calls(each.selectionSet);
      const inner = each.arguments?.length ? [] : calls(each.selectionSet);
      return inner.length > 0 ? inner.map((call) => `${each.name.value}.${call}`) : each.name.value;
    });
  return definitions?.flatMap((each) =>
    each.kind === 'OperationDefinition' && each.operation === 'mutation' ? calls(each.selectionSet) : [],
  );
}

/** A value is kept whole or not at all, since the scrubber would not know a part of a secret. */
function keptValue({ name, value }: RequestField): string {
  if (value === '') return value;
  if (namesToken(name) || (namesPassword(name) && !/^(true|false|on|off|[01])$/.test(value))) return SECRET_MARK;
  if (namesStatement(name)) return value.length <= LONGEST.statement ? value : LEFT_OUT_VALUE;
  const isRandom = (looksRandom(value, 20) && !/[@/._]/.test(value)) || /(\d[ -]?){12}/.test(value);
  return value.length > LONGEST.value || isRandom ? LEFT_OUT_VALUE : value;
}

export function requestFacts(request: Protocol.Network.Request, type: string): PausedFacts {
  const { method, url, postDataEntries = [] } = request;
  const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
  // Chrome gives every part of a body but the files from the disk.
  const body = Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
  const entries = entriesOf(body, headers.get('content-type') ?? '');
  const named = [...headers].flatMap(([header, value]): Entry[] =>
    Object.hasOwn(OPERATION_HEADERS, header) ? [[OPERATION_HEADERS[header] ?? header, value]] : [],
  );
  const leaves = leavesOf([...named, ...entries]);
  const documents = new Map(leaves.map((leaf) => [leaf, /(^|\.)query$/.test(leaf.name) && mutationsIn(leaf.value)]));
  const mutations = [...documents.values()].filter((each) => Array.isArray(each));
  const kept = leaves
    .filter((leaf) => !documents.get(leaf))
    .map((leaf) => ({ name: leaf.name.length > 200 ? LEFT_OUT_VALUE : leaf.name, value: keptValue(leaf) }));
  // A multipart body has a new boundary each time.
  const content = JSON.stringify([method, url, named, entries.length > 0 ? entries : body.toString('base64')]);
  return {
    ...{ method, url, type },
    fields: [...new Map(kept.map((field) => [`${field.name}=${field.value}`, field])).values()].slice(0, MOST_FIELDS),
    ...(mutations.length > 0 && { mutations: mutations.flat() }),
    ...((body.length > LARGE_BODY || (request.hasPostData && body.length === 0)) && { isLarge: true }),
    contentId: createHmac('sha256', DIGEST_KEY).update(content).digest('hex').slice(0, 16),
  };
}
