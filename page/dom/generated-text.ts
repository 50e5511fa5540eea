/** The text that a style sheet draws before and after an element. */

export type Pseudo = '::before' | '::after';

interface Generated {
  /** What is drawn. */
  text: string;
  /** What the author gives a screen reader in its place, after a slash. */
  alternative?: string;
  style: CSSStyleDeclaration;
}

/** Chrome has put the value of each `attr()` in its place. A string inside another function is no text. */
const TOKENS = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)"])*\)|"((?:[^"\\]|\\.)*)"|\//g;
const NO_INK = /^rgba\(.*, 0\)$/;
const FLATTENED = /^matrix\(0, 0, |^matrix\([^,]+, [^,]+, 0, 0, /;

const unescaped = (text: string) => text.replace(/\\[\da-f]+ ?/g, ' ').replace(/\\(.)/g, '$1');

/** A page hides generated text to reserve its width, to keep a tooltip ready, or to speak to screen readers alone. */
function isSeen(style: CSSStyleDeclaration): boolean {
  if (style.display === 'none' || style.visibility !== 'visible' || Number(style.opacity) < 0.05) return false;
  if (Number.parseFloat(style.fontSize) < 3 || NO_INK.test(style.webkitTextFillColor)) return false;
  const isTiny = () => Number.parseFloat(style.height) <= 1 || Number.parseFloat(style.width) <= 1;
  if (style.overflow !== 'visible' && isTiny()) return false;
  const isAway = (offset: string) => Number.parseFloat(offset) <= -500;
  if (isAway(style.textIndent) || FLATTENED.test(style.transform) || style.scale === '0') return false;
  return style.position === 'static' || !(isAway(style.left) || isAway(style.top) || style.clip !== 'auto');
}

/** Undefined where there is no text, or none that a person sees. */
export function generatedContent(element: Element, pseudo: Pseudo): Generated | undefined {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === '""' || !content.includes('"') || !isSeen(style)) return undefined;
  const halves = [''];
  for (const [token, text = ''] of content.matchAll(TOKENS)) {
    if (token === '/') halves.push('');
    else halves[halves.length - 1] += unescaped(text);
  }
  return { text: halves[0] ?? '', alternative: halves[1], style };
}

/** What generated content adds to a name. */
export function generatedName(element: Element, pseudo: Pseudo): string {
  const generated = generatedContent(element, pseudo);
  return generated?.alternative ?? generated?.text ?? '';
}
