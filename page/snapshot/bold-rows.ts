import type { PageLine } from './line-writer.ts';

/** A row's sender and subject come first. */
const TEXTS_WEIGHED = 2;
const HEAVY = 600;

const weighed = new WeakMap<PageLine, number>();

/** One bit for each of a row's first texts that is set in heavy type. */
function weightOf(row: PageLine): number {
  let bits = weighed.get(row);
  if (bits !== undefined) return bits;
  bits = 0;
  const texts = document.createTreeWalker(row.place.block, NodeFilter.SHOW_TEXT);
  for (let at = 0; at < TEXTS_WEIGHED && texts.nextNode(); ) {
    const { parentElement, nodeValue } = texts.currentNode;
    if (!parentElement || !/\p{L}/u.test(nodeValue ?? '')) continue;
    if (Number(getComputedStyle(parentElement).fontWeight) >= HEAVY) bits |= 1 << at;
    at++;
  }
  weighed.set(row, bits);
  return bits;
}

/** Whether a line is a row of column headings, which is bold by nature. */
export const isHead = ({ line, place }: PageLine): boolean =>
  line.isRow === true && !line.skipped && place.block.querySelector('td,[role=cell],[role=gridcell]') === null;

function isItem(row: PageLine): boolean {
  const { line, place } = row;
  if (line.skipped || line.heading || line.menu !== undefined || isHead(row)) return false;
  return line.isRow || line.run !== undefined || place.block.localName === 'li';
}

/** The rows that are set in heavier type than one of their siblings. */
export function boldRows(lines: PageLine[]): Set<PageLine> {
  const lists = new Map<Node | null, PageLine[]>();
  for (const row of lines.filter(isItem)) {
    const list = lists.get(row.place.block.parentNode) ?? [];
    lists.set(row.place.block.parentNode, list);
    list.push(row);
  }
  return new Set(
    [...lists.values()].flatMap((rows) => {
      const [lightest = 0] = rows.map(weightOf).sort((a, b) => a - b);
      return rows.filter((row) => weightOf(row) !== lightest && (weightOf(row) & lightest) === lightest);
    }),
  );
}
