import type { PageApi } from '../../core/page-api.ts';
import { changes } from '../changes/mutations.ts';
import { listen } from '../dom/listen.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { HOOK_EVENTS, hookSays } from './hook-events.ts';
import { forgetChanges, resetProgress, takeMotion, textGrowth, watchProgress } from './progress.ts';
import { startScreen, startScreenIn } from './start-screen.ts';

/** Changes with no timer, request or animation behind them are script-driven motion, and waited for this long. */
const LONGEST_DIRTY = 700;
/** Motion that an interval drives may be endless, as a marquee's is. */
const LONGEST_DRIVEN = 1_500;
/** How long one call watches before it answers, so that the engine can look at its own deadlines. */
const TURN = 250;
/** An app that is starting needs the processor more than a look at every frame does. */
const START_POLL = 100;
/** Frames stop in a hidden cross-site frame. */
const FRAME_TIMEOUT = 60;
const MOST_RESTARTS = 3;
/** Pages put work off by asking for a frame from within a frame. A longer chain is an animation. */
const MOST_ASKED_FRAMES = 4;
const ONLY_PAINT =
  /^(offset|easing|composite|computedOffset|color|background.*|border.*Color|boxShadow|outline.*|fill|stroke|filter|textDecoration.*)$/;

let earlier = new WeakSet<Animation>();
/** By element, when each of its animations began in this piece of work. */
let starts = new WeakMap<Element, Set<number>>();
let dirtySince: number | undefined;
let drivenSince: number | undefined;
let knownGrowth = 0;
/** The work is this document's load. */
let isLoad = true;
let downloadsAsked: Event[] = [];
let askedFramesLeft = 0;
let drawsAllTheTime = false;
/** The input may be one click or key, so the frame that follows its release is the first to show its effect. */
let endsWithRelease = false;
/** Gives the count of mutations at the start of that frame. */
let frameAfterRelease: Promise<number> | undefined;

function countAtNextFrame(): Promise<number> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve(changes.mutationCount));
    setTimeout(() => resolve(changes.mutationCount), FRAME_TIMEOUT);
  });
}

/** Input starts a frame at once. Asked for only when the engine next calls, a frame would come a whole tick later. */
export function watchReleases(): void {
  const release = ({ isTrusted }: Event) => {
    if (!isTrusted || !endsWithRelease) return;
    frameAfterRelease = countAtNextFrame();
    setTimeout(forgetChanges);
  };
  for (const type of ['mouseup', 'keyup']) listen(type, release, true);
  watchProgress();
}

/** Chrome tells nothing of a download link's request until its server has answered. */
export function watchDownloadLinks(): void {
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
    if (changes.working && 'downloadRequest' in event && event.downloadRequest !== null) downloadsAsked.push(event);
  });
}

/** A refresh tag with an address is a timer that the hook cannot see. It starts at the load. */
function isAboutToPassOn(): boolean {
  const content = document.head?.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content');
  if (!content || !/^\s*[01](\.\d*)?\s*[;,]\s*\S/.test(content)) return false;
  const [load] = performance.getEntriesByType('navigation');
  return performance.now() < (load?.duration || Number.POSITIVE_INFINITY) + 1_500;
}

/** A view transition updates the page only once Chrome has captured it, and animates after that. */
function awaitsViewUpdate(): boolean {
  const animates = ({ effect }: Animation) =>
    effect instanceof KeyframeEffect && effect.pseudoElement?.startsWith('::view-transition');
  return document.documentElement?.matches(':is(:active-view-transition)') && !document.getAnimations().some(animates);
}

function keepsRestarting({ effect, startTime }: Animation): boolean {
  const target = effect instanceof KeyframeEffect && effect.target;
  if (!target || startTime === null) return false;
  const seen = (starts.get(target) ?? new Set()).add(Number(startTime));
  starts.set(target, seen);
  return seen.size > MOST_RESTARTS;
}

export function isFiniteAndRunning(animation: Animation): boolean {
  const end = Number(animation.effect?.getComputedTiming().endTime);
  const left = (end - Number(animation.currentTime ?? 0)) / Math.abs(animation.playbackRate || 1);
  // A countdown bar runs for as long as its toast stays; waiting for it would lose the toast.
  return animation.playState === 'running' && animation.timeline === document.timeline && left <= 2_500;
}

export const propertiesOf = ({ effect }: Animation): string[] =>
  effect instanceof KeyframeEffect ? effect.getKeyframes().flatMap(Object.keys) : [];

/** A ripple or a change of colour alters nothing that the outline tells. */
function canChangeView(animation: Animation): boolean {
  const { effect } = animation;
  const target = effect instanceof KeyframeEffect && !effect.pseudoElement && effect.target;
  if (!target || target.nodeName === OVERLAY_TAG) return false;
  if (propertiesOf(animation).every((property) => ONLY_PAINT.test(property))) return false;
  return !target.closest('button,a,[role=button]') || Boolean(target.textContent?.trim());
}

export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });
}

export async function nextFrame(): Promise<void> {
  await countAtNextFrame();
  await nextTask();
}

/** Whether the agent's work set off a script that is still asking for frames. */
export function drawsForWork(): boolean {
  return changes.working && !drawsAllTheTime && hookSays(HOOK_EVENTS.askFrame);
}

export const isLoadWork = (): boolean => isLoad;

export function startWork(): void {
  if (!changes.working) {
    earlier = new WeakSet(document.getAnimations());
    drawsAllTheTime = hookSays(HOOK_EVENTS.askFrame);
    // Such a page gets the one frame that any input gets.
    askedFramesLeft = drawsAllTheTime ? 0 : MOST_ASKED_FRAMES;
  }
  endsWithRelease = askedFramesLeft > 0;
  frameAfterRelease = undefined;
  changes.working = true;
  isLoad = false;
  dirtySince = undefined;
  drivenSince = undefined;
  knownGrowth = 0;
  resetProgress();
  starts = new WeakMap();
  downloadsAsked = [];
  dispatchEvent(new Event(HOOK_EVENTS.begin));
}

/** The input is more than one click or key, so no release is known to be its last. */
export function ignoreReleases(): void {
  endsWithRelease = false;
  frameAfterRelease = undefined;
}

export function endWork(): void {
  ignoreReleases();
  downloadsAsked = [];
  dispatchEvent(new Event(HOOK_EVENTS.end));
}

/** Whether an interval that the input started moves something or types out text. */
function isDriven(): boolean {
  if (!hookSays(HOOK_EVENTS.askInterval)) return false;
  drivenSince ??= performance.now();
  const growth = textGrowth();
  const moves = takeMotion() && performance.now() - drivenSince < LONGEST_DRIVEN;
  if (moves || growth > knownGrowth) dispatchEvent(new Event(HOOK_EVENTS.progress));
  knownGrowth = growth;
  return hookSays(HOOK_EVENTS.askDriving);
}

const isStarting = () => window === top && (isLoad ? startScreen() : startScreenIn(document.body, false)) !== null;

function isBusy(dirty: boolean, downloads: number): boolean {
  const timed = hookSays(HOOK_EVENTS.ask) || (hookSays(HOOK_EVENTS.askFrame) && askedFramesLeft-- > 0);
  const animated = () =>
    document
      .getAnimations()
      .filter((animation) => !earlier.has(animation) && isFiniteAndRunning(animation) && canChangeView(animation))
      .some((animation) => !keepsRestarting(animation));
  const downloading = downloads === 0 && downloadsAsked.some((event) => !event.defaultPrevented);
  if (isDriven() || timed || downloading || window.closed || isAboutToPassOn() || awaitsViewUpdate() || animated())
    return true;
  if (!dirty) return false;
  dirtySince ??= performance.now();
  return performance.now() - dirtySince < LONGEST_DIRTY;
}

export async function waitForIdle({
  painted,
  brief,
  downloads,
}: Parameters<PageApi['waitForIdle']>[0]): Promise<boolean> {
  if (brief && !(isLoad && isStarting())) {
    await nextTask();
    await new Promise((resolve) => setTimeout(resolve));
    return !window.closed;
  }
  const until = performance.now() + TURN;
  for (let turn = 0; performance.now() < until; turn++) {
    const begun = frameAfterRelease;
    frameAfterRelease = undefined;
    const mutationCount = Math.min(changes.mutationCount, (await begun) ?? changes.mutationCount);
    await (!begun && (painted || turn > 0) ? nextFrame() : nextTask());
    if (isBusy(changes.mutationCount !== mutationCount, downloads)) continue;
    if (!isStarting()) return true;
    await new Promise((resolve) => setTimeout(resolve, START_POLL));
  }
  return false;
}
