/** Tells work that gets somewhere from a clock or a poller: something moves, or there is more text than before. */

import { changes, onChange, restyledWithin } from '../changes/mutations.ts';
import { isSelfUpdating } from '../changes/self-updating.ts';
import { listen } from '../dom/listen.ts';

const MOST_WATCHED = 100;

/** Long work makes an element count as self-updating, so what the work has once changed stays its own. */
let own = new WeakSet<Element>();
let hasMoved = false;
/** The elements that have been written in since the last look, and the most text that each has held. */
const written = new Set<Element>();
let lengths = new WeakMap<Element, number>();
let growth = 0;

function isOwn(element: Element): boolean {
  if (!changes.working) return false;
  if (!isSelfUpdating(element)) own.add(element);
  return own.has(element);
}

export function watchProgress(): void {
  onChange((element, kind) => {
    if (kind === 'attribute') {
      if ((element instanceof SVGElement || restyledWithin(element, 5)) && isOwn(element)) hasMoved = true;
    } else if (written.size < MOST_WATCHED) {
      const holder = kind === 'added' ? (element.parentElement ?? element) : element;
      if (isOwn(holder)) written.add(holder);
    }
  });
  listen('scroll', () => (hasMoved = true), true);
}

/** What the input's own listeners did is no sign of more to come. */
export function forgetChanges(): void {
  hasMoved = false;
  written.clear();
}

export function resetProgress(): void {
  forgetChanges();
  own = new WeakSet();
  lengths = new WeakMap();
  growth = 0;
}

/** Whether anything has moved since this was last asked. */
export function takeMotion(): boolean {
  const moved = hasMoved;
  hasMoved = false;
  return moved;
}

export function textGrowth(): number {
  let hasGrown = false;
  for (const holder of written) {
    const length = holder.textContent?.length ?? 0;
    if (length <= (lengths.get(holder) ?? 0)) continue;
    lengths.set(holder, length);
    hasGrown = true;
  }
  written.clear();
  return hasGrown ? ++growth : growth;
}
