import { CHANGE_BINDING } from '../../core/page-api.ts';
import { listen } from '../dom/listen.ts';

/** The engine has been told that the frame is idle, and of no change since. */
let isIdle = false;

function signal(text: string): void {
  const binding: unknown = Reflect.get(globalThis, CHANGE_BINDING);
  if (typeof binding === 'function') binding(text);
}

export function signalIdle(version: number): void {
  isIdle = true;
  signal(String(version));
}

/** However many mutations follow, the engine hears of one. */
export function signalChange(): void {
  if (isIdle) signal('');
  isIdle = false;
}

export function watchForChange(): void {
  for (const type of [
    'message',
    'scroll',
    'resize',
    'load',
    'toggle',
    'focusin',
    'pointerover',
    'animationend',
    'transitionend',
  ])
    listen(type, signalChange, true);
}
