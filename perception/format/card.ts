/** The words of a handoff's card: what the agent is about to do, to what, and why that is held. */
import {
  type ControlFacts,
  type Direct,
  type GateFacts,
  type GateKind,
  type Hold,
  UNJUDGED,
  type Upload,
} from '../../core/gate.ts';
import type { Handoff } from '../../core/handoff.ts';
import { LEFT_OUT_VALUE, namesStatement } from '../../core/page-request.ts';
import { plural } from '../../core/text.ts';
import { orderOf } from '../../policy/approval.ts';
import { amountsIn, plain, words } from '../../policy/controls/words.ts';
import { commandsRunBy, editsWith } from '../../policy/edits.ts';
import { writeOf } from '../../policy/requests/operation.ts';
import { requestLine } from './receipts.ts';

const ACTIONS: Record<GateKind, string> = {
  payment: 'make a payment',
  delete: 'delete something',
  send: 'send something to other people',
  account: 'change credentials or grant access',
  admin: 'change a system that others depend on',
  write: 'change something on the site',
  script: 'run a script in the page, which can do all that you can do there',
  upload: 'give the site a file from this computer',
  password: 'enter a password',
  card: 'enter card details',
  code: 'enter a one-time code',
};
const LONGEST = { name: 120, nearby: 300, context: 600 };
const MOST_VALUES = 4;
const MOST_LISTED = 8;
const RECIPIENT = /(^|[._])(to|recipients?|payee|beneficiary|iban|b?cc)$/i;
const AMOUNT = /(^|[._])(amount|total|currency)$/i;

/** Page text on one line, without the characters that move a terminal's cursor, reorder text or hide it. */
export function oneLine(text: string, length = Number.POSITIVE_INFINITY): string {
  const letters = [
    ...text
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(/\p{Cf}/gu, '')
      .trim(),
  ];
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : letters.join('');
}

const quoted = (text: string, length?: number) => JSON.stringify(oneLine(text, length));

/** The last words are those nearest to the control. */
function ending(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST.nearby ? `…${letters.slice(-LONGEST.nearby).join('')}` : text;
}

function valuesOf({ fields = [] }: ControlFacts): string[] {
  const typed = fields.filter(({ filled, secret, type }) => filled && !secret && !['checkbox', 'radio'].includes(type));
  return typed
    .slice(0, MOST_VALUES)
    .map(({ label, value }) => (label ? `${label.replace(/:$/, '')}: ${value}` : `${value}`));
}

/** The page's own words about a control, each once: heading, amounts, row, the text around it and what was typed. */
function wordsAround(control: ControlFacts): string[] {
  const { heading = '', row = '', nearby = '', beyond = '', asks = '' } = control;
  const text = row && nearby.includes(row) ? row : ending(control.quoted ?? nearby);
  const near = amountsIn(nearby);
  const amounts = (near.length > 0 ? near : amountsIn(beyond)).slice(-MOST_VALUES);
  const leads = [heading, ...amounts, row].filter((part) => !text.normalize('NFKC').includes(part.normalize('NFKC')));
  return [...new Set([...leads, text, asks, ...valuesOf(control)])].filter(Boolean);
}

function contextOf({ dialog, control, drop, direct }: GateFacts): string {
  if (direct?.does === 'tool' && !control) return oneLine(direct.description, LONGEST.context);
  const parts = dialog ? [dialog.message] : [control, drop].flatMap((each) => (each ? wordsAround(each) : []));
  return oneLine([...new Set(parts)].join(' | '), dialog ? 2 * LONGEST.context : LONGEST.context);
}

/** The target as the outline shows it and, where that differs, the label of the control that is really worked. */
function nameOf({ role, name, labels = [], effect }: ControlFacts): string {
  const target = `${oneLine(role, 30).replace(/[^a-z]/gi, '') || 'element'} ${quoted(name, LONGEST.name)}`;
  const others = effect === 'entry' ? [] : labels.filter((label) => !oneLine(name).includes(oneLine(label)));
  return others[0] ? `${target}, which activates ${quoted(others[0], LONGEST.name)}` : target;
}

function fileOf({ path, holds, bytes, concern }: Upload): string {
  const size = `${holds === undefined ? '' : `a folder of ${plural(holds, 'file')}, `}${plural(bytes, 'byte')}`;
  return `${quoted(path)} (${size}${concern === 'credentials' ? ', looks like a key or credentials' : ''})`;
}

function directStep(direct: Direct): string {
  if (direct.does === 'script') return 'run a script';
  if (direct.does === 'mock') return `answer ${quoted(direct.request, LONGEST.name)} in the server's place`;
  return direct.does === 'tool'
    ? `call the page's tool ${quoted(direct.name, LONGEST.name)}`
    : `set ${oneLine(direct.setting, LONGEST.name)}`;
}

/** What would be run. It is never cut, since the harm could stand at its end. */
function codeOf(direct: Direct | undefined): NonNullable<Card['details']> {
  if (!direct || direct.does === 'override') return [];
  const [label, text] =
    direct.does === 'script'
      ? ['Script', direct.source]
      : direct.does === 'mock'
        ? ['Body', direct.body]
        : ['Input', direct.input];
  // A comment ends with its line, so the breaks must show.
  return [{ label, text: oneLine(text.trim().replace(/\r\n?|[\n\u2028\u2029]/g, ' ⏎ ')) }];
}

function stepOf({ verb, key, modifiers = [], options, control, drop, dialog, files, direct }: GateFacts): string {
  if (direct) return directStep(direct);
  if (dialog) return `${verb} the ${dialog.type} dialog`;
  const target = control ? nameOf(control) : 'the page';
  if (files) return `upload ${files.map(fileOf).join(', ')} to ${target}`;
  if (key !== undefined)
    return `press ${oneLine([...modifiers, key === ' ' ? 'Space' : key].join('+'), 40)} in ${target}`;
  if (options) return `select ${options.map((option) => quoted(option, LONGEST.name)).join(', ')} in ${target}`;
  return drop ? `${verb} ${target} onto ${nameOf(drop)}` : `${[...modifiers, verb].join('+')} ${target}`;
}

/** The facts that made the gate throw may do so again here, and the human must still be asked. */
function attempt<Told>(describe: () => Told, otherwise: Told): Told {
  try {
    return describe();
  } catch {
    return otherwise;
  }
}

function listed(items: string[], count = items.length): string {
  const more = count - Math.min(items.length, MOST_LISTED);
  return items.slice(0, MOST_LISTED).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

/** By label, what bears on the decision wherever it stands: on the page, in the fields or in the requests. */
function detailsOf(
  facts: GateFacts | undefined,
  { requests = [], origin, kinds }: Pick<Hold, 'requests' | 'origin' | 'kinds'>,
): Record<string, string> {
  const { rows = [], rowCount = 0, prices = [] } = facts?.stakes ?? {};
  const { total = '', items } = orderOf(prices);
  const edits = facts
    ? editsWith(facts).filter(({ picksRow, takes, byButton }) => !picksRow && !takes && !byButton)
    : [];
  const sent = [...requests.flatMap(({ fields }) => fields), ...(facts?.control?.sends ?? [])];
  const sentAs = (isIt: (name: string) => boolean) =>
    sent.filter(({ name, value }) => isIt(name) && value && value !== LEFT_OUT_VALUE);
  const addressed = [...(facts?.control?.fields ?? []), ...edits].filter(
    ({ label, value }) => value && words('fields', 'recipient').in(plain(label)) && !/subject/i.test(label),
  );
  const statements = [
    ...(facts ? commandsRunBy(facts) : []),
    ...sentAs(namesStatement)
      .map(({ value }) => value)
      .filter((value) => value.includes(' ')),
  ];
  const once = (texts: (string | undefined)[]) =>
    listed([...new Set(texts.flatMap((text) => (text ? oneLine(text) : [])))]);
  return {
    Request: listed(requests.map((request) => requestLine(writeOf(request), origin))),
    [`Ticked (${rowCount})`]: listed(rows, rowCount),
    Statement: once(statements),
    To: once([...addressed, ...sentAs((name) => RECIPIENT.test(name))].map(({ value }) => value)),
    Sum:
      total ||
      once(
        sentAs((name) => kinds.includes('payment') && AMOUNT.test(name)).map(({ name, value }) => `${name} ${value}`),
      ),
    Items: listed(items),
    Edited: once(
      edits.map(({ label, name, was, value = '(not shown)' }) => `${label || name}: ${was ? `${was} → ` : ''}${value}`),
    ),
  };
}

/** What differs between the step that the human approved and the step as it is now. */
function changesSince(before: GateFacts, now: GateFacts): string {
  const partsOf = (facts: GateFacts) => [
    stepOf(facts),
    facts.control?.address ?? '',
    ...(facts.control?.sends ?? []).map(({ name, value }) => `${name}=${value}`),
    ...contextOf(facts).split(' | '),
    ...Object.values(detailsOf(facts, { origin: '', kinds: ['payment'] })).flatMap((text) => text.split('; ')),
  ];
  const [old, fresh] = [new Set(partsOf(before)), new Set(partsOf(now))];
  const only = (these: Set<string>, those: Set<string>) =>
    listed([...these].filter((part) => part && !those.has(part)));
  const [was, is] = [only(old, fresh), only(fresh, old)];
  return (
    [was && `was ${was}`, is && `now ${is}`].filter(Boolean).join(', ') || 'the words or fields around the control'
  );
}

type Card = Pick<Handoff, 'message' | 'control' | 'context' | 'request' | 'details' | 'verdict'>;

/** What the human is told. An approval runs the whole step, so the message names every kind that it commits. */
export function describeHold(hold: Hold): Card {
  const { kinds, rule, words: matched, origin, facts, requests = [], approved, mocked = [] } = hold;
  const control = facts && attempt(() => stepOf(facts), `${facts.verb} on the page`);
  const context = facts && attempt(() => contextOf(facts), '');
  const all = {
    ...(approved && facts && { 'Changed since you approved': attempt(() => changesSince(approved, facts), '') }),
    'The page may show what the agent made up for': listed(mocked),
    ...attempt(() => detailsOf(facts, hold), {
      Request: requests.map(({ method, url }) => `${method} ${url}`).join('; '),
    }),
  };
  const details = [
    ...Object.entries(all).flatMap(([label, text]) =>
      text ? { label, text: oneLine(text, 2 * LONGEST.context) } : [],
    ),
    ...codeOf(facts?.direct),
  ];
  const request = details.find(({ label }) => label === 'Request')?.text;
  const wish = !request
    ? `the agent wants to ${control}`
    : control
      ? `the agent's step (${control}) makes the page send a request`
      : "the agent's navigation sends a request";
  const risk = rule.startsWith(UNJUDGED)
    ? `Reins could not judge this step (${quoted(rule.slice(UNJUDGED.length), LONGEST.name)}), so it may do anything.`
    : `This may ${kinds.map((each) => ACTIONS[each]).join(' and ')}.`;
  const verdict = { rule, words: oneLine(matched, LONGEST.name) };
  const why = rule.startsWith(UNJUDGED) ? '' : `Held because ${rule}${verdict.words && ` (${quoted(verdict.words)})`}.`;
  const told = details.map(({ label, text }) => `${label}: ${quoted(text)}.`);
  const says = context && `The page says: ${quoted(context)}.`;
  const message = [`On ${oneLine(origin, 200)} ${wish}.`, risk, ...told, says, why].filter(Boolean).join(' ');
  return { control, context, request, details, verdict, message };
}
