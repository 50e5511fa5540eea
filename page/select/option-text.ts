/** What an option says, and the names by which a caller may know it. */
import { squeeze } from '../../core/text.ts';
import { visibleText } from '../aria/display-name.ts';
import { firstNodes, flatChildren, flatParent, isWithin } from '../dom/flat-tree.ts';
import { visibilityOf } from '../dom/visibility.ts';

const INITIALS = /^\P{Ll}{1,2}$/u;

const labelOf = (element: Element) => (element instanceof HTMLInputElement ? element.labels?.[0] : element);

export function textOf(element: Element, limit?: number): string {
  const label = labelOf(element);
  const visibility = label && visibilityOf(label);
  return squeeze(visibility ? visibleText(visibility, limit) : '') || (element.getAttribute('aria-label') ?? '');
}

export function textApart(element: Element, parts: Element[]): string {
  const visibility = visibilityOf(element);
  if (!visibility || parts.includes(element)) return '';
  if (!parts.some((part) => isWithin(part, element))) return visibleText(visibility, 1_000);
  return [...flatChildren(element)]
    .map((child) => (child instanceof Element ? textApart(child, parts) : child instanceof Text ? child.data : ''))
    .join(' ');
}

/** A list is looked at many times, and an option is read again only when its words have changed. */
function remembered<Reading extends string | string[]>(read: (option: Element) => Reading) {
  const readings = new WeakMap<Element, { words: string; reading: Reading }>();
  return (option: Element): Reading => {
    const words = option.textContent ?? '';
    const known = readings.get(option);
    if (known?.words === words) return known.reading;
    const reading = read(option);
    if (words && visibilityOf(option)?.visible) readings.set(option, { words, reading });
    return reading;
  };
}

function readTitle(option: Element): string {
  const label = labelOf(option) ?? option;
  const texts = firstNodes(label, 40).filter((node) => node instanceof Text && /\S/.test(node.data));
  const range = new Range();
  const lines = (texts.length > 1 ? texts : []).flatMap((text) => {
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const holder = text instanceof Text && flatParent(text);
    return holder && box.height > 0 ? { holder, box } : [];
  });
  const startsLine = ({ holder, box }: (typeof lines)[number], at: number) =>
    lines.slice(0, at).some((before) => box.top > before.box.bottom - 3) &&
    !lines.slice(0, at).some((before) => isWithin(before.holder, holder));
  const first = lines.findIndex(startsLine);
  const remarks = first < 0 ? [] : lines.slice(first).map(({ holder }) => holder);
  return (
    (remarks.length > 0 &&
      squeeze(
        textApart(
          label,
          remarks.filter((part) => part !== label),
        ),
      )) ||
    textOf(option)
  );
}

/** An option's text without the lines of description under it. */
export const titleOf = remembered(readTitle);

/** An option may set its name apart from a remark, or from the initials on an avatar, by markup alone. */
function readNames(option: Element): string[] {
  const text = textOf(option);
  if (option.childElementCount === 0) return [text];
  const visibility = visibilityOf(option);
  const [lead = '', next = ''] = (visibility ? visibleText(visibility, undefined, '\n') : '')
    .split('\n')
    .map(squeeze)
    .filter(Boolean);
  const marked = squeeze(option.firstElementChild?.textContent ?? '');
  return [text, titleOf(option), lead, INITIALS.test(lead) ? next : '', text.startsWith(marked) ? marked : ''];
}

export const namesOf = remembered(readNames);
