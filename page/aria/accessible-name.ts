/**
 * Names by Chrome's rules, less what those say twice. Libraries for this miss shadow roots, and drop the space in
 * `Add<b> all</b>`.
 */

import { squeeze } from '../../core/text.ts';
import { queueShadowProbe } from '../dom/cdp-probes.ts';
import { flatChildren, labelledBy } from '../dom/flat-tree.ts';
import { generatedName } from '../dom/generated-text.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';
import { isEditingHost, roleOf } from './roles.ts';
import { isLetterOfWord } from './split-letters.ts';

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

/** A stretch of a name. A `standIn` is not drawn as text: a picture's words, or those for screen readers alone. */
interface Piece {
  text: string;
  standIn?: boolean;
}

const PICTURE_WORDS = /\b(icon|logo|image|picture|photo|avatar|thumbnail)( of| for)?\b/g;
const plainWords = (text: string) => squeeze(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' '));

/** Joins the pieces, less each stand-in that only repeats what the others say. */
function spoken(pieces: Piece[]): string {
  const join = (some: Piece[]) => some.map(({ text }) => text).join('');
  if (!pieces.some(({ standIn }) => standIn)) return join(pieces);
  let said = ` ${plainWords(join(pieces.map((piece) => (piece.standIn ? { text: ' ' } : piece))))} `;
  const once = ({ text, standIn }: Piece) => {
    const words = standIn ? plainWords(text) : '';
    if (!/\p{L}/u.test(words)) return text;
    if (said.includes(` ${squeeze(words.replace(PICTURE_WORDS, '')) || words} `)) return ' ';
    said += `${words} `;
    return text;
  };
  return pieces.map(once).join('');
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

function piecesOf(element: Element, search: Search): Piece[] {
  if (element.matches(SILENT) || element === search.root) return [];
  const style = getComputedStyle(element);
  const { display } = style;
  if (!search.hidden && (display === 'none' || element.getAttribute('aria-hidden') === 'true')) return [];
  if (element.localName === 'br') return [{ text: ' ' }];
  const value = embeddedValue(element);
  const stated = value ?? statedName(element, search);
  if (stated !== undefined) return [{ text: ` ${stated} `, standIn: value === undefined }];
  const content = piecesIn(element, search, style);
  if (display === 'inline' || display === 'contents' || isLetterOfWord(element)) return content;
  const isUnseen = content.length > 0 && style.position === 'absolute' && element.clientWidth <= 1;
  return isUnseen ? [{ text: ` ${spoken(content)} `, standIn: true }] : [{ text: ' ' }, ...content, { text: ' ' }];
}

function piecesIn(element: Element, search: Search, style = getComputedStyle(element)): Piece[] {
  const seen = search.hidden || style.visibility === 'visible';
  if (element.localName.includes('-')) queueShadowProbe({ element, box: element.getBoundingClientRect() });
  const pieces: Piece[] = [];
  let length = 0;
  const add = (piece: Piece) => {
    if (piece.text) pieces.push(piece);
    length += piece.text.length;
  };
  // A style sheet may draw the words again, for a shadow or a change under the mouse.
  add({ text: generatedName(element, '::before'), standIn: true });
  for (const child of flatChildren(element)) {
    if (length > NAME_LENGTH) break;
    if (child instanceof Element) piecesOf(child, search).forEach(add);
    else if (child instanceof Text && seen) add({ text: transformed(child.data, style).replace(/\s+/g, ' ') });
  }
  add({ text: generatedName(element, '::after'), standIn: true });
  return pieces;
}

const contentOf = (element: Element, search: Search) => spoken(piecesIn(element, search));

/** Two labels of one control often read the same, as when a form stands above and below a table with the same ids. */
const distinct = (labels: string[]) => told([...new Set(labels.map(squeeze))].join(' '));

function referredName(element: Element, search: Search): string | undefined {
  if (search.referred || !element.hasAttribute('aria-labelledby')) return undefined;
  markUncacheable();
  const words = labelledBy(element).map((source) => {
    const inner = { ...search, referred: true, hidden: !source.checkVisibility({ visibilityProperty: true }) };
    const value = source === search.root ? undefined : embeddedValue(source);
    return value ?? statedName(source, inner) ?? contentOf(source, inner);
  });
  return distinct(words);
}

function nativeName(element: Element, search: Search): string | undefined {
  const labels = element === search.root && !search.referred && 'labels' in element ? element.labels : undefined;
  const shown = labels instanceof NodeList ? [...(labels as NodeListOf<Element>)] : [];
  if (shown.length > 0) markUncacheable();
  const label = distinct(shown.map((each) => (each.checkVisibility() ? contentOf(each, search) : '')));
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
