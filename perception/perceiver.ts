import { merge, type Observable, Subject, scan } from 'rxjs';
import type { PageFrame } from '../cdp/page-frame.ts';
import type { Change } from '../core/reply.ts';
import { cut } from '../core/text.ts';
import { estimateTokens } from '../core/tokens.ts';
import { originOf } from '../core/url.ts';
import type { Capture, Control } from '../core/view.ts';
import { escapeText, quote } from '../policy/fence.ts';
import type { PageChange } from '../streams/changes.ts';
import { type Comparison, compare } from './delta/compare.ts';
import { printDelta } from './delta/print-delta.ts';
import { fitToBudget } from './format/fit.ts';
import { carryMenus, foldRepeated } from './format/menus.ts';
import { leftOut, printChoices, sampleRef } from './format/outline.ts';
import { type Detail, printLine } from './format/print.ts';
import { placeOf } from './model/content.ts';
import { PageModel, type Told } from './model/page-model.ts';
import { isSamePage } from './model/same-page.ts';
import { NO_NOTICES, type NoticeBuffer, withNotice, withoutErrors } from './notices.ts';
import type { RefTable } from './refs.ts';
import type { Page } from './snapshot/each-frame.ts';
import { controlsOf, type PlacedLine } from './snapshot/placed-line.ts';
import { captureFrame, type Snapshot, takeSnapshot } from './snapshot/snapshot.ts';

/** What the first line, the fence and the closing line take from the budget. */
const FRAMING_TOKENS = 40;
/** Far from the view an outline stops at half its budget, so a capture needs only that much. */
const CHARACTERS_A_TOKEN = 1.8;
const MOST_ACTED_IN = 8;
/** The share of its lines that a page must have kept to be the same page, loaded again. */
const ALIKE = 0.5;
const MODAL = '(modal: the page behind is blocked)';

interface Observation {
  lines: string[];
  changes: Change[];
  /** With an outline, how many refs it shows. */
  elements?: number;
}

/** What the change stream has told since the last reply. */
interface Untold {
  notices: NoticeBuffer;
  /** By document, what each child frame has last said: the version of its capture, or that it has changed. */
  frames: Readonly<Record<string, number | 'dirty'>>;
  generation: number;
}

function fold(untold: Untold, change: PageChange | { type: 'told' }): Untold {
  if (change.type === 'told') return { ...untold, notices: NO_NOTICES, frames: {} };
  if (change.type === 'noticed') return { ...untold, notices: withNotice(untold.notices, change.notice) };
  const frames = { ...untold.frames, [change.doc]: change.type === 'clean' ? change.version : ('dirty' as const) };
  if (change.type === 'clean') return { ...untold, frames, generation: change.generation };
  const isLeft = change.type === 'navigated' && change.isAskedFor;
  return { ...untold, frames, notices: isLeft ? withoutErrors(untold.notices) : untold.notices };
}

type LastCapture = { doc: string; generation: number; capture?: Capture; isUsed?: boolean };

/** What the perceivers of all of one caller's tabs share. */
export interface Caller {
  refs: RefTable;
  budget: number;
  /** The tab that the last reply showed. */
  lastShown?: string;
}

/** Keeps what one caller has been shown of one tab, and tells them only what differs from it. */
export class Perceiver {
  readonly #model: PageModel;
  #page: { doc: string; url: string; title: string; modal: boolean } | undefined;
  #frames: Snapshot['frames'] = [];
  #actedIn = new Set<string>();

  #untold: Untold = { notices: NO_NOTICES, frames: {}, generation: 0 };
  readonly #told$ = new Subject<{ type: 'told' }>();
  /** By frame, its last capture. With no `isUsed`, the look that took it was abandoned. */
  readonly #captures = new WeakMap<PageFrame, LastCapture>();

  constructor(
    private readonly options: Page & { tab: string; caller: Caller },
    changes$: Observable<PageChange>,
  ) {
    this.#model = new PageModel(options.caller.refs);
    merge(changes$, this.#told$)
      .pipe(scan(fold, this.#untold))
      .subscribe((untold) => (this.#untold = untold));
  }

  get notices(): NoticeBuffer {
    return this.#untold.notices;
  }

  /** The notices, for a reply that is about to be sent. */
  takeNotices(): NoticeBuffer {
    const { notices } = this;
    this.#told$.next({ type: 'told' });
    return notices;
  }

  /** The title at the last reply, if that showed this document. */
  titleOf(doc: string): string {
    return this.#page?.doc === doc ? this.#page.title : '';
  }

  /** For a person: the page as far as it has been captured, with no refs. */
  get lastRead(): string {
    return this.#model.lines.map((line) => printLine(line, () => '', 'full')).join('\n');
  }

  /** The frames that the last look took in. */
  get frames(): Snapshot['frames'] {
    return this.#frames;
  }

  /** The refs that the caller has for the present page, less those behind a modal. */
  get shown(): string[] {
    const blocked = new Set(this.#model.known.flatMap(({ line, told }) => (line.blocked && told?.refs) || []));
    const entries = this.#frames.flatMap(({ doc }) => this.options.caller.refs.inDocument(doc));
    return entries.flatMap(({ ref, orphaned }) => (orphaned || blocked.has(ref) ? [] : ref));
  }

  /** A frame that takes input is looked into, however many others are nearer. */
  attendTo(frame: PageFrame): void {
    const latest = new Set([...frame.lineage.map(({ id }) => id), ...this.#actedIn]);
    this.#actedIn = new Set([...latest].slice(0, MOST_ACTED_IN));
  }

  /** The main frame and those acted in are always captured. Any other is not while it is clean. */
  async #capture(frame: PageFrame, peek: boolean): Promise<Capture & { doc: string }> {
    const { tree, caller } = this.options;
    const { frames, generation } = this.#untold;
    const last = this.#captures.get(frame);
    const kept = last?.doc === frame.doc && last.isUsed && last.generation === generation ? last.capture : undefined;
    if (kept && kept.version === frames[frame.doc] && !this.#actedIn.has(frame.id))
      return { ...kept, doc: frame.doc, gone: [] };
    const taken: LastCapture = { doc: frame.doc, generation };
    const capture = await captureFrame(tree, frame, (doc) => {
      if (!peek) this.#captures.set(frame, Object.assign(taken, { doc }));
      const watch = this.#model.lines.flatMap((line) =>
        line.doc === doc ? [line.node, ...controlsOf(line).map(({ node }) => node)] : [],
      );
      return { characters: caller.budget * CHARACTERS_A_TOKEN, watch, peek, repeat: last?.doc === doc && !last.isUsed };
    });
    if (frame.parent) taken.capture = capture;
    return capture;
  }

  async snapshot(peek = false): Promise<Snapshot> {
    const { tree, clock } = this.options;
    const capture = (frame: PageFrame) => this.#capture(frame, peek);
    const snapshot = await takeSnapshot({ tree, clock, actedIn: this.#actedIn, capture });
    this.#frames = snapshot.frames;
    if (snapshot.doc === this.#page?.doc) this.#advance(snapshot);
    return snapshot;
  }

  #advance(snapshot: Snapshot, isReloaded = false): void {
    const { gone, frames } = snapshot;
    const captured = new Set(frames.map(({ doc }) => doc));
    const isHidden = ({ owner }: PlacedLine) =>
      this.#model.lines.some((marker) => marker.frame === owner.id && gone.has(placeOf(marker)));
    const isGone = (line: PlacedLine) =>
      gone.has(placeOf(line)) ||
      (!captured.has(line.doc) && (this.options.tree.get(line.owner.id)?.doc !== line.doc || isHidden(line)));
    this.#model.advance(snapshot, { isGone, isReloaded });
  }

  /** Brings the model up to date between two steps, so that refs follow a redraw. What it finds is still owed. */
  async catchUp(): Promise<void> {
    await this.snapshot(true);
  }

  /** Takes note of what aiming scrolled into view, so that the next delta does not tell it as the page's doing. */
  async rebaseAfterScroll(): Promise<void> {
    await this.catchUp();
    this.#model.overlookScrolling();
  }

  /** Prints lines outside an outline, as `find` does. */
  print(line: PlacedLine, detail: Detail): string {
    return printLine(line, (control) => this.refFor(control, line), detail);
  }

  refFor(control: Control, line: Pick<PlacedLine, 'owner' | 'doc'>): string {
    return this.options.caller.refs.show(control, line, this.options.tab);
  }

  /** The outline if that is asked for, new or shorter; else the delta. `spent` tokens of the budget are gone. */
  render(snapshot: Snapshot, options: { full: boolean; afresh: boolean; spent: number }): Observation {
    const { caller, tab } = this.options;
    const named = caller.lastShown !== tab;
    caller.lastShown = tab;
    for (const frame of snapshot.frames) Object.assign(this.#captures.get(frame) ?? {}, { isUsed: true });
    const before = this.#page;
    const { doc, url, title, modal } = snapshot;
    const heading = [this.options.tab, title && quote(cut(title, 100)), escapeText(cut(url, 200))]
      .filter(Boolean)
      .join(' ');
    const budget = this.options.caller.budget - FRAMING_TOKENS - options.spent - estimateTokens(heading);
    this.#page = { doc, url, title, modal };
    if (before?.doc !== doc) {
      const isBack =
        before && !options.full && isSamePage(before, snapshot) && this.#model.likenessTo(snapshot) >= ALIKE;
      if (isBack) this.#advance(snapshot, true);
      else {
        const isSameSite = before !== undefined && !options.afresh && originOf(before.url) === originOf(url);
        const { told } = this.#model;
        this.#model.reset(snapshot);
        const repeated = isSameSite ? carryMenus(snapshot.lines, told, caller.refs) : undefined;
        return this.#outline(snapshot, { heading, budget, repeated });
      }
    }
    const comparison = compare(this.#model, (control, line) => caller.refs.find(control, line.doc));
    if (options.full || this.#outlineIsShorter(snapshot, comparison, budget))
      return this.#outline(snapshot, { heading, budget });
    const refOf = (control: Control, line: PlacedLine) => this.refFor(control, line);
    const delta = printDelta(snapshot.lines, comparison, { budget, sampleRef: sampleRef(caller.refs), refOf });
    const differing = new Set(comparison.differences.map(({ line }) => line));
    this.#model.tell(({ line, told }) => {
      if (comparison.withheld.has(line)) return undefined;
      return differing.has(line) ? delta.shown.has(line) : (told?.isShown ?? false);
    });
    const moved = before.url !== url || before.title !== title || before.doc !== doc;
    const lines = [...(moved ? [`~ ${heading}`] : named ? [heading] : []), ...delta.lines];
    if (modal && !before.modal) lines.push(MODAL);
    return { lines, changes: delta.changes };
  }

  /** A page that has changed all over is clearer as an outline. */
  #outlineIsShorter({ lines, modal }: Snapshot, { differences, removed }: Comparison, budget: number): boolean {
    if (differences.length + removed.length < 6 || modal) return false;
    const changed = differences.flatMap(({ line, excerpts }) => (excerpts ? [] : line));
    const near = lines.filter((line) => !line.aside);
    const ref = sampleRef(this.options.caller.refs);
    const costOf = (some: PlacedLine[], extra: number) =>
      some.reduce((sum, line) => sum + estimateTokens(`${printLine(line, () => ref, 'medium')}\n`) + extra, 0);
    if (changed.length * 2 < near.filter(({ distance }) => distance === 0).length) return false;
    const delta = costOf(changed, 1) + Math.min(40, removed.length * 4);
    return (
      delta >= costOf(near, 0) ||
      (delta >= budget && removed.length * 2 >= this.#model.told.filter(({ isShown }) => isShown).length)
    );
  }

  #outline(
    snapshot: Snapshot,
    options: { heading: string; budget: number; repeated?: Map<PlacedLine, Told> },
  ): Observation {
    const { refs } = this.options.caller;
    // Under a bare veil, as while a page loads, what is blocked is all that there is to see.
    const veiled = snapshot.lines.every((line) => line.blocked);
    const open = snapshot.lines.filter((line) => (veiled || !line.blocked) && !line.aside);
    const { offered, folded } = foldRepeated(open, options.repeated ?? new Map());
    const choices = fitToBudget(offered, { budget: options.budget, sampleRef: sampleRef(refs) });
    let elements = 0;
    const lines = printChoices(choices, (control, line) => {
      elements++;
      return this.refFor(control, line);
    });
    const chosen = new Set(choices.flatMap(({ stands }) => stands));
    this.#model.tell(({ line, told }) => {
      if (line.blocked && !veiled && told) return undefined;
      return chosen.has(line) || folded.get(line)?.isShown === true;
    });
    const unprinted = offered.filter((line) => !chosen.has(line));
    const closing = snapshot.modal ? [MODAL] : leftOut(snapshot, unprinted);
    return { lines: [options.heading, ...lines, ...closing], changes: [], elements };
  }
}
