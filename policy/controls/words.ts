import { chinese } from './vocabulary/chinese.ts';
import { english } from './vocabulary/english.ts';
import { french } from './vocabulary/french.ts';
import { german } from './vocabulary/german.ts';
import { japanese } from './vocabulary/japanese.ts';
import type { Language, Patterns } from './vocabulary/language.ts';
import { portuguese } from './vocabulary/portuguese.ts';
import { spanish } from './vocabulary/spanish.ts';

/** All are tried on every page, since a page's `lang` is often wrong. */
const LANGUAGES = [english, german, french, spanish, portuguese, chinese, japanese];

/** Longer text is cut before it meets a pattern, which bounds the time of a verdict. */
export const LONGEST_TEXT = 2_000;
const NUMBER = "\\d+(?:[.,' ]\\d{3})*(?:[.,](?:\\d+|-))?";
const CODES =
  'usd|eur|gbp|chf|jpy|cny|rmb|brl|mxn|ars|cop|clp|cad|aud|nzd|inr|hkd|twd|sek|nok|dkk|pln|btc|eth|usdc|usdt';
const AMOUNT = new RegExp(
  `(?:(?:\\b(?:r|us|nt|hk|ca?|au?|mx))?\\p{Sc}|\\b(?:${CODES}|s/\\.?|rs\\.?)) ?${NUMBER}|` +
    `(?<!\\d)${NUMBER} ?(?:\\p{Sc}(?! ?\\d)|万?(?:[円元]|コイン|[金书書][币幣])|(?:${CODES}|euros?|dollars?|pounds?|pesos?|reais|yen|kr|zł|coins|credits|gems)(?![a-z]))`,
  'giu',
);

/** Chinese buttons of two characters are often set with a space between them. */
const SPACED_OUT = /(?<=(?:^| )\p{sc=Han}) (?=\p{sc=Han}(?: |$))/gu;

/** Only Latin letters lose their accents: in kana the marks tell words apart. */
const withoutAccents = (text: string) =>
  text
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC')
    .replaceAll('ß', 'ss');

const visible = (text: string) =>
  text
    .slice(0, LONGEST_TEXT)
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '');

export const amountsIn = (text: string): string[] => visible(text).match(AMOUNT) ?? [];

/** Text as the vocabulary reads it: lower case, single spaces, `¤` for each amount and ` , ` between clauses. */
export function plain(text: string): string {
  return withoutAccents(visible(text).replace(AMOUNT, ' ¤ ').toLowerCase())
    .replace(/[,;|&+/!?()。、]|\.(?!\S)|\s[-–—·•]\s/g, ' , ')
    .replace(/[^\p{L}\p{N}¤,]+/gu, ' ')
    .replace(SPACED_OUT, '')
    .replace(/^[ ,]+|[ ,]+$/g, '');
}

function sourceOf(patterns: Patterns, { spaced }: Language): string {
  const any = withoutAccents(patterns)
    .split(/[,\n]/)
    .map((pattern) => pattern.trim())
    .filter(Boolean)
    .join('|');
  if (!spaced) return `(?:${any.replaceAll('…', '[^,]{0,10}')})`;
  const words = any.replace(/(?<!\.)\*/g, '[a-z]*').replaceAll(' …', '(?: [^ ,]+){0,3}');
  return `(?<![a-z0-9])(?:${words})(?![a-z0-9])`;
}

type Row = (language: Language) => Patterns;

/** One row of the vocabulary, in every language at once. */
class Words {
  readonly #source: string;
  #anywhere?: RegExp;
  #whole?: RegExp;

  constructor(row: Row) {
    this.#source =
      LANGUAGES.flatMap((language) => (row(language) ? sourceOf(row(language), language) : [])).join('|') || '(?!)';
  }

  get pattern(): RegExp {
    this.#anywhere ??= new RegExp(this.#source, 'g');
    return this.#anywhere;
  }

  /** Takes plain text. */
  in(text: string): boolean {
    return text !== '' && text.search(this.pattern) >= 0;
  }

  are(text: string): boolean {
    this.#whole ??= new RegExp(`^(?:${this.#source})$`);
    return text !== '' && this.#whole.test(text);
  }

  strike(text: string): string {
    return text.replace(this.pattern, '~');
  }
}

type Part = Exclude<keyof Language, 'spaced'>;

const rows = new Map<string, Words>();

/** `words('labels', 'safeVerbs')` is that row. It is compiled when first used. */
export function words<P extends Part>(part: P, key: keyof Language[P] & string): Words {
  const name = `${part}.${key}`;
  const row = rows.get(name) ?? new Words((language) => String(language[part][key] ?? ''));
  rows.set(name, row);
  return row;
}

let gateWords: RegExp | undefined;

/** Whether the vocabulary of a language with spaces has this word. */
export function isGateWord(word: string): boolean {
  if (!gateWords) {
    const rows = LANGUAGES.filter(({ spaced }) => spaced).flatMap((each) => Object.values(each).flatMap(Object.values));
    const all = withoutAccents(rows.join(' ')).match(/[a-z]{2,}[?*]?/g);
    gateWords = new RegExp(`^(?:${[...new Set(all)].join('|').replaceAll('*', '[a-z]{0,4}')})$`);
  }
  return gateWords.test(withoutAccents(word.toLowerCase()));
}
