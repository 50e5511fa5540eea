import type { PageApi } from '../../core/page-api.ts';
import { fieldValue } from '../aria/control.ts';
import { deepQuery, elementOf } from '../dom/flat-tree.ts';
import { ownerOf } from '../dom/frames.ts';
import { setCursorHidden } from '../overlay/cursor.ts';
import { createOverlay, type Overlay, styled } from '../overlay/overlay.ts';
import { pinnedElements } from '../snapshot/capture.ts';
import { wordsOf } from '../snapshot/line-writer.ts';
import { linesWithin, Walk } from '../snapshot/walk.ts';
import { guardsSecret } from './secrets.ts';

let holders: Element[] = [];
let overlay: Overlay | undefined;

const fields = () => deepQuery('input,textarea,[contenteditable]');

/** The scrubber replaces secrets in these on their way out, which tells the engine which ones to cover. */
export const texts: PageApi['texts'] = (scope) => {
  const plain = fields().filter((field) => !guardsSecret(field));
  const lines = scope === 'page' ? new Walk({}).lines : linesWithin(innerHeight, pinnedElements());
  holders = [...plain, ...lines.map(({ place }) => place.block)];
  return [
    ...plain.map((field) => fieldValue(field) ?? ''),
    ...lines.map(({ line }) => line.parts.map(wordsOf).join(' ')),
  ];
};

/** Draws a box over an element, in a layer that scrolls with the page, as it must for a picture of more than the viewport. */
function draw(element: Element, css: (box: DOMRect) => string): HTMLElement {
  overlay ??= createOverlay();
  const { root, host } = overlay;
  host.style.setProperty('position', 'absolute', 'important');
  const [origin, box] = [host.getBoundingClientRect(), element.getBoundingClientRect()];
  const place = `position:absolute;box-sizing:border-box;left:${box.left - origin.left}px;top:${box.top - origin.top}px;`;
  return root.appendChild(styled(document.createElement('div'), place + css(box)));
}

function paintOver(element: Element): void {
  const content = element.matches('input') ? 0 : element.scrollWidth;
  draw(element, (box) => `width:${Math.max(box.width, content)}px;height:${box.height}px;background:#555`);
}

/** Paints over secrets, whole boxes at a time so that no length shows, and labels refs. */
export const cover: PageApi['cover'] = ({ texts: secretTexts, marks, keepsCursor }) => {
  uncover();
  setCursorHidden(!keepsCursor);
  const secret = [
    ...fields().filter((field) => guardsSecret(field) && fieldValue(field)),
    ...secretTexts.flatMap((index) => holders[index] ?? []),
  ];
  holders = [];
  for (const element of secret) paintOver(element);
  for (const { node, label } of marks) {
    const element = elementOf(node);
    if (!element) continue;
    draw(element, (box) => `width:${box.width}px;height:${box.height}px;outline:${label ? 1 : 3}px solid #d0006f`);
    if (label)
      draw(
        element,
        (box) =>
          `margin-top:${box.top < 12 ? 0 : -11}px;padding:0 2px;background:#d0006f;color:#fff;font:bold 11px/12px sans-serif`,
      ).textContent = label;
  }
};

export const coverFrame: PageApi['coverFrame'] = (frame) => {
  const owner = ownerOf(frame);
  if (owner) paintOver(owner);
  return owner !== undefined;
};

export function uncover(): void {
  overlay?.host.remove();
  overlay = undefined;
  setCursorHidden(false);
}
