import type { Approval, ControlFacts, Edit, Finding, GateFacts, GateKind, GateRules } from '../core/gate.ts';
import { VERB_INPUTS } from '../core/gate.ts';
import type { PageRequest } from '../core/page-request.ts';
import { squeeze } from '../core/text.ts';
import { read } from './controls/features.ts';
import { kindsNamedIn, kindsSaidIn } from './controls/read-prose.ts';
import { amountsIn, plain, words } from './controls/words.ts';
import { heldFindings } from './decide.ts';
import { operationOf } from './requests/operation.ts';
import { wordsOf } from './requests/vocabulary.ts';

const UNITS =
  'ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|sek|sekunden?|minuten?|stunden?|secondes?|heures?|segundos?|minutos?|horas?';
/** Times of day, countdowns and ages: they change while the human reads, and are not what is approved. */
const CLOCKS = new RegExp(
  `(?<![\\p{Sc}\\d.,])(\\d+(:\\d\\d)+(\\.\\d+)?( ?[ap]m)?|\\d+ ?((${UNITS})(?![a-z])|秒|分[钟鐘]?|小[时時]|時間))`,
  'giu',
);

export const still = (text = '') => text.replace(CLOCKS, '⏱');

/** In a row, `10:30` may be all that tells one record from the next. */
const stillRow = (text = '') => text.replace(CLOCKS, (clock) => (/^\d+:\d\d(?![:\d])/.test(clock) ? clock : '⏱'));

/** An order's last labelled total, and the lines before it. */
export function orderOf(prices: string[]): { total?: string; items: string[] } {
  const at = prices.findLastIndex((line) => words('context', 'sum').in(plain(line)));
  return { total: prices[at], items: prices.slice(0, Math.max(at, 0)) };
}

/** Classes are left out, as they change with hover and focus. */
function printOf(control: ControlFacts | undefined, edits: Edit[] = []): unknown {
  if (!control) return undefined;
  const { role, name, labels = [], heading, row, nearby, beyond = '', fields = [] } = control;
  const { effect, secret, address, method, sends, asks } = control;
  return [
    [role, effect, secret, address, method, sends, asks, control.submits !== undefined],
    // A list of suggestions may echo what was typed, a moment later.
    [
      name,
      ...labels,
      heading,
      squeeze(
        edits.reduce(
          (text, { value }) => (value && !/\d/.test(value) ? text.replaceAll(value, '') : text),
          nearby ?? '',
        ),
      ),
    ].map(still),
    stillRow(row),
    amountsIn(beyond),
    fields.map(({ type, filled, value }) => [type, filled, value]),
  ];
}

function fingerprint(facts: GateFacts): string {
  const { verb, key, modifiers = [], options, origin, dialog, control, drop, files, direct, stakes } = facts;
  const about = stakes && [stakes.rowCount, stakes.rows.map(stillRow), orderOf(stakes.prices.map(still))];
  return JSON.stringify([
    verb,
    key,
    modifiers,
    options,
    origin,
    dialog,
    files,
    direct,
    about,
    printOf(control, facts.edits),
    printOf(drop),
  ]);
}

/** An approval holds for nothing that cannot be read. */
function orFalse<Args extends unknown[]>(test: (...args: Args) => boolean) {
  return (...args: Args): boolean => {
    try {
      return test(...args);
    } catch {
      return false;
    }
  };
}

/** Whether the step is still the one that the human said yes to. */
export const matchesApproval = orFalse(
  (approval: Approval, facts: GateFacts) =>
    approval.facts !== undefined && fingerprint(approval.facts) === fingerprint(facts),
);

/** `84`, `84.00` and `84,00` are one number. */
const numbersIn = (text: string) =>
  (text.normalize('NFKC').match(/\d+([.,]\d+)*/g) ?? []).map((number) =>
    number.replace(/[.,]00$|[.,](?=\d{3})/g, '').replace(',', '.'),
  );

const sumOf = (amount: string) => `${numbersIn(amount)} ${amount.replace(/[\d\s.,]/g, '').toLowerCase()}`;

/** Numbers that say how many things go: not ids, dates or lengths of time. */
export const countsIn = (text: string) =>
  [
    ...still(text)
      .normalize('NFKC')
      .matchAll(
        /(?<![\w#:./=-]|= )\d+([.,]\d{3})*(?= ?[^\P{L}\p{sc=Latin}]| (?!(day|week|month|year|tage|jour|día|dia)[a-z]*\b)\p{L}{2}|(?<=\(\d+)\))/giu,
      ),
  ].flatMap(([count]) => numbersIn(count));

export const widens = (text: string) => words('context', 'widens').in(plain(text));

/** Kinds that come with another, as a notice comes with a payment. */
const COMES_WITH: Partial<Record<GateKind, GateKind[]>> = {
  admin: ['delete', 'account', 'send'],
  send: ['payment', 'account', 'admin'],
  delete: ['admin'],
};

function isApprovedKind({ kind, words: matched = '' }: Finding, { kinds, shown }: Approval): boolean {
  if (kind === 'write' || [kind, ...(COMES_WITH[kind] ?? [])].some((each) => kinds.includes(each))) return true;
  // To let a script run is no yes to any deed, whichever words its source has.
  if (kinds.includes('script')) return false;
  // "Revoke key" is an account change by its label, and a deletion by its method. The human was shown the same deed.
  if (matched === 'DELETE') return kinds.includes('account');
  if (!matched) return kind !== 'payment' && kindsNamedIn(shown).some((each) => each === kind);
  const said = wordsOf(shown).replaceAll(' ', '');
  const parts = wordsOf(matched).match(/password|[a-z]+?(?=password|\b)/g) ?? [];
  return kind !== 'payment' && parts.length > 0 && parts.every((part) => said.includes(part.replace(/s$/, '')));
}

/** The question that a step says yes to, unless the step is the approved one over again, or one of its neighbours. */
function questionAnswered({ facts: first, confirmations = [] }: Approval, { verb, dialog, control }: GateFacts) {
  const isRepeated = [first, ...confirmations].some((step) => step?.dialog?.message === dialog?.message);
  if (dialog) return verb === 'accept' && dialog.type === 'confirm' && !isRepeated ? dialog.message : undefined;
  if (!control || !['button', 'link', 'entry', 'view', undefined].includes(control.effect)) return undefined;
  const { context, tone, says, acknowledges } = read(control);
  const isKnown = [first, ...confirmations].some(
    (step) =>
      step?.control &&
      step.control.within === control.within &&
      (step.control.name === control.name
        ? step.control.hints === control.hints
        : step.control.offers?.includes(control.name) && step.control.heading === control.heading),
  );
  const asks = context.asks || context.decides || context.forever || (tone === 'confirms' && !acknowledges);
  const isElsewhere = control.within !== 'dialog' && Boolean(control.row) && !context.decides;
  return asks && !isKnown && !isElsewhere && !says('declines')
    ? `${control.name}. ${control.heading}. ${control.nearby}`
    : undefined;
}

/**
 * Whether a step only confirms the approved deed, in a dialog, a panel or a page. It does not once the deed is done, or
 * if it tells of more: another kind, a count or an amount that the human was not shown, or a wider scope.
 */
export const confirms = orFalse((approval: Approval, facts: GateFacts, rules: GateRules) => {
  const { kinds, shown, sent = [], confirmations = [] } = approval;
  const question = questionAnswered(approval, facts);
  const isFinal = confirmations.length > 0 || kinds.includes('payment') || kinds.includes('send');
  const isDone = sent.some(({ method }) => isFinal || method === 'DELETE');
  if (question === undefined || isDone || facts.origin !== (approval.facts ?? approval.requests?.[0])?.origin)
    return false;
  // "This cannot be undone" is held as a deletion, but after an approved payment it tells of nothing new.
  const named = [...kindsNamedIn(question), ...kindsSaidIn(question)];
  const more = heldFindings(facts, rules).filter(
    ({ kind, words }) => kind !== 'delete' || words || named.includes(kind),
  );
  const known = ['1', ...numbersIn(still(shown))];
  const sums = amountsIn(shown).map(sumOf);
  const total = orderOf(facts.stakes?.prices ?? []).total ?? '';
  const asked = facts.dialog ? question : (question.match(/[^.!?。]*[?？]/g) ?? []).join(' ');
  return (
    more.every((finding) => isApprovedKind(finding, approval)) &&
    countsIn(question).every((count) => known.includes(count)) &&
    amountsIn(`${question} ${total}`).every((amount) => sums.includes(sumOf(amount))) &&
    (!widens(`${asked} ${facts.control?.name ?? ''}`) ||
      widens(shown) ||
      /^\S+ .*s$/.test(approval.facts?.control?.name ?? ''))
  );
});

/** The approval that stands once a step has gone out. Typing and choosing may fill in a confirmation. */
export function standingAfter(
  standing: Approval | undefined,
  facts: GateFacts,
  rules: GateRules,
): Approval | undefined {
  const { verb, control } = facts;
  if (!standing || (VERB_INPUTS[verb].input === 'passive' && verb !== 'dismiss')) return standing;
  if (confirms(standing, facts, rules))
    return { ...standing, confirmations: [...(standing.confirmations ?? []), facts], sent: [], isWaiting: false };
  const fills =
    (control?.effect === 'none' || control?.effect === 'choice') && !control.sets?.picksRow && facts.key !== 'Escape';
  return fills ? { ...standing, isWaiting: true } : undefined;
}

/** Requests that do the same, to whichever record. */
export function routeOf(request: PageRequest): string {
  const { method, place, calls } = operationOf(request);
  return `${method} ${(method === 'DELETE' ? place.replace(/[^/]+\/?$/, '') : place).replace(/[^/]*\d[^/]*/g, '')} ${calls}`;
}

/** Whether a request belongs to the approved deed. It does not if it tells of another kind, more records or more money. */
export const coversRequest = orFalse((approval: Approval, request: PageRequest, held: Finding[]) => {
  const { shown, facts, sent = [], requests, confirmations } = approval;
  if (approval.isWaiting || !held.every((finding) => isApprovedKind(finding, approval))) return false;
  if (request.isRedirect) return true;
  const alike = sent.filter((each) => routeOf(each) === routeOf(request));
  const label = facts?.control?.labels?.[0] ?? facts?.control?.name ?? '';
  const rows = facts?.stakes?.rowCount ?? 0;
  const isWide =
    widens(label) ||
    /empty|clear/i.test(label) ||
    (!facts?.control?.row && rows === 0 && !requests && !approval.kinds.includes('payment'));
  const most = isWide ? Number.POSITIVE_INFINITY : Math.max(1, rows, ...countsIn(label).map(Number));
  const deletesMore = requests && !confirmations && alike.length === 0 && held.some(({ kind }) => kind === 'delete');
  const goesWider =
    held.some(({ words = '' }) => /\ball\b/.test(words)) && Boolean(facts?.control?.row) && !widens(shown);
  const largest = Math.max(...amountsIn(shown).flatMap(numbersIn).map(Number));
  // An amount may be given in cents.
  const costsMore = ({ name, value }: { name: string; value: string }) =>
    largest > 0 &&
    /(^|\.)(amount|total)$/i.test(name) &&
    Number(value) > largest &&
    Number(value) !== Math.round(largest * 100);
  const isRepeated = alike.some(({ contentId }) => contentId === request.contentId);
  return alike.length < most && !isRepeated && !deletesMore && !goesWider && !request.fields.some(costsMore);
});
