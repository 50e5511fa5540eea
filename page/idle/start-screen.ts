/** Knows an app that has yet to draw itself: the page is blank, or shows little but a spinner. */

import type { IdleApi } from '../../core/idle-api.ts';
import { squeeze } from '../../core/text.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { tellsOfProgress } from '../changes/progress-words.ts';
import { closest, deepElementAt, flatChildren, isWithin } from '../dom/flat-tree.ts';
import { computeVisibility, isDrawn, type Visibility, visibilityOf } from '../dom/visibility.ts';
import { HOOK_EVENTS, hookSays } from './hook-events.ts';

/** A page with more than this is no start screen, so the search costs the same on any page. */
const MOST = { elements: 200, characters: 60, pictureSide: 320 };
const EMBEDDED = 'iframe,frame,embed,object,video,audio';
const PICTURE = 'img,canvas,svg';
const BUSY = 'progress,[role=progressbar],[aria-busy=true]';
/** Where an app is mounted. */
const EMPTY_ROOT = 'body > :is(div,main)[id]:empty';

interface Findings {
  left: number;
  texts: string[];
  isMarkedBusy: boolean;
  hasPicture: boolean;
}

/** Stops at the first thing that a person could read or use. */
function hasContent(visibility: Visibility, found: Findings): boolean {
  const { element, box } = visibility;
  if (isDrawn(visibility)) {
    if (element.matches(`${CONTROL_SELECTOR},${EMBEDDED}`)) return true;
    // A custom element may hold anything in a closed shadow root.
    const isOpaque = element.localName.includes('-') && flatChildren(element).length === 0;
    if (element.matches(BUSY)) found.isMarkedBusy = true;
    if (isOpaque || element.matches(PICTURE)) {
      found.hasPicture = true;
      return Math.max(box.width, box.height) > MOST.pictureSide;
    }
  }
  for (const child of flatChildren(element)) {
    if (child instanceof Text && visibility.visible && /\S/.test(child.data)) {
      found.texts.push(squeeze(child.data.slice(0, 1_000)));
      if (found.texts.join('').length > MOST.characters) return true;
    } else if (child instanceof Element) {
      const inner = computeVisibility(child, visibility);
      if (found.left-- <= 0 || (inner && hasContent(inner, found))) return true;
    }
  }
  return false;
}

/** The opaque box that fills the viewport at its middle: a splash screen, or only a backdrop. */
function cover(): Element | undefined {
  const middle = deepElementAt(innerWidth / 2, innerHeight / 2);
  const coversAll = (element: Element) => {
    const { position, backgroundColor } = getComputedStyle(element);
    if ((position !== 'fixed' && position !== 'absolute') || !backgroundColor.startsWith('rgb(')) return false;
    const { width, height } = element.getBoundingClientRect();
    return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
  };
  return middle && closest(middle, coversAll);
}

/** Whether any of the page's first words and controls lie over the box. */
function isBackdrop(box: Element): boolean {
  return [...document.querySelectorAll(`${CONTROL_SELECTOR},h1,h2,p`)].slice(0, 30).some((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = deepElementAt(x + width / 2, y + height / 2);
    return width > 0 && hit !== undefined && !isWithin(hit, box);
  });
}

function spinsIn(root: Element): boolean {
  return document.getAnimations().some(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && effect.target;
    if (!target || playState !== 'running' || effect.getComputedTiming().endTime !== Infinity) return false;
    return isWithin(target, root) && !target.textContent?.trim() && target.clientHeight <= MOST.pictureSide;
  });
}

/** `root` is the part of the page to judge. Only a page that has just loaded may be blank, or show its name. */
export function startScreenIn(root: Element | null | undefined, isLoad: boolean): ReturnType<IdleApi['startScreen']> {
  const visibility = root && visibilityOf(root);
  const found: Findings = { left: MOST.elements, texts: [], isMarkedBusy: false, hasPicture: false };
  if (!root || (visibility && hasContent(visibility, found))) return null;
  const { texts, isMarkedBusy, hasPicture } = found;
  if (document.scripts.length === 0 || (!isLoad && !texts.every(tellsOfProgress))) return null;
  if (isMarkedBusy || spinsIn(root)) return 'spinner';
  const isApp = () => hookSays(HOOK_EVENTS.askPutOff) || document.querySelector('script[src]') !== null;
  if (texts.length > 0) return texts.some(tellsOfProgress) && isApp() ? 'spinner' : null;
  const isMountPoint = !hasPicture && document.querySelector(EMPTY_ROOT)?.clientHeight === 0;
  return isLoad && (isApp() || isMountPoint) ? 'blank' : null;
}

/** As the page stands after a load. */
export const startScreen: IdleApi['startScreen'] = () => {
  const splash = cover();
  const isCovered = splash && startScreenIn(splash, true) === 'spinner' && !isBackdrop(splash);
  return isCovered ? 'spinner' : startScreenIn(document.body, true);
};
