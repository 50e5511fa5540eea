import { CHANGE_BINDING } from '../../core/page-api.ts';

/** The engine has been told a version, and no change since. */
let isVouchedFor = false;

function signal(text: string): void {
  const binding: unknown = Reflect.get(globalThis, CHANGE_BINDING);
  if (typeof binding === 'function') binding(text);
}

export function signalClean(version: number): void {
  isVouchedFor = true;
  signal(String(version));
}

/** However many mutations follow a clean signal, the engine hears of one. */
export function signalChange(): void {
  if (isVouchedFor) signal('');
  isVouchedFor = false;
}

export function watchForChange(): void {
  for (const type of ['scroll', 'resize', 'load', 'toggle', 'focusin', 'pointerover', 'animationend', 'transitionend'])
    addEventListener(type, signalChange, true);
}
