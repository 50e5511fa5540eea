/**
 * Runs in the page's own world, the only place where timers can be seen. It tells whether a short one-shot timer
 * that the agent's work started is still pending. A page can lie to it, so it only ever decides how long to wait.
 */

import { TIMER_MARKS } from '../../core/timer-marks.ts';
import { listen } from '../dom/listen.ts';
import { HOOK_EVENTS } from './hook-events.ts';

const LONGEST_WAITED = 1_000;
/** A call site that has fired this often in one piece of work keeps re-arming itself. */
const MOST_ROUNDS = 3;
/** After an input, a few more short pauses are likelier to be the stages of one job than a clock. */
const STAGES = { most: 8, ms: 400 };
/** An interval this fast may drive motion or type out text. It is given up on after so many ticks and so long with neither. */
const DRIVER = { slowest: 120, stillTicks: 2, stillMs: 50 };

const nativeTimeout = window.setTimeout;
const nativeFrame = window.requestAnimationFrame;
const pending = new Set<unknown>();
const rounds = new Map<string, { count: number; ms: number }>();
const armedWhileIdle = new Map<string, number>();
/** The fast intervals that the agent's input has started, with their ticks since the last progress. */
const intervals = new Map<unknown, { ms: number; still: number; hasDriven: boolean }>();
let hasPutOff = false;
let work: 'load' | 'input' | undefined = 'load';
let frameAsked = false;
/** The running callback is an interval's, or that of a timer which is none of the agent's work. */
let inRoutine = false;
/** The delay of the agent's timer whose callback is running. */
let firingAfter = 0;
/** A script that is stopped skips its `finally`. Its callback is not run again, or an interval would spin anew. */
const unfinished = new WeakSet<object>();

function keepsRearming(site: string): boolean {
  const { count = 0, ms = 0 } = rounds.get(site) ?? {};
  const isStage = work === 'input' && count < STAGES.most && ms < STAGES.ms;
  return !isStage && (count >= MOST_ROUNDS || ms >= LONGEST_WAITED);
}

/** Where the timer is being set, if the agent's work sets it. */
function ownSite(): string | undefined {
  if (inRoutine) return undefined;
  const site = String(new Error().stack).split('\n', 9).join();
  const { event } = window;
  if (work && event?.isTrusted && event instanceof UIEvent) return site;
  const idle = armedWhileIdle.get(site) ?? 0;
  if (!work && !event?.isTrusted && armedWhileIdle.size < 1_000) armedWhileIdle.set(site, idle + 1);
  return work && idle < 2 && !keepsRearming(site) ? site : undefined;
}

function asRoutine(callback: unknown): unknown {
  if (typeof callback !== 'function') return callback;
  return {
    [TIMER_MARKS.routine](this: unknown, ...args: unknown[]) {
      if (unfinished.has(callback)) return;
      unfinished.add(callback);
      inRoutine = true;
      try {
        Reflect.apply(callback, this, args);
      } finally {
        unfinished.delete(callback);
        inRoutine = false;
      }
    },
  }[TIMER_MARKS.routine];
}

/** Sets a one-shot timer through `arm`, and keeps it pending if it is the agent's. Each kind has `ids` of its own. */
function watch(callback: unknown, { ms, ids }: { ms: number; ids: string }, arm: (callback: unknown) => unknown) {
  // A whole second that follows on another is a clock, wherever it is set from.
  const isClock = ms === LONGEST_WAITED && firingAfter === ms;
  const site = ms > LONGEST_WAITED || isClock ? undefined : ownSite();
  if (work === 'load' && ms > LONGEST_WAITED) hasPutOff = true;
  if (site === undefined) return arm(asRoutine(callback));
  const fire = {
    [TIMER_MARKS.work](this: unknown, ...args: unknown[]) {
      pending.delete(`${ids}${id}`);
      const fired = rounds.get(site) ?? { count: 0, ms: 0 };
      rounds.set(site, { count: fired.count + 1, ms: fired.ms + ms });
      firingAfter = ms;
      try {
        if (typeof callback === 'function') Reflect.apply(callback, this, args);
      } finally {
        firingAfter = 0;
      }
    },
  }[TIMER_MARKS.work];
  const id = arm(typeof callback === 'function' ? fire : callback);
  // Code that is given as text cannot be wrapped, so a second timer marks its time.
  if (typeof callback !== 'function') nativeTimeout(fire as () => void, ms);
  pending.add(`${ids}${id}`);
  return id;
}

const isDriving = ({ ms, still }: { ms: number; still: number }) =>
  still < DRIVER.stillTicks || still * Math.max(ms, 4) < DRIVER.stillMs;

/** Sets an interval through `arm`. Its ticks are routine, unless they are seen to drive the agent's work. */
function watchInterval(callback: unknown, ms: number, arm: (callback: unknown) => unknown) {
  const routine = asRoutine(callback);
  if (work === 'load') hasPutOff = true;
  const isCandidate = work === 'input' && ms <= DRIVER.slowest && ownSite() !== undefined;
  if (!isCandidate || typeof callback !== 'function' || typeof routine !== 'function') return arm(routine);
  const state = { ms, still: 0, hasDriven: false };
  const traps = {
    [TIMER_MARKS.work]: (_: unknown, self: unknown, args: unknown[]) => Reflect.apply(callback, self, args),
    [TIMER_MARKS.routine]: (_: unknown, self: unknown, args: unknown[]) => Reflect.apply(routine, self, args),
  };
  // Choosing the trap in a getter leaves the mark at the bottom of the stack, where a wrapper would stand itself.
  const tick = new Proxy(callback, {
    get apply() {
      const drives = intervals.has(id) && state.hasDriven && isDriving(state);
      state.still++;
      return traps[drives ? TIMER_MARKS.work : TIMER_MARKS.routine];
    },
  });
  const id: unknown = arm(tick);
  intervals.set(id, state);
  return id;
}

const msOf = (delay: unknown) => (typeof delay === 'number' || typeof delay === 'string' ? Number(delay) || 0 : 0);

type Hooked =
  `${'set' | 'clear'}${'Timeout' | 'Interval'}` | `${'request' | 'cancel'}IdleCallback` | 'requestAnimationFrame';

/** Proxies keep each function's name, length and native look. */
function hook(name: Hooked, around: (native: (first: unknown) => unknown, first: unknown, second: unknown) => unknown) {
  const proxy = new Proxy(window[name], {
    apply: (native, self, [first, ...rest]) =>
      around((given) => Reflect.apply(native, self, [given, ...rest]), first, rest[0]),
  });
  Object.assign(window, { [name]: proxy });
}

hook('setTimeout', (native, callback, delay) => watch(callback, { ms: msOf(delay), ids: 'timer' }, native));
hook('setInterval', (native, callback, delay) => watchInterval(callback, msOf(delay), native));
// What a page puts off while it loads is seldom content.
hook('requestIdleCallback', (native, callback) =>
  work === 'input' ? watch(callback, { ms: 0, ids: 'idle' }, native) : native(callback),
);
hook('requestAnimationFrame', (native, callback) => {
  // This runs ahead of the page's callbacks, so one of them that asks again sets the flag anew.
  if (!frameAsked)
    nativeFrame(() => {
      frameAsked = false;
    });
  frameAsked = true;
  return native(callback);
});
for (const name of ['clearTimeout', 'clearInterval', 'cancelIdleCallback'] as const) {
  hook(name, (native, id) => {
    if (typeof id !== 'symbol') pending.delete(`${name === 'cancelIdleCallback' ? 'idle' : 'timer'}${id}`);
    if (name !== 'cancelIdleCallback') intervals.delete(id);
    return native(id);
  });
}
// Chrome stops a script only as it enters a function, which a loop around a bare dialog may not do for minutes.
for (const name of ['alert', 'confirm', 'prompt'] as const)
  Object.assign(window, { [name]: new Proxy(window[name], { apply: (...call) => Reflect.apply(...call) }) });

listen(HOOK_EVENTS.begin, () => {
  work = 'input';
  inRoutine = false;
  rounds.clear();
});
listen(HOOK_EVENTS.end, () => {
  work = undefined;
  pending.clear();
  intervals.clear();
});
listen(HOOK_EVENTS.progress, () => {
  for (const state of intervals.values())
    Object.assign(state, { still: 0, hasDriven: state.hasDriven || state.still > 0 });
});
listen(HOOK_EVENTS.askInterval, (event) => intervals.size > 0 && event.preventDefault());
listen(HOOK_EVENTS.askDriving, (event) => [...intervals.values()].some(isDriving) && event.preventDefault());
listen(HOOK_EVENTS.askPutOff, (event) => hasPutOff && event.preventDefault());
listen(HOOK_EVENTS.ask, (event) => pending.size > 0 && event.preventDefault());
listen(HOOK_EVENTS.askFrame, (event) => frameAsked && event.preventDefault());
