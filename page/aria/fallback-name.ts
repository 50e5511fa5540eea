/** Names for controls that have none: from an icon, the words beside a field, or the author's identifiers. */
import { squeeze } from '../../core/text.ts';
import { FIELD_ROLES } from './roles.ts';

const ICON_FAMILIES =
  'fa|bi|bx[sl]?|mdi|icon|icons|ico|glyphicon|octicon|lucide|feather|ri|pi|ti|ph|la|ion|uil|anticon|codicon|dashicons';
const ICON_CLASS = new RegExp(
  String.raw`^(?:[a-z]+-)*?(?:${ICON_FAMILIES})[-_]+([a-z][\w-]*)$|^([a-z][\w-]*?)[-_]+icon$`,
  'i',
);
const ICON_MODIFIER =
  /^(solid|regular|light|bold|fill|brands|fw|lg|sm|xs|\dx|spin|only|button|btn|wrapper|left|right|small|large|svg|has|with)$/;
const EMPTY_WORDS =
  /^(btn|button|icon|link|item|active|primary|default|control|input|field|form|js|css|sc|root|ui|mui|outlined?|absolute|relative|flex|inline|block|container|wrapper|cursor|pointer)$/i;
/** What style tools generate says nothing. */
const GENERATED_CLASS = /(^|\s)(css|sc|jss|emotion|svelte|ng)-\S*/g;
/** A sentence above a field is a message, and would be lost as the field's name. */
const STATEMENT = /\S \S+ \S.*[.!]$/;
const TIP_ATTRIBUTES = ['alt', 'title', 'aria-label', 'data-tooltip', 'data-tip', 'data-bs-original-title'];
export const PLACEHOLDERS = ['placeholder', 'aria-placeholder', 'data-placeholder'];

const firstOf = (element: Element, attributes: string[]) =>
  attributes.map((name) => element.getAttribute(name)).find(Boolean) ?? '';

export const placeholderOf = (element: Element) => squeeze(firstOf(element, PLACEHOLDERS));

export const identifierParts = (identifier: string): string[] =>
  identifier.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[^\p{L}\p{N}]+/u);

function words(identifier: string | null | undefined): string {
  const parts = identifierParts(identifier ?? '');
  const telling = parts.filter((part) => /^\p{L}{2,}$/u.test(part) && !EMPTY_WORDS.test(part));
  return [...new Set(telling)].slice(0, 3).join(' ').toLowerCase();
}

function pictureFile(part: Element): string | undefined {
  const source = part.matches('use,img')
    ? firstOf(part, ['href', 'xlink:href', 'src'])
    : /url\("(.*?)"/.exec(getComputedStyle(part).backgroundImage)?.[1];
  if (!source || source.startsWith('data:') || /sprite[^#]*$/.test(source)) return undefined;
  return /([^/#]*?)(\.\w+)?$/.exec(source.replace(/\?[^#]*/, '').slice(-100))?.[1];
}

function iconOf(part: Element): string {
  const classes = [...part.classList].map((name) => ICON_CLASS.exec(name)).map((found) => found?.[1] ?? found?.[2]);
  const isIcon = part.localName === 'svg' || part.localName.endsWith('icon');
  const named = firstOf(part, ['data-icon', 'data-lucide', 'icon', ...(isIcon ? ['name', 'data-testid'] : [])]);
  return words(named) || words(classes.find((name) => name && !ICON_MODIFIER.test(name))) || words(pictureFile(part));
}

function iconHint(element: Element): string {
  const parts = [element, ...[...element.querySelectorAll('*')].slice(0, 8)];
  const tipOf = (part: Element) => (part.localName === 'title' ? part.textContent : firstOf(part, TIP_ATTRIBUTES));
  return parts.map(tipOf).find(Boolean) ?? parts.map(iconOf).find(Boolean) ?? '';
}

function ownText(node: Node | null | undefined): string {
  if (node instanceof Element && (!node.checkVisibility() || node.matches('a,button,select,textarea'))) return '';
  if (node instanceof Element && node.querySelector('input,select,textarea,button')) return '';
  const text = squeeze(node instanceof HTMLElement ? node.innerText : node instanceof Text ? node.data : '');
  return text.length <= 60 && /[\p{L}\p{N}]/u.test(text) ? text.replace(/\s*:$/, '') : '';
}

function columnHeading(element: Element): string {
  const cell = element.closest<HTMLTableCellElement>('td,th');
  const head = cell?.closest('table')?.rows[0];
  if (!cell || !head || head === cell.parentElement) return '';
  const isHead = head.parentElement?.localName === 'thead' || !head.querySelector('td');
  return isHead ? ownText(head.cells[cell.cellIndex]) : '';
}

/** The words next to a field that no label is tied to. */
function neighbouringText(element: Element, side: 'previousSibling' | 'nextSibling'): string {
  let node: Node | null = element;
  for (let level = 0; node && level < 3; level++, node = node.parentNode) {
    let sibling = node[side];
    const blank = (next: Node) =>
      !next.textContent?.trim() &&
      !(next instanceof Element && next.matches('input:not([type=hidden]),select,:has(input)'));
    while (sibling && blank(sibling)) sibling = sibling[side];
    // Words that follow a tick box are that box's.
    const before = side === 'previousSibling' ? sibling?.previousSibling : undefined;
    if (before instanceof Element && before.matches('[type=checkbox],[type=radio]')) return '';
    if (!sibling) continue;
    const text = ownText(sibling);
    return side === 'previousSibling' && STATEMENT.test(text) ? '' : text;
  }
  return '';
}

export function borrowedName(element: Element, role: string): string {
  const toggle = role === 'checkbox' || role === 'radio' || role === 'switch';
  const nearby =
    toggle || FIELD_ROLES.has(role)
      ? placeholderOf(element) ||
        columnHeading(element) ||
        (toggle && element.closest('td') ? '' : neighbouringText(element, toggle ? 'nextSibling' : 'previousSibling'))
      : iconHint(element);
  if (nearby) return nearby;
  if (element instanceof HTMLInputElement && element.type === 'file') return 'Choose file';
  if (element instanceof HTMLMediaElement) return element.localName;
  const path = element instanceof HTMLAnchorElement ? element.pathname.split('/').findLast(Boolean) : undefined;
  const identifiers = ['name', 'data-testid', 'data-action', 'id', 'class'].map((name) =>
    element.getAttribute(name)?.replace(GENERATED_CLASS, ''),
  );
  return [...identifiers, path].map(words).find(Boolean) ?? '';
}
