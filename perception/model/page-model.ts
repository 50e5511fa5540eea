import type { RefTable } from '../refs.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { contentOf, placeOf } from './content.ts';
import { beyondHorizon } from './horizon.ts';
import { followRedraw, tellApart } from './identity.ts';
import { type Continuation, match } from './match.ts';

/** A line as it was at the last reply. */
export interface Told {
  line: PlacedLine;
  /** The caller has seen it. */
  isShown: boolean;
  /** For each of its controls, the ref that the caller has. */
  refs: (string | undefined)[];
  /** Its place among the lines then. */
  order: number;
}

/** A line as it is now, and its history since the last reply. */
export interface KnownLine {
  line: PlacedLine;
  /** Absent if it has come since. */
  told?: Told;
  /** The page has changed it, or made it. */
  isTouched?: boolean;
  /** With no `told`: it was on the page, but too far away for the model. */
  wasBeyond?: boolean;
}

/** The page with no budget, as far as it has been captured. It may move on many times between two replies. */
export class PageModel {
  known: KnownLine[] = [];
  /** What the caller was shown and the page has removed since. */
  removed: Told[] = [];
  #isPartial = false;

  constructor(private readonly refs: RefTable) {}

  get lines(): PlacedLine[] {
    return this.known.map(({ line }) => line);
  }

  /** All that was there at the last reply, and is there still or has been removed since. */
  get told(): Told[] {
    return [...this.known.flatMap(({ told }) => told ?? []), ...this.removed];
  }

  /** Starts afresh with another document. */
  reset({ lines, above, below }: Snapshot): void {
    tellApart(lines);
    this.known = lines.map((line) => ({ line }));
    this.removed = [];
    this.#isPartial = above + below > 0;
  }

  /** The share of a new document's own lines in view that this model has too. Menus would make all pages alike. */
  likenessTo({ lines }: Snapshot): number {
    const contents = new Set(this.told.map(({ line }) => contentOf(line)));
    const own = lines.filter(({ menu, distance }) => menu === undefined && distance === 0);
    return own.filter((line) => contents.has(contentOf(line))).length / Math.max(1, own.length);
  }

  /** Moves on to a later snapshot of the same page. `isGone` tells of a line that the snapshot lacks. */
  advance(snapshot: Snapshot, options: { isGone(line: PlacedLine): boolean; isReloaded?: boolean }): void {
    const { lines, gone, scrolled } = snapshot;
    const before = { lines: this.lines, isPartial: this.#isPartial };
    const after = { lines, isPartial: snapshot.above + snapshot.below > 0 };
    tellApart(lines);
    const continuations = match(before.lines, lines, options.isReloaded);
    followRedraw(this.refs, { lines, continuations, gone });

    const earlier = new Map([...continuations].map(([line, { old }]) => [line, old]));
    const later = new Map([...earlier].map(([line, old]) => [old, line]));
    const [entered, left] = [beyondHorizon(lines, before, earlier), beyondHorizon(before.lines, after, later)];
    const places = new Set(lines.map(placeOf));
    const windowed = new Set(before.lines.flatMap(({ skipped, run }) => (skipped ? run : [])));
    const isRemoved = (line: PlacedLine) =>
      !later.has(line) && !left.has(line) && (places.has(placeOf(line)) || options.isGone(line));
    const removed = this.known.flatMap(({ line, told }) => (told?.isShown && isRemoved(line) ? told : []));

    const histories = new Map(this.known.map((known) => [known.line, known]));
    const historyOf = (line: PlacedLine, continuation?: Continuation): Omit<KnownLine, 'line'> => {
      if (continuation) return histories.get(continuation.old) ?? {};
      const back = this.removed.findIndex((told) => contentOf(told.line) === contentOf(line));
      if (back >= 0) return { told: this.removed.splice(back, 1)[0] };
      const isSlidIn = !line.touched && !options.isReloaded && (scrolled || windowed.has(line.run));
      return { wasBeyond: entered.has(line) || isSlidIn };
    };
    this.known = lines.map((line) => {
      const history = historyOf(line, continuations.get(line));
      return { ...history, line, isTouched: history.isTouched || line.touched || options.isReloaded };
    });
    this.removed.push(...removed);
    this.#isPartial = after.isPartial;
  }

  /** What the step's own aiming has scrolled into view is no news. */
  overlookScrolling(): void {
    for (const known of this.known) {
      const { line, told, wasBeyond, isTouched } = known;
      if (told) known.told = { ...told, line: { ...told.line, distance: line.distance } };
      else if (wasBeyond || !isTouched) known.told = { line, isShown: false, refs: [], order: 0 };
    }
  }

  /** Notes a reply. `isShown` is undefined for a line of which the reply has said nothing yet. */
  tell(isShown: (known: KnownLine) => boolean | undefined): void {
    this.removed = [];
    this.known = this.known.map((known, order) => {
      const { line, told } = known;
      const shown = isShown(known);
      if (shown === undefined) return { ...known, told: told && { ...told, order } };
      const refs = controlsOf(line).map((control) => this.refs.find(control, line.doc));
      return { line, told: { line, isShown: shown, refs, order } };
    });
  }
}
