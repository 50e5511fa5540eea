import { cut, squeeze } from '../../core/text.ts';
import { visibleText } from '../aria/display-name.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { changes, onChange } from './mutations.ts';
import { isSelfUpdating, rewordsItself } from './self-updating.ts';

const LIVE = '[role=alert],[role=status],[aria-live=polite],[aria-live=assertive],output';
const HINT_WORDS = ['toast', 'snack', 'flash', 'notif', 'message', 'status', 'alert'];
const HINTS = new RegExp(HINT_WORDS.join('|'), 'i');
const ANNOUNCED = [LIVE, ...HINT_WORDS.map((word) => `[class*=${word} i],[id*=${word} i]`)].join();
const PROGRESS_WORDS = /(\.\.\.|…)$|^(loading|please wait)\b|^[\d\s%.,:]+$/i;
const LONGEST = 300;
const MOST_PENDING = 12;
/** A message that fades or slides in cannot be seen in its first frames. */
const LONGEST_ENTRANCE = 1_000;

interface Message {
  element: Element;
  text: string;
  /** It looks like a message. Anything else counts only if it goes before the next input, which may be what ends it. */
  sure: boolean;
}

let noted: Message[] = [];
const pending = new Map<Element, { sure: boolean; since: number }>();
/** The text of the last capture, which is no news. */
let captured: () => string = () => '';

const bare = (text: string) => text.replace(/\s/g, '');

function textShownBy(element: Element): string {
  if (!element.isConnected || (element instanceof HTMLElement && element.isContentEditable)) return '';
  const visibility = visibilityOf(element);
  return visibility ? squeeze(visibleText(visibility, LONGEST * 2)) : '';
}

function sample(): void {
  for (const [element, { sure, since }] of pending) {
    const text = textShownBy(element);
    const entering = !text && element.getAnimations({ subtree: true }).length > 0;
    if (entering && performance.now() - since < LONGEST_ENTRANCE) continue;
    pending.delete(element);
    if (!text || text.length > LONGEST || PROGRESS_WORDS.test(text)) continue;
    if (!noted.some((earlier) => earlier.text.includes(text))) noted.push({ element, text, sure });
  }
  noted = noted.slice(-20);
  if (pending.size > 0) requestAnimationFrame(sample);
}

function consider(element: Element, kind: 'added' | 'text' | 'attribute'): void {
  if (element === document.body || element.childElementCount > 20 || rewordsItself(element)) return;
  const announced =
    element.closest(LIVE) !== null ||
    HINTS.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`) ||
    (kind === 'added' && element.querySelector(LIVE) !== null);
  const prompted = changes.working && document.readyState === 'complete' && pending.size < MOST_PENDING;
  if (announced ? pending.size >= MOST_PENDING * 2 : !prompted) return;
  if ((kind === 'attribute' && isSelfUpdating(element)) || (element.textContent?.length ?? 0) > LONGEST * 4) return;
  if ([...element.querySelectorAll('*')].slice(0, 30).some(rewordsItself)) return;
  const isPart = kind === 'attribute' || element.closest('a,button,li,tr,dialog,[role=dialog],[role=option]') !== null;
  // A toast has at most an Undo and a Close.
  const sure =
    element.querySelectorAll(`tr,${CONTROL_SELECTOR}`).length <= (announced ? 2 : 0) && (announced || !isPart);
  if (pending.size === 0) requestAnimationFrame(sample);
  pending.set(element, { sure, since: performance.now() });
}

/** Notes short messages as they are painted, since they may be gone before the next capture. */
export function watchTransientText(): void {
  onChange(consider);
  // What the parser wrote, such as a server's flash message, comes with no mutation.
  addEventListener(
    'DOMContentLoaded',
    () => {
      for (const element of [...document.querySelectorAll(ANNOUNCED)].slice(0, MOST_PENDING * 2))
        consider(element, 'added');
    },
    true,
  );
  // A popover opens without any mutation.
  addEventListener('beforetoggle', ({ target }) => target instanceof Element && consider(target, 'added'), true);
  const keepSure = () => {
    noted = noted.filter(({ sure, element, text }) => sure || !textShownBy(element).includes(text));
    for (const [element, { sure }] of pending) if (!sure) pending.delete(element);
  };
  for (const input of ['pointermove', 'keydown', 'beforeinput', 'scroll']) addEventListener(input, keepSure, true);
}

/** The noted messages that are no longer on the page. */
export function peekTransientText(): string[] {
  const gone = noted.filter(({ element, text }) => !textShownBy(element).includes(text));
  const before = gone.length > 0 ? bare(captured()) : '';
  return gone.filter(({ text }) => !before.includes(bare(text))).map(({ text }) => cut(text, LONGEST));
}

/** Gives the way to bring back what it cleared. */
export function clearTransientText(textOfCapture: () => string): () => void {
  const was = { noted, captured };
  noted = [];
  captured = textOfCapture;
  return () => {
    noted = [...was.noted, ...noted];
    captured = was.captured;
  };
}

/** The messages that have gone, for a reply with no capture. From a page that is about to be left, all of them go. */
export function takeTransientText(isLeaving: boolean): string[] {
  const gone = peekTransientText();
  noted = noted.filter(({ element, text }) => textShownBy(element).includes(text));
  const going = isLeaving ? noted.filter(({ sure, text }) => sure && !bare(captured()).includes(bare(text))) : [];
  return [...gone, ...going.map(({ text }) => text)];
}
