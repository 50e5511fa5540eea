/** Which generated content is worth writing: words, numbers and signs, and not icons or ornaments. */

import { generatedContent, type Pseudo } from '../dom/generated-text.ts';
import { isLegible } from '../dom/legibility.ts';
import { anyOf, type StyleRules, styleRulesOf } from '../dom/style-rules.ts';
import type { Visibility } from '../dom/visibility.ts';

const GLYPHS = /\p{Co}/gu;
const ICON_FONT = /^[^,]*(icon|awesome|glyph|material symbols|icomoon|dings)/i;
const MEANINGFUL = /[\p{L}\p{N}\p{Sc}\p{Emoji_Presentation}%*+±×−✓-✘☐-☒★☆⚠↑↓-]/u;
/** It belongs to the text before it, as a decimal point does. */
const PUNCTUATION = /^[.,:]\s*$/;
const PSEUDO = /::(before|after)$/;

const known = new WeakMap<StyleRules, string>();

function mayBeWords(content: string): boolean {
  if (!content.startsWith('"')) return /(attr|var)\(|"/.test(content);
  const text = content.replace(/\\[\da-f]+ ?|"/g, '');
  return MEANINGFUL.test(text) || PUNCTUATION.test(text);
}

/** Matches the elements that the readable style sheets may give words. Empty where there are none. */
export function generatingSelector(all = styleRulesOf(document)): string {
  let found = known.get(all);
  if (found === undefined) {
    const selectors = all.rules
      .filter(({ selector, style }) => PSEUDO.test(selector) && mayBeWords(style.content))
      .map(({ selector }) => selector.replace(PSEUDO, '').replace(/(^|\s)$/, '$1*'));
    found = selectors.length > 0 ? anyOf(selectors) : '';
    known.set(all, found);
  }
  return found;
}

/** To ask Chrome for the style of each element's pseudo-elements would slow a walk by a third, so the sheets say where. */
export class GeneratedWords {
  readonly #rules = styleRulesOf(document);
  readonly #selector = generatingSelector(this.#rules);

  mayBeIn(element: Element): boolean {
    if (this.#selector && element.matches(this.#selector)) return true;
    // Where the rules are out of reach, the elements that hold no others are asked.
    if (element.firstElementChild) return false;
    return this.#rules.isPartial || element.shadowRoot !== null || element.getRootNode() !== document;
  }
}

/** The words of a pseudo-element, with a space on each side where it stands apart. An ornament gives only a space. */
export function generatedWords(visibility: Visibility, pseudo: Pseudo, follows: boolean): string {
  const generated = generatedContent(visibility.element, pseudo);
  if (!generated) return '';
  const { style, alternative } = generated;
  // Chrome does not tell a counter's value, and the words around it say nothing alone.
  const isWords = !ICON_FONT.test(style.fontFamily) && !/counters?\(/.test(style.content);
  const text = alternative ?? (isWords ? generated.text.replace(GLYPHS, '') : '');
  const tells = MEANINGFUL.test(text) || (follows && PUNCTUATION.test(text));
  if (!tells || !isLegible({ ...visibility, style, parent: visibility })) return ' ';
  const gap = (...lengths: string[]) =>
    style.display !== 'inline' || alternative || lengths.some((length) => Number.parseFloat(length) > 2) ? ' ' : '';
  return gap(style.marginLeft, style.paddingLeft) + text + gap(style.marginRight, style.paddingRight);
}
