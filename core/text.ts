/** White space as a browser shows it, without the characters that take no room. */
export function squeeze(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Letters and signs that Unicode does not take apart, and what people type for them. */
const PLAIN_FORMS: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' },
  ...{ '‘': "'", '’': "'", '“': '"', '”': '"', '‐': '-', '–': '-', '—': '-', '−': '-' },
};
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN_FORMS).join('')}]`, 'g');
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and direction marks. */
const MARKS = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]|[\u200e\u200f]/g;

/** For comparing without case or accents. */
export function folded(text: string): string {
  return squeeze(text)
    .normalize('NFKD')
    .replace(MARKS, '')
    .toLowerCase()
    .replace(UNPLAIN, (sign) => PLAIN_FORMS[sign] ?? sign);
}

const graphemes = new Intl.Segmenter();

/** The nearest character boundary at or before `index`. */
export function boundaryAt(text: string, index: number): number {
  if (index >= text.length) return text.length;
  let from = Math.max(0, index - 32);
  // Flags pair up from the first of a row of them, so the search starts at a letter or a space.
  while (from > 0 && index - from < 1_000 && /[\ud800-\udfff\u200d]/.test(text.charAt(from))) from--;
  return from + (graphemes.segment(text.slice(from, index + 32)).containing(index - from)?.index ?? 0);
}

/** At most `length` code units, and an ellipsis where there was more. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, boundaryAt(text, length)).trimEnd()}…`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Whether a text may be a key that a machine made: one long run of letters and digits. */
export function looksRandom(text: string, shortest = 8): boolean {
  return text.length >= shortest && /^[!-~]+$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);
}

/** Whether a text is no word or phrase of a label, so that hiding it cannot blind the gate. */
export const mayBeKey = (text: string): boolean => looksRandom(text) || /^[!-~]{20,}$/.test(text);

/** Gives each name that is taken a number. */
export function unique(name: string, taken: readonly string[]): string {
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = `${name} ${copy}`;
  return free;
}

/** A code unit as JavaScript and JSON escape it. */
export const unitEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
