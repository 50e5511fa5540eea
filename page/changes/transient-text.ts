/** Notes short messages as they are painted, since they may be gone before the next capture. */

import { cut, squeeze } from '../../core/text.ts';
import { visibleText } from '../aria/display-name.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { listen } from '../dom/listen.ts';
import { type Visibility, visibilityOf } from '../dom/visibility.ts';
import { isLoadWork } from '../idle/page-idle.ts';
import { changes, onChange } from './mutations.ts';
import { isChatter } from './progress-words.ts';
import { isSelfUpdating, rewordsItself } from './self-updating.ts';

const LIVE = '[role=alert],[role=status],[aria-live=polite],[aria-live=assertive],output';
const HINT_WORDS = ['toast', 'snack', 'flash', 'notif', 'message', 'status', 'alert'];
const HINTS = new RegExp(HINT_WORDS.join('|'), 'i');
const ANNOUNCED = [LIVE, ...HINT_WORDS.map((word) => `[class*=${word} i],[id*=${word} i]`)].join();
/** What these hold comes and goes with the mouse, the keys or the progress of a job. */
const NO_MESSAGE =
  'textarea,[role=tooltip],[role=progressbar],[role=menu],[role=listbox],[role=textbox],[role=code],[aria-busy=true],' +
  '[class*=statusbar i],[class*=status-bar i]';
const LONGEST = 300;
const MOST_PENDING = 12;
/** A message that fades or slides in cannot be seen in its first frames. */
const LONGEST_ENTRANCE = 1_000;

interface Candidate {
  /** The page marks it as a message, by a role or a name. */
  announced: boolean;
  /** It looks like a message. Anything else counts only if it goes before the next input, which may be what ends it. */
  sure: boolean;
}

interface Message extends Candidate {
  element: Element;
  /** Each block of text is judged apart, since the rest of an element may have been there before, or may stay. */
  blocks: string[];
}

let noted: Message[] = [];
const pending = new Map<Element, Candidate & { since: number }>();
/** The text of the last capture, which is no news. */
let captured: () => string = () => '';

const bare = (text: string) => text.replace(/[^\p{L}\p{N}\n]/gu, '');

const lessFigures = (text: string) => text.replace(/\d+/g, '');
const namesOf = (element: Element) => `${element.getAttribute('class')} ${element.getAttribute('id')}`;

/** Each of its texts is a message, whereas an item of a status bar tells only of the present. */
const isAlert = (element: Element) =>
  element.closest(LIVE) !== null || HINTS.test(namesOf(element).replace(/status/gi, ''));

function blocksOf(visibility: Visibility | undefined): string[] {
  const text = visibility ? visibleText(visibility, LONGEST * 2, '\n') : '';
  return text.split('\n').map(squeeze).filter(Boolean);
}

function shownVisibility(element: Element): Visibility | undefined {
  const isEdited = element instanceof HTMLElement && element.isContentEditable;
  return element.isConnected && !isEdited ? visibilityOf(element) : undefined;
}

/** Tells whether a text, with a line for each part, has a block. "Saved" is news beside a link to "Saved items". */
function holderOf(text: string): (block: string, message: Candidate) => boolean {
  const parts = bare(text).split('\n');
  const whole = parts.join('');
  return (block, { announced }) =>
    announced && !/\s.*\s/.test(block) ? parts.includes(bare(block)) : whole.includes(bare(block));
}

function sample(): void {
  for (const [element, { since, ...candidate }] of pending) {
    const visibility = shownVisibility(element);
    const shown = blocksOf(visibility);
    const entering = shown.length === 0 && element.getAnimations({ subtree: true }).length > 0;
    if (entering && performance.now() - since < LONGEST_ENTRANCE) continue;
    pending.delete(element);
    if (shown.join(' ').length > LONGEST || (!candidate.announced && visibility?.distance !== 0)) continue;
    const blocks = shown.filter((block) => !noted.some((earlier) => earlier.blocks.includes(block)));
    if (blocks.length > 0) noted.push({ element, blocks, ...candidate });
  }
  noted = noted.slice(-20);
  if (pending.size > 0) requestAnimationFrame(sample);
}

function consider(element: Element, kind: 'added' | 'text' | 'attribute'): void {
  if (element === document.body || element.childElementCount > 20 || rewordsItself(element)) return;
  const announced =
    element.closest(LIVE) !== null ||
    HINTS.test(namesOf(element)) ||
    (kind === 'added' && element.querySelector(LIVE) !== null);
  // Text that passes unannounced as a page loads tells how far it has come.
  const prompted = changes.working && !isLoadWork() && pending.size < MOST_PENDING;
  if (announced ? pending.size >= MOST_PENDING * 2 : !prompted) return;
  if ((kind === 'attribute' && isSelfUpdating(element)) || (element.textContent?.length ?? 0) > LONGEST * 4) return;
  if (element.closest(NO_MESSAGE) || [...element.querySelectorAll('*')].slice(0, 30).some(rewordsItself)) return;
  const isPart = kind === 'attribute' || element.closest('a,button,li,tr,dialog,[role=dialog],[role=option]') !== null;
  // A toast has at most an Undo and a Close.
  const sure =
    element.querySelectorAll(`tr,${CONTROL_SELECTOR}`).length <= (announced ? 2 : 0) && (announced || !isPart);
  if (pending.size === 0) requestAnimationFrame(sample);
  pending.set(element, { announced, sure, since: performance.now() });
}

/** Divides a message into the blocks that its element still shows, perhaps with more after them, and the others. */
function divide({ element, blocks }: Message): { now: string[]; stayed: string[]; went: string[] } {
  const now = blocksOf(shownVisibility(element));
  const text = now.join(' ');
  const stayed = blocks.filter((block) => text.includes(block));
  return { now, stayed, went: blocks.filter((block) => !stayed.includes(block)) };
}

export function watchTransientText(): void {
  onChange(consider);
  // What the parser wrote, such as a server's flash message, comes with no mutation.
  listen(
    'DOMContentLoaded',
    () => {
      for (const element of [...document.querySelectorAll(ANNOUNCED)].slice(0, MOST_PENDING * 2))
        consider(element, 'added');
    },
    true,
  );
  // A popover opens without any mutation.
  listen('beforetoggle', ({ target }) => target instanceof Element && consider(target, 'added'), true);
  const keepSure = () => {
    noted = noted.map((message) => (message.sure ? message : { ...message, blocks: divide(message).went }));
    noted = noted.filter(({ blocks }) => blocks.length > 0);
    for (const [element, { sure }] of pending) if (!sure) pending.delete(element);
  };
  for (const input of ['pointermove', 'keydown', 'beforeinput', 'scroll']) listen(input, keepSure, true);
}

const asText = (blocks: string[]) => (blocks.every(isChatter) ? [] : [cut(blocks.join(' '), LONGEST)]);

/** The noted messages that are no longer on the page. `present` gives its text, where a capture has that at hand. */
export function peekTransientText(present: () => string = () => ''): string[] {
  const changed = noted.map((message) => ({ message, ...divide(message) })).filter(({ went }) => went.length > 0);
  if (changed.length === 0) return [];
  const [wasThere, isThere] = [holderOf(captured()), holderOf(present())];
  return changed.flatMap(({ message, now, went }) => {
    const isNew = (block: string) => !wasThere(block, message);
    // What has made way for other new text was a stage on the way to it, and so was another reading of a counter.
    const follows = (block: string) =>
      !message.blocks.includes(block) && (isNew(block) || went.map(lessFigures).includes(lessFigures(block)));
    if (!isAlert(message.element) && now.some(follows)) return [];
    return asText(went.filter((block) => isNew(block) && !isThere(block, message)));
  });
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
  noted = noted.map((message) => ({ ...message, blocks: divide(message).stayed }));
  const going = isLeaving ? noted.filter(({ sure }) => sure) : [];
  if (going.length === 0) return gone;
  const wasThere = holderOf(captured());
  return [...gone, ...going.flatMap((message) => asText(message.blocks.filter((block) => !wasThere(block, message))))];
}
