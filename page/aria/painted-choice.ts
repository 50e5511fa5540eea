/** Chips and tabs that show which is chosen by their paint alone. In doubt, none is. */

import { alphaOf, channels } from '../dom/colours.ts';
import { chroma, contrast, cousinsOf, fillOf, hasClass, stateWord } from './paint.ts';
import { isPaintedToggle } from './painted-toggle.ts';

const CHOSEN = /^(selected|chosen|checked|picked|pressed|on)$/;
/** These may as well describe a record, or the item under the arrow keys. */
const PERHAPS_CHOSEN = /^(active|current)$/;
const MENTIONS_CHOICE = /selected|chosen|checked|picked|pressed|active|current|(\b|_)on\b/i;
const GROUP_CLASS =
  /(^| )(tabs?|chips?|pills?|segment(s|ed)?|filters?|toggles?|choices?|options?|pagination|pager)( |$)/;
/** These stand out for what they do, or because they do nothing. */
const STRESSED_CLASS =
  /(^| )(primary|danger|success|warning|destructive|cta|submit|disabled|unavailable|new|unread|today)( |$)/;
const STATED = '[aria-selected],[aria-pressed],[aria-checked],[aria-expanded],:disabled,[aria-disabled=true]';
const MARKED = '[data-state],[data-selected],[data-active],[data-checked],[aria-current]';
const CHOOSING_ROLES = new Set(['clickable', 'button', 'tab', 'link', 'option', 'treeitem', 'gridcell']);
/** The title tells which page this is, and a state would keep a site's menu from being folded. */
const MENUS = 'nav,header,footer,aside,[role=navigation],[role=banner],[class*=menu i],[class*=nav i],[id*=menu i]';
const MOST_ITEMS = 30;
const LONGEST_CAPTION = 40;

/** The kinds of item in which such a word was seen to make a difference. It still does when all of them have it. */
const provenKinds = new Set<string>();

const markupOf = (item: Element) => `${item.getAttribute('class')} ${item.getAttribute('style')}`;
const isCaption = (item: Element) => (item.textContent?.trim().length ?? 0) <= LONGEST_CAPTION;

const mentionsChoice = (element: Element | null) =>
  element !== null && (MENTIONS_CHOICE.test(element.getAttribute('class') ?? '') || element.matches(MARKED));

/** The element that stands among its like: the control, or the list item around it. */
function itemOf(control: Element): Element {
  const parent = control.parentElement;
  const wraps =
    parent && (!(control.previousElementSibling ?? control.nextElementSibling) || parent.localName === 'li');
  return wraps && parent.textContent?.trim() === control.textContent?.trim() ? parent : control;
}

function peersOf(item: Element): Element[] {
  const peers: Element[] = [];
  for (const side of ['previousElementSibling', 'nextElementSibling'] as const)
    for (let peer = item[side], n = 0; peer && n < MOST_ITEMS; peer = peer[side], n++)
      if (peer.localName === item.localName) peers.push(peer);
  return peers;
}

function isSaidChosen(control: Element, item: Element, role: string): boolean {
  const holders = [...new Set([control, item])].filter(mentionsChoice);
  // A row that is `on` or `checked` stands for a record that is.
  const isRecord = (word: string) => !isCaption(item) && (word === 'on' || word === 'checked');
  if (holders.flatMap((holder) => stateWord(holder, CHOSEN) ?? []).some((word) => !isRecord(word))) return true;
  const holder = holders.find((each) => stateWord(each, PERHAPS_CHOSEN));
  if (!holder || role === 'option' || role === 'treeitem') return false;
  const kind = `${holder.localName} ${holder.getAttribute('class')}`;
  const counterpart = (peer: Element) =>
    holder === item ? peer : (peer.querySelector(CSS.escape(holder.localName)) ?? peer);
  // An icon's like are in the other rows.
  const peers = control.textContent?.trim() ? peersOf(item).map(counterpart) : cousinsOf(holder);
  const plain = peers.filter((peer) => !stateWord(peer, PERHAPS_CHOSEN));
  // Of rows, many are active because their records are.
  if (!isCaption(item) || item.localName === 'tr')
    return (
      plain.length > 1 && plain.length === peers.length && !plain.some((peer) => markupOf(peer).includes('inactive'))
    );
  if (plain.length > 0) provenKinds.add(kind);
  return provenKinds.has(kind);
}

function underlineOf(style: CSSStyleDeclaration): number[] | undefined {
  const isLine = (side: 'Top' | 'Bottom') =>
    style[`border${side}Width`] !== '0px' && alphaOf(style[`border${side}Color`]) > 0;
  return isLine('Bottom') && !isLine('Top') ? channels(style.borderBottomColor) : undefined;
}

/** How one item stands out from another, if it does. */
function emphasis(item: Element, other: Element): 'line' | 'fill' | 'type' | undefined {
  const [own, theirs] = [getComputedStyle(item), getComputedStyle(other)];
  if (own.opacity !== theirs.opacity || own.cursor === 'not-allowed' || theirs.cursor === 'not-allowed')
    return undefined;
  const [line, plainLine] = [underlineOf(own), underlineOf(theirs)];
  if (line && (!plainLine || chroma(line) > chroma(plainLine) + 60)) return 'line';
  const [fill, plain, ground] = [fillOf(item), fillOf(other), fillOf(item.parentElement)];
  const isTinted = chroma(fill) > chroma(plain) + 15 && chroma(plain) < 20;
  const isFilled = contrast(fill, ground) > (alphaOf(theirs.backgroundColor) === 0 ? 8 : 90);
  if (contrast(plain, ground) < 45 && (isTinted || isFilled)) return 'fill';
  if (contrast(fill, plain) > 8) return undefined;
  const [ink, plainInk] = [chroma(channels(own.color)), chroma(channels(theirs.color))];
  // Where the others are coloured, they may be the ones that can be clicked, or the ones that are chosen.
  return plainInk < 30 && (ink > 60 || Number(own.fontWeight) > Number(theirs.fontWeight)) ? 'type' : undefined;
}

/** Whether a row of like items has two looks, and this one has the stronger. */
function standsOut(item: Element, role: string): boolean {
  const group = item.parentElement;
  if (!group || group.children[MOST_ITEMS] || !item.matches('[class],[style]')) return false;
  const markup = markupOf(item);
  const peers = peersOf(item);
  // What the mouse lies on has the markup of its peers, so it is never the odd one.
  const others = peers.filter((peer) => markupOf(peer) !== markup);
  const other = others.find((peer) => !peer.matches(':is(:hover)')) ?? others[0];
  if (!other || others.some((peer) => markupOf(peer) !== markupOf(other))) return false;
  const all = [item, ...peers];
  if (!all.every(isCaption) || all.some((each) => each.matches(STATED) || !each.textContent?.trim())) return false;
  if (
    [item, other].some(
      (each) => hasClass(each, STRESSED_CLASS) || stateWord(each, CHOSEN) || stateWord(each, PERHAPS_CHOSEN),
    )
  )
    return false;
  const isNamed = role === 'tab' || hasClass(item, GROUP_CLASS) || hasClass(group, GROUP_CLASS);
  const isLevel = Math.abs(item.getBoundingClientRect().top - other.getBoundingClientRect().top) < 4;
  if (!isNamed && (!isLevel || others.length < peers.length)) return false;
  const cue = emphasis(item, other);
  if (cue === 'line') return true;
  if (isNamed) return cue !== undefined && !item.matches('form button:not([type=button])');
  // The main button of a dialog is filled too. The parts of a segmented control touch.
  const [first, second] = [...group.children].map((each) => each.getBoundingClientRect());
  const touch = first !== undefined && second !== undefined && Math.abs(second.left - first.right) <= 1;
  return cue === 'fill' && peers.length > 1 && touch;
}

export function isPaintedAsChosen(control: Element, role: string): boolean {
  if (role === 'link' && !mentionsChoice(control) && !mentionsChoice(control.parentElement)) return false;
  if (!CHOOSING_ROLES.has(role) || control.matches(STATED)) return false;
  const item = itemOf(control);
  const current = control.getAttribute('aria-current');
  const isChosen =
    (current && !/false|date|time/.test(current)) ||
    isSaidChosen(control, item, role) ||
    (role !== 'link' && standsOut(item, role));
  return (
    Boolean(isChosen) &&
    !isPaintedToggle(control) &&
    !(control.matches('a[href]:not([href^="#"])') && control.closest(MENUS))
  );
}
