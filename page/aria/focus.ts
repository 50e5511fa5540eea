/** Tells a focus that the page has moved from one that is where the last input put it. */

import { closest, deepActiveElement, isWithin } from '../dom/flat-tree.ts';
import { listen } from '../dom/listen.ts';
import { editorBehind } from '../fields/editor-textarea.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';

const DIALOGS = 'dialog,[role=dialog],[role=alertdialog]';

/** What the last input reached, and what has had the focus ever since it arrived. */
let last: { target: Element; focus?: Element } | undefined;

export function watchFocus(): void {
  const note = (event: Event) => {
    const [target] = event.composedPath();
    if (!(target instanceof Element)) return;
    const focus = deepActiveElement();
    // A value that is assigned, as a date's is, comes with an event that is not trusted.
    if (event.type === 'input' ? isWithin(focus, target) : event.isTrusted) last = { target, focus };
  };
  for (const type of ['pointerdown', 'keydown', 'input']) listen(type, note, true);
  // A window that is left keeps its active element.
  listen(
    'focusout',
    () => {
      if (last && deepActiveElement() !== last.focus) last.focus = undefined;
    },
    true,
  );
}

function isWhereInputPutIt(element: Element): boolean {
  if (!last) return false;
  const { target, focus } = last;
  if (focus === element || isWithin(target, editorBehind(element) ?? element)) return true;
  return target.closest('label')?.control === element || (target !== document.body && isWithin(element, target));
}

/**
 * Chrome draws a ring where the focus matters to the next key: in a field, and anywhere after a key. A dialog's focus
 * says what Enter would answer.
 */
export function hasUnexpectedFocus(element: Element): boolean {
  if (!element.matches(':focus') || element !== deepActiveElement() || isWhereInputPutIt(element)) return false;
  markUncacheable();
  return element.matches(':focus-visible') || closest(element, DIALOGS) !== undefined;
}
