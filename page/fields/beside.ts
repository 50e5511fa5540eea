/** Some fields pass part of their text to what stands beside them: tags, or a country's calling code. */
import { folded } from '../../core/text.ts';
import { closest, firstNodes, flatParent, isWithin, lineage } from '../dom/flat-tree.ts';
import { isRendered } from '../dom/visibility.ts';
import { OPTIONS } from '../select/options.ts';
import { withoutSigns } from './same-value.ts';

const TALLEST_BOX = 200;
const MOST_NODES = 500;
const SEPARATOR = /[,;]/;

/** Each piece of text that is drawn close to the field, suggestions aside. */
function textsBeside(field: Element): string[] {
  const box = [...lineage(field)].slice(1, 4).findLast((each) => each.getBoundingClientRect().height < TALLEST_BOX);
  return (box ? firstNodes(box, MOST_NODES) : []).flatMap((node) => {
    const holder = node instanceof Text && node.data.trim() ? flatParent(node) : undefined;
    const isBeside = holder && isRendered(holder) && !isWithin(holder, field) && !closest(holder, OPTIONS);
    return isBeside ? folded(node.nodeValue ?? '') : [];
  });
}

/** Whether each item of a list has become a tag. The last may still be in the field. */
export function becameTags(field: Element, value: string, text: string): boolean {
  if (!SEPARATOR.test(text)) return false;
  const items = text.split(SEPARATOR).map(folded).filter(Boolean);
  if (value.trim() && folded(value) !== items.pop()) return false;
  const tags = textsBeside(field);
  return items.length > 0 && items.every((item) => tags.includes(item));
}

/** Whether the field holds the rest of a telephone number whose calling code is shown beside it. */
export function splitsCallingCode(field: Element, value: string, text: string): boolean {
  const [number, rest] = [withoutSigns(text), withoutSigns(value)];
  if (!/^\+[\d\s().-]+$/.test(text.trim()) || !rest || !number.endsWith(rest)) return false;
  const code = number.slice(0, -rest.length);
  return textsBeside(field).some((shown) => /\+(\d+)\)?$/.exec(shown)?.[1] === code);
}
