import { distanceIn, isRendered, touches, type Visibility } from '../dom/visibility.ts';
import type { Place } from './line-writer.ts';

/** To look into a block that Chrome lays out only on demand costs its whole layout, so a far one is left alone. */
const LAZY_SCREENS = 16;

/** How far from the viewport one walk goes, and what it has left out. */
export class WalkRange {
  /** How far skipped content extends beyond the viewport. */
  readonly skipped = { above: 0, below: 0 };
  /** The shortest range that would take in more. */
  needed = Number.POSITIVE_INFINITY;

  constructor(readonly pixels: number) {}

  /** Whether an element lies too far away. It then counts as skipped. */
  excludes({ box, element, parent, distance, visible, scrollable, style }: Visibility, given: Place): boolean {
    const isLazy = distance > 0 && style.contentVisibility === 'auto';
    const place = isLazy ? { ...given, horizon: given.horizon ?? innerHeight * LAZY_SCREENS } : given;
    const limit = Math.min(this.pixels, place.horizon ?? this.pixels);
    if (distance <= limit || box.height === 0 || !visible) return false;
    const top = parent?.window.top ?? 0;
    // A box of fixed height can end above the viewport while its content runs on.
    if (box.top < top && !scrollable && box.top + element.scrollHeight > top - limit) return false;
    this.#skip(box.top < top ? 'above' : 'below', distance, box, place);
    return true;
  }

  /** The same by the box alone, which costs a third. For the siblings that follow one that is too far below. */
  excludesBelow(element: Element, parent: Visibility, place: Place): boolean {
    const box = element.getBoundingClientRect();
    const distance = distanceIn(parent, box);
    const isBelow = box.top > parent.window.bottom && box.height > 0 && touches(box, parent.clip);
    if (!isBelow || distance <= Math.min(this.pixels, place.horizon ?? this.pixels)) return false;
    if (isRendered(element)) this.#skip('below', distance, box, place);
    return true;
  }

  #skip(side: 'above' | 'below', distance: number, box: DOMRect, { horizon }: Place): void {
    this.skipped[side] = Math.max(this.skipped[side], distance + box.height);
    if (horizon === undefined || distance <= horizon) this.needed = Math.min(this.needed, distance);
  }
}
