/** Code editors and terminals draw their own text, and take keys through a hidden text area or edit context. */
import { editContextOf } from '../dom/edit-context.ts';
import { lineage } from '../dom/flat-tree.ts';

/** No text area that a person types in is as low as this, or as narrow. */
const SMALLEST = 24;
/** An editor may have a single line. */
const LOWEST_BOX = 16;

const FIELDS = 'input,select,textarea,[contenteditable],[role=textbox]';

/** By box, the elements with an edit context that have been met. No selector finds one. */
const contexts = new WeakMap<Element, Element>();

function measures(element: Element, least: number): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= SMALLEST && height >= least;
}

function behind(area: Element): { box: Element; isTerminal: boolean } | undefined {
  const isTextArea = area instanceof HTMLTextAreaElement;
  if (isTextArea ? area.name : !editContextOf(area)) return undefined;
  if (area.ariaHidden === 'true' || !area.checkVisibility({ visibilityProperty: true })) return undefined;
  const { position, zIndex, left } = getComputedStyle(area);
  // Behind the text it may be as high as a line in large type.
  if (position === 'static' || measures(area, Number(zIndex) < 0 ? SMALLEST * 2 : SMALLEST)) return undefined;
  const box = [...lineage(area)].slice(1, 4).find((each) => measures(each, LOWEST_BOX));
  if (!box || box === document.body) return undefined;
  if (!isTextArea) {
    contexts.set(box, area);
    return { box, isTerminal: false };
  }
  // An editor keeps its text area at the caret, in a box that it scrolls by itself.
  const isAway = Number.parseFloat(left) < -innerWidth;
  if (area.ariaMultiLine !== 'false' && !isAway && getComputedStyle(box).overflow === 'hidden')
    return { box, isTerminal: false };
  // One that is there only to copy from, or to trap robots, is not offered to a person's keyboard or screen reader.
  return area.ariaLabel && area.tabIndex >= 0 && !measures(area, SMALLEST) ? { box, isTerminal: true } : undefined;
}

/** The box in which an editor or a terminal draws itself while it takes keys through this element. */
export const editorBehind = (area: Element): Element | undefined => behind(area)?.box;

/** A terminal takes keys and has no text of its own to select, clear or read back. */
export const isTerminal = (area: Element): boolean => behind(area)?.isTerminal === true;

/** What takes the keys for the editor or terminal in whose box an element lies, or for the only one that it wraps. */
export function areaBehind(element: Element): Element | undefined {
  if (element.matches('a,button')) return undefined;
  const areas = [
    ...document.getElementsByTagName('textarea'),
    ...[...lineage(element)].flatMap((box) => contexts.get(box) ?? []),
  ];
  const around = areas.findLast((area) => editorBehind(area)?.contains(element));
  if (around) return around;
  const [only, other] = element.querySelectorAll(`:is(${FIELDS}):not([type=hidden],[aria-hidden=true])`);
  return only && !other && editorBehind(only) ? only : undefined;
}
