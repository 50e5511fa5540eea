import type { PageApi } from '../../core/page-api.ts';
import { describe, fieldValue } from '../aria/control.ts';
import { CONTROL_SELECTOR } from '../aria/roles.ts';
import { changes, flushChanges } from '../changes/mutations.ts';
import {
  closest,
  deepActiveElement,
  deepElementAt,
  elementOf,
  isWithin,
  numberOf,
  shadowOf,
} from '../dom/flat-tree.ts';
import { listen } from '../dom/listen.ts';
import { changedOnBlur, forgetTyped } from '../fields/blur-check.ts';
import { isWindowed } from '../fields/editors.ts';
import { entryOf } from '../fields/fields.ts';
import { beginTyping, presentField } from '../fields/read-back.ts';
import { boxesOf, takeOneEach } from '../fields/split-inputs.ts';
import { BUTTONS } from '../gate/text.ts';
import { ignoreReleases, startWork } from '../idle/page-idle.ts';
import { isPdf } from '../queries/pdf.ts';
import { secretKind } from '../secrets/secret-kind.ts';
import { markSecret } from '../secrets/secrets.ts';
import { reaches, surfacesOf } from './aim.ts';

const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
/** If the engine never comes back, the person at the window gets their input again. */
const LONGEST_ARMED = 10_000;

/** These act on a whole click, which needs the press and the release on the same element. */
const CLICKED = `:is(a[href],button,summary,[type=submit],[type=button],[type=checkbox],[type=radio],[role=button],[role=link],[role=checkbox],[role=radio],[role=switch]):not([aria-haspopup],[aria-expanded])`;

type Outcome = ReturnType<PageApi['disarm']>;
/** Judges one event. A dropped one is swallowed, and is no fault. */
type Judge = (event: Event) => Exclude<Outcome, 'nothing'> | 'dropped';

/** A guard that is set before the gate has judged begins the work with its first input. */
type AwaitedWork = 'awaited';

let guard: { events: string[]; judge: Judge; until: number; work?: AwaitedWork | 'begun' } | undefined;
let outcome: Outcome = 'nothing';
/** What had the focus before the last click. */
let focusBefore: Element | undefined;

function arm(events: string[], judge: Judge, work?: AwaitedWork): void {
  guard = { events, judge, until: performance.now() + LONGEST_ARMED, work };
  outcome = 'nothing';
}

export const isArmed = (): boolean => guard !== undefined && performance.now() <= guard.until;

/** Input can overtake the call that announces it. The work begins with whichever comes first, and only once. */
export const beginWork: PageApi['beginWork'] = (isOneStroke) => {
  if (guard?.work !== 'begun') startWork();
  if (!isOneStroke) ignoreReleases();
  if (guard) guard.work = undefined;
};

/** After one event has missed, all that follow are swallowed too. */
function judged(armed: NonNullable<typeof guard>, event: Event): ReturnType<Judge> {
  const verdict = outcome === 'nothing' || outcome === 'reached' ? armed.judge(event) : outcome;
  if (verdict !== 'dropped') outcome = verdict;
  // Long text on a slow page keeps its guard. Swallowed input renews none, or a person could be locked out.
  if (verdict === 'reached') armed.until = performance.now() + LONGEST_ARMED;
  return verdict;
}

/** Judges keys that do not come through Chrome, for as long as the present guard stands. */
export function keyJudge(): Judge {
  const armed = guard;
  return (event) => (armed && armed === guard ? judged(armed, event) : 'missed');
}

/** Checks input as it arrives, ahead of the page's listeners: the page may have moved since the aim. */
export function guardInput(): void {
  const check = (event: Event) => {
    if (event.isTrusted && guard?.work === 'awaited') {
      startWork();
      guard.work = 'begun';
    }

    if (!guard?.events.includes(event.type) || !event.isTrusted || performance.now() > guard.until) return;
    if (['reached', 'strayed'].includes(judged(guard, event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['pointerover', 'pointermove', ...POINTER_EVENTS, ...KEY_EVENTS]) listen(type, check, true);
}

/** From outside, an event in a closed shadow root seems to be its host's. */
function targetOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return undefined;
  const isHost = event instanceof MouseEvent && shadowOf(target) !== undefined;
  return (isHost && deepElementAt(event.clientX, event.clientY)) || target;
}

/** The words by which the gate judges a control. */
const labelOf = (control: Element | undefined) => control && describe(control)?.name.replace(/\d+/g, '');

function labelAt(event: Event): string | undefined {
  const hit = targetOf(event);
  return labelOf(hit && closest(hit, `${BUTTONS},a[href]`));
}

/** Whether an element is still drawn, but no longer where the mouse is. */
function hasLeftPoint(element: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const boxes = surfacesOf(element).flatMap((surface) => [...surface.getClientRects()]);
  return boxes.length > 0 && !boxes.some((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
}

export function armPointer(node: number | null, isDouble: boolean, work?: AwaitedWork): void {
  const element = node === null ? undefined : elementOf(node);
  focusBefore = deepActiveElement();
  const landsOn = (event: Event) => {
    const target = targetOf(event);
    return element !== undefined && target !== undefined && (reaches(target, element) || isWithin(target, element));
  };
  let first: { label: string | undefined; mutationCount: number } | undefined;
  /** Once a click has landed, the step may not start again. */
  let hasClicked = false;
  const mutationCount = () => {
    flushChanges();
    return changes.mutationCount;
  };
  const judge: Judge = (event) => {
    if (!first) {
      first = { label: isDouble ? (labelAt(event) ?? labelOf(element)) : undefined, mutationCount: mutationCount() };
      return landsOn(event) ? 'reached' : 'missed';
    }
    hasClicked ||= event.type === 'click';
    // The first click of two may have put a control there that the gate has not seen.
    if (event.type === 'pointerdown') return [undefined, first.label].includes(labelAt(event)) ? 'reached' : 'changed';
    if (event.type !== 'pointerup' || !element || !(event instanceof MouseEvent)) return 'reached';
    if (changedOnBlur()) return 'changed-on-blur';
    // Once the press has landed, the page may put anything under the release, as a menu does.
    if (!landsOn(event) && element.checkVisibility()) {
      const isUnanswered = mutationCount() === first.mutationCount;
      const mayRepeat = !hasClicked && (isUnanswered || element.matches(CLICKED));
      if (hasLeftPoint(element, event)) return mayRepeat ? 'slipped' : 'strayed';
      // A style for hovering can take an element from under the mouse and put it back, with each event.
      if (mayRepeat && isUnanswered && isWithin(element, targetOf(event) ?? element)) return 'slipped';
      // What was animating may come over a button, which then gets no click.
      if (mayRepeat && isUnanswered && element.matches(CLICKED)) return 'slipped';
    }
    if (isOperable(element)) forgetTyped();
    return 'reached';
  };
  arm(POINTER_EVENTS, judge, work);
  if (element && (element.matches('embed,object') || isPdf())) outcome = 'reached';
}

const CHOICES =
  'select,option,label,[type=checkbox],[type=radio],[role=checkbox],[role=radio],[role=switch],[role=combobox],[role=option]';

/** A button may well clear a form. A field, a choice, or a place that is clicked only to leave a field may not. */
const isOperable = (element: Element) =>
  !entryOf(element) &&
  !element.matches(CHOICES) &&
  (element.matches(CONTROL_SELECTOR) || getComputedStyle(element).cursor === 'pointer');

/** The field that the keys are for. A click may hand the focus to another, as a search overlay does, but never to a secret one. */
function keyedField(aimed: Element | undefined, secret: boolean): Element | undefined {
  const hasFocus = (field: Element) => [field, ...boxesOf(field)].some((part) => isWithin(deepActiveElement(), part));
  // A field that had the focus all along was not handed it.
  const unmoved = deepActiveElement() === focusBefore;
  if (aimed instanceof HTMLElement && unmoved && !hasFocus(aimed)) aimed.focus();
  if (aimed && hasFocus(aimed)) return aimed;
  const active = deepActiveElement();
  return entryOf(active) && active !== focusBefore && !secretKind(active) && !secret ? active : undefined;
}

function characterOf(event: Event): string | undefined {
  const types = event instanceof KeyboardEvent && event.type === 'keydown' && !event.ctrlKey && !event.metaKey;
  return types && event.key.length === 1 ? event.key : undefined;
}

export const armKeys: PageApi['armKeys'] = ({ node, secret, afterClick }) => {
  if (afterClick && outcome !== 'reached' && outcome !== 'strayed') return null;
  const field = keyedField(elementOf(node), secret);
  if (!field) return null;
  const typing = beginTyping(field);
  const boxes = boxesOf(field).filter((box) => secret || box === field || !secretKind(box));
  const single = takeOneEach(boxes);
  for (const box of single.length > 0 ? single : boxes.slice(0, 1)) typing.parts.add(box);
  if (secret) for (const part of [field, ...single]) markSecret(part);
  // A segment adds a digit to those that were typed since it got the focus.
  const isSegment = entryOf(field) === 'segment';
  if (isSegment && field instanceof HTMLElement) {
    field.blur();
    field.focus();
  }
  let typed = 0;
  arm(KEY_EVENTS, (event) => {
    if (event.type === 'keyup') return 'reached';
    const character = characterOf(event);
    const isSign = character !== undefined && /[\s./-]/.test(character);
    if (isSign && single.length > 0) return 'dropped';
    const next = character ? single[typed++] : undefined;
    next?.focus();
    next?.select();
    const focus = deepActiveElement();
    const box = boxes.find((part) => part === focus);
    if (box && !typing.parts.has(box)) {
      if (isSign) return 'dropped';
      typing.parts.add(box);
      if (secret) markSecret(box);
      box.select();
    }
    // A field that is rebuilt as it is typed in stays the same field; one that passes the focus on does not.
    const present = presentField(typing);
    if (present !== field && present instanceof HTMLElement) {
      if (secret) markSecret(present);
      if (!entryOf(focus)) resume(present);
    }
    return box || (present && isWithin(deepActiveElement(), present)) ? 'reached' : 'missed';
  });
  return {
    node: numberOf(field),
    empty: single.length > 0 || isSegment || (!fieldValue(field) && !isWindowed(field)),
    split: boxes.length > 1 && single.length === 0,
    windowed: isWindowed(field),
    phone: field.matches('input:is([type=tel],[inputmode=tel])'),
  };
};

export const armAgainstKeys: PageApi['armAgainstKeys'] = () => arm(KEY_EVENTS, () => 'missed');

function resume(field: HTMLElement): void {
  field.focus();
  if (field instanceof HTMLInputElement && field.selectionStart !== null) field.selectionStart = field.value.length;
}

export const armPress: PageApi['armPress'] = (node) => {
  const element = elementOf(node);
  const focus = deepActiveElement();
  if (!element || !isWithin(focus, element)) return false;
  arm(KEY_EVENTS, (event) => {
    if (outcome !== 'reached' && deepActiveElement() !== focus) return 'missed';
    const key = event instanceof KeyboardEvent && event.type === 'keydown' ? event.key : undefined;
    if (key !== 'Enter' && (key !== ' ' || entryOf(focus))) return 'reached';
    if (changedOnBlur()) return 'changed-on-blur';
    forgetTyped();
    return 'reached';
  });
  // An open list or picker, and a plug-in, take keys that no script hears of.
  if (focus.matches(':is(select:open,input:open,embed,object)') || isPdf()) outcome = 'reached';
  return true;
};

export const disarm: PageApi['disarm'] = () => {
  guard = undefined;
  return outcome;
};
