import { labelOf } from '../aria/display-name.ts';
import { numberOf } from '../dom/flat-tree.ts';
import { touches, type Visibility } from '../dom/visibility.ts';
import { areaBehind } from '../fields/editor-textarea.ts';
import type { Place } from './line-writer.ts';
import type { Shift } from './seams.ts';
import { isSidePanel } from './side-panels.ts';

const MENU_ROLES = new Set(['navigation', 'menubar', 'banner', 'contentinfo']);
/** A class such as "no-footer" or "has-sidebar" speaks of something else than its element. */
const MENU_WORDS =
  /(^|(?<!\b(?:no|has|with|without|hide))[_-]|\s)(nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?)($|\s)|^(site-?)?header$/i;
const NAMED_ROLES = new Set(['dialog', 'alertdialog', 'radiogroup', 'menu', 'listbox', 'tablist']);
const LIVE_ROLES = new Set(['alert', 'status']);
const SHIFTS = new Map<string, Shift>([
  ['sup', 'raised'],
  ['sub', 'lowered'],
]);
const HEADING = /^h[1-6]$/;
const LINE_NUMBERS = /^[^\p{L}\p{Sc}.,:]*\d{5}/u;

function isMenu({ element, box }: Visibility, role: string | undefined): boolean {
  if (element.localName === 'header' || element.localName === 'footer') {
    return !element.parentElement?.closest('article,section,main,aside,dialog,[role=main],[role=dialog]');
  }
  if (role && MENU_ROLES.has(role)) return true;
  if (role === 'menu' || element === document.body || element === document.documentElement) return false;
  const named =
    MENU_WORDS.test(element.getAttribute('id') ?? '') || MENU_WORDS.test(element.getAttribute('class') ?? '');
  // A wrapper with a class such as "left-sidebar" is the whole page.
  return named && (box.width < innerWidth / 2 || box.height < innerHeight / 2);
}

/** A row of data, and not a table that lays out the page. */
function isDataRow({ element, box }: Visibility, role: string | undefined): boolean {
  return (role === 'row' || element.localName === 'tr') && box.height < 400 && !element.querySelector('table,iframe');
}

/** The words that introduce a dialog, a group or a live region. */
export function leadOf(element: Element, role: string | undefined): string | undefined {
  if (!role) return undefined;
  if (LIVE_ROLES.has(role) || role === 'navigation') return role;
  if (!NAMED_ROLES.has(role)) return undefined;
  const label = labelOf(element);
  return label ? `${role} "${label.replaceAll('"', "'")}"` : role;
}

/** A line through an element goes through all that it holds, except floating and inline boxes. */
function isStruck({ element, style, display }: Visibility, outer: Place): boolean {
  if (element.localName === 'del' || style.textDecorationLine.includes('line-through')) return true;
  return outer.struck === true && !display.startsWith('inline-') && !/absolute|fixed/.test(style.position);
}

/** The place of an element's content. */
export function placeIn(visibility: Visibility, role: string | undefined, outer: Place): Place {
  const { element } = visibility;
  // Only a modal dialog escapes from what is inert.
  const inert = element.hasAttribute('inert') || (outer.inert && !element.matches(':modal'));
  const struck = isStruck(visibility, outer) || undefined;
  const shift = SHIFTS.get(element.localName) ?? outer.shift;
  const block = isBlock(visibility);
  if (!block && inert === outer.inert && struck === outer.struck && shift === outer.shift) return outer;
  const place = { ...outer, inert, struck, shift };
  if (!block) return place;
  if (!outer.joined) place.block = element;
  const asMenu = () => ({ menu: numberOf(element), horizon: visibility.distance + 2 * Math.max(innerHeight, 400) });
  if (role === 'dialog' || role === 'alertdialog' || role === 'main')
    Object.assign(place, { menu: undefined, horizon: undefined, isPanel: undefined });
  else if ((outer.menu === undefined || outer.isPanel) && isMenu(visibility, role))
    Object.assign(place, asMenu(), { isPanel: undefined });
  else if (outer.menu === undefined && !outer.joined && isSidePanel(visibility, role))
    Object.assign(place, asMenu(), { isPanel: true });
  if (outer.joined) return place;
  if (role === 'heading') {
    place.heading = Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2;
    place.joined = true;
  } else if (isDataRow(visibility, role)) Object.assign(place, { joined: true, isRow: true });
  else if (element.localName === 'pre') Object.assign(place, { joined: true, preformatted: true });
  place.bullet = role === 'listitem' || (outer.bullet && element === outer.block.firstElementChild);
  return place;
}

/** An editor's line numbers, which it hides from screen readers. */
export function isGutter(element: Element): boolean {
  if (element.getAttribute('aria-hidden') !== 'true') return false;
  const text = element.textContent?.slice(0, 40) ?? '';
  if (/^\d+$/.test(text) && (element.matches('[class*=gutter i]') || areaBehind(element))) return true;
  return LINE_NUMBERS.test(text) && element.querySelectorAll('*').length > 4;
}

export function flows({ display, element }: Visibility): boolean {
  return display === 'inline' || display === 'contents' || element instanceof MathMLElement;
}

/** One of the letters of a word that is cut into boxes, to be animated. */
export function isLetter(element: Element): boolean {
  const holdsOne = (box: Element | null) => {
    const text = box?.firstChild;
    return text instanceof Text && text.length === 1 && !text.nextSibling && /\D/.test(text.data);
  };
  if (!holdsOne(element) || !element.matches(':is(span,div):not([role])')) return false;
  return holdsOne(element.previousElementSibling) || holdsOne(element.nextElementSibling);
}

/** Whether an element has lines of its own. A heading has, however it is laid out. */
export function isBlock(visibility: Visibility): boolean {
  const { display, element, parent } = visibility;
  if (flows(visibility) || display.startsWith('inline') || display.startsWith('ruby'))
    return HEADING.test(element.localName) || element.getAttribute('role') === 'heading';
  return !(parent?.display.endsWith('flex') && isLetter(element));
}

/** Whether an unseen element may be content that fades in when a person scrolls to it. */
export function awaitsScroll(element: Element, parent: Visibility): boolean {
  const { display, position, opacity, visibility } = getComputedStyle(element);
  if (display === 'none' || position === 'absolute' || position === 'fixed') return false;
  if (Number(opacity) >= 0.05 && visibility === 'visible') return false;
  const box = element.getBoundingClientRect();
  // Pages let a section come some way into view before they show it.
  const isAway = box.top > parent.window.bottom - 150 || box.bottom < parent.window.top;
  return isAway && box.height >= 16 && touches(box, parent.clip) && /\S\s+\S/.test(element.textContent ?? '');
}
