/** Puts a row's values into a step, each escaped for the place where it stands. */

import { isFailure } from '../core/failure.ts';
import { HISTORY_WORDS, NAMED_SECRETS, type Step } from '../core/steps.ts';
import { namedIn, parseTarget, printTarget } from '../core/target.ts';
import { unitEscape } from '../core/text.ts';
import { parametersIn, replaceMarks } from './parameters.ts';

export type Values = ReadonlyMap<string, string>;

/** A value that would be more than text where it stands. The message says why. */
export class UnfitValue extends Error {}

type Fill = (text: string, values: Values) => string;

/** A script's text in which every string has been closed. */
const OUTSIDE_STRINGS = /^(?:[^"'`]|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)*$/s;

/** `encode` gets the value and the text before it, and throws a reason where there is no way to make it text. */
const filling =
  (encode: (value: string, before: string) => string): Fill =>
  (text, values) =>
    replaceMarks(text, (name, before) => {
      try {
        return encode(values.get(name) ?? '', before);
      } catch (why) {
        throw new UnfitValue(`\${${name}} ${why}`);
      }
    });

function needed(value: string): string {
  if (!value.trim()) throw 'is empty, and would name anything';
  return value;
}

const asText = filling((value) => value);
const asWords = filling(needed);
const hex = (sign: string) => (sign.codePointAt(0) ?? 0).toString(16);

const asKeys = filling((value) => {
  if (/[\r\n\t]/.test(value)) throw 'has a line break or a tab, which would be pressed as a key';
  return value;
});

const asSelector = filling((value, before) =>
  needed(value).replace(/[#.]$/.test(before) ? /^\d|\W/gu : /\W/gu, (sign) => `\\${hex(sign).padStart(6, '0')}`),
);

/** In JavaScript or JSON: a string, the inside of one, or a plain number. */
const asLiteral = filling((value, before) => {
  const inside = value.replace(/[^\w ]/g, unitEscape);
  if (!OUTSIDE_STRINGS.test(before)) return inside;
  return /^(0|[1-9]\d{0,14})(\.\d+)?$/.test(value) ? value : `"${inside}"`;
});

/** A value at the start is the address or its site. Anywhere else it stays within its own part. */
const asAddress = filling((value, before) => {
  if (before === '' && HISTORY_WORDS.has(needed(value))) throw 'is no address';
  if (before === '') return value;
  if (!/[?#]/.test(before) && /^\.\.?$/.test(needed(value))) throw 'would lead to another folder of the site';
  return encodeURIComponent(value.toWellFormed()).replaceAll('%3A', ':');
});

const asTarget: Fill = (text, values) => {
  const named = parametersIn(text).length > 0 ? namedIn(text) : undefined;
  if (!named) return asSelector(text, values);
  const isWhole = (part = '') => parametersIn(part).length > 0 && !part.endsWith('…');
  const { role, name, row } = named;
  const filled = { role, name: asWords(name, values), row: row && asWords(row, values) };
  return printTarget({ ...filled, isWholeName: isWhole(name), isWholeRow: isWhole(row) });
};

/** `wait` takes a text for a target where it can, so a value that looks like one goes in quotes. */
const asAwaited: Fill = (text, values) => {
  if (!isFailure(parseTarget(text))) return asTarget(text, values);
  const filled = asText(text, values).trim() ? asText(text, values) : asWords(text, values);
  return isFailure(parseTarget(filled)) ? filled : printTarget({ name: filled, isWholeName: true });
};

function fillsOf({ do: verb, target, to = '' }: Step): { target?: Fill; text?: Fill; to?: Fill } {
  switch (verb) {
    case 'goto':
      return { text: asAddress };
    case 'type':
      return { text: target ? asText : asKeys };
    case 'wait':
      return { text: target ? asText : asAwaited, to: asAwaited };
    case 'eval':
    case 'call':
      return { text: asLiteral };
    case 'mock':
      return { target: asText, to: /^\s*[[{]/.test(to) ? asLiteral : asText };
    case 'drag':
    case 'collect':
      return { to: asTarget };
    default:
      return {};
  }
}

/** The secrets that a step's own words name. In a longer text, small letters may be a template's. */
export function secretsIn({ do: verb, text = '' }: Step): string[] {
  const named = verb === 'type' || verb === 'accept' ? [...text.matchAll(NAMED_SECRETS)] : [];
  return named.flatMap(([whole, name = '']) => (whole === text || name === name.toUpperCase() ? name : []));
}

/** With `verbatim`, the engine is to take no part of the text for a secret's name. Throws an `UnfitValue`. */
export function fillStep(step: Step, values: Values): { step: Step; verbatim: boolean } {
  const { target = asTarget, text = asText, to = asText } = fillsOf(step);
  const filled = {
    ...step,
    ...(step.target && { target: target(step.target, values) }),
    ...(step.text && { text: text(step.text, values) }),
    ...(step.to && { to: to(step.to, values) }),
    ...(step.values && { values: step.values.map((each) => asText(each, values)) }),
  };
  const [parameter] = parametersIn(`${step.text} ${step.to}`);
  const [own, all] = [step, filled].map((each) => `${each.text} ${each.to}`.match(NAMED_SECRETS)?.length ?? 0);
  if (own && own !== all) throw new UnfitValue(`\${${parameter}} would name a secret, beside the line's own`);
  return { step: filled, verbatim: parameter !== undefined && !own };
}
