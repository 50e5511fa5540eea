/**
 * Keeps the lines of each block from one capture to the next. They are used again while nothing in or around the block
 * has mutated and each of its elements lies where it lay, which catches what style sheets, scrolling and layout do.
 */

import { TALLEST_ROW } from '../aria/row-label.ts';
import { lineage } from '../dom/flat-tree.ts';
import { listen } from '../dom/listen.ts';
import { type Edges, isRendered, type Visibility } from '../dom/visibility.ts';
import type { PageLine, Place } from './line-writer.ts';

const MOST_CHANGED = 200;

/** What a walk saw of one element. */
interface CachedBox {
  element: Element;
  box: DOMRect;
  shown: boolean;
  /** The last capture in which it was found to hold. */
  heldIn: number;
}

interface Setting {
  visibility: Visibility;
  place: Place;
  run: number | undefined;
}

interface Entry extends Setting {
  lines: PageLine[];
  boxes: CachedBox[];
  farthest: number;
  madeIn: number;
}

let entries = new WeakMap<Element, Entry>();
/** Entries at or under an element that were made before this capture are void. */
const voidBefore = new WeakMap<Element, number>();
const changed = new Set<Element>();
let capture = 0;
let address = '';
let uncacheableReads = 0;

/** Says that the present block rests on something that changes unseen: a value, or words from elsewhere. */
export function markUncacheable(): void {
  uncacheableReads++;
}

export function forgetAll(): void {
  entries = new WeakMap();
  changed.clear();
}

export function forget(element: Element): void {
  if (changed.size >= MOST_CHANGED || element.matches('head,style,link')) forgetAll();
  else changed.add(element);
}

/** Pointing, focusing and the end of an animation restyle a page with no mutation. */
export function watchRestyling(): void {
  const forgetTarget = (event: Event) => {
    const [target] = event.composedPath();
    if (target instanceof Element) forget(target);
  };
  for (const type of ['pointerover', 'pointerout', 'focusin', 'focusout', 'transitionend', 'animationend'])
    listen(type, forgetTarget, true);
  listen('change', forgetAll, true);
}

/** Whatever may be the row of a changed element is void too, with its neighbours: a row's label depends on them. */
function applyChanges(): void {
  const mayBeRow = (element: Element | null): element is Element =>
    element !== null && element.getBoundingClientRect().height < TALLEST_ROW;
  const met = new Set<Element>();
  for (const element of changed) {
    voidBefore.set(element, capture);
    for (const next of lineage(element)) {
      if (met.has(next)) break;
      met.add(next);
      entries.delete(next);
      if (next === document.body || next === document.documentElement || !mayBeRow(next)) continue;
      voidBefore.set(next, capture);
      for (const twin of [next.previousElementSibling, next.nextElementSibling])
        if (mayBeRow(twin)) voidBefore.set(twin, capture);
    }
  }
  changed.clear();
}

export function beginCapture(): void {
  capture++;
  // Relative links lead elsewhere now.
  if (address !== location.href) forgetAll();
  address = location.href;
  applyChanges();
}

const sameEdges = (a: Edges, b: Edges) =>
  a.top === b.top && a.bottom === b.bottom && a.left === b.left && a.right === b.right;

function sameSetting(a: Setting, b: Setting): boolean {
  const keys = Object.keys({ ...a.place, ...b.place }) as (keyof Place)[];
  return (
    a.run === b.run &&
    (['opacity', 'layer', 'windowDistance', 'distance'] as const).every(
      (key) => a.visibility[key] === b.visibility[key],
    ) &&
    (['clip', 'absoluteClip', 'window'] as const).every((key) => sameEdges(a.visibility[key], b.visibility[key])) &&
    keys.every((key) => a.place[key] === b.place[key])
  );
}

function holds(cached: CachedBox): boolean {
  if (cached.heldIn === capture) return true;
  const { element, box, shown } = cached;
  if (isRendered(element) !== shown || !sameEdges(element.getBoundingClientRect(), box)) return false;
  cached.heldIn = capture;
  return true;
}

/** The line cache's part in one walk. */
export class LineCache {
  readonly #boxes: CachedBox[] = [];
  #voidBefore = 0;
  #farthest = 0;

  constructor(
    private readonly lines: PageLine[],
    private readonly range: number,
  ) {}

  /** Takes note of each element that the walk comes upon. */
  noteBox(element: Element, visibility: Visibility | undefined): void {
    const shown = isRendered(element);
    // Half faded or clipped away, it could appear without moving.
    if (shown && !visibility?.visible) markUncacheable();
    const box = visibility && visibility.display !== 'contents' ? visibility.box : element.getBoundingClientRect();
    this.#boxes.push({ element, box, shown, heldIn: capture });
    this.#farthest = Math.max(this.#farthest, visibility?.distance ?? 0);
  }

  /**
   * Adds a block's kept lines, or else has them written. Only a `whole` element, which shares no line with what is
   * around it, can be kept.
   */
  reuseOrWrite(setting: Setting, whole: boolean, write: () => void): void {
    const { element, distance } = setting.visibility;
    const outer = { voidBefore: this.#voidBefore, farthest: this.#farthest };
    const since = Math.max(outer.voidBefore, voidBefore.get(element) ?? 0);
    const entry = whole ? entries.get(element) : undefined;
    if (entry && entry.madeIn >= since && this.#isCurrent(entry, setting)) return void this.#reuse(entry);
    this.#voidBefore = since;
    if (whole) this.#farthest = distance;
    const start = { lines: this.lines.length, boxes: this.#boxes.length - 1, uncacheableReads };
    write();
    if (whole) this.#keep(setting, start);
    this.#voidBefore = outer.voidBefore;
    this.#farthest = Math.max(outer.farthest, this.#farthest);
  }

  #isCurrent(entry: Entry, setting: Setting): boolean {
    return (
      entry.farthest <= this.range &&
      sameSetting(entry, setting) &&
      sameEdges(entry.visibility.box, setting.visibility.box) &&
      entry.boxes.every(holds)
    );
  }

  #reuse({ lines, boxes, farthest }: Entry): void {
    for (const each of lines) {
      each.line.blocked = undefined;
      this.lines.push(each);
    }
    this.#boxes.pop();
    for (const cached of boxes) this.#boxes.push(cached);
    this.#farthest = Math.max(this.#farthest, farthest);
  }

  #keep(setting: Setting, before: { lines: number; boxes: number; uncacheableReads: number }): void {
    const { element } = setting.visibility;
    const isTransient = ({ line, place }: PageLine) => line.touched || line.selfUpdating || line.aside || place.inert;
    const lines = uncacheableReads === before.uncacheableReads ? this.lines.slice(before.lines) : undefined;
    if (!lines || lines.some(isTransient)) return void entries.delete(element);
    const boxes = this.#boxes.slice(before.boxes);
    entries.set(element, { ...setting, lines, boxes, farthest: this.#farthest, madeIn: capture });
  }
}
