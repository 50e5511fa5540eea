/** The few rules of a page's style sheets that tell what no element's own computed style does. */

export interface StyleRule {
  /** One selector of the rule's list, with those of the rules around it filled in. */
  selector: string;
  style: CSSStyleDeclaration;
}

export interface StyleRules {
  /** The rules on hovering and on generated content. */
  rules: StyleRule[];
  /** A sheet from another origin is among them, which no script may read. */
  isPartial: boolean;
}

interface ReadSheet {
  /** Pages add rules to a sheet as they run, and seldom replace one. */
  count: number;
  rules: StyleRule[];
  imports: CSSImportRule[];
}

const TELLING = /:(hover|before|after)/;
/** What stands between the commas that are inside no brackets. */
const SELECTORS = /(?:\\.|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\]]*\]|[^,])+/g;

const sheets = new WeakMap<CSSStyleSheet, ReadSheet>();
const foreign = new WeakSet<CSSStyleSheet>();
const roots = new WeakMap<Document | ShadowRoot, { read: (ReadSheet | undefined)[]; all: StyleRules }>();

function collect(list: CSSRuleList, outer: string, sheet: ReadSheet): void {
  const add = (selectors: string, style: CSSStyleDeclaration) => {
    for (const selector of selectors.match(SELECTORS) ?? [])
      if (TELLING.test(selector)) sheet.rules.push({ selector: selector.trim(), style });
  };
  for (let i = 0, rule = list[0]; rule; rule = list[++i]) {
    if (rule instanceof CSSStyleRule) {
      const own = rule.selectorText;
      const selectors = outer ? own.replaceAll('&', outer.includes(',') ? `:is(${outer})` : outer) : own;
      if (TELLING.test(selectors)) add(selectors, rule.style);
      if (rule.cssRules.length > 0) collect(rule.cssRules, selectors, sheet);
    } else if (rule instanceof CSSImportRule) sheet.imports.push(rule);
    else if (rule instanceof CSSMediaRule && rule.conditionText === 'print') continue;
    else if (rule instanceof CSSGroupingRule) collect(rule.cssRules, outer, sheet);
    else if (outer && 'style' in rule && rule.style instanceof CSSStyleDeclaration) add(outer, rule.style);
  }
}

/** A sheet, then those that it imports. Undefined stands for one that cannot be read. */
function read(sheet: CSSStyleSheet | null): (ReadSheet | undefined)[] {
  if (!sheet || sheet.disabled) return [];
  if (foreign.has(sheet)) return [undefined];
  let list: CSSRuleList;
  try {
    list = sheet.cssRules;
  } catch {
    foreign.add(sheet);
    return [undefined];
  }
  let known = sheets.get(sheet);
  if (known?.count !== list.length) {
    known = { count: list.length, rules: [], imports: [] };
    collect(list, '', known);
    sheets.set(sheet, known);
  }
  return [known, ...known.imports.flatMap(({ styleSheet }) => read(styleSheet))];
}

/** It gives the same object for as long as the sheets stay the same. */
export function styleRulesOf(root: Document | ShadowRoot): StyleRules {
  const now = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(read);
  const before = roots.get(root);
  if (before?.read.length === now.length && now.every((sheet, i) => sheet === before.read[i])) return before.all;
  const all = { rules: now.flatMap((sheet) => sheet?.rules ?? []), isPartial: now.includes(undefined) };
  roots.set(root, { read: now, all });
  return all;
}

/** Large sheets take some 20 ms to read, which is better spent while the page still waits for its requests. */
export function readStylesEarly(): void {
  addEventListener('DOMContentLoaded', () => requestIdleCallback(() => styleRulesOf(document)), { once: true });
}

/** One selector for many. `:is()` forgives those that it cannot parse. */
export const anyOf = (selectors: string[]): string => `:is(${[...new Set(selectors)].join()})`;
