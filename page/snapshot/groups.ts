import { digestOf } from '../../core/digest.ts';
import type { GroupRecord } from '../../core/view.ts';
import { recordId } from '../aria/row-label.ts';
import { flatParent, numberOf } from '../dom/flat-tree.ts';
import type { PageLine } from './line-writer.ts';

const idOf = (element: Element | null) => (element && (recordId(element) ?? element.getAttribute('id'))) ?? '';
const numberIn = (id: string) => Number(/(\d+)\D*$/.exec(id)?.[1]);

/** Ids that count up from row to row may be positions, which pass to other records when a row goes. */
function keyOf(element: Element): number {
  const id = idOf(element);
  const own = numberIn(id);
  const isNext = (other: Element | null) => Math.abs(numberIn(idOf(other)) - own) === 1;
  return own >= 0 && (isNext(element.previousElementSibling) || isNext(element.nextElementSibling)) ? 0 : digestOf(id);
}

/** The blocks that hold these lines, and all of their ancestors. */
export function groupsAbove(lines: PageLine[]): GroupRecord[] {
  const records = new Map<Element, GroupRecord>();
  const numberFor = (element: Element | undefined): number => (element ? (records.get(element)?.[0] ?? 0) : 0);
  for (const { place } of lines) {
    const unknown: Element[] = [];
    let known: Element | undefined = place.block;
    for (; known && !records.has(known); known = flatParent(known)) unknown.push(known);
    for (const element of unknown.reverse()) {
      const kind = digestOf(element.getAttribute('role') ?? String(element.localName)) & 0xfff;
      records.set(element, [numberOf(element), numberFor(known), kind, keyOf(element)]);
      known = element;
    }
  }
  return [...records.values()];
}
