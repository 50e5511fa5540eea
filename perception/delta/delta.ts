import type { Control } from '../../core/view.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';

/** A line of the last capture, and whether the caller has seen it. */
export interface KnownLine {
  line: PlacedLine;
  shown: boolean;
  /** The refs that it was shown with. */
  refs: string[];
  /** It arrived behind a modal, and is news once that has gone. */
  withheld?: boolean;
}

export interface Difference {
  kind: 'added' | 'changed';
  line: PlacedLine;
  /** Only these controls differ, so the rest of the line need not be repeated. */
  only?: Control[];
  /** It is the first of a stretch of lines that have changed places. */
  reordered?: boolean;
}

export interface Comparison {
  differences: Difference[];
  removed: KnownLine[];
  /** For each new line, the known line that it continues. */
  pairs: Map<PlacedLine, KnownLine>;
  /** Self-updating lines whose change is held back. It is told once they come to rest. */
  untold: Set<PlacedLine>;
}

export interface Comparer {
  refOf(control: Control, line: PlacedLine): string | undefined;
  isGone(line: PlacedLine): boolean;
}

const MOST_SELF_UPDATING = 2;

const stateOf = ({ role, name, value, states, note, digest }: Control) =>
  [role, name, value, states, note, digest].join('\u0001');
const wordsOf = (line: PlacedLine) =>
  [
    line.says,
    line.lead,
    line.heading,
    line.skipped,
    line.digest,
    ...line.parts.map((part) => (typeof part === 'string' ? part : '')),
  ].join('\u0002');
const contents = new WeakMap<PlacedLine, string>();

function contentOf(line: PlacedLine): string {
  const content = contents.get(line) ?? `${line.doc}${wordsOf(line)}${controlsOf(line).map(stateOf).join('\u0003')}`;
  contents.set(line, content);
  return content;
}

const placeOf = (line: PlacedLine) => `${line.doc}:${line.node}`;
const shapeOf = (line: PlacedLine) => line.doc + contentOf(line).slice(line.doc.length).replace(/\d+/g, '0');

/** Pairs each line with the known line that it continues, by ever weaker likenesses. */
function pair(known: KnownLine[], lines: PlacedLine[], { refOf, isGone }: Comparer): Map<PlacedLine, KnownLine> {
  const pairs = new Map<PlacedLine, KnownLine>();
  const taken = new Set<KnownLine>();
  const by = (
    keyOfKnown: (old: KnownLine) => string | undefined,
    keyOfLine: (line: PlacedLine) => string | undefined,
  ) => {
    const rest = lines.filter((line) => !pairs.has(line));
    if (rest.length === 0) return;
    const waiting = new Map<string | undefined, KnownLine[]>();
    for (const old of known) {
      const key = taken.has(old) ? undefined : keyOfKnown(old);
      if (key !== undefined) waiting.set(key, [...(waiting.get(key) ?? []), old]);
    }
    for (const line of rest) {
      const old = waiting.get(keyOfLine(line))?.shift();
      if (!old) continue;
      pairs.set(line, old);
      taken.add(old);
    }
  };
  const exactly = (line: PlacedLine) => placeOf(line) + contentOf(line);
  by((old) => exactly(old.line), exactly);
  by(
    (old) => old.refs[0],
    (line) =>
      controlsOf(line)
        .map((control) => refOf(control, line))
        .find(Boolean),
  );
  // Rebuilt nodes are the same lines if they say the same, and a recycled node may now say what another did.
  const places = new Set(lines.map(placeOf));
  by((old) => (isGone(old.line) || places.has(placeOf(old.line)) ? contentOf(old.line) : undefined), contentOf);
  by(
    (old) => (old.line.run === undefined || old.line.skipped || old.refs.length === 0 ? placeOf(old.line) : undefined),
    placeOf,
  );
  by((old) => (isGone(old.line) && old.refs.length === 0 ? shapeOf(old.line) : undefined), shapeOf);
  return pairs;
}

function differenceOf(line: PlacedLine, old: KnownLine | undefined, { refOf }: Comparer): Difference | undefined {
  if (!old) return line.distance === 0 || line.touched ? { kind: 'added', line } : undefined;
  const same = contentOf(old.line) === contentOf(line);
  if (!old.shown) {
    const revealed = old.withheld || (line.distance === 0 && (old.line.distance > 0 || old.line.blocked === true));
    return revealed || (!same && (line.distance === 0 || line.touched))
      ? { kind: same ? 'added' : 'changed', line }
      : undefined;
  }
  const [before, now] = [controlsOf(old.line), controlsOf(line)];
  const lostRef = (control: Control, i: number) => i < old.refs.length && refOf(control, line) !== old.refs[i];
  if (same && !now.some(lostRef)) return undefined;
  if (now.some(lostRef) || before.length !== now.length || wordsOf(old.line) !== wordsOf(line))
    return { kind: 'changed', line };
  const only = now.filter((control, i) => stateOf(control) !== stateOf(before[i] ?? control));
  return { kind: 'changed', line, only };
}

/** The stretches of shown lines that stand in another order than before, by their first lines. */
function reordered(
  known: KnownLine[],
  pairs: Map<PlacedLine, KnownLine>,
  lines: PlacedLine[],
): Map<PlacedLine, boolean> {
  const positions = new Map(known.map((old, i) => [old, i]));
  const kept = lines.flatMap((line) => {
    const old = pairs.get(line);
    const counts = old?.shown && !old.line.aside && !line.aside && !line.blocked && !line.selfUpdating && !line.skipped;
    return counts && !line.frame ? { line, was: positions.get(old) ?? 0 } : [];
  });
  const order = kept.map(({ was }) => was).sort((a, b) => a - b);
  const moved = new Map<PlacedLine, boolean>();
  let [start, latest] = [0, 0];
  for (const [i, { was }] of kept.entries()) {
    latest = Math.max(latest, was);
    if (latest !== order[i]) continue;
    const stretch = kept.slice(start, i + 1).map(({ line }) => line);
    const readsAsBefore = (line: PlacedLine, at: number) =>
      contentOf(line) === contentOf(known[order[start + at] ?? 0]?.line ?? line);
    if (stretch.length > 1 && !stretch.every(readsAsBefore))
      for (const line of stretch) moved.set(line, line === stretch[0]);
    start = i + 1;
  }
  return moved;
}

/** What differs between the known lines and the present ones. Lines behind a modal are left as they were. */
export function compare(known: KnownLine[], lines: PlacedLine[], comparer: Comparer): Comparison {
  const pairs = pair(known, lines, comparer);
  const moved = reordered(known, pairs, lines);
  const untold = new Set<PlacedLine>();
  let selfUpdating = 0;
  const differences = lines.flatMap((line): Difference | Difference[] => {
    if (moved.has(line)) return { kind: 'changed', line, reordered: moved.get(line) };
    // Scrolling changes which frames are looked into, and that is no news.
    if (line.frame && line.distance > 0 && !line.touched) return [];
    const old = pairs.get(line);
    const difference = line.blocked ? undefined : differenceOf(line, old, comparer);
    if (!difference || !line.selfUpdating || difference.only) return difference ?? [];
    // A clock says nothing new, and a ticker may say only a little.
    if (!(old && shapeOf(old.line) === shapeOf(line)) && ++selfUpdating <= MOST_SELF_UPDATING) return difference;
    untold.add(line);
    return [];
  });
  const continued = new Set(pairs.values());
  const places = new Set(lines.map(placeOf));
  const removed = known.filter(
    (old) =>
      old.shown &&
      !continued.has(old) &&
      (!old.line.selfUpdating || old.refs.length > 0) &&
      (comparer.isGone(old.line) || places.has(placeOf(old.line))),
  );
  return { differences, removed, pairs, untold };
}
