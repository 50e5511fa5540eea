/** How much of a changed line is told: what differs, with just enough of its row or label. */

import { cut } from '../../core/text.ts';
import { CELL_BREAK, type Part } from '../../core/view.ts';
import { labelAt, sizeOf } from '../format/print.ts';
import { isText, stateOf } from '../model/content.ts';
import type { Told } from '../model/page-model.ts';
import type { PlacedLine } from '../snapshot/placed-line.ts';

/** A line of fewer characters is clearer whole. */
const SHORT_LINE = 100;
const LONGEST_LABEL = 40;
const MOST_LINES_IN_A_PAIR = 3;
const WORD = /\p{L}{2}/u;

const wordsIn = (part: Part | undefined) => (typeof part === 'object' ? part.name : (part ?? ''));
const says = (part: Part) => typeof part === 'object' || /[\p{L}\p{N}\p{So}]/u.test(part);
const sizeOfAll = (parts: Part[]) => parts.reduce((sum, part) => sum + sizeOf(part), 0);
const columnAt = (parts: Part[], at: number) => parts.slice(0, at).filter((part) => part === CELL_BREAK).length;

/** The heading over each column of a row. */
function headingsOver(row: PlacedLine, lines: PlacedLine[]): string[] {
  const head = row.isRow
    ? lines.slice(0, lines.indexOf(row)).findLast(({ isHead, isRow }) => isHead || !isRow)
    : undefined;
  if (!head?.isHead) return [];
  const headings = head.parts.map(wordsIn).join(' ').split(CELL_BREAK);
  return headings.length === columnAt(row.parts, row.parts.length) + 1 ? headings.map((text) => text.trim()) : [];
}

/** The places of the parts that differ, and the old parts for which nothing stands now. */
function differing(told: Told, parts: Part[], refs: (string | undefined)[]): { places: number[]; dropped: Part[] } {
  const withRefs = (some: Part[], own: (string | undefined)[]) => {
    let control = 0;
    return some.map((part) =>
      typeof part === 'string' ? { says: part } : { says: stateOf(part), ref: own[control++] },
    );
  };
  const [before, after] = [withRefs(told.line.parts, told.refs), withRefs(parts, refs)];
  const isKept = (was: number, now: number) =>
    before[was]?.says === after[now]?.says && (before[was]?.ref ?? after[now]?.ref) === after[now]?.ref;
  if (before.length === after.length) return { places: [...parts.keys()].filter((at) => !isKept(at, at)), dropped: [] };
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isKept(head, head)) head++;
  while (head + tail < shorter && isKept(before.length - 1 - tail, after.length - 1 - tail)) tail++;
  return {
    places: [...parts.keys()].slice(head, after.length - tail),
    dropped: told.line.parts.slice(head, before.length - tail),
  };
}

/** The excerpts that tell how a line has changed, each printed on a line of its own. Undefined if it is told whole. */
export function changedParts(
  told: Told,
  line: PlacedLine,
  refs: (string | undefined)[],
  lines: PlacedLine[],
): Part[][] | undefined {
  const { parts } = line;
  const frame = ({ says, lead, heading, skipped, digest, bold }: PlacedLine) =>
    [says, lead, heading, skipped, digest, bold].join();
  if (frame(told.line) !== frame(line)) return undefined;
  const { places, dropped } = differing(told, parts, refs);
  const changed = places.map((at) => parts[at] as Part);
  const isInPlace = (part: Part, i: number) =>
    typeof part === 'object' && typeof told.line.parts[places[i] ?? 0] === 'object';
  if (parts.length === told.line.parts.length && changed.every(isInPlace)) return changed.map((control) => [control]);
  const hasLostWords = dropped.some((part) => isText(part) && says(part));
  // The removal of a ref has a line of its own.
  if (changed.length === 0 && !hasLostWords && dropped.some((part) => typeof part === 'object')) return [];
  const size = sizeOfAll(parts);
  if (hasLostWords || changed.length === 0 || size < SHORT_LINE || sizeOfAll(changed) * 2 > size) return undefined;
  const isItem = line.isRow || line.run !== undefined;
  const first = places[0] ?? 0;
  const worded = parts.findIndex((part, at) => WORD.test(wordsIn(part)) && !places.includes(at));
  const anchor = isItem ? ([labelAt(line)].find((at) => at >= 0 && !places.includes(at)) ?? worded) : first - 1;
  const headings = headingsOver(line, lines);
  const excerpt = places.flatMap((at): Part[] => {
    const follows = places.includes(at - 1) && parts[at - 1] !== CELL_BREAK;
    const heading = headings[columnAt(parts, at)];
    return [...(follows ? [] : [heading ? `… ${cut(heading, LONGEST_LABEL)}:` : '…']), parts[at] as Part];
  });
  return [anchor < 0 ? excerpt : [cut(wordsIn(parts[anchor]), LONGEST_LABEL), ...excerpt]];
}

/** A value that has changed, and keeps none of its words, comes with the words beside it. */
export function labelled(old: PlacedLine, line: PlacedLine, lines: PlacedLine[]): Part[][] | undefined {
  const textOf = (each: PlacedLine | undefined) => (each?.parts.length === 1 && each.parts.find(isText)) || '';
  const text = textOf(line);
  const wordsOf = (some: string): string[] => some.match(/\p{L}{4,}/gu) ?? [];
  if (!text || text.length > LONGEST_LABEL || line.heading || line.lead || line.run !== undefined) return undefined;
  if (wordsOf(text).some((word) => wordsOf(textOf(old)).includes(word))) return undefined;
  const at = lines.indexOf(line);
  const isLabel = (other: PlacedLine | undefined) => WORD.test(textOf(other)) && textOf(other).length <= LONGEST_LABEL;
  const near = lines.slice(Math.max(0, at - MOST_LINES_IN_A_PAIR), at + MOST_LINES_IN_A_PAIR + 1);
  const isIn = (other: PlacedLine, box: PlacedLine['group']) => {
    let group = other.group;
    while (group && group !== box) group = group.parent;
    return group !== undefined;
  };
  let box = line.group;
  while (box && near.filter((other) => isIn(other, box)).length < 2) box = box.parent;
  const mates = near.filter((other) => isIn(other, box));
  const isPair = mates.length <= MOST_LINES_IN_A_PAIR && box?.parent?.parent !== undefined;
  const [previous, next] = [lines[at - 1], lines[at + 1]].map((other) =>
    other && mates.includes(other) ? other : undefined,
  );
  // In a longer list of terms and values, only a number is surely the value of what precedes it.
  if (isLabel(previous) && (isPair || wordsOf(text).length === 0)) return [[textOf(previous), CELL_BREAK, text]];
  return isPair && isLabel(next) && wordsOf(text).length === 0 ? [[text, CELL_BREAK, textOf(next)]] : undefined;
}
