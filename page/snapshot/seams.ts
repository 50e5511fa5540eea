/** Where two texts meet with no white space between them, only their drawing tells whether they make one word. */

import type { Visibility } from '../dom/visibility.ts';

export type Shift = 'raised' | 'lowered';

export interface Piece {
  node: Text;
  visibility: Visibility;
}

/** In parts of the font's size. A space is about a quarter, and the padding of a highlight less. */
const GAP = { letters: 0.22, digits: 0.1 };
/** The part of a line of text that lies under its baseline. */
const DESCENT = 0.2;
const SHIFTS: Record<string, Shift> = { super: 'raised', sub: 'lowered' };

let range: Range | undefined;

function boxesOf(node: Text): DOMRect[] {
  range ??= new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

function shiftOf(before: DOMRect, after: DOMRect, { style }: Visibility): Shift | undefined {
  const baseline = ({ bottom, height }: DOMRect) => bottom - height * DESCENT;
  const middle = ({ top, height }: DOMRect) => top + height / 2;
  if (Math.abs(baseline(before) - baseline(after)) < 2) return undefined;
  if (after.height > before.height * 0.92) return SHIFTS[style.verticalAlign];
  if (middle(before) - middle(after) > before.height * 0.1) return 'raised';
  return baseline(after) - baseline(before) > before.height * 0.15 ? 'lowered' : undefined;
}

/** How a text follows the one before it. `isBoxed` says that the edge of an inline box lies between them. */
export function seamBetween(before: Piece, after: Piece, isBoxed: boolean): Shift | 'apart' | undefined {
  const [a, b] = [boxesOf(before.node).at(-1), boxesOf(after.node)[0]];
  if (!a || !b) return isBoxed ? 'apart' : undefined;
  const [left, right] = [before.visibility.style, after.visibility.style];
  if (b.top >= a.bottom - 2 || b.bottom <= a.top + 2 || (b.right <= a.left && b.top > a.top + a.height / 2)) {
    // A line may also wrap within a word.
    if (isBoxed) return before.node.length === 1 && after.node.length === 1 ? undefined : 'apart';
    const room = [left.marginInlineEnd, left.paddingInlineEnd, right.marginInlineStart, right.paddingInlineStart];
    return room.some((length) => Number.parseFloat(length) > 2) ? 'apart' : undefined;
  }
  const areDigits = /\d$/.test(before.node.data) && /^\d/.test(after.node.data);
  const size = Math.min(Number.parseFloat(left.fontSize), Number.parseFloat(right.fontSize));
  const gap = Math.max(b.left - a.right, a.left - b.right) / size;
  const shift = gap < 0.5 ? shiftOf(a, b, after.visibility) : undefined;
  // Digits of two sizes are two numbers, as dollars and cents are.
  const isApart = areDigits ? gap >= GAP.digits || Math.abs(a.height - b.height) > 2 : gap >= GAP.letters;
  return shift ?? (isApart ? 'apart' : undefined);
}

const PLAIN = '0123456789+-−';
const SHIFTED = { raised: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻', lowered: '₀₁₂₃₄₅₆₇₈₉₊₋₋' };
/** A longer number may be a secret, which the scrubber knows only by its own digits. */
const SHORT_NUMBER = /^[+−-]?\d{1,3}[+−-]?\s*$/;
/** These read the same on the line: the ending of an ordinal, a trade mark, and what starts with a sign of its own. */
const UNMISTAKABLE = /^(st|nd|rd|th|e|er|re|ème|TM|SM)\s*$|^[^\p{L}\p{N}+−-]|^.?\s*$(?<![\p{L}\p{N}]\s*)/u;

/** Raised or lowered text, written so that it cannot run into the text that it `follows`. */
export function shifted(text: string, shift: Shift, follows: boolean): string {
  if (SHORT_NUMBER.test(text)) return text.replace(/\S/g, (sign) => SHIFTED[shift].charAt(PLAIN.indexOf(sign)));
  return follows && !UNMISTAKABLE.test(text) ? `${shift === 'raised' ? '^' : '_'}${text}` : text;
}
