import { editorBehind } from '../fields/editor-textarea.ts';
import { standsForCanvas } from './canvas-overlay.ts';
import { lineage } from './flat-tree.ts';
import { pictureOf } from './image-map.ts';

export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Whether and where a person can see an element. Each is derived from its parent's. */
export interface Visibility {
  element: Element;
  parent?: Visibility;
  style: CSSStyleDeclaration;
  display: string;
  box: DOMRect;
  /** A person can see the element's own box, now or by scrolling. */
  visible: boolean;
  /** CSS pixels from the viewport. */
  distance: number;
  scrollable: boolean;
  /** With that of its ancestors. */
  opacity: number;
  /** Content outside these edges cannot be reached: for children in the flow, and for absolute ones. */
  clip: Edges;
  absoluteClip: Edges;
  /** The window through which children are seen, and its own distance from the viewport. */
  window: Edges;
  windowDistance: number;
  /** The fixed or floating box that it belongs to. */
  layer?: Element;
  /** It is seen only while the mouse is over this element. */
  revealer?: Element;
  /** It is in a transparent tree that stands for the canvas under it. */
  onCanvas?: boolean;
}

const NOWHERE: Edges = { left: 0, top: 0, right: -1, bottom: -1 };
const CLIPPED_AWAY = /^rect\([01]px,? [01]px,? [01]px,? [01]px\)/;
const MASKED_AWAY = /^inset\(((50|100)%\)|(0px )*100%)|^circle\(0(px|%)[ )]|^polygon\((0(px|%),? ?)+\)/;
const SCRIPTED_SCROLLER = /scroll|(^| )ps( |$)/i;

/** Less the scroll bars, behind which a closed drawer begins. */
function viewportEdges(): Edges {
  const { clientWidth = innerWidth, clientHeight = innerHeight } = document.scrollingElement ?? {};
  return { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
}

function pageEdges(): Edges {
  const { direction, overflowX } = getComputedStyle(document.documentElement);
  const sideways = overflowX === 'visible' && document.body ? getComputedStyle(document.body).overflowX : overflowX;
  const overhang = sideways === 'hidden' || sideways === 'clip' ? 0 : document.documentElement.scrollWidth - innerWidth;
  const left = (direction === 'rtl' ? -overhang : 0) - scrollX;
  return { left, top: -scrollY, right: left + innerWidth + Math.max(0, overhang), bottom: Number.POSITIVE_INFINITY };
}

function overlap(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function touches(box: DOMRect, clip: Edges): boolean {
  const { left, top, right, bottom } = overlap(box, clip);
  return right - left >= Math.min(box.width, 1) && bottom - top >= Math.min(box.height, 1);
}

export function distanceIn(visibility: Pick<Visibility, 'window' | 'windowDistance'>, box: Edges): number {
  const { window } = visibility;
  const gap = Math.max(
    window.top - box.bottom,
    box.top - window.bottom,
    window.left - box.right,
    box.left - window.right,
  );
  return (
    visibility.windowDistance + (gap < 0 || box.bottom === box.top ? Math.max(0, Math.round(gap)) : Math.round(gap) + 1)
  );
}

/** Narrows what an element's children can show to what its overflow lets through. */
function applyOverflow(visibility: Visibility): void {
  const { element, style, box } = visibility;
  if (style.overflow === 'visible' || visibility.display === 'inline' || visibility.display === 'contents') return;
  if (element === document.documentElement) return;
  // The body's overflow belongs to the viewport unless the root has one of its own.
  if (element === document.body && visibility.parent?.style.overflow === 'visible') return;
  const { overflowX, overflowY } = style;
  const scripted = () => box.height >= 80 && SCRIPTED_SCROLLER.test(element.getAttribute('class') ?? '');
  const scrolls = (overflow: string) =>
    overflow === 'auto' || overflow === 'scroll' || (overflow === 'hidden' && scripted());
  const down = scrolls(overflowY) && element.scrollHeight > element.clientHeight + 4;
  const across = scrolls(overflowX) && element.scrollWidth > element.clientWidth + 4;
  const tooSmall = (overflowX !== 'visible' && box.width <= 1) || (overflowY !== 'visible' && box.height <= 1);
  if (tooSmall || !touches(box, visibility.clip)) {
    visibility.clip = NOWHERE;
    return;
  }
  const inner = overlap(visibility.clip, box);
  const outer = visibility.clip;
  const far = Number.POSITIVE_INFINITY;
  visibility.clip = {
    left: across ? -far : overflowX === 'visible' ? outer.left : inner.left,
    right: across ? far : overflowX === 'visible' ? outer.right : inner.right,
    top: down ? box.top - element.scrollHeight : overflowY === 'visible' ? outer.top : inner.top,
    bottom: down ? far : overflowY === 'visible' ? outer.bottom : inner.bottom,
  };
  if (!down && !across) return;
  visibility.scrollable = true;
  visibility.window = visibility.distance > 0 ? box : overlap(visibility.window, box);
  visibility.windowDistance = visibility.distance;
}

/** Under `content-visibility: auto` far content is laid out by the first question, which itself may get an empty box. */
function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  return box.width === 0 && box.height === 0 ? element.getBoundingClientRect() : box;
}

/** Undefined when neither the element nor anything in it can be seen. */
export function computeVisibility(element: Element, parent: Visibility | undefined): Visibility | undefined {
  const style = getComputedStyle(element);
  const { display, position } = style;
  if (display === 'none' || display === '') return undefined;
  const boxless = display === 'contents' && parent;
  // A terminal's text area may lie far off the screen, and is seen where the terminal is.
  const box = boxless ? parent.box : boxOf((position === 'absolute' && editorBehind(element)) || element);
  const opacity = (parent?.opacity ?? 1) * Number(style.opacity);
  const transparent = opacity < 0.05 || style.filter.includes('opacity(0)');
  // A transparent native control usually lies over a painted stand-in, and takes its clicks.
  const isPutAway = () =>
    element.hasAttribute('aria-hidden') && (style.pointerEvents === 'none' || Number(style.zIndex) < 0);
  const liesOver = () => (element.matches('input,select') && !isPutAway()) || editorBehind(element);
  const onCanvas = transparent && standsForCanvas(element, box);
  if (transparent && !onCanvas && !liesOver()) return undefined;
  // Inside a transformed box, a fixed element scrolls with the page and has that box as its offset parent.
  const fixed = position === 'fixed' && !(element instanceof HTMLElement && element.offsetParent);
  const floating = !fixed && (position === 'absolute' || position === 'fixed');
  const fresh = fixed || !parent;
  let clip = fixed ? viewportEdges() : !parent ? pageEdges() : floating ? parent.absoluteClip : parent.clip;
  if (((fixed || floating) && CLIPPED_AWAY.test(style.clip)) || MASKED_AWAY.test(style.clipPath)) clip = NOWHERE;
  const visibility: Visibility = {
    element,
    parent,
    style,
    display,
    box,
    visible: style.visibility === 'visible' && touches(box, clip),
    distance: 0,
    scrollable: false,
    opacity: onCanvas ? 1 : opacity,
    onCanvas: onCanvas || parent?.onCanvas,
    clip,
    absoluteClip: parent?.absoluteClip ?? clip,
    window: fresh ? viewportEdges() : parent.window,
    windowDistance: fresh ? 0 : parent.windowDistance,
    layer: fixed ? element : (parent?.layer ?? (floating ? element : undefined)),
  };
  visibility.distance = distanceIn(visibility, box);
  applyOverflow(visibility);
  if (position !== 'static' || (visibility.clip !== visibility.absoluteClip && style.transform !== 'none')) {
    visibility.absoluteClip = visibility.clip;
  }
  return visibility;
}

/** Whether the element keeps this child of its own from being drawn, as a closed `<details>` does. */
export function conceals(visibility: Visibility, child: Node): boolean {
  const { element } = visibility;
  if (element instanceof HTMLDetailsElement) return !element.open && child !== element.querySelector('summary');
  return element.getAttribute('hidden') === 'until-found';
}

/** `near` is the visibility of a relative, whose ancestors need not be looked at again. */
export function visibilityOf(element: Element, near?: Visibility): Visibility | undefined {
  if (element instanceof HTMLAreaElement) {
    const picture = pictureOf(element);
    const whole = picture && visibilityOf(picture);
    return whole && { ...whole, element };
  }
  const path = [...lineage(element)];
  let visibility = near;
  while (visibility && !path.includes(visibility.element)) visibility = visibility.parent;
  for (const next of path.slice(0, visibility ? path.indexOf(visibility.element) : undefined).reverse()) {
    if (visibility && conceals(visibility, next)) return undefined;
    visibility = computeVisibility(next, visibility);
    if (!visibility) return undefined;
  }
  return visibility;
}

/** Chrome's own verdict, which takes no account of clipping or position. */
export const isRendered = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** Whether a form control is there for a person to see, rather than hidden behind its label. */
export function isDrawn(visibility: Visibility | undefined): boolean {
  return (
    visibility?.visible === true && visibility.box.width >= 2 && visibility.box.height >= 2 && !isCutOff(visibility)
  );
}

/** Whether an input that is not drawn itself is worked through the small painted box around it, as a slider's thumb. */
export function hasStandIn(visibility: Visibility): boolean {
  const { element, parent } = visibility;
  if (editorBehind(element)) return true;
  if (!(element instanceof HTMLInputElement) || visibility.style.visibility !== 'visible') return false;
  const hasNoOtherFace = element.type === 'range' || element.role === 'combobox';
  if (!hasNoOtherFace && element.labels?.length) return false;
  const wrapped = hasNoOtherFace || element.type === 'checkbox' || element.type === 'radio';
  const box = wrapped ? [parent, parent?.parent].find(isDrawn) : visibility.visible ? parent : undefined;
  return box !== undefined && isDrawn(box) && box.box.height < 60;
}

export function isCutOff(visibility: Visibility): boolean {
  return visibility.clip === NOWHERE;
}

export function isShown(element: Element): boolean {
  const visibility = visibilityOf(element);
  if (visibility && (visibility.visible || hasStandIn(visibility))) return true;
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
  return labels.some((label) => visibilityOf(label)?.visible);
}
