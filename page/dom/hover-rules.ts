/** Reads from the style sheets which elements a hover brings into sight. */

/** The ways in which a style keeps an element out of sight. */
export type Hiding = 'display' | 'visibility' | 'opacity' | 'place';

interface HoverRule {
  /** Matches what the rule would match if the mouse were over it, or over a box around it. */
  selector: string;
  undoes: Hiding[];
}

interface SheetRules {
  count: number;
  rules: HoverRule[];
}

const PLACING =
  'position left right top bottom transform translate scale clip clip-path width height max-width max-height';
const HOVER = /(?<!\\):hover\b/g;
const UNHOVERED = /:not\(:hover\)/;
/** The mouse must then be on a neighbour, or the rule is for a pseudo-element. */
const ELSEWHERE = /(?<!\\):hover\S* [+~]|::/;
const ON_ITSELF = /(?<!\\):hover[^\s>]*$/;
/** A comma that is inside no brackets. */
const SELECTORS = /(?:\\.|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\]]*\]|[^,])+/g;

const known = new WeakMap<CSSStyleSheet, SheetRules>();

/** What a declaration undoes, or, in a rule for the time without a hover, what it does. */
function hidingsIn(style: CSSStyleDeclaration, hides: boolean): Hiding[] {
  const sets = (value: string, hidden: RegExp) => value !== '' && hidden.test(value) === hides;
  const found: Record<Hiding, boolean> = {
    display: sets(style.display, /^none$/),
    visibility: sets(style.visibility, /^(hidden|collapse)$/),
    opacity: sets(style.opacity, /^0%?$/),
    place: PLACING.split(' ').some((property) => style.getPropertyValue(property) !== ''),
  };
  return (Object.keys(found) as Hiding[]).filter((hiding) => found[hiding]);
}

function rulesFor(selectors: string, style: CSSStyleDeclaration): HoverRule[] {
  return (selectors.match(SELECTORS) ?? []).flatMap((selector) => {
    if (selector.search(HOVER) < 0 || ELSEWHERE.test(selector)) return [];
    // The mouse can rest on a transparent element, and on no other hidden one.
    const undoes = hidingsIn(style, UNHOVERED.test(selector)).filter(
      (hiding) => hiding === 'opacity' || !ON_ITSELF.test(selector),
    );
    return undoes.length > 0
      ? { selector: selector.replace(UNHOVERED, ':hover').replace(HOVER, ':is(*)'), undoes }
      : [];
  });
}

function collect(list: CSSRuleList, outer: string, found: HoverRule[]): void {
  for (const rule of list) {
    if (rule instanceof CSSStyleRule) {
      const { selectorText } = rule;
      const selectors = outer
        ? selectorText.replaceAll('&', outer.includes(',') ? `:is(${outer})` : outer)
        : selectorText;
      if (selectors.includes(':hover')) found.push(...rulesFor(selectors, rule.style));
      if (rule.cssRules.length > 0) collect(rule.cssRules, selectors, found);
    } else if (rule instanceof CSSImportRule) found.push(...((rule.styleSheet && rulesOf(rule.styleSheet)) ?? []));
    else if (rule instanceof CSSGroupingRule) {
      if (!(rule instanceof CSSMediaRule) || applies(rule.media)) collect(rule.cssRules, outer, found);
    } else if (outer.includes(':hover') && 'style' in rule && rule.style instanceof CSSStyleDeclaration)
      found.push(...rulesFor(outer, rule.style));
  }
}

const applies = ({ mediaText }: MediaList) => mediaText === '' || matchMedia(mediaText).matches;

/** Undefined for a sheet from another origin, which no script may read. */
function rulesOf(sheet: CSSStyleSheet): HoverRule[] | undefined {
  let list: CSSRuleList;
  try {
    list = sheet.cssRules;
  } catch {
    return undefined;
  }
  let entry = known.get(sheet);
  if (entry?.count !== list.length) {
    entry = { count: list.length, rules: [] };
    collect(list, '', entry.rules);
    known.set(sheet, entry);
  }
  return entry.rules;
}

/** The rules on hovering of one document or shadow root, as they are now. */
export class HoverRules {
  /** Some sheet could not be read. */
  readonly isPartial: boolean;
  readonly #rules: HoverRule[];
  readonly #selectors = new Map<Hiding, string>();

  constructor(root: Document | ShadowRoot) {
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].filter(({ disabled }) => !disabled).map(rulesOf);
    this.isPartial = sheets.includes(undefined);
    this.#rules = sheets.flatMap((rules) => rules ?? []);
  }

  undo(hiding: Hiding, element: Element): boolean {
    let selector = this.#selectors.get(hiding);
    if (selector === undefined) {
      // `:is()` forgives a selector that it cannot parse.
      selector = `:is(${this.#rules.flatMap((rule) => (rule.undoes.includes(hiding) ? rule.selector : [])).join()})`;
      this.#selectors.set(hiding, selector);
    }
    return element.matches(selector);
  }
}
