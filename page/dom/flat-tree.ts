/** Numbers for elements, and the flat tree: shadow roots in place of their hosts' children. */
const numbers = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((node) => elements.delete(node));
const closedRoots = new WeakMap<Element, ShadowRoot>();
let count = 0;
let meetShadow: ((root: ShadowRoot) => void) | undefined;

/** Tells of each shadow root whose content is read, so that its changes can be watched. */
export function onShadowRead(listener: (root: ShadowRoot) => void): void {
  meetShadow = listener;
}

export function numberOf(element: Element): number {
  let node = numbers.get(element);
  if (node === undefined) {
    node = ++count;
    numbers.set(element, node);
    elements.set(node, new WeakRef(element));
    collected.register(element, node);
  }
  return node;
}

export function elementOf(node: number): Element | undefined {
  const element = elements.get(node)?.deref();
  return element?.isConnected ? element : undefined;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** Remembers every closed root above a node that CDP handed over. */
export function adoptRootsOf(node: Node): void {
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    // Reading `mode` of one of Chrome's own roots crashes the renderer.
    if (root.host.shadowRoot !== root) closedRoots.set(root.host, root);
  }
}

export function flatChildren(element: Element): Iterable<Node> & ArrayLike<Node> {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const shadow = shadowOf(element);
  if (shadow) meetShadow?.(shadow);
  return (shadow ?? element).childNodes;
}

function slotOf(node: Element | Text, parent: Element): Element | undefined {
  const closed = closedRoots.get(parent);
  if (!closed) return node.assignedSlot ?? undefined;
  return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node));
}

export function flatParent(node: Element | Text): Element | undefined {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? (slotOf(node, parent) ?? parent) : undefined;
}

/** The element, then each of its ancestors. */
export function* lineage(element: Element): Generator<Element> {
  for (let next: Element | undefined = element; next; next = flatParent(next)) yield next;
}

/** The nearest of an element and its ancestors that passes a test or matches a selector. */
export function closest(element: Element, test: string | ((ancestor: Element) => boolean)): Element | undefined {
  for (const ancestor of lineage(element))
    if (typeof test === 'string' ? ancestor.matches(test) : test(ancestor)) return ancestor;
  return undefined;
}

export function isWithin(element: Element, container: Element): boolean {
  return closest(element, (ancestor) => ancestor === container) !== undefined;
}

/** A walk of the flat tree with a budget, so that its cost does not grow with the page. */
export interface Walk {
  /** How many more nodes may be visited. */
  budget: number;
  backwards?: boolean;
  /** Returns false to leave out an element's content. */
  visit(node: Node): boolean;
}

export const siblingOf = (node: Node, backwards?: boolean) => (backwards ? node.previousSibling : node.nextSibling);

export function walk(node: Node, state: Walk): void {
  if (state.budget-- <= 0 || !state.visit(node) || !(node instanceof Element)) return;
  const children = flatChildren(node);
  for (let passed = 0; state.budget > 0; passed++) {
    const child = children[state.backwards ? children.length - 1 - passed : passed];
    if (!child) return;
    walk(child, state);
  }
}

/** A node and the first of those in it, in their order. */
export function firstNodes(start: Node, budget: number): Node[] {
  const nodes: Node[] = [];
  walk(start, { budget, visit: (node) => nodes.push(node) > 0 });
  return nodes;
}

/** The first match among the few nodes at one end of an element. */
export function findNear(start: Node, selector: string, { backwards = false } = {}): Element | undefined {
  let found: Element | undefined;
  walk(start, {
    budget: 40,
    backwards,
    visit(node) {
      if (!found && node instanceof Element && node.matches(selector)) found = node;
      return !found;
    },
  });
  return found;
}

/** The document or shadow root in which an element's ids count. */
export function rootOf(element: Element): Document | ShadowRoot | undefined {
  const root = element.getRootNode();
  return root instanceof Document || root instanceof ShadowRoot ? root : undefined;
}

/** The elements that name this one through `aria-labelledby`. */
export function labelledBy(element: Element): Element[] {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  return ids.flatMap((id) => rootOf(element)?.getElementById(id) ?? []);
}

export function deepElementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || !isWithin(inner, hit)) break;
    hit = inner;
  }
  return hit;
}

export function deepActiveElement(): Element {
  // A document has no root until its first bytes are parsed.
  let active = document.activeElement ?? document.documentElement ?? document.createElement('html');
  for (let inner = shadowOf(active)?.activeElement; inner; inner = shadowOf(active)?.activeElement) active = inner;
  return active;
}

const slottedIn = (root: ParentNode) =>
  root.getRootNode() instanceof ShadowRoot
    ? [root, ...root.querySelectorAll('slot')].flatMap((slot) =>
        slot instanceof HTMLSlotElement ? slot.assignedElements({ flatten: true }) : [],
      )
    : [];

/** Like querySelector, with what the element's slots show. */
export function firstIn(element: Element, selector: string): Element | undefined {
  const slotted = (each: Element) => (each.matches(selector) ? each : (each.querySelector(selector) ?? []));
  return element.querySelector(selector) ?? slottedIn(element).flatMap(slotted)[0];
}

/** Like querySelectorAll, through shadow roots. Under an element of a shadow tree, its slots count too. */
export function deepQuery(selector: string, root: ParentNode = document): Element[] {
  const found = [...root.querySelectorAll(selector)];
  for (const element of root.querySelectorAll('*')) {
    const shadow = shadowOf(element);
    if (shadow) found.push(...deepQuery(selector, shadow));
  }
  for (const slotted of root instanceof Element ? slottedIn(root) : [])
    found.push(...(slotted.matches(selector) ? [slotted] : []), ...deepQuery(selector, slotted));
  return found;
}
