/** What has changed in the model since the last reply. */

import type { Control, Part } from '../../core/view.ts';
import { contentOf, withoutNumbers } from '../model/content.ts';
import type { KnownLine, PageModel, Told } from '../model/page-model.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { changedParts, labelled } from './changed-parts.ts';
import { findMoves, type Move } from './moves.ts';

export interface Difference {
  /** `revealed`: it was there as it is, but out of sight. */
  kind: 'added' | 'changed' | 'revealed';
  line: PlacedLine;
  /** What to print in place of its parts: those that differ, with enough to place them. */
  excerpts?: Part[][];
  move?: Move;
}

export interface Comparison {
  differences: Difference[];
  removed: Told[];
  /** The refs that the caller has for what is no longer there. */
  lostRefs: string[];
  /** Lines whose change is held back: behind a modal, or self-updating. It is told once they are clear or at rest. */
  withheld: Set<PlacedLine>;
}

type FindRef = (control: Control, line: PlacedLine) => string | undefined;

const MOST_SELF_UPDATING = 2;
const MOST_REPAINTED = 3;

function differenceOf(known: KnownLine, lines: PlacedLine[], findRef: FindRef): Difference | undefined {
  const { line, told, isTouched, wasBeyond } = known;
  const isInView = line.distance === 0;
  if (!told && wasBeyond) return isInView ? { kind: 'revealed', line } : undefined;
  if (!told) return isInView || isTouched ? { kind: 'added', line } : undefined;
  const isSame = contentOf(told.line) === contentOf(line);
  if (!told.isShown) {
    if (!isSame) return isInView || isTouched ? { kind: 'changed', line } : undefined;
    return isInView && (told.line.distance > 0 || told.line.blocked) ? { kind: 'revealed', line } : undefined;
  }
  const refs = controlsOf(line).map((control) => findRef(control, line));
  if (isSame && told.refs.every((ref, i) => ref === undefined || ref === refs[i])) return undefined;
  const excerpts = changedParts(told, line, refs, lines) ?? labelled(told.line, line, lines);
  return excerpts?.length === 0 ? undefined : { kind: 'changed', line, excerpts };
}

const focusIn = (line: PlacedLine | undefined) =>
  line && controlsOf(line).find(({ states }) => states.includes('focused'));

/** A control that has got the focus is told, if nothing else tells of it. */
function withFocus({ line, told }: KnownLine, difference: Difference | undefined): Difference | undefined {
  const focused = focusIn(line);
  if (!focused || focusIn(told?.line)?.node === focused.node) return difference;
  const excerpts = difference ? difference.excerpts : [];
  return !excerpts || excerpts.flat().includes(focused)
    ? difference
    : { kind: 'changed', line, excerpts: [...excerpts, [focused]] };
}

/** A click that changes nothing but paint has still done something. */
function repainted(known: KnownLine[]): Difference[] {
  const differences = known.flatMap(({ line, told }): Difference[] => {
    const before = told?.isShown && !line.blocked && !line.selfUpdating ? controlsOf(told.line) : [];
    const controls = controlsOf(line).filter(({ look }, i) => before[i] && before[i].look !== look);
    const excerpts = controls.map((control) => [{ ...control, note: 'its look changed' }]);
    return excerpts.length > 0 ? [{ kind: 'changed', line, excerpts }] : [];
  });
  return differences.slice(0, MOST_REPAINTED);
}

export function compare({ known, removed: all, lines }: PageModel, findRef: FindRef): Comparison {
  const moves = findMoves(known);
  const withheld = new Set(lines.filter(({ blocked }) => blocked));
  let selfUpdating = 0;
  const differences = known.flatMap((each): Difference | Difference[] => {
    const { line, told } = each;
    // Scrolling changes which frames are looked into, and that is no news.
    if (line.blocked || (line.frame && line.distance > 0 && !line.touched)) return [];
    const difference = withFocus(each, differenceOf(each, lines, findRef));
    const move = moves.get(line);
    if (move) return { kind: 'changed', line, move };
    const isOfControls = difference?.excerpts?.every(([part, more]) => typeof part === 'object' && !more);
    if (!difference || !line.selfUpdating || isOfControls) return difference ?? [];
    // A clock says nothing new, and a ticker may say only a little.
    const isTick = told && withoutNumbers(contentOf(told.line)) === withoutNumbers(contentOf(line));
    if (!isTick && ++selfUpdating <= MOST_SELF_UPDATING) return difference;
    withheld.add(line);
    return [];
  });
  const removed = all.filter(({ line, refs }) => !line.selfUpdating || refs.some(Boolean));
  const present = new Set(lines.flatMap((line) => controlsOf(line).map((control) => findRef(control, line))));
  const earlier = [...removed, ...known.flatMap(({ line, told }) => (told && !withheld.has(line) ? told : []))];
  const lostRefs = earlier.flatMap(({ refs }) => refs.flatMap((ref) => (ref && !present.has(ref) ? ref : [])));
  const isQuiet = differences.length + removed.length + lostRefs.length === 0;
  return { differences: isQuiet ? repainted(known) : differences, removed, lostRefs, withheld };
}
