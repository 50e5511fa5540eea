import type { ControlFacts, GateFacts, GateKind, Upload } from '../core/gate.ts';
import { plural } from '../core/text.ts';
import { kindsOf } from './controls/kinds.ts';
import { amountsIn } from './controls/words.ts';

const ACTIONS: Record<GateKind, string> = {
  payment: 'make a payment',
  delete: 'delete something',
  send: 'send something to other people',
  account: 'change credentials or grant access',
  upload: 'give the site a file from this computer',
  password: 'enter a password',
  card: 'enter card details',
  code: 'enter a one-time code',
};
/** Starts the rule of a step at which the gate threw. The error's message follows. */
export const UNJUDGED = 'the gate could not judge the step: ';
const LONGEST = { name: 120, nearby: 300, context: 600 };
const MOST_VALUES = 4;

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

export function contextOf({ dialog, control, drop }: GateFacts): string {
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

function stepOf({ verb, key, modifiers = [], options, control, drop, dialog, files }: GateFacts): string {
  if (dialog) return `${verb} the ${dialog.type} dialog`;
  const target = control ? nameOf(control) : 'the page';
  if (files) return `upload ${files.map(fileOf).join(', ')} to ${target}`;
  if (key !== undefined)
    return `press ${oneLine([...modifiers, key === ' ' ? 'Space' : key].join('+'), 40)} in ${target}`;
  if (options) return `select ${options.map((option) => quoted(option, LONGEST.name)).join(', ')} in ${target}`;
  return drop ? `${verb} ${target} onto ${nameOf(drop)}` : `${[...modifiers, verb].join('+')} ${target}`;
}

/** The facts that made the gate throw may do so again here, and the human must still be asked. */
function attempt(describe: () => string, otherwise: string): string {
  try {
    return describe();
  } catch {
    return otherwise;
  }
}

/** What the human is told. An approval runs the whole step, so the message names every kind that it commits. */
export function describeHold(kind: GateKind, facts: GateFacts, rule = '') {
  const control = attempt(() => stepOf(facts), `${facts.verb} on the page`);
  const context = attempt(() => contextOf(facts), '');
  const actions = () => [...new Set([kind, ...kindsOf(facts)])].map((each) => ACTIONS[each]).join(' and ');
  const error = rule.startsWith(UNJUDGED) ? ` (${quoted(rule.slice(UNJUDGED.length), LONGEST.name)})` : '';
  const unjudged = `Reins could not judge this step${error}, so it may do anything.`;
  const risk = error ? unjudged : attempt(() => `This may ${actions()}.`, unjudged);
  const says = context && ` The page says: ${quoted(context)}`;
  return {
    control,
    context,
    message: `On ${oneLine(facts.origin, 200)} the agent wants to ${control}. ${risk}${says}`,
  };
}
