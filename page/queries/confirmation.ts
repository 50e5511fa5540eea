/** Finds the words by which a page says that a step has worked, for a flow to wait for. */
import type { PageApi } from '../../core/page-api.ts';
import type { Named } from '../../core/target.ts';
import { folded, squeeze } from '../../core/text.ts';
import { visibleText } from '../aria/display-name.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { sinceInput } from '../changes/latest-input.ts';
import { flushChanges } from '../changes/mutations.ts';
import { isChatter } from '../changes/progress-words.ts';
import { isSelfUpdating } from '../changes/self-updating.ts';
import { peekTransientText } from '../changes/transient-text.ts';
import { visibilityOf } from '../dom/visibility.ts';
import { candidatesFor } from './locate.ts';
import { showsText } from './search.ts';
import { steadyPart } from './steady-part.ts';

const LONGEST = 200;
const MOST_LOOKED_AT = 40;

const named = (...words: string[]) => words.map((word) => `[class*=${word} i],[id*=${word} i]`).join();
/** The surest first. */
const MESSAGES = [
  named('success', 'updated', 'saved', 'flash', 'toast', 'snack'),
  '[role=status],[role=alert],[aria-live=polite],[aria-live=assertive],output',
  named('notice', 'notif', 'message', 'msg', 'alert', 'result', 'status'),
];
const COMPLAINTS = named('error', 'warning', 'danger', 'invalid');
const NO_NEWS = `${CONTROL_SELECTOR},nav,[role=tooltip],[role=menu],script,style,html,body`;

/** The first sentence that an element shows, unless it shows much. */
function sentenceOf(element: Element, sought = ''): string | undefined {
  if (element.matches(NO_NEWS) || element.textContent.length > 10 * LONGEST || isSelfUpdating(element))
    return undefined;
  const visibility = visibilityOf(element);
  const text = visibility?.visible ? squeeze(visibleText(visibility, 2 * LONGEST)) : '';
  const sentence = text.split(/(?<=[.!。])\s/).find((each) => folded(each).includes(folded(sought))) ?? '';
  const isTelling = /\p{L}{2}/u.test(sentence) && sentence.length <= LONGEST && !isChatter(sentence);
  return isTelling ? sentence : undefined;
}

function firstShown(elements: Element[], sought?: string): string | undefined {
  for (const element of elements.slice(0, MOST_LOOKED_AT)) {
    // A message is often followed by links and a button that closes it, each of which may come and go.
    const text = [element.querySelector('p'), element].map((part) => part && sentenceOf(part, sought)).find(Boolean);
    if (text && showsText(text).found) return text;
  }
  return undefined;
}

function messageIn(scopes: Element[]): string | undefined {
  const found = MESSAGES.flatMap((selector) =>
    scopes.flatMap((scope) => [scope.closest(selector) ?? [], ...scope.querySelectorAll(selector)].flat()),
  );
  // A message that has gone may be an earlier step's.
  const isOwn = (text: string) =>
    [...(sinceInput.changed ?? [])].some(({ textContent }) => squeeze(textContent).includes(text));
  const isMessage = (element: Element) =>
    element.querySelectorAll(`tr,li,${CONTROL_SELECTOR}`).length <= 3 &&
    !element.matches(COMPLAINTS) &&
    !element.closest('td');
  return (
    firstShown(
      [...new Set(found)]
        .slice(0, 5 * MOST_LOOKED_AT)
        .filter(isMessage)
        .filter((each) => sentenceOf(each)),
    ) ?? peekTransientText().findLast(isOwn)
  );
}

/** The smallest elements whose own text holds a value. A field that still has it does not count. */
function holdersOf(value: string, scopes: Element[]): Element[] {
  return scopes.flatMap((scope) => {
    const holders: Element[] = [];
    const texts = scope.textContent.includes(value)
      ? document.createTreeWalker(scope, NodeFilter.SHOW_TEXT)
      : undefined;
    for (let text = texts?.nextNode(); text && holders.length < MOST_LOOKED_AT; text = texts?.nextNode()) {
      const holder = text.nodeValue?.includes(value) ? text.parentElement : null;
      if (holder && !holder.closest('textarea,select,[contenteditable]')) holders.push(holder);
    }
    return holders;
  });
}

function matches(target: Named) {
  const found = candidatesFor({ by: 'name', ...target }, false);
  return 'candidates' in found ? found : undefined;
}

/** With its role, a name is told from the same words in the field that they were typed into. */
function namedBy(name: string): Named | undefined {
  const role = matches({ name })?.candidates[0]?.control.role;
  return role && !/box$/.test(role) && matches({ role, name })?.candidates.length ? { role, name } : undefined;
}

/** The whole heading, since the page that refuses a change often has the same words in its own. */
function heading(): Named | undefined {
  const name = firstShown([...document.querySelectorAll('h1'), ...document.querySelectorAll('h2')]);
  return name && matches({ role: 'heading', name })?.candidates.length ? { role: 'heading', name } : undefined;
}

const confirmationIn: PageApi['confirmation'] = ({ typed, rows, control, hasWritten, signsIn, hasMoved }) => {
  flushChanges();
  const { changed, isInvalid } = sinceInput;
  if (isInvalid && !hasWritten && document.querySelector(':user-invalid')) return { texts: [], isInvalid };
  const steady = (...said: (string | undefined)[]) => said.flatMap((text) => (text && steadyPart(text, typed)) || []);
  const closed = () => (hasWritten && control && matches(control)?.candidates.length === 0 ? control : undefined);
  if (signsIn) return { texts: [], gone: closed() };
  const scopes = changed ? [...changed].filter(({ isConnected }) => isConnected) : [document.body ?? []].flat();
  const message = messageIn(scopes);
  const value = typed.find((each) => holdersOf(each, scopes).length > 0);
  const isSaid = value === undefined || message?.includes(value);
  const named = isSaid ? undefined : namedBy(value);
  const echo = isSaid || named ? undefined : firstShown(holdersOf(value, scopes), value);
  const removed = hasWritten && !hasMoved ? rows.find((row) => matches(row)?.missing === 'row') : undefined;
  const gone = removed ?? (message ? undefined : closed());
  const texts = steady(message, echo);
  if (texts.length > 0 || named || removed || !hasWritten) return { texts, named, gone };
  if (changed && !hasMoved) return { texts: steady(firstShown(scopes)), gone };
  const title = hasMoved || gone ? heading() : undefined;
  const words = steady(title?.name);
  return words[0] === title?.name ? { texts, named: title, gone } : { texts: words, gone };
};

export const confirmation: PageApi['confirmation'] = (subject) => {
  const { set, hasWritten, signsIn } = subject;
  // Some apps say "Saved" whatever their database has made of it.
  const [field, twin] = (set && hasWritten && !signsIn && !sinceInput.changed && matches(set.field)?.candidates) || [];
  return { ...confirmationIn(subject), isKept: field && !twin && field.control.value === set?.value };
};
