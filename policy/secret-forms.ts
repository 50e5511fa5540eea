/** The forms in which a page is likely to echo a known secret, as sources of regular expressions. */
import { looksRandom, squeeze, unitEscape } from '../core/text.ts';

/** Chinese and Japanese put no spaces around a word, so their characters do not continue one. */
const IN_WORD = String.raw`(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}])[\p{L}\p{N}]`;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
/** Less of base64 than this stands in other text by chance. */
const SHORTEST_BASE64 = 6;

export const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
export const longestFirst = (texts: Iterable<string>): string[] =>
  [...new Set(texts)].filter(Boolean).sort((a, b) => b.length - a.length);

const anyOf = (forms: string[]) => `(?:${longestFirst(forms).map(literal).join('|')})`;

/** Encoders differ in which characters they escape, so each character may come in any of its forms. */
function escapable(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const percent = Buffer.from(character).toString('hex').replace(/../g, '%$&');
  const units = character.split('').map(unitEscape);
  return anyOf([
    character,
    percent,
    percent.replaceAll('%', '%25'),
    units.join(''),
    JSON.stringify(character).slice(1, -1),
    ENTITIES[character] ?? '',
    ...(character === ' ' ? ['+', '%2B', '\u00a0'] : []),
  ]);
}

/** To be matched without case. */
export function spelled(secret: string): string {
  if (/^(\d[ -]?){6,}$/.test(secret)) return [...secret.replace(/\D/g, '')].join('[\\s-]?');
  // A page may draw a key in groups, and its text then has a space or a mark between them.
  const seam = looksRandom(secret) ? '(?:[ ^]|~~)?' : '';
  return longestFirst([secret, squeeze(secret), secret.toUpperCase(), secret.toLowerCase()])
    .map((form) => [...form].map(escapable).join(seam))
    .join('|');
}

/** The secret where it is no part of a longer word, a number or an amount of money. */
export function asWord(secret: string): string {
  return String.raw`(?<!${IN_WORD}|\d[.:]|\p{Sc} ?)(?:${spelled(secret)})(?!${IN_WORD}|\.\d| ?\p{Sc})`;
}

const BASE64_SIGNS: Record<string, string> = { '+': '(?:[+-]|%2B)', '/': '(?:[/_]|%2F)' };
/** The characters at each end share bits with the secret's neighbours. */
const BASE64_EDGE = String.raw`[\w+/-]?`;

/** In hexadecimal, and in base64 at each of the three offsets that it can have inside a longer text. */
export function encoded(secret: string): string[] {
  const encodings = /^[\0-\xff]*$/.test(secret) ? (['utf8', 'latin1'] as const) : (['utf8'] as const);
  const base64 = encodings.flatMap((encoding) =>
    [0, 1, 2].flatMap((offset) => {
      const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret, encoding)]);
      const own = bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
      const source = own.replace(/[+/]/g, (sign) => BASE64_SIGNS[sign] ?? sign);
      return own.length < SHORTEST_BASE64 ? [] : `${offset > 0 ? BASE64_EDGE : ''}${source}${BASE64_EDGE}`;
    }),
  );
  return secret.length < SHORTEST_BASE64 ? [] : [...new Set([...base64, Buffer.from(secret).toString('hex')])];
}
