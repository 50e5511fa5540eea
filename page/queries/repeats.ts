import type { Control, Part } from '../../core/view.ts';
import { controlsOf, type PageLine } from '../snapshot/line-writer.ts';

const MOST_MENU_ADDRESSES = 12;

export const isAddress = (href: string | undefined): href is string => /^(https?|mailto|tel):/.test(href ?? '');

/**
 * Addresses cost more than all the words around them. So a link that comes again has none, nor has one that shows its
 * address, nor, in a whole page, those of long menus. A tick box in a row is not named after that row.
 */
export function withoutRepeats(lines: PageLine[], isWholePage: boolean): PageLine[] {
  const inMenus = lines.flatMap(({ line }) => (line.menu === undefined ? [] : controlsOf(line)));
  const unlinked = new Set(isWholePage && inMenus.length > MOST_MENU_ADDRESSES ? inMenus : []);
  const given = new Set<string>();
  return lines.map((each) => {
    const parts = each.line.parts.map((part): Part => {
      if (typeof part === 'string') return part;
      const { role, name, href } = part;
      if (role === 'checkbox' && each.line.isRow && saysToo(each, part)) return { ...part, name: '' };
      if (!isAddress(href)) return part;
      const isKnown = given.has(`${name} ${href}`) || unlinked.has(part) || href === `mailto:${name}`;
      if (!unlinked.has(part)) given.add(`${name} ${href}`);
      return isKnown ? (part.value ?? name) : part;
    });
    return { ...each, line: { ...each.line, parts } };
  });
}

/** Whether another part of a row has the words that a control's name ends in. */
const saysToo = ({ line }: PageLine, control: Control) =>
  line.parts.some((part) => {
    const words = typeof part === 'string' ? part : (part.value ?? part.name);
    return part !== control && words.length > 2 && control.name.endsWith(words);
  });
