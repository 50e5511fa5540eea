import type { PageApi } from '../../core/page-api.ts';
import { closest, elementOf } from '../dom/flat-tree.ts';
import { HOOK_EVENTS, hookSays } from '../idle/hook-events.ts';
import { nextFrame } from '../idle/page-idle.ts';

const LONGEST_PRESS = 1_200;
const DWELL = 70;

let watched: { own: Set<Node | undefined>; taken: boolean; hasMoved(): boolean; watching: AbortController } | undefined;

export const watchDrag: PageApi['watchDrag'] = (node) => {
  watched?.watching.abort();
  const element = elementOf(node);
  const placeOf = () => [
    element?.isConnected,
    element?.parentNode,
    element?.previousElementSibling,
    element?.textContent,
  ];
  const before = placeOf();
  const drag = {
    own: new Set<Node | undefined>([element]),
    taken: false,
    hasMoved: () => placeOf().some((part, i) => part !== before[i]),
    watching: new AbortController(),
  };
  // Chrome sends a drop only to an element that has agreed to take it.
  addEventListener('drop', () => Object.assign(drag, { taken: true }), { capture: true, signal: drag.watching.signal });
  const changes = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      // The body is restyled for the cursor's sake, and holds everything.
      const restyled = type === 'attributes' && element && !target.contains(element) ? [target] : [];
      for (const node of [...addedNodes, ...restyled]) drag.own.add(node);
    }
  });
  changes.observe(document, { subtree: true, childList: true, attributes: true });
  drag.watching.signal.addEventListener('abort', () => changes.disconnect());
  watched = drag;
};

/** A page that waits for a long press gives the drag up if the mouse moves before its timer has run. */
export async function holdPress(): Promise<void> {
  const until = performance.now() + LONGEST_PRESS;
  while (hookSays(HOOK_EVENTS.ask) && performance.now() < until) await nextFrame();
}

/** A page may pass over moves that come in quick succession, or look where the mouse is only now and then. */
export const dwell = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, DWELL));

/** Whether an element is part of the drag itself: the dragged node, or a ghost or shield that came with it. */
export function cameWithDrag(hit: Element): boolean {
  return watched === undefined || closest(hit, (next) => watched?.own.has(next) === true) !== undefined;
}

export const dropped: PageApi['dropped'] = (isAbandoned) => {
  if (isAbandoned) {
    const swallow = (event: Event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const over = new AbortController();
    const options = { capture: true, signal: over.signal };
    addEventListener('click', swallow, options);
    // Any later click starts with a press or a key.
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => over.abort(), options);
    addEventListener('pointerup', () => setTimeout(() => over.abort()), options);
  }
  watched?.watching.abort();
  const drag = watched;
  watched = undefined;
  return !drag || drag.taken || drag.hasMoved();
};
