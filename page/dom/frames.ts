import type { Rect } from '../../core/page-api.ts';

const ids = new WeakMap<Element, string>();
const owners = new Map<string, WeakRef<Element>>();

export function adoptFrame(frame: string, owner: Element): void {
  ids.set(owner, frame);
  owners.set(frame, new WeakRef(owner));
}

export function frameIn(element: Element): string | undefined {
  return ids.get(element);
}

export function ownerOf(frame: string): Element | undefined {
  const owner = owners.get(frame)?.deref();
  return owner?.isConnected ? owner : undefined;
}

/** Where a frame's viewport lies in this one, and by how much transforms and zoom scale it. */
export function contentBox(owner: Element): Rect & { scale: number } {
  const box = owner.getBoundingClientRect();
  const style = getComputedStyle(owner);
  const scale = owner instanceof HTMLElement && owner.offsetWidth > 0 ? box.width / owner.offsetWidth : 1;
  const left = (owner.clientLeft + Number.parseFloat(style.paddingLeft)) * scale;
  const top = (owner.clientTop + Number.parseFloat(style.paddingTop)) * scale;
  return { x: box.left + left, y: box.top + top, width: box.width - 2 * left, height: box.height - 2 * top, scale };
}
