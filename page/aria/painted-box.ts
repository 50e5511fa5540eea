/** Knows a tick box by its class or its like, and reads the mark in it. */

import { alphaOf, channels } from '../dom/colours.ts';
import { generatedContent } from '../dom/generated-text.ts';
import {
  chroma,
  contrast,
  cousinsOf,
  fillOf,
  hasBorder,
  hasClass,
  isOnShow,
  isPainted,
  PSEUDOS,
  pixels,
  pseudosOf,
  stateWord,
} from './paint.ts';

const BOX_CLASS = /(^| )(checkbox|check box|tickbox|tick box|radio|check$|tick$|cb$|chk$)( |$)/;
const TICK_CLASS = /(^| )(check|checkmark|tick)( |$)/;
const TICKED = /^(checked|ticked|on)$/;
const TICK = /^[✓✔]\ufe0f?$/u;
/** Signs that are a whole box. */
const BALLOT_BOXES: Record<string, boolean> = { '☐': false, '☑': true, '☒': true };
/** Of 255 levels. A fainter tick only shows where the real one would go. */
const FAINTEST = 80;

type Mark = 'tick' | 'fill' | 'other' | 'none';

/** The first classes of squares that were seen both ticked and empty. */
const boxKinds = new Set<string>();

/** The colour that a part of a box is drawn in. */
function inkOf(part: Element): string {
  const shape = part.querySelector('path,polyline,line');
  const style = getComputedStyle(shape ?? part);
  if (shape) return [style.stroke, style.fill].find((paint) => paint.startsWith('rgb')) ?? style.color;
  if (alphaOf(style.backgroundColor) > 0) return style.backgroundColor;
  return pixels(style.borderBottomWidth) > 0 ? style.borderBottomColor : style.color;
}

function markIn(box: Element): Mark {
  const style = getComputedStyle(box);
  const fill = fillOf(box);
  const shows = (ink: string) => alphaOf(ink) > 0.4 && contrast(channels(ink), fill) > FAINTEST;
  const isSeen = (part: Element) => isOnShow(getComputedStyle(part)) && part.getBoundingClientRect().width > 0;
  const parts = [...box.children].filter((part) => isSeen(part) && (part.matches('img') || shows(inkOf(part))));
  const own = box.firstElementChild
    ? parts.map((part) => part.textContent)
    : [shows(style.color) ? box.textContent : ''];
  const generated = PSEUDOS.flatMap((pseudo) => generatedContent(box, pseudo) ?? []).filter((each) =>
    shows(each.style.color),
  );
  const signs = [...own, ...generated.map(({ text }) => text)].flatMap((sign) => sign?.trim() || []);
  const isFilled = contrast(fill, fillOf(box.parentElement)) > 60 && (chroma(fill) > 40 || Math.max(...fill) < 100);
  // A style sheet may offer the tick under the mouse.
  const isOffered =
    !isFilled && box.matches(':is(:hover)') && !(TICK.test(box.textContent ?? '') && !box.firstElementChild);
  if (signs.some((sign) => TICK.test(sign)) || parts.some((part) => hasClass(part, TICK_CLASS)))
    return isOffered ? 'other' : 'tick';
  if (isFilled) return 'fill';
  const isDrawnOn = pseudosOf(box).some((each) => isPainted(each) || pixels(each.borderBottomWidth) > 0);
  return parts.length > 0 || signs.length > 0 || isDrawnOn || style.backgroundImage !== 'none' ? 'other' : 'none';
}

/** `holders` are the box and the control around it, and `said` is what their classes say. Undefined for what is no box. */
export function boxState(
  holders: [Element, ...Element[]],
  { width, height }: DOMRect,
  said: () => boolean | undefined,
): boolean | 'unsure' | undefined {
  const [box] = holders;
  const text = box.textContent?.trim().replace('\ufe0f', '') ?? '';
  if (text.length > 1) return undefined;
  if (text in BALLOT_BOXES) return BALLOT_BOXES[text];
  if (height < 12 || height > 32 || Math.abs(width - height) > 3) return undefined;
  const style = getComputedStyle(box);
  if (!isPainted(style)) return undefined;
  const isNamed = holders.some(
    (holder) => hasClass(holder, BOX_CLASS) || holder.matches('[role=checkbox],[role=radio]'),
  );
  const isTicked = (each: Element, mark = markIn(each)) =>
    mark === 'tick' || (mark !== 'none' && stateWord(each, TICKED) !== undefined);
  if (!isNamed && !hasBorder(style) && !stateWord(box, TICKED)) return undefined;
  const mark = markIn(box);
  const kind = box.classList[0] ?? '';
  // By itself, a square with a tick may be a button that confirms, and an empty or a filled one a colour.
  const hasOpposite = () => {
    const isOpposite = (other: Element) => (mark === 'none' ? isTicked(other) : markIn(other) === 'none');
    if (!boxKinds.has(kind) && cousinsOf(box).some(isOpposite)) boxKinds.add(kind);
    return boxKinds.has(kind);
  };
  if (mark === 'none') {
    if (!isNamed && !hasOpposite()) return undefined;
    return said() ? stateWord(box, TICKED) !== undefined || 'unsure' : false;
  }
  if (!isNamed) {
    const isOn = isTicked(box, mark) || (mark === 'fill' && said() === true && boxKinds.has(kind));
    return isOn && (hasOpposite() || stateWord(box, /^(checked|ticked)$/)) ? true : undefined;
  }
  const looksTicked = mark === 'tick' ? !box.matches('button') || hasOpposite() : mark === 'fill' && hasOpposite();
  return said() === false && looksTicked ? 'unsure' : (said() ?? (looksTicked || 'unsure'));
}
