/** Escapes page text, reversibly: each escape adds one backslash, and nothing else is changed but unseen characters. */
const REF_LIKE = /\[(?=\p{Cf}*e[\d\p{Cf}]+[\]-])/gu;
const FENCE_LIKE = /<(?=[\s\\/\p{Cf}]*p\p{Cf}*a\p{Cf}*g\p{Cf}*e\b)/giu;
const REMOVAL_LIKE = /^(?=(?:[^\S\n]|\\)*- \[)/gm;
/** Controls, direction overrides, and the tag characters that spell unseen text outside a flag. */
const UNSEEN =
  /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]|(?<!\u{1f3f4}[\u{e0020}-\u{e007f}]{0,6})[\u{e0000}-\u{e007f}]/gu;

const plain = (text: string) =>
  text
    .toWellFormed()
    .replace(/[\u2028\u2029]/g, '\n')
    .replace(UNSEEN, '');

/** Page text that cannot pass for a ref or a removal. */
export function escapeText(text: string): string {
  return escapeRemoval(plain(text).replace(REF_LIKE, '\\['));
}

export function unescapeText(text: string): string {
  return text.replace(/^\\(?=(?:[^\S\n]|\\)*- \[)/gm, '').replace(new RegExp(`\\\\(?=${REF_LIKE.source})`, 'gu'), '');
}

/** Keeps a dash that stands before a real ref from passing for its removal. */
export function escapeRemoval(line: string): string {
  return line.replace(REMOVAL_LIKE, '\\');
}

/** A name or value on one line, in quotes that it cannot close. */
export function quote(text: string): string {
  return JSON.stringify(plain(text)).replace(REF_LIKE, '\\[');
}

/** Puts escaped lines inside the fence, which nothing in them can close or open again. */
export function fence(lines: string[]): string {
  return `<page untrusted>\n${lines.join('\n').replace(FENCE_LIKE, '<\\')}\n</page>`;
}
