/** Every walk here has a budget of nodes, so that its cost does not grow with the page. */
import { PLACEHOLDERS } from '../aria/fallback-name.ts';
import { identifierParts } from '../aria/identifiers.ts';
import { closest, findNear, flatParent, labelledBy, rootOf, siblingOf, walk } from '../dom/flat-tree.ts';

export const BUTTONS =
  'button,summary,input:is([type=submit],[type=button],[type=image],[type=reset]),[role=button],[role^=menuitem]';
export const FIELDS =
  'textarea,select,input:not([type=submit],[type=button],[type=image],[type=reset]),' +
  '[contenteditable]:not([contenteditable=false]),[role=textbox]';
/** A field's content may be a secret, and the rest is not prose. */
const UNREAD = `script,style,noscript,template,svg,${FIELDS}`;
const INLINE = /^(a|abbr|b|bdi|em|font|i|mark|s|small|span|strong|sub|sup|u)$/;
const LONGEST_NODE = 400;

/** One line of at most `length` characters. A word that the cut splits goes, as half a secret could not be scrubbed. */
export function tidy(text: string | null | undefined, length = 160): string {
  const line = (text ?? '')
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  const kept = line.length > length ? line.slice(0, length + 1).replace(/[!-~]+$|.$/, '') : line;
  return kept.trimEnd().toWellFormed();
}

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';

/** A text node's words, with a space before them unless they go on a word that inline markup splits. */
export function wordsOf(text: Text): string {
  let start: Node = text;
  while (!start.previousSibling && start.parentElement && INLINE.test(start.parentElement.localName)) {
    start = start.parentElement;
  }
  const before = start.previousSibling;
  const joins = before instanceof Element ? INLINE.test(before.localName) && start === text : before !== null;
  return `${joins ? '' : ' '}${text.substringData(0, LONGEST_NODE)}`;
}

/** The paragraph, cell or box that a text node is part of. */
export function blockOf(text: Text): Element | undefined {
  const parent = flatParent(text);
  return parent && closest(parent, (box) => !INLINE.test(box.localName) && !box.matches('time,code,ins,del,slot'));
}

export const isProse = (element: Element): boolean => !element.matches(UNREAD) && isShown(element);

/** The words that a person sees in an element, less those in descendants that match `except`. */
export function textOf(element: Element, { length = 160, except = '' } = {}): string {
  let text = '';
  walk(element, {
    budget: 80,
    visit(node) {
      if (node instanceof Text) text += wordsOf(node);
      if (!(node instanceof Element)) return false;
      return node === element ? !node.matches(FIELDS) : isProse(node) && !(except && node.matches(except));
    },
  });
  return tidy(text, length);
}

export function referencedText(element: Element): string {
  const sources = labelledBy(element).slice(0, 5);
  return tidy(sources.map((each) => textOf(each)).join(' '));
}

/**
 * A label names only a field of its own tree, so this stops at a shadow root. A field's `labels` walks the whole
 * document, so that is kept for text fields with no label beside them.
 */
function labelElement(field: Element): Element | undefined {
  const id = field.getAttribute('id');
  const wrapping = field.closest('label');
  if (wrapping || !id) return wrapping ?? undefined;
  const selector = `label[for="${CSS.escape(id)}"]`;
  for (const box of [field.parentElement, field.parentElement?.parentElement]) {
    const near = box && findNear(box, selector);
    if (near) return near;
  }
  const beside = [field.previousElementSibling, field.nextElementSibling].find((each) => each?.matches(selector));
  if (beside || field.matches('[type=checkbox],[type=radio]')) return beside ?? undefined;
  const root = rootOf(field);
  // Chrome keeps a list by tag name until the page changes, where a query starts afresh for each field.
  const labels = root instanceof ShadowRoot ? root.querySelectorAll('label') : document.getElementsByTagName('label');
  return Array.from(labels).find((label) => label.htmlFor === id);
}

/** What a field is called: its label, else the words just before it, and its placeholder. */
export function fieldLabel(field: Element): string {
  const label = labelElement(field);
  const names = [label && textOf(label), referencedText(field), field.getAttribute('aria-label')];
  const prompts = [...PLACEHOLDERS, 'title'].map((each) => field.getAttribute(each));
  const known = [...new Set([...names, ...prompts].filter(Boolean))];
  return tidy(known.length > 0 ? known.join(' ') : wordsBeside(field));
}

function wordsBeside(field: Element): string {
  const after = field.matches('[type=checkbox],[type=radio]');
  for (const start of [field, field.parentElement]) {
    let node = start && siblingOf(start, !after);
    if (node instanceof Text && !node.data.trim()) node = siblingOf(node, !after);
    if (node instanceof Text) return tidy(node.data, 60);
    if (node instanceof Element) return node.matches(BUTTONS) ? '' : textOf(node, { length: 60, except: BUTTONS });
  }
  return '';
}

/** Markup names as words: `deleteUser`, `btn-delete` and `delete_user` all hold the word "delete". */
export const splitNames = (names: string): string => identifierParts(names).join(' ').toLowerCase();

export const attributesOf = (element: Element, names: readonly string[]): string =>
  tidy(splitNames(names.map((name) => tidy(element.getAttribute(name), 200)).join(' ')), 300);
