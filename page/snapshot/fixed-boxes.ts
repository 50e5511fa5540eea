import { onChange } from '../changes/mutations.ts';
import { shadowOf } from '../dom/flat-tree.ts';

/** Rows of a long list are not searched: they seldom hold a fixed box, and there may be 50,000. */
const LONG_LIST = 200;

const fixed = new Set<Element>();
let unsearched: Map<Element, number> | undefined;

function search(element: Element, allowance: { left: number }): void {
  if (allowance.left-- <= 0) return;
  const { contentVisibility, display, position } = getComputedStyle(element);
  if (position === 'fixed') fixed.add(element);
  // A block that is laid out on demand contains its fixed boxes, which scroll with it.
  if (display === 'none' || contentVisibility === 'auto' || element instanceof SVGElement) return;
  for (const parent of [shadowOf(element), element]) {
    if (!parent || (parent.childElementCount > LONG_LIST && element !== document.body)) continue;
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) search(child, allowance);
  }
}

export function watchFixedBoxes(): void {
  onChange((element, kind) => {
    if (kind === 'text' || !unsearched) return;
    unsearched.set(element, kind === 'added' ? 20_000 : 300);
    if (unsearched.size > 500) unsearched = undefined;
  });
}

/** Fixed boxes are in view wherever their ancestors lie, so a walk that skips far content must be led to them. */
export function fixedBoxes(): Element[] {
  const roots = unsearched ?? new Map([[document.documentElement, 50_000]]);
  unsearched = new Map();
  for (const [root, left] of roots) if (root.isConnected) search(root, { left });
  for (const element of fixed) if (!element.isConnected) fixed.delete(element);
  return [...new Set([...fixed, ...document.querySelectorAll(':modal,:popover-open')])].filter((element) =>
    element.checkVisibility(),
  );
}
