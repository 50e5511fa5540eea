import { numberOf } from '../dom/flat-tree.ts';
import { keepListening, listen } from '../dom/listen.ts';
import { isNativeField } from '../dom/native-fields.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { complaintOf } from '../secrets/secrets.ts';
import { forget } from '../snapshot/line-cache.ts';
import { signalChange } from './change-signal.ts';
import { isSelfUpdating, noteMutation } from './self-updating.ts';

const MOST_KEPT = 200;
const SPOKEN_OF = /alert|error|invalid|toast|message|status/i;

type Listener = (element: Element, kind: 'added' | 'text' | 'attribute') => void;

const listeners: Listener[] = [];
const observed = new WeakSet<Node>();
const restyledAt = new WeakMap<Element, number>();
const observer = new MutationObserver(record);
let batch = 0;

/** What the page has done since the last capture. */
export const changes = {
  /** The agent's work is under way: from the load or an input until the next capture. */
  working: true,
  touched: new Set<Element>(),
  /** The touched elements whose words are worth telling even far from the viewport. */
  notable: new Set<Element>(),
  /** Counts changes that are not self-updating. */
  mutationCount: 0,
  scrolled: false,
};

export function onChange(listener: Listener): void {
  listeners.push(listener);
}

export function restyledWithin(element: Element, ms: number): boolean {
  return performance.now() - (restyledAt.get(element) ?? Number.NEGATIVE_INFINITY) < ms;
}

function touch(element: Element, notable = false): void {
  if (changes.touched.size < MOST_KEPT) changes.touched.add(element);
  if (notable && changes.notable.size < 20) changes.notable.add(element);
}

function record(mutations: MutationRecord[]): void {
  batch++;
  signalChange();
  const delivery = { batch, working: changes.working };
  for (const mutation of mutations) {
    const { type, target, addedNodes, removedNodes, attributeName } = mutation;
    const holder = target instanceof CharacterData ? target.parentNode : target;
    const element = holder instanceof ShadowRoot ? holder.host : holder instanceof Element ? holder : undefined;
    if (!element || [addedNodes[0], removedNodes[0]].some((node) => node?.nodeName === OVERLAY_TAG)) continue;
    forget(element);
    if (attributeName === 'style') restyledAt.set(element, performance.now());
    noteMutation(element, mutation, delivery);
    const selfUpdating = isSelfUpdating(element);
    if (!selfUpdating) changes.mutationCount++;
    const tell = (changed: Element, kind: Parameters<Listener>[1], notable: boolean) => {
      if (changed !== document.body && changed !== document.documentElement) touch(changed, notable && !selfUpdating);
      for (const listener of listeners) listener(changed, kind);
    };
    if (type === 'attributes') {
      const identity = `${element.getAttribute('role')} ${element.getAttribute('class')}`;
      tell(element, 'attribute', attributeName === 'hidden' || SPOKEN_OF.test(identity));
    } else if (type === 'characterData') tell(element, 'text', true);
    for (const node of addedNodes)
      tell(node instanceof Element ? node : element, node instanceof Element ? 'added' : 'text', true);
  }
}

/** Takes in the changes that the observer has not delivered yet. From now on even the parser's count. */
export function flushChanges(): void {
  const pending = observer.takeRecords();
  if (pending.length > 0) record(pending);
  observe(document);
}

/** The validation messages that the browser has shown since the last capture, by node. */
export const rejected = new Map<number, string>();

/** Gives the way to bring back what it cleared. */
export function clearChanges(): () => void {
  const was = { touched: [...changes.touched], notable: [...changes.notable], rejected: [...rejected] };
  for (const kept of [changes.touched, changes.notable, rejected]) kept.clear();
  const { scrolled } = changes;
  Object.assign(changes, { working: false, scrolled: false });
  return () => {
    changes.scrolled ||= scrolled;
    for (const element of was.touched) touch(element);
    for (const element of was.notable) touch(element, true);
    for (const [node, message] of was.rejected) if (!rejected.has(node)) rejected.set(node, message);
  };
}

/** While the parser builds the page everything is new, and a record of each node would only slow it. */
export function observeDocument(): void {
  if (document.readyState !== 'loading') observe(document);
  else listen('readystatechange', () => observe(document), true);
}

function noteRejection({ target }: Event): void {
  if (!isNativeField(target)) return;
  // A script's silent checkValidity() fires this event too, but marks no field for the user.
  setTimeout(() => target.matches(':user-invalid,:focus') && rejected.set(numberOf(target), complaintOf(target)));
}

function noteInput({ target }: Event): void {
  if (target instanceof Element) touch(target);
}

function noteScroll(): void {
  changes.mutationCount++;
  changes.scrolled = true;
}

export function observe(root: Document | ShadowRoot): void {
  if (observed.has(root)) return;
  observed.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const subscribe = () => {
    root.addEventListener('input', noteInput, true);
    root.addEventListener('scroll', noteScroll, true);
    root.addEventListener('invalid', noteRejection, true);
  };
  if (root === document) keepListening(subscribe);
  else subscribe();
}
