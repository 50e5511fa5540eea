import { cut, folded, squeeze } from '../../core/text.ts';
import { flatChildren } from '../dom/flat-tree.ts';
import { isLegible } from '../dom/legibility.ts';
import { computeVisibility, conceals, type Visibility, visibilityOf } from '../dom/visibility.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';
import { accessibleName, NAME_LENGTH } from './accessible-name.ts';
import { borrowedName, identifierName } from './fallback-name.ts';
import { withoutToggleFace } from './painted-toggle.ts';
import { FIELD_ROLES, isCustomList } from './roles.ts';
import { withoutChords, withoutShortcut } from './shortcuts.ts';
import { isLetterOfWord } from './split-letters.ts';
import { isComposite } from './surfaces.ts';

const ICON_GLYPHS = /[\ue000-\uf8ff]/g;
const LEAD_LENGTH = 100;

/** The text that a person sees in an element, up to about `limit` characters. `gap` stands between its boxes. */
export function visibleText(visibility: Visibility, limit = NAME_LENGTH, gap = ' '): string {
  let text = '';
  for (const child of flatChildren(visibility.element)) {
    if (text.length > limit) break;
    if (conceals(visibility, child)) continue;
    if (child instanceof Text) {
      if (!/\S/.test(child.data) || isLegible(visibility)) text += child.data.replace(/\s+/g, ' ');
    } else if (child instanceof Element && !child.matches('select,textarea,title,style')) {
      const inner = computeVisibility(child, visibility);
      const flows = inner?.display === 'inline' ? child.localName !== 'br' : isLetterOfWord(child);
      const edge = flows ? '' : gap;
      if (inner) text += edge + visibleText(inner, limit - text.length, gap) + edge;
    }
  }
  return text;
}

/** A row or card is named by its first words, since all that it holds is printed after it. */
function surfaceText(visibility: Visibility): string {
  if (!isComposite(visibility.element)) return visibleText(visibility);
  const pieces = visibleText(visibility, NAME_LENGTH, '\n').split('\n').map(squeeze);
  const lead = pieces.find((piece) => /[\p{L}\p{N}]/u.test(piece)) ?? '';
  return lead.length > LEAD_LENGTH ? lead.slice(0, lead.lastIndexOf(' ', LEAD_LENGTH / 2) + 1) : lead;
}

/** What a control shows, without the popup that a custom list may hold while it is open. */
export function captionOf(visibility: Visibility): string {
  const { element } = visibility;
  const text = squeeze(visibleText(visibility, LEAD_LENGTH));
  const id = element.getAttribute('aria-controls');
  const popup = id ? element.querySelector(`#${CSS.escape(id)}`) : null;
  const inner = popup && visibilityOf(popup, visibility);
  const start = inner ? squeeze(visibleText(inner, 20)).slice(0, 20) : '';
  return start && text.includes(start) ? text.slice(0, text.lastIndexOf(start)).trim() : text;
}

export function nameOf(visibility: Visibility, role: string): string {
  const { element } = visibility;
  const tidy = (text: string) => squeeze(text.replace(ICON_GLYPHS, ''));
  const own =
    role === 'clickable'
      ? tidy(labelOf(element) || surfaceText(visibility))
      : tidy(accessibleName(element, role)) || (FIELD_ROLES.has(role) ? '' : tidy(visibleText(visibility)));
  const name = withoutToggleFace(own, element);
  if (!name) markUncacheable();
  // A custom list with no label is known by what it shows, as a button is.
  const caption = () => (role === 'combobox' && isCustomList(element) ? tidy(captionOf(visibility)) : '');
  const found = name || tidy(borrowedName(element, role)) || caption() || identifierName(element);
  return cut(withoutShortcut(found, element, role), NAME_LENGTH);
}

/** For comparing names: a label's colon and star, and a shortcut, are no part of one. */
export const bareName = (name: string): string => withoutChords(folded(name)).replace(/[\s:*]+$/, '');

/** The name that the author gave to a container. */
export function labelOf(element: Element): string {
  const named = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  return named ? cut(squeeze(accessibleName(element, '')), NAME_LENGTH) : '';
}
