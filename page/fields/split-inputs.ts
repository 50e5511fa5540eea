import { secretKind } from '../secrets/secret-kind.ts';
import { entryOf } from './fields.ts';

/** The most characters in one part of a split field, as in a card or telephone number. */
const LONGEST_PART = 6;
const WIDEST_PART = 90;
const MOST_BOXES = 32;
/** The box with the focus may be drawn a little larger. */
const ROW_SLACK = 8;

function isBox(box: Element): box is HTMLInputElement {
  if (!(box instanceof HTMLInputElement) || entryOf(box) !== 'line') return false;
  return box.maxLength > 0 ? box.maxLength <= LONGEST_PART : box.offsetWidth > 0 && box.offsetWidth < WIDEST_PART;
}

/** The small boxes that stand in a row from this one on, and so may be the parts of one field. */
export function boxesOf(element: Element): HTMLInputElement[] {
  if (!isBox(element)) return [];
  let group: ParentNode = element;
  for (let level = 0; level < 4; level++) group = group.parentNode ?? group;
  const inputs = [...group.querySelectorAll('input:not([type=hidden])')];
  const { top } = element.getBoundingClientRect();
  const rest = inputs.slice(inputs.indexOf(element), inputs.indexOf(element) + MOST_BOXES);
  const end = rest.findIndex((box) => !isBox(box) || Math.abs(box.getBoundingClientRect().top - top) > ROW_SLACK);
  const boxes = rest.slice(0, end < 0 ? undefined : end).filter(isBox);
  return boxes.length > 1 ? boxes : [];
}

/** Boxes of one character each are one field even on a page that does not pass the focus on. Cells of a grid are not. */
export function takeOneEach(boxes: HTMLInputElement[]): HTMLInputElement[] {
  const takesOne = (box: HTMLInputElement) =>
    box.maxLength === 1 ||
    (boxes.length >= 4 && box.maxLength < 0 && box.offsetWidth < 64 && secretKind(box) === 'code');
  const end = boxes.findIndex((box) => !takesOne(box) || box.closest('td'));
  const single = boxes.slice(0, end < 0 ? undefined : end);
  return single.length > 1 ? single : [];
}
