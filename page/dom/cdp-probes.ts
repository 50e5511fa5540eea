import type { PendingProbes } from '../../core/view.ts';
import { flushChanges, onChange } from '../changes/mutations.ts';
import { shadowOf } from './flat-tree.ts';
import { listen } from './listen.ts';
import type { Visibility } from './visibility.ts';

const MOST_ROOTS = 8;
const MOST_SHADOWS = 300;
const MAY_HOST = new Set(['div', 'span', 'section', 'article', 'aside', 'header', 'footer', 'main', 'nav', 'p']);

/** The subtrees whose listeners have not been asked for; undefined for the whole document. */
let unasked: Set<Element> | undefined;
let offered: Element[] = [];
/** An upgrade may bring a root, and so may a script before that, so a host is probed once in each state. */
const definedWhenProbed = new WeakMap<Element, boolean>();
let hosts: Element[] = [];

function commonAncestor(elements: Element[]): Element {
  let ancestor: Element | null | undefined = elements[0];
  while (ancestor && !elements.every((element) => ancestor?.contains(element))) ancestor = ancestor.parentElement;
  return ancestor ?? document.documentElement;
}

export function watchNewElements(): void {
  onChange((element, kind) => {
    if (kind !== 'added' || !unasked) return;
    unasked.add(element);
    if (unasked.size > 200) unasked = new Set([commonAncestor([...unasked].filter((root) => root.isConnected))]);
  });
  // Handlers are often attached once the page has loaded.
  listen('load', () => askAgain());
}

export function askAgain(root?: Element): void {
  if (root) unasked?.add(root);
  else unasked = undefined;
}

/** A closed shadow root shows only as a custom element, or as a box that has a size and no content. */
export function queueShadowProbe({ element, box }: Pick<Visibility, 'element' | 'box'>): void {
  // Chrome's viewer for JSON has a shadow root of its own, and handing that to a script crashes the tab.
  if (!document.contentType.includes('html')) return;
  const custom = element.localName.includes('-');
  if (!custom && (element.firstElementChild || !MAY_HOST.has(element.localName) || element.textContent?.trim())) return;
  if (box.width < 8 || box.height < 8 || definedWhenProbed.get(element) || shadowOf(element)) return;
  const isDefined = element.matches(':defined');
  if (definedWhenProbed.get(element) === isDefined) return;
  definedWhenProbed.set(element, isDefined);
  hosts.push(element);
}

export function offerListenerRoots(): number {
  const roots = unasked ? [...unasked].filter((root) => root.isConnected) : [document.documentElement];
  unasked = new Set();
  offered = roots.length > MOST_ROOTS ? [commonAncestor(roots)] : roots;
  return offered.length;
}

export function pendingProbes(): PendingProbes {
  flushChanges();
  return { listenerRoots: offerListenerRoots(), shadowHosts: hosts.length };
}

function shadowsUnder(root: Element | ShadowRoot): ShadowRoot[] {
  const hosts = [...(root instanceof Element ? [root] : []), ...root.querySelectorAll('*')];
  return hosts.flatMap((host) => shadowOf(host) ?? []).flatMap((shadow) => [shadow, ...shadowsUnder(shadow)]);
}

export function takeListenerRoots(withShadows: boolean): Node[] {
  const roots = offered.splice(0);
  return withShadows ? [...roots, ...roots.flatMap(shadowsUnder).slice(0, MOST_SHADOWS)] : roots;
}

export const hasUnaskedListeners = (): boolean => unasked?.size !== 0;

export function hasShadowProbes(): boolean {
  return hosts.length > 0;
}

export function takeShadowHosts(): Element[] {
  const taken = hosts.slice(0, 500);
  hosts = [];
  return taken;
}
