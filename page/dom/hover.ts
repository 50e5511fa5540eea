/** What is out of sight until the mouse is over the row or card that holds it. */

import { lineage, rootOf } from './flat-tree.ts';
import { type Hiding, undoneOnHover } from './hover-rules.ts';
import { type StyleRules, styleRulesOf } from './style-rules.ts';
import { computeVisibility, conceals, isCutOff, isDrawn, type Visibility } from './visibility.ts';

/** The note on a control that only a hover shows. */
export const ON_HOVER = 'on hover';

const ROWS = 'tr,li,[role=row],[role=listitem],[role=treeitem]';

export const isUnseen = (visibility: Visibility | undefined): boolean => !visibility?.visible || isCutOff(visibility);

/** What the element's own style does to hide it. */
function hidingsOf(element: Element, style: CSSStyleDeclaration, parent: Visibility): Hiding[] {
  const hidings: Hiding[] = [];
  if (style.display === 'none') hidings.push('display');
  if (style.visibility !== 'visible' && !(parent.revealer && parent.style.visibility !== 'visible'))
    hidings.push('visibility');
  if (Number(style.opacity) < 0.05) hidings.push('opacity');
  if (hidings.length > 0) return hidings;
  const isPutAway = parent.revealer ? style.clip !== 'auto' : isUnseen(computeVisibility(element, parent));
  return isPutAway ? ['place'] : [];
}

/** With the rules out of reach, row actions are known by their look: each row keeps room for the same unseen box. */
function isKeptInEachRow(element: Element, hidings: Hiding[]): boolean {
  const row = element.parentElement?.closest(ROWS);
  const name = element.classList[0];
  if (!row || !name || hidings.includes('display') || element.querySelector('ul')) return false;
  return [row.previousElementSibling, row.nextElementSibling].some((twin) => twin?.getElementsByClassName(name)[0]);
}

/** Tells what a hover would show. It remembers the rules, so one serves for one look at the page. */
export class Hovers {
  readonly #rules = new Map<Document | ShadowRoot, StyleRules>();

  /**
   * The visibility that an element would have under the mouse, where it is unseen now or lies in what a hover shows.
   * It borrows its parent's box, as it may have none.
   */
  reveal(element: Element, parent: Visibility): Visibility | undefined {
    if (isUnseen(parent)) return undefined;
    const style = getComputedStyle(element);
    const hidings = hidingsOf(element, style, parent);
    if (hidings.length === 0 ? !parent.revealer : !this.#areUndone(element, hidings)) return undefined;
    let holder: Visibility | undefined = parent;
    while (holder && !isDrawn(holder)) holder = holder.parent;
    if (!holder) return undefined;
    const { display } = style;
    const revealer = parent.revealer ?? holder.element;
    return { ...parent, element, parent, style, display, box: holder.box, scrollable: false, revealer };
  }

  #areUndone(element: Element, hidings: Hiding[]): boolean {
    const root = rootOf(element);
    const inline = element instanceof HTMLElement ? element.style : undefined;
    if (!root || hidings.some((hiding) => inline?.getPropertyValue(hiding))) return false;
    const rules = this.#rules.get(root) ?? styleRulesOf(root);
    this.#rules.set(root, rules);
    return (
      hidings.every((hiding) => element.matches(undoneOnHover(rules, hiding))) ||
      (rules.isPartial && isKeptInEachRow(element, hidings))
    );
  }
}

/** The visibility that a hover would give to an element. Undefined if it is seen already, or would stay unseen. */
export function visibilityOnHover(element: Element): Visibility | undefined {
  const hovers = new Hovers();
  let parent: Visibility | undefined;
  for (const next of [...lineage(element)].reverse()) {
    if (parent && conceals(parent, next)) return undefined;
    const own = parent?.revealer ? undefined : computeVisibility(next, parent);
    parent = (parent && isUnseen(own) ? hovers.reveal(next, parent) : undefined) ?? own;
    if (!parent) return undefined;
  }
  return parent?.revealer ? parent : undefined;
}
