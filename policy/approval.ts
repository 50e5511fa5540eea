import type { Approval, ControlFacts, GateFacts, GateRules } from '../core/gate.ts';
import { kindsOf } from './controls/kinds.ts';
import { kindsNamedIn, kindsSaidIn } from './controls/read-prose.ts';
import { amountsIn, plain, words } from './controls/words.ts';
import { heldFindings } from './decide.ts';
import { contextOf } from './hold-words.ts';

const UNITS =
  'ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|sek|sekunden?|minuten?|stunden?|secondes?|heures?|segundos?|minutos?|horas?';
/** Times of day, countdowns and ages: they change while the human reads, and are not what is approved. */
const CLOCKS = new RegExp(
  `(?<![\\p{Sc}\\d.,])(\\d+(:\\d\\d)+(\\.\\d+)?( ?[ap]m)?|\\d+ ?((${UNITS})(?![a-z])|秒|分[钟鐘]?|小[时時]|時間))`,
  'giu',
);

const still = (text = '') => text.replace(CLOCKS, '⏱');

/** In a row, `10:30` may be all that tells one record from the next. */
const stillRow = (text = '') => text.replace(CLOCKS, (clock) => (/^\d+:\d\d(?![:\d])/.test(clock) ? clock : '⏱'));

/** Classes are left out, as they change with hover and focus. */
function printOf(control: ControlFacts | undefined): unknown {
  if (!control) return undefined;
  const { role, name, labels = [], heading, row, nearby, beyond = '', fields = [] } = control;
  const { effect, secret, address, method, hidden, asks } = control;
  return [
    [role, effect, secret, address, method, hidden, asks, control.submits !== undefined],
    [name, ...labels, heading, nearby].map(still),
    stillRow(row),
    amountsIn(beyond),
    fields.map(({ type, filled, value }) => [type, filled, value]),
  ];
}

function fingerprint({ verb, key, modifiers = [], options, origin, dialog, control, drop, files }: GateFacts): string {
  return JSON.stringify([verb, key, modifiers, options, origin, dialog, files, printOf(control), printOf(drop)]);
}

/** Whether the step is still the one that the human said yes to. */
export function matchesApproval(approval: Approval, facts: GateFacts): boolean {
  return fingerprint(approval.facts) === fingerprint(facts);
}

/** `84`, `84.00` and `84,00` are one number. */
const numbersIn = (text: string) =>
  (text.normalize('NFKC').match(/\d+([.,]\d+)*/g) ?? []).map((number) =>
    number.replace(/[.,]00$|[.,](?=\d{3})/g, '').replace(',', '.'),
  );

const sumOf = (amount: string) => `${numbersIn(amount)} ${amount.replace(/[\d\s.,]/g, '').toLowerCase()}`;

/**
 * Whether the approval of a click also answers the confirm that the click opened. It does not if the confirm tells
 * of more: another kind of action, a count or an amount that the human was not shown, or a wider scope.
 */
export function coversDialog(approval: Approval, facts: GateFacts, rules: GateRules): boolean {
  const { dialog, origin } = facts;
  const { control } = approval.facts;
  if (dialog?.type !== 'confirm' || !control || origin !== approval.facts.origin) return false;
  const approved = [approval.kind, ...kindsOf(approval.facts)];
  // "This cannot be undone" is held as a deletion, but after an approved payment it tells of nothing new.
  const named = [...kindsNamedIn(dialog.message), ...kindsSaidIn(dialog.message)];
  const more = heldFindings(facts, rules).filter(({ kind }) => kind !== 'delete' || named.includes(kind));
  if (more.some(({ kind }) => !approved.includes(kind))) return false;

  const shown = [control.name, control.labels?.[0], ...(approval.facts.options ?? []), contextOf(approval.facts)].join(
    ' | ',
  );
  const widens = (text: string) => words('context', 'widens').in(plain(text));
  const known = numbersIn(still(shown));
  const sums = amountsIn(shown).map(sumOf);
  return (
    numbersIn(dialog.message).every((number) => number === '1' || known.includes(number)) &&
    amountsIn(dialog.message).every((amount) => sums.includes(sumOf(amount))) &&
    (!widens(dialog.message) || widens(`${control.name} ${control.heading ?? ''}`))
  );
}
