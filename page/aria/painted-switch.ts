/** Knows a switch by its shape: a track with one knob at an end. */

import { alphaOf } from '../dom/colours.ts';
import { hasClass, isOnShow, isPainted, pixels, pseudosOf } from './paint.ts';

export const SWITCH_CLASS = /(^| )(switch|toggle)( |$)/;

/** Generated content has no box to ask for, so its place is worked out from its style. */
function boxOfPseudo(style: CSSStyleDeclaration, owner: Element): DOMRect | undefined {
  if (style.position !== 'absolute' && style.position !== 'relative' && style.display !== 'block') return undefined;
  const own = getComputedStyle(owner);
  const isPlaced = style.position === 'absolute';
  // Its offsets count from another box, or a flex box has placed it.
  if (isPlaced ? own.position === 'static' && own.transform === 'none' : /flex|grid/.test(own.display))
    return undefined;
  const width = pixels(style.width);
  const [shift = '0'] = style.translate.split(' ');
  const moved = new DOMMatrix(style.transform).e + pixels(shift) * (shift.endsWith('%') ? width / 100 : 1);
  const start = owner.getBoundingClientRect().left + owner.clientLeft + (isPlaced ? 0 : pixels(own.paddingLeft));
  return new DOMRect(start + pixels(style.left) + pixels(style.marginLeft) + moved, 0, width, pixels(style.height));
}

/** How far the knob lies to the right of the middle, as a share of the track's width. */
function knobOffset(track: Element, box: DOMRect): number | undefined {
  const parts = [track, ...[...track.querySelectorAll('*')].slice(0, 5)];
  const isKnob = ({ width, height }: DOMRect) =>
    height >= box.height * 0.5 &&
    height <= box.height * 1.7 &&
    width > height * 0.75 &&
    width < Math.min(height * 1.5, box.width * 0.7);
  const isFilled = (style: CSSStyleDeclaration) => isOnShow(style) && alphaOf(style.backgroundColor) > 0;
  const shapes = parts.flatMap((part) => [
    ...(part !== track && isFilled(getComputedStyle(part)) ? [part.getBoundingClientRect()] : []),
    ...pseudosOf(part).flatMap((style) => (isFilled(style) && boxOfPseudo(style, part)) || []),
  ]);
  const offsets = shapes.filter(isKnob).map(({ x, width }) => (x + width / 2 - box.x) / box.width - 0.5);
  const [offset] = offsets;
  if (offset === undefined || offsets.some((other) => Math.abs(other - offset) > 0.1)) return undefined;
  const isTrack = (part: Element) =>
    part.getBoundingClientRect().width > box.width * 0.7 && isPainted(getComputedStyle(part));
  return parts.some(isTrack) || hasClass(track, SWITCH_CLASS) ? offset : undefined;
}

/** `said` is what the classes say. Undefined for what is no switch. */
export function switchState(
  track: Element,
  box: DOMRect,
  said: () => boolean | undefined,
): boolean | 'unsure' | undefined {
  const ratio = box.width / box.height;
  const offset = ratio >= 1.4 && ratio <= 3.4 ? knobOffset(track, box) : undefined;
  if (offset === undefined) return undefined;
  const isMoving = track.getAnimations({ subtree: true }).some(({ playState }) => playState === 'running');
  // A page that runs from right to left may or may not mirror its switches.
  if (isMoving || getComputedStyle(track).direction === 'rtl') return said() ?? 'unsure';
  if (Math.abs(offset) < 0.1) return undefined;
  return said() === offset < 0 ? 'unsure' : offset > 0;
}
