/** Tells the parts of a page that change by themselves, such as clocks and feeds, from what the agent brings about. */

/** How many separate changes make an element self-updating: with nobody acting, and while the agent's work runs. */
const CHANGES_WHILE_IDLE = 2;
const CHANGES_WHILE_WORKING = 40;
const MEMORY = 5_000;
const LONGEST_PAUSE = 3_000;
const MOST_COMPARED = 1_000;

/** One delivery of mutations. */
interface MutationBatch {
  batch: number;
  working: boolean;
}

/** Counts how often each element changes. */
class MutationRate {
  readonly #ticks = new WeakMap<
    Element,
    { idle: number; working: number; batch: number; at: number; idleAt: number }
  >();

  tick(element: Element, { batch, working }: MutationBatch): void {
    const now = performance.now();
    const known = this.#ticks.get(element);
    const count = known && now - known.at < MEMORY ? known : { idle: 0, working: 0, batch: -1, at: now, idleAt: now };
    if (count.batch !== batch) {
      if (working) count.working = now - count.at < 200 ? count.working + 1 : 1;
      else Object.assign(count, { idle: count.idle + 1, idleAt: now });
    }
    this.#ticks.set(element, Object.assign(count, { batch, at: now }));
  }

  /** Milliseconds since the element last changed. */
  since(element: Element): number {
    return performance.now() - (this.#ticks.get(element)?.at ?? Number.NEGATIVE_INFINITY);
  }

  isSelfUpdating(element: Element): boolean {
    const count = this.#ticks.get(element);
    const often = count !== undefined && (count.idle >= CHANGES_WHILE_IDLE || count.working >= CHANGES_WHILE_WORKING);
    return often && this.since(element) < MEMORY;
  }

  /** Stricter: what changed by itself a while ago, and since then only under the agent's hand, is at rest. */
  isStillSelfUpdating(element: Element): boolean {
    const count = this.#ticks.get(element);
    if (!count || !this.isSelfUpdating(element)) return false;
    return count.working >= CHANGES_WHILE_WORKING || performance.now() - count.idleAt < LONGEST_PAUSE;
  }

  handOn(from: Element, to: Element): void {
    const count = this.#ticks.get(from);
    if (count) this.#ticks.set(to, count);
  }
}

const changing = new MutationRate();
/** Changes of an element's own words, apart from those of its attributes and children. */
const rewording = new MutationRate();
const growing = new MutationRate();
const arrivals = new WeakSet<Element>();

const ownWords = (nodes: NodeList) => [...nodes].map((node) => (node instanceof Text ? node.data : '')).join('');
const elementsOf = (nodes: NodeList) => [...nodes].filter((node) => node instanceof Element);

/** A part that is built anew on each tick is self-updating only where its words differ. */
function compare(before: NodeList, after: NodeList, delivery: MutationBatch, allowance: { left: number }): void {
  const old = elementsOf(before);
  for (const [i, element] of elementsOf(after).entries()) {
    const earlier = old[i];
    if (!earlier || allowance.left-- <= 0) return;
    rewording.handOn(earlier, element);
    if (ownWords(earlier.childNodes) !== ownWords(element.childNodes)) rewording.tick(element, delivery);
    compare(earlier.childNodes, element.childNodes, delivery, allowance);
  }
}

export function noteMutation(element: Element, mutation: MutationRecord, delivery: MutationBatch): void {
  const { type, addedNodes, removedNodes } = mutation;
  changing.tick(element, delivery);
  if (type === 'attributes') return;
  if (type === 'characterData' || ownWords(addedNodes) !== ownWords(removedNodes)) rewording.tick(element, delivery);
  if (addedNodes.length === 0 || (delivery.working && growing.since(element) > MEMORY)) return;
  growing.tick(element, delivery);
  if (removedNodes.length > 0) compare(removedNodes, addedNodes, delivery, { left: MOST_COMPARED });
  else if (!delivery.working && growing.isSelfUpdating(element) && element !== document.body)
    for (const added of elementsOf(addedNodes)) arrivals.add(added);
}

/** Whether anything about an element keeps changing by itself. */
export function isSelfUpdating(element: Element): boolean {
  return changing.isSelfUpdating(element);
}

/** Whether the words directly in an element keep changing by themselves. */
export function rewordsItself(element: Element): boolean {
  return rewording.isStillSelfUpdating(element);
}

/** Whether an element came, with nobody acting, as one of many in a feed. */
export function arrivedByItself(element: Element): boolean {
  return arrivals.has(element);
}
