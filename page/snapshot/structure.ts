import { labelOf } from '../aria/display-name.ts';
import { numberOf } from '../dom/flat-tree.ts';
import type { Visibility } from '../dom/visibility.ts';
import type { Place } from './line-writer.ts';

const MENU_ROLES = new Set(['navigation', 'menubar', 'banner', 'contentinfo']);
/** A class such as "no-footer" or "has-sidebar" speaks of something else than its element. */
const MENU_WORDS =
  /(^|(?<!\b(?:no|has|with|without|hide))[_-]|\s)(nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?)($|\s)|^(site-?)?header$/i;
const NAMED_ROLES = new Set(['dialog', 'alertdialog', 'radiogroup', 'menu', 'listbox', 'tablist']);
const LIVE_ROLES = new Set(['alert', 'status']);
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

/** The place of an element's content. */
export function placeIn(visibility: Visibility, role: string | undefined, outer: Place): Place {
  const { element } = visibility;
  // Only a modal dialog escapes from what is inert.
  const inert = element.hasAttribute('inert') || (outer.inert && !element.matches(':modal'));
  if (!isBlock(visibility)) return inert === outer.inert ? outer : { ...outer, inert };
  const place = { ...outer, inert };
  if (!outer.joined) place.block = element;
  if (role === 'dialog' || role === 'alertdialog' || role === 'main')
    Object.assign(place, { menu: undefined, horizon: undefined });
  else if (outer.menu === undefined && isMenu(visibility, role))
    Object.assign(place, { menu: numberOf(element), horizon: visibility.distance + 2 * Math.max(innerHeight, 400) });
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
  return LINE_NUMBERS.test(element.textContent?.slice(0, 40) ?? '') && element.querySelectorAll('*').length > 4;
}

export function flows({ display, element }: Visibility): boolean {
  return display === 'inline' || display === 'contents' || element instanceof MathMLElement;
}

export function isBlock(visibility: Visibility): boolean {
  return !flows(visibility) && !visibility.display.startsWith('inline') && !visibility.display.startsWith('ruby');
}
