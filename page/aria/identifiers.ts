/** Words for people out of the names that authors give to elements: ids, test ids and classes. */

const EMPTY_WORDS =
  /^(btn|button|icon|link|item|primary|default|control|input|field|form|js|css|sc|root|ui|mui|outlined?|absolute|relative|flex|inline|block|container|wrap|wrapper|cursor|pointer)$/;
/** A name must outlast a change of state. */
const STATE_CLASS =
  /(^|[-_])(active|inactive|selected|checked|unchecked|disabled|hover(ed)?|focus(ed)?|draggable|droppable|sortable)($|[-_])|^(is-)?(on|off)$/i;
/** What style tools generate says nothing. */
const GENERATED_CLASS = /^(css|sc|jss|emotion|svelte|ng)-|[:[]/;
const MOST_WORDS = 3;

export const identifierParts = (identifier: string): string[] =>
  identifier.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[^\p{L}\p{N}]+/u);

const partsOf = (identifier: string) => identifierParts(identifier).map((part) => part.toLowerCase());
const tells = (part: string) => /^\p{L}{2,}$/u.test(part) && !EMPTY_WORDS.test(part);

/** An identifier runs from the general to the particular, so its last words say most. */
export const wordsIn = (identifier: string | null | undefined): string =>
  [...new Set(partsOf(identifier ?? '').filter(tells))].slice(-MOST_WORDS).join(' ');

const classesOf = (element: Element | null | undefined): string[] =>
  [...(element?.classList ?? [])].filter((name) => !GENERATED_CLASS.test(name) && !STATE_CLASS.test(name));

/** How many of a class's first parts are a namespace, which the classes around it start with too. */
function namespaceLength(parts: string[], element: Element): number {
  const parent = element.parentElement;
  const around = [parent, parent?.parentElement, parent?.parentElement?.parentElement].flatMap(classesOf).map(partsOf);
  const shared = (other: string[]) => [...parts, undefined].findIndex((part, i) => !part || part !== other[i]);
  return Math.max(0, ...around.map(shared));
}

/** The words of an element's classes: the last of its main class, and those that like siblings lack. */
export function classHint(element: Element): string {
  const parent = element.parentElement;
  const own = classesOf(element);
  const first = own.find((name) => partsOf(name).some(tells));
  if (!first) return '';
  // A box around one shape may say which of its kind that shape is.
  const all = parent?.childElementCount === 1 ? [...own, ...classesOf(parent)] : own;
  const main = all.findLast((name) => name.startsWith(first) && partsOf(name.slice(first.length)).some(tells)) ?? first;
  const parts = partsOf(main);
  const isKept = (part: string, i: number) =>
    tells(part) || (i > 1 && i === parts.length - 1 && /^(button|input|link)$/.test(part));
  const particular = parts.slice(namespaceLength(parts, element)).filter(tells).length;
  const last = [...new Set(parts.filter(isKept))].filter((part) => /^\p{L}+$/u.test(part));
  const words = [...new Set([...last, ...own.flatMap(partsOf).filter(tells)])];
  const alike = [element.previousElementSibling, element.nextElementSibling]
    .map((sibling) => classesOf(sibling).flatMap(partsOf))
    .filter((other) => other.includes(words[0] ?? ''));
  const telling = words.filter((word) => alike.some((other) => !other.includes(word)));
  const filling = last.length > 1 ? last.slice(-Math.max(2, particular)).reverse() : words;
  const chosen = [...new Set([...telling.reverse(), ...filling])].slice(0, MOST_WORDS);
  return words.filter((word) => chosen.includes(word)).join(' ');
}
