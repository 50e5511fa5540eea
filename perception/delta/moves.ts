import { contentOf } from '../model/content.ts';
import type { KnownLine, Told } from '../model/page-model.ts';
import type { PlacedLine } from '../snapshot/placed-line.ts';

/** A line that has gone elsewhere, with `along` more after it; or one of a stretch that is told in its new order. */
export type Move = { after: PlacedLine | undefined; along: number } | { opensStretch: boolean };

/** More moves than this are a sort. */
const MOST_MOVES = 2;

/** The indexes of a longest rising subsequence. */
function longestRising(numbers: number[]): Set<number> {
  const ends: number[] = [];
  const previous = numbers.map((number, at) => {
    const length = ends.findLastIndex((end) => (numbers[end] ?? 0) < number) + 1;
    ends[length] = at;
    return ends[length - 1];
  });
  const rising = new Set<number>();
  for (let at = ends.at(-1); at !== undefined; at = previous[at]) rising.add(at);
  return rising;
}

/** The fewest lines that, by moving, give the order in which the shown lines stand now. */
export function findMoves(known: KnownLine[]): Map<PlacedLine, Move> {
  const kept = known.flatMap(({ line, told }) => {
    const counts = told?.isShown && !told.line.aside && !line.aside && !line.blocked && !line.selfUpdating;
    return counts && !line.skipped && !line.frame ? { line, told } : [];
  });
  const staying = longestRising(kept.map(({ told }) => told.order));
  const before = kept.map(({ told }) => told).sort((a, b) => a.order - b.order);
  const differs = kept.map(({ line }, at) => contentOf(line) !== contentOf(before[at]?.line ?? line));
  const moved = [...kept.keys()].filter((at) => !staying.has(at));
  if (moved.length === 0 || !differs.includes(true)) return new Map();
  const follows = (at: number) =>
    moved.includes(at - 1) && before[before.indexOf(kept[at]?.told as Told) - 1] === kept[at - 1]?.told;
  const starts = moved.filter((at) => !follows(at));
  if (starts.length > MOST_MOVES) {
    const displaced = kept.map(({ told }, at) => told !== before[at]);
    const stretch = kept.slice(displaced.indexOf(true), displaced.lastIndexOf(true) + 1);
    return new Map(stretch.map(({ line }, i) => [line, { opensStretch: i === 0 }]));
  }
  const lines = known.map(({ line }) => line);
  return new Map(
    starts.map((start) => {
      const { line } = kept[start] as (typeof kept)[number];
      let along = 0;
      while (moved.includes(start + along + 1) && follows(start + along + 1)) along++;
      const after = lines.slice(0, lines.indexOf(line)).findLast(({ parts, frame }) => parts.length > 0 && !frame);
      return [line, { after, along }];
    }),
  );
}
