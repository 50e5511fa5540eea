/** Names by Chrome's rules. Libraries for this miss shadow roots, and drop the space in `Add<b> all</b>`. */

import { queueShadowProbe } from '../dom/cdp-probes.ts';
import { flatChildren, labelledBy } from '../dom/flat-tree.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';
import { isEditingHost, roleOf } from './roles.ts';

/** Longer than anything that is shown, so that a secret is scrubbed whole before the text is cut for show. */
export const NAME_LENGTH = 400;

const NAMED_BY_CONTENT = new Set(
  `button link tab option menuitem menuitemcheckbox menuitemradio checkbox radio switch treeitem gridcell`.split(' '),
);
const SILENT = 'script,style,template,noscript,title,desc,[role=group],[role=menu],[role=dialog]';
const DEFAULT_WORDS: Record<string, string> = { submit: 'Submit', reset: 'Reset', image: 'Submit' };

interface Search {
  /** The element that is being named. */
  root: Element;
  /** Inside an element that `aria-labelledby` points at. */
  referred?: boolean;
  /** A hidden element that is pointed at speaks with all that it holds. */
  hidden?: boolean;
}

const told = (text: string | null | undefined) => (text?.trim() ? text : undefined);

function generated(element: Element, pseudo: '::before' | '::after'): string {
  const { content } = getComputedStyle(element, pseudo);
  if (!content.includes('"')) return '';
  const strings = [...content.matchAll(/url\(.*?\)|"((?:[^"\\]|\\.)*)"|\//g)];
  // What follows a slash is the alternative text.
  const spoken = strings.slice(strings.findLastIndex(([token]) => token === '/') + 1);
  return spoken.map(([, text = '']) => text.replace(/\\[\da-f]+ ?/g, ' ').replace(/\\(.)/g, '$1')).join('');
}

function transformed(text: string, { textTransform }: CSSStyleDeclaration): string {
  if (textTransform === 'uppercase') return text.toUpperCase();
  if (textTransform === 'lowercase') return text.toLowerCase();
  return textTransform === 'capitalize' ? text.replace(/(?<!\S)\p{Ll}/gu, (first) => first.toUpperCase()) : text;
}

/** A field inside another's label speaks with its value. */
function embeddedValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
  const holdsText = element.matches(
    'textarea,input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image],[type=file])',
  );
  if (!holdsText) return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
  return guardsSecret(element) ? '' : (element as HTMLInputElement).value;
}

function wordsOf(element: Element, search: Search): string {
  if (element.matches(SILENT) || element === search.root) return '';
  const { display } = getComputedStyle(element);
  if (!search.hidden && (display === 'none' || element.getAttribute('aria-hidden') === 'true')) return '';
  if (element.localName === 'br') return ' ';
  const stated = embeddedValue(element) ?? statedName(element, search);
  if (stated !== undefined) return ` ${stated} `;
  const content = contentOf(element, search);
  return display === 'inline' || display === 'contents' ? content : ` ${content} `;
}

function contentOf(element: Element, search: Search): string {
  const style = getComputedStyle(element);
  const seen = search.hidden || style.visibility === 'visible';
  if (element.localName.includes('-')) queueShadowProbe({ element, box: element.getBoundingClientRect() });
  let text = generated(element, '::before');
  for (const child of flatChildren(element)) {
    if (text.length > NAME_LENGTH) break;
    if (child instanceof Element) text += wordsOf(child, search);
    else if (child instanceof Text && seen) text += transformed(child.data, style).replace(/\s+/g, ' ');
  }
  return text + generated(element, '::after');
}

function referredName(element: Element, search: Search): string | undefined {
  if (search.referred || !element.hasAttribute('aria-labelledby')) return undefined;
  markUncacheable();
  const words = labelledBy(element).map((source) => {
    const inner = { ...search, referred: true, hidden: !source.checkVisibility({ visibilityProperty: true }) };
    const value = source === search.root ? undefined : embeddedValue(source);
    return value ?? statedName(source, inner) ?? contentOf(source, inner);
  });
  return told(words.join(' '));
}

function nativeName(element: Element, search: Search): string | undefined {
  const labels = element === search.root && !search.referred && 'labels' in element ? element.labels : undefined;
  const shown = labels instanceof NodeList ? [...(labels as NodeListOf<Element>)] : [];
  if (shown.length > 0) markUncacheable();
  const label = told(shown.map((each) => (each.checkVisibility() ? contentOf(each, search) : '')).join(' '));
  if (label) return label;
  if (element instanceof HTMLInputElement && (element.type === 'button' || element.type in DEFAULT_WORDS))
    return told(element.alt) ?? told(element.value) ?? DEFAULT_WORDS[element.type];
  if (element instanceof SVGElement) return told(element.querySelector(':scope > title')?.textContent);
  return element.matches('img,area') ? (element.getAttribute('alt') ?? told(element.getAttribute('title'))) : undefined;
}

function statedName(element: Element, search: Search): string | undefined {
  return referredName(element, search) ?? told(element.getAttribute('aria-label')) ?? nativeName(element, search);
}

export function accessibleName(element: Element, role = roleOf(element) ?? ''): string {
  const search = { root: element };
  const byContent = NAMED_BY_CONTENT.has(role) && !isEditingHost(element);
  return (
    told(statedName(element, search)) ??
    (byContent ? told(contentOf(element, search)) : undefined) ??
    element.getAttribute('title') ??
    ''
  );
}
