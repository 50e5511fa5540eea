import type { Edit } from '../../core/gate.ts';
import { namesToken, type RequestFacts, type RequestField, type Write } from '../../core/page-request.ts';
import { wordsOf } from './vocabulary.ts';

/** Parameters that name what is to be done. Deeper in a body, such names belong to the content. */
const OPERATION_FIELD =
  /^((params|data|form|requests|calls|operations)\.)?_*((bulk|sub|batch|form|mass|admin)[_-]?)?(action\d?|act|op|operation(_?name)?|do|cmd|command|task|method|intent|verb|func(tion)?|fn|route|submit\w*)$/i;
const PAGING = /page|limit|offset|start|size|count|^(_|v|t|ts|ver|version|\d*)$/i;
const METHODS = /^(delete|put|patch|post)$/i;
const ID = /\d{2}|^\d|^[\da-f-]{16,}$|\[secret\]/i;
const SCRIPT = /\.(php\d?|aspx?|jsp|do|action|cgi|pl|json|html?)$/i;
/** The name of a file, and not a call such as `user.get`. */
const FILE = /\.(?!get$|add$|set$)([a-z]{2,3}\d?|webp|jpeg|avif|woff2?|ipynb|docx|xlsx|yaml)$|\s/;
/** A segment with more words than this is a title. */
const MOST_WORDS = 4;

const decoded = (text: string) => new URLSearchParams(`=${text.replaceAll('&', '%26')}`).get('') ?? text;
const isId = (segment: string) => ID.test(segment) && !/^2fa$/i.test(segment);
const namesId = ({ name, value }: RequestField) =>
  (/^\d+$/.test(value) && !PAGING.test(name)) || (/ids?\W*$/i.test(name) && value !== '');
export const isOn = (value: string): boolean => !/^(|0|-1|false|no?|off|none|null)$/i.test(value);

/** A request in the words of whoever programmed it. What the agent has typed is no such word. */
export function operationOf({ method: sent, url: address, fields: body, mutations }: RequestFacts, edits: Edit[] = []) {
  const url = new URL(address);
  const query = [...url.searchParams].map(([name, value]): RequestField => ({ name, value }));
  const fields = [...query, ...body];
  const typed = new Set(edits.flatMap(({ isText, value }) => (isText && value) || []));
  const segmentsOf = (path: string) => path.split('/').filter((segment) => segment && !typed.has(decoded(segment)));
  const phrasesOf = (path: string) =>
    segmentsOf(path)
      .map((segment) => decoded(segment).replace(SCRIPT, ''))
      .filter((segment) => !isId(segment) && !FILE.test(segment))
      .map(wordsOf)
      .filter(
        (phrase) =>
          phrase &&
          phrase !== 'index' &&
          phrase !== 'action' &&
          phrase.split(' ').length <= MOST_WORDS + Number(sent !== 'GET') * 2,
      );

  const named = fields.filter(
    ({ name, value }) => OPERATION_FIELD.test(name) && /[a-z]/i.test(value) && isOn(value) && !typed.has(value),
  );
  const override = named.find(({ name, value }) => /method$/i.test(name) && METHODS.test(value))?.value;
  const calls = [...named.map(({ value }) => value).filter((value) => value !== override), ...(mutations ?? [])];
  // Where one script serves everything, its query has the route. Beside a named operation, a bare word is a record's name.
  const isRoute = ({ name, value }: RequestField) =>
    /^\D*[a-z]\D*$|[:/]/i.test(value) &&
    !namesToken(name) &&
    !/redirect|return|next|refer|back/i.test(name) &&
    (calls.length === 0 || /[:/]/.test(value));
  const hasRoute = sent !== 'GET' && (url.pathname === '/' || SCRIPT.test(url.pathname));
  const routes = hasRoute ? query.filter((field) => !named.includes(field) && isRoute(field)) : [];
  // A call's dots part it as slashes do an address.
  const called = calls.filter((call) => !/ .* .* /.test(call)).map((call) => call.replaceAll('.', '/'));
  const paths = [url.pathname, ...routes.map(({ value }) => value), ...called];
  const segments = segmentsOf(url.pathname);
  return {
    method: (override ?? sent).toUpperCase(),
    fields,
    /** The values that name the operation, as they were sent. */
    calls,
    /** For the address and for each of those, its parts in plain words. */
    names: paths.map((path) => phrasesOf(path.replaceAll(' ', '_'))).filter((parts) => parts.length > 0),
    /** The address and its query less all that does not name the operation. */
    place:
      url.origin +
      url.pathname +
      [...query.filter((field) => named.includes(field)), ...routes.slice(0, 1)]
        .map(({ name, value }, at) => `${at ? '&' : '?'}${name}=${value}`)
        .join(''),
    /** The address alone, in plain words. */
    path: phrasesOf(url.pathname).join(' '),
    ids: query
      .filter(namesId)
      .map(({ name, value }) => `${name}=${value}`)
      .slice(0, 4),
    endsInId: isId(segments.at(-1) ?? ''),
    namesRecord: segments.some((each) => /^\d+$|^[\da-f-]{16,}$/i.test(each)) || query.some(namesId),
    /** A GET that carries a token against forgery is known by its author to change something. */
    isSigned: fields.some(({ name, value }) => namesToken(name) && value !== '' && !/page|next|cursor/i.test(name)),
  };
}

export type Operation = ReturnType<typeof operationOf>;

/** A request by its method, its place and the operation that its body names. */
export function writeOf(request: RequestFacts): Omit<Write, 'outcome'> {
  const { method, place, calls, ids } = operationOf(request);
  const inBody = [
    ...(method === request.method ? [] : [method]),
    ...calls.filter((call) => !place.includes(`=${call}`)),
  ];
  const url =
    request.method === 'GET' || method === 'DELETE'
      ? ids.reduce((all, id) => `${all}${all.includes('?') ? '&' : '?'}${id}`, place)
      : place;
  return {
    method: request.method,
    url,
    ...(inBody.length > 0 && { operation: [...new Set(inBody)].slice(0, 3).join(', ') }),
  };
}
