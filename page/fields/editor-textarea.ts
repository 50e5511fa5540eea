import { lineage } from '../dom/flat-tree.ts';

/** No text area that a person types in is as low as this, or as narrow. */
const SMALLEST = 24;

/** The box that an editor draws itself while it takes keys through this text area. A terminal's says it has one line. */
export function editorBehind(area: Element): Element | undefined {
  if (!(area instanceof HTMLTextAreaElement) || area.ariaMultiLine === 'false') return undefined;
  if (area.ariaHidden === 'true' || area.name || !area.checkVisibility({ visibilityProperty: true })) return undefined;
  const isLarge = (element: Element) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= SMALLEST && height >= SMALLEST;
  };
  if (isLarge(area) || getComputedStyle(area).position === 'static') return undefined;
  const box = [...lineage(area)].slice(1, 4).find(isLarge);
  return box && box !== document.body && getComputedStyle(box).overflow === 'hidden' ? box : undefined;
}

/** The text area of the editor in whose box an element lies. */
export function areaBehind(element: Element): Element | undefined {
  if (element.matches('a,button')) return undefined;
  return [...document.getElementsByTagName('textarea')].find((area) => editorBehind(area)?.contains(element));
}
