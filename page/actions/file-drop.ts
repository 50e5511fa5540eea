/** Guards a drop of files, which Chrome opens in the page's place if the page leaves the drop alone. */
import type { PageApi } from '../../core/page-api.ts';
import { deepElementAt, elementOf, isWithin } from '../dom/flat-tree.ts';
import { nextFrame } from '../idle/page-idle.ts';
import { cameWithDrag, dropped, watchDrag } from './drop.ts';
import { watchDroppedFiles } from './upload-check.ts';

/** A click on one of these has done something else, and what takes a drop there is the page around it. */
const COMMANDS = 'a[href],button,summary,[role=menuitem],[role=tab],[aria-haspopup]';

const LONGEST_DROP = 2_000;

interface FileDrop {
  /** The last event of the files' way over the page. */
  over?: DragEvent;
  /** Set by the drop: whether it was on the zone. */
  hasLanded?: boolean;
  isOnZone(event: DragEvent): boolean;
  listening: AbortController;
}

let armed: FileDrop | undefined;

export const armFileDrop: PageApi['armFileDrop'] = (node, point) => {
  disarmFileDrop();
  const zone = elementOf(node);
  const hit = deepElementAt(point.x, point.y);
  if (!zone || zone.matches(COMMANDS) || !hit || !isWithin(hit, zone)) return false;
  // Many a zone is covered by a sheet of its own as files come over it.
  watchDrag(node);
  const isOnZone = ({ clientX, clientY }: DragEvent) => {
    const under = deepElementAt(clientX, clientY);
    return under !== undefined && (isWithin(under, zone) || cameWithDrag(under));
  };
  const drop: FileDrop = { isOnZone, listening: new AbortController() };
  const { signal } = drop.listening;
  const onDrop = (event: DragEvent) => {
    drop.hasLanded = isOnZone(event);
    if (!drop.hasLanded) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    watchDroppedFiles([...(event.dataTransfer?.files ?? [])]);
    // Editors pass over a drop that is cancelled already, so it is cancelled only as the last listener has had it.
    for (const target of event.composedPath())
      target.addEventListener('drop', () => (event.cancelBubble || target === window) && event.preventDefault(), {
        signal,
      });
  };
  addEventListener('dragover', (over) => Object.assign(drop, { over }), { capture: true, signal });
  addEventListener('drop', onDrop, { capture: true, signal });
  armed = drop;
  return true;
};

export const takesFileDrop: PageApi['takesFileDrop'] = () => {
  const over = armed?.over;
  if (!over || !armed?.isOnZone(over)) return false;
  return over.defaultPrevented || (over.target instanceof HTMLElement && over.target.isContentEditable);
};

export async function fileDropped(): Promise<boolean> {
  const until = performance.now() + LONGEST_DROP;
  while (armed && armed.hasLanded === undefined && performance.now() < until) await nextFrame();
  return armed?.hasLanded === true;
}

export function disarmFileDrop(): void {
  if (armed) dropped(false);
  armed?.listening.abort();
  armed = undefined;
}
