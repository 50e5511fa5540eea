/** Reads from the style sheets which elements a hover brings into sight. */

import { anyOf, type StyleRule, type StyleRules } from './style-rules.ts';

/** The ways in which a style keeps an element out of sight. */
export type Hiding = 'display' | 'visibility' | 'opacity' | 'place';

const PLACING =
  'position left right top bottom transform translate scale clip clip-path width height max-width max-height';
const HOVER = /(?<!\\):hover\b/g;
const UNHOVERED = /:not\(:hover\)/;
/** The mouse must then be on a neighbour, or the rule is for a pseudo-element. */
const ELSEWHERE = /(?<!\\):hover\S* [+~]|::/;
const ON_ITSELF = /(?<!\\):hover[^\s>]*$/;
const HIDDEN = { display: /^none$/, visibility: /^(hidden|collapse)$/, opacity: /^0%?$/ };

const known = new WeakMap<StyleRules, Partial<Record<Hiding, string>>>();

function undoes({ selector, style }: StyleRule, hiding: Hiding): boolean {
  if (selector.search(HOVER) < 0 || ELSEWHERE.test(selector)) return false;
  // The mouse can rest on a transparent element, and on no other hidden one.
  if (hiding !== 'opacity' && ON_ITSELF.test(selector)) return false;
  const { parentRule } = style.parentRule ?? {};
  if (parentRule instanceof CSSMediaRule && /hover: none|coarse/.test(parentRule.conditionText)) return false;
  if (hiding === 'place') return PLACING.split(' ').some((property) => style.getPropertyValue(property) !== '');
  // A rule for the time without a hover does the hiding itself.
  return style[hiding] !== '' && HIDDEN[hiding].test(style[hiding]) === UNHOVERED.test(selector);
}

/** Matches the elements for which the mouse, over them or over a box around them, undoes this way of hiding. */
export function undoneOnHover(all: StyleRules, hiding: Hiding): string {
  const selectors = known.get(all) ?? {};
  known.set(all, selectors);
  selectors[hiding] ??= anyOf(
    all.rules
      .filter((rule) => undoes(rule, hiding))
      .map(({ selector }) => selector.replace(UNHOVERED, ':hover').replace(HOVER, ':is(*)')),
  );
  return selectors[hiding];
}
