import { kindOf } from '../aria/row-label.ts';
import { distanceIn, type Visibility } from '../dom/visibility.ts';
import { isLetter } from './structure.ts';

const SHORTEST_RUN = 6;
const LONGEST_WHOLE_RUN = 50;
const FEWEST_SHOWN = 3;
const NEVER_ITEMS = new Set(['p', 'br', 'td', 'th', 'dt', 'dd', 'pre', 'script', 'style', 'link', 'meta', 'fieldset']);
const FIELDS = 'input:not([type=checkbox],[type=radio],[type=hidden],[type=submit],[type=button]),select,textarea';

/** Like siblings: the children from `start` up to, but not including, `end`. */
export interface Run {
  children: HTMLCollection | Element[];
  start: number;
  end: number;
}

function samples({ children, start, end }: Run): Element[] {
  const count = Math.min(end - start, 12);
  return Array.from({ length: count }, (_, i) => children[start + Math.floor((i * (end - start)) / count)]).filter(
    (child) => child !== undefined,
  );
}

const showsField = (item: Element) =>
  item.matches(FIELDS) || [...item.querySelectorAll(FIELDS)].some((field) => field.checkVisibility());

/** `drawn` has the container's children, where they are drawn in another order than the document's. */
export function runIn(container: Element | ShadowRoot, drawn?: Node[]): Run | undefined {
  // A form's fields do not fold, and one named "children" hides the property.
  if (container.childElementCount < SHORTEST_RUN || container instanceof HTMLFormElement) return undefined;
  const children = drawn?.filter((node) => node instanceof Element) ?? container.children;
  const middle = children[children.length >> 1];
  if (!middle || NEVER_ITEMS.has(middle.localName) || middle instanceof SVGElement || isLetter(middle))
    return undefined;
  const kind = kindOf(middle);
  const alike = (child: Element | undefined) => child !== undefined && kindOf(child) === kind;
  const run = { children, start: 0, end: children.length };
  while (!alike(children[run.start])) run.start++;
  while (!alike(children[run.end - 1])) run.end--;
  if (run.end - run.start < SHORTEST_RUN) return undefined;
  const sampled = samples(run);
  if (sampled.filter(alike).length < sampled.length * 0.8) return undefined;
  if (getComputedStyle(middle).display === 'inline') return undefined;
  if (sampled.some((item) => item.getBoundingClientRect().height > 500)) return undefined;
  const isGrid = kind === 'tr' && isLong(run);
  if (!isGrid && sampled.some(showsField)) return undefined;
  return run;
}

export function isLong(run: Run): boolean {
  return run.end - run.start > LONGEST_WHOLE_RUN;
}

export function isItemOf({ children, start, end }: Run, element: Element): boolean {
  if (Array.isArray(children)) return children.slice(start, end).includes(element);
  const follows = (other?: Element) =>
    other && other.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return (start === 0 || Boolean(follows(children[start - 1]))) && children[end] !== element && !follows(children[end]);
}

/** The first index in [0, count) for which `past` holds, given that it holds from there on. */
function firstPast(count: number, past: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (past(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The items of a long run that are in view, at least three, and how many drawn ones lie before and after. */
export function itemsInView(run: Run, parent: Visibility): { items: Element[]; before: number; after: number } {
  const boxOf = (item: Element | undefined) => item?.getBoundingClientRect() ?? new DOMRect();
  const boxes = samples(run).map(boxOf);
  const stacked = boxes.every((box, i) => box.height > 0 && box.top > (boxes[i - 1]?.top ?? Number.NEGATIVE_INFINITY));
  // Stacked rows are searched by halves, so that the cost does not follow their number.
  const drawn = stacked
    ? undefined
    : [...run.children].slice(run.start, run.end).filter((item) => item.checkVisibility());
  const count = drawn?.length ?? run.end - run.start;
  const itemAt = (index: number) => (drawn ? drawn[index] : run.children[run.start + index]);
  const nextBox = (index: number): DOMRect => {
    const box = boxOf(itemAt(index));
    return box.height > 0 || index >= count - 1 ? box : nextBox(index + 1);
  };
  let [from, to] = [0, count];
  if (stacked) {
    from = firstPast(count, (index) => nextBox(index).bottom > parent.window.top);
    to = firstPast(count, (index) => nextBox(index).top >= parent.window.bottom);
  } else if (drawn && count > LONGEST_WHOLE_RUN) {
    const inView = drawn.map((item) => distanceIn(parent, boxOf(item)) === parent.windowDistance);
    from = Math.max(0, inView.indexOf(true));
    to = inView.lastIndexOf(true) + 1;
  }
  from = Math.max(0, Math.min(from, count - FEWEST_SHOWN));
  to = Math.min(count, from + 200, Math.max(to, from + FEWEST_SHOWN));
  const items = Array.from({ length: to - from }, (_, i) => itemAt(from + i)).filter((item) => item !== undefined);
  return { items, before: from, after: count - to };
}
