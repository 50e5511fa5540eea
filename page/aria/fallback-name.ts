/** Names for controls that have none: from an icon, the words beside a field, or the author's identifiers. */
import { squeeze } from '../../core/text.ts';
import { classHint, wordsIn } from './identifiers.ts';
import { isPaintedToggle } from './painted-toggle.ts';
import { CONTROL_SELECTOR, FIELD_ROLES, isCustomList } from './roles.ts';

const ICON_FAMILIES =
  'fa|bi|bx[sl]?|mdi|icon|icons|ico|glyphicon|octicon|lucide|feather|ri|pi|ti|ph|la|ion|uil|anticon|codicon|dashicons';
const FAMILY_CLASS = new RegExp(String.raw`^(?:[a-z]+-)*?(?:${ICON_FAMILIES})[-_]+([a-z][\w-]*)$`, 'i');
const ICON_CLASS = /^([a-z][\w-]*?)[-_]+icon$/i;
/** An arrow that opens something does not say what. */
const OPENER = /^(caret|chevron|triangle) down$/;
const ICON_MODIFIER =
  /^(solid|regular|light|bold|fill|brands|fw|lg|sm|xs|\dx|spin|only|button|btn|wrapper|left|right|small|large|svg|has|with)$/;
/** A sentence above a field is a message, and would be lost as the field's name. */
const STATEMENT = /\S \S+ \S.*[.!]$/;
const STATE_CAPTION = /^(on|off|yes|no|(en|dis)abled|(in)?active)$/i;
const TIP_ATTRIBUTE =
  /^(alt|title|aria-label|data-(\w+-)?(original-title|title|(tooltip|tip|tippy)(-(content|text|title))?))$/;
const FIELDS = 'input:not([type=hidden]),select,textarea,[role=combobox]';
export const PLACEHOLDERS = ['placeholder', 'aria-placeholder', 'data-placeholder'];

const firstOf = (element: Element, attributes: string[]) =>
  attributes.map((name) => element.getAttribute(name)).find(Boolean) ?? '';

export const placeholderOf = (element: Element) => squeeze(firstOf(element, PLACEHOLDERS));

function pictureFile(part: Element): string | undefined {
  const source = part.matches('use,img')
    ? firstOf(part, ['href', 'xlink:href', 'src'])
    : /url\("(.*?)"/.exec(getComputedStyle(part).backgroundImage)?.[1];
  if (!source || source.startsWith('data:') || /sprite[^#]*$/.test(source)) return undefined;
  return /([^/#]*?)(\.\w+)?$/.exec(source.replace(/\?[^#]*/, '').slice(-100))?.[1];
}

function classMatching(part: Element, pattern: RegExp): string | undefined {
  const names = [...part.classList].map((name) => pattern.exec(name)?.[1]);
  return names.find((name) => name && !ICON_MODIFIER.test(name));
}

function iconOf(part: Element): string {
  const isIcon = part.localName === 'svg' || part.localName.endsWith('icon');
  const named = firstOf(part, ['data-icon', 'data-lucide', 'icon', ...(isIcon ? ['name', 'data-testid'] : [])]);
  const member = classMatching(part, FAMILY_CLASS);
  // A name may start with its set, as in `mdi:home`.
  return wordsIn(named.split(':').at(-1)) || wordsIn(member) || (member === 'link' ? member : '');
}

function tipOf(part: Element): string | null {
  if (part.localName === 'title') return part.textContent;
  const tips = part.getAttributeNames().filter((name) => TIP_ATTRIBUTE.test(name));
  return tips.map((name) => part.getAttribute(name)).find((tip) => tip && !/^(true|false|#.*)$/.test(tip)) ?? null;
}

function iconHint(element: Element): string {
  // A toggle holds an icon for each of its states, and shows one.
  const isShown = (part: Element) => part.matches('title,use') || part.checkVisibility();
  const inner = [...element.querySelectorAll('*')].slice(0, 8);
  const firstIn = (parts: Element[], hintOf: (part: Element) => string | null) => parts.map(hintOf).find(Boolean);
  const hintIn = (parts: Element[]) => firstIn(parts, tipOf) ?? firstIn(parts, iconOf);
  const icon = hintIn([element, ...inner.filter(isShown)]) ?? hintIn(inner);
  if (icon) return (OPENER.test(icon) && wordsIn(element.getAttribute('id'))) || icon;
  const pictureOf = (part: Element) => wordsIn(classMatching(part, ICON_CLASS)) || wordsIn(pictureFile(part));
  return firstIn([element, ...inner], pictureOf) ?? '';
}

/** Where two elements share an id, a label counts only for the first, though it stands beside the second. */
function labelsAnother(node: Element, element: Element): boolean {
  const label = node instanceof HTMLLabelElement ? node : node.querySelector('label');
  return Boolean(label?.control) && label?.control !== element && label?.htmlFor !== element.getAttribute('id');
}

function ownText(node: Node | null | undefined): string {
  if (node instanceof Element && (!node.checkVisibility() || node.matches(`a,${CONTROL_SELECTOR}`))) return '';
  if (node instanceof Element && node.querySelector(`${FIELDS},button,[aria-haspopup]`)) return '';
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

type Side = 'previousSibling' | 'nextSibling';

const isBlank = (node: Node) =>
  node instanceof Comment ||
  (!node.textContent?.trim() && !(node instanceof Element && node.matches(`${FIELDS},:has(input)`)));

function nextTo(node: Node, side: Side): Node | null {
  let sibling = node[side];
  while (sibling && isBlank(sibling)) sibling = sibling[side];
  return sibling;
}

/** Words that follow a tick box are that box's, and those that follow a custom list are often its choice. */
function belongsToWhatPrecedes(words: Node, element: Element): boolean {
  const before = nextTo(words, 'previousSibling');
  if (!(before instanceof Element) || /:\s*$/.test(words.textContent ?? '')) return false;
  if (words instanceof Element && words.matches('label,legend,h1,h2,h3,h4,h5,h6,dt,th'))
    return words.matches('label') && before.matches('[type=checkbox],[type=radio]');
  const isList = (other: Element) => isCustomList(element) && other.matches('[role=combobox],[aria-haspopup]');
  return before.matches('[type=checkbox],[type=radio]') || isList(before);
}

/** The words next to a field that no label is tied to. */
function neighbouringText(element: Element, side: Side): string {
  let node: Node | null = element;
  for (let level = 0; node && level < 3; level++, node = node.parentNode) {
    const sibling = nextTo(node, side);
    if (!sibling) continue;
    if (sibling instanceof Element && labelsAnother(sibling, element)) return '';
    const text = ownText(sibling);
    return side === 'previousSibling' && (STATEMENT.test(text) || belongsToWhatPrecedes(sibling, element)) ? '' : text;
  }
  return '';
}

function firstLineOf(words: Node): string {
  if (words instanceof Element && words.matches(`${CONTROL_SELECTOR},:has(${FIELDS},button)`)) return '';
  const line = squeeze(
    (words instanceof HTMLElement ? words.innerText.trim().split('\n')[0] : words.textContent) ?? '',
  );
  return line.length <= 80 ? line.replace(/\s*:$/, '') : '';
}

/** The first line of the words that stand level with a painted switch or box, in the smallest box that holds both. */
function wordsLevelWith(element: Element): string {
  const { top, bottom } = element.getBoundingClientRect();
  const isLevel = (node: Node) => {
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    return box.top < bottom && box.bottom > top;
  };
  let node: Node | null = element;
  for (let level = 0; node && level < 3; level++, node = node.parentNode) {
    const from = node;
    const beside = (['previousSibling', 'nextSibling'] as const).flatMap((side) => nextTo(from, side) ?? []);
    const [only, rival] = beside.filter(isLevel);
    if (!only) continue;
    const [before, after] = [firstLineOf(only), rival && firstLineOf(rival)];
    if (!after) return before;
    const { localName } = from as Element;
    const like = [...(from.parentElement?.children ?? [])].filter(
      (other) => other.localName === localName && isBlank(other),
    );
    // In a line of several that starts with a switch, each has its words after it.
    if (like.length > 1) return like[0] && !nextTo(like[0], 'previousSibling') ? after : before;
    // One switch between two words chooses between them.
    return Math.max(before.length, after.length) <= 15 && !STATE_CAPTION.test(after) ? `${before} / ${after}` : before;
  }
  return '';
}

/** A name from what a person sees on or beside a control. */
export function borrowedName(element: Element, role: string): string {
  const toggle = role === 'checkbox' || role === 'radio' || role === 'switch';
  if (isPaintedToggle(element))
    return tipOf(element) || (element.closest('td') && columnHeading(element)) || wordsLevelWith(element);
  if (!toggle && !FIELD_ROLES.has(role)) return iconHint(element);
  // A placeholder such as `0.00` is a sample, and says nothing of what the field is for.
  const placeholder = placeholderOf(element);
  const told = /\p{L}/u.test(placeholder) ? placeholder : columnHeading(element);
  if (told || (toggle && element.closest('td'))) return told;
  const beside = neighbouringText(element, toggle ? 'nextSibling' : 'previousSibling');
  return role === 'switch' ? wordsLevelWith(element) || beside : beside;
}

/** The last resort: what the author calls the element. */
export function identifierName(element: Element): string {
  if (element instanceof HTMLInputElement && element.type === 'file') return 'Choose file';
  if (element instanceof HTMLMediaElement) return element.localName;
  const path = element instanceof HTMLAnchorElement ? element.pathname.split('/').findLast(Boolean) : undefined;
  const identifiers = ['name', 'data-testid', 'data-action', 'id'].map((name) => wordsIn(element.getAttribute(name)));
  return identifiers.find(Boolean) ?? (placeholderOf(element) || classHint(element) || wordsIn(path));
}
