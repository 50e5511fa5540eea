/** The choice that is being made in a custom list, and what the list has shown so far. */
import { folded } from '../../core/text.ts';
import { FAR, hidesContent, movePane, scrollsItself } from '../actions/move-pane.ts';
import { expandedState } from '../aria/control.ts';
import { closest, elementOf, isWithin, lineage } from '../dom/flat-tree.ts';
import { offsetOf } from '../dom/scroll-position.ts';
import { isShown } from '../dom/visibility.ts';
import { isFiniteAndRunning, nextFrame } from '../idle/page-idle.ts';
import { frameOf } from './field-frame.ts';
import { isChecked, isDeclared, TAKES_SEVERAL, tickedAmong } from './marks.ts';
import { titleOf } from './option-text.ts';
import { looseOptions, ownOptions } from './options.ts';
import { floats, hangingPopup, namedPopup, rowsOf } from './popup.ts';
import { chipsOf, controlOf, display, inputOf } from './shown-value.ts';

/** One look scrolls through a long list for this long. */
export const SCROLLING_TIME = 400;
const FADING_TIME = 1_000;

/** The labels that an open list marks as chosen, and whether it takes several. */
export interface Marks {
  chosen: string[];
  several: boolean;
}

interface Choice {
  /** What was on show before the list opened, and so is not part of it. */
  standing: Set<Element>;
  /** The titles of the options that the list has shown. */
  seen: Set<string>;
  /** The purpose for which the list has been scrolled back to its top. */
  rewoundFor?: string;
  /** The list had more options than it showed. */
  isLong?: boolean;
  /** The labels of the chips that the control had before anything was typed. */
  chips: string[];
  marks: Marks;
  picked?: { owner: number; option: Element; text: string; title: string; before: Shown; wasChosen: boolean };
  /** The chip that is being dropped, and its classes before it was clicked. */
  dropping?: { chip: Element; classes: string };
}

/** The text in a control, and that next to it. */
export interface Shown {
  inside: string;
  beside: string;
}

const newChoice = (): Choice => ({
  standing: new Set(),
  seen: new Set(),
  chips: [],
  marks: { chosen: [], several: false },
});

export let choice = newChoice();

export function resetChoice(): void {
  choice = newChoice();
}

export const isNew = (option: Element) => !choice.standing.has(option);

export function listOf(node: number): Element | undefined {
  const target = elementOf(node);
  return target && controlOf(target);
}

/** The options on show: those with a role, else the rows of the control's popup. */
export function optionsOf(control: Element): Element[] {
  const declared = ownOptions(control) ?? looseOptions().filter(isNew);
  if (declared.length > 0) return declared;
  const hanging = () => (expandedState(control) === false ? undefined : hangingPopup(control));
  const popup = namedPopup(control) ?? hanging();
  return popup && isNew(popup) ? rowsOf(popup) : [];
}

/** Waits while a list fades out. In a shadow tree, that is not among the document's animations that every step waits for. */
export async function hasFaded(option: Element | undefined): Promise<void> {
  const boxes = option ? [...lineage(option)].filter((box) => box.getRootNode() !== document) : [];
  const until = performance.now() + FADING_TIME;
  const isFading = () => boxes.some((box) => box.getAnimations().some(isFiniteAndRunning));
  if (!isFading()) return;
  while (isFading() && performance.now() < until) await nextFrame();
  // The list is put away by an event that comes with the next frame.
  await nextFrame();
}

/** Where to click to open a list. The middle of a control that has chips may be the cross of one. */
export function openerOf(target: Element): Element {
  const input = inputOf(target);
  return input && chipsOf(target).length > 0 ? input : target;
}

/** Whether the text names this option, and not only a longer one that holds its label. */
export function names(text: string, label: string): boolean {
  const sought = folded(label);
  const whole = folded(text);
  if (sought === '' || !whole.includes(sought)) return false;
  const longer = [...choice.seen].map(folded).filter((other) => other !== sought && other.includes(sought));
  return longer.reduce((rest, other) => rest.replaceAll(other, ''), whole).includes(sought);
}

export function markedAmong(options: Element[], control: Element): Element[] {
  const ticked = tickedAmong(options, control);
  // Where ticks show the choice, `aria-selected` follows the cursor.
  return ticked.length > 0 ? ticked : options.filter(isDeclared);
}

/** Reads the titles and marks of an open list, and remembers them for when it has closed. */
export function readList(options: Element[], control: Element): Marks {
  for (const option of options) choice.seen.add(titleOf(option));
  const marked = markedAmong(options, control);
  const [lone] = marked.length === 1 ? marked : [];
  // A list that is typed into may put `aria-selected` on the option that Enter would pick.
  const isCursor =
    lone?.ariaSelected === 'true' && !isChecked(lone) && inputOf(control) && !names(display(control), titleOf(lone));
  const isPeer = (option: Element) =>
    !option.matches('[type=radio],[role*=radio]') && option.parentNode === marked[0]?.parentNode;
  const several = options.some((option) => option.matches(TAKES_SEVERAL)) || marked.filter(isPeer).length > 1;
  choice.marks = { chosen: isCursor ? [] : marked.map(titleOf), several };
  return choice.marks;
}

/** The pane that holds the options, if there is more in it than it shows. */
function paneOf([option]: Element[], control: Element): Element | undefined {
  const around = option ? [...lineage(option)].slice(1) : [];
  const isInList = (box: Element) => box === control || !isWithin(frameOf(control), box);
  return around.find((box) => scrollsItself(box, 'y') || (isInList(box) && hidesContent(box, 'y')));
}

/** Whether a list's pane has room for many more options than are drawn in it. */
export function hasUndrawn(options: Element[], control: Element): boolean {
  const drawn = options.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  return (paneOf(options, control)?.scrollHeight ?? 0) > drawn * 1.5;
}

/** A long list may draw only the options in view. For each `purpose` it is gone through once, from the top. */
export async function scrollOn(options: Element[], control: Element, purpose: string): Promise<boolean> {
  const [first] = options;
  // A list that draws its rows anew where they stand has no pane that would tell of more.
  const pane =
    paneOf(options, control) ??
    (first && closest(first, (box) => box.role === 'listbox' || (box !== first && floats(box))));
  if (!pane) return false;
  const mustRewind = choice.rewoundFor !== purpose && (offsetOf(pane, 'y') > 0 || !paneOf(options, control));
  choice.rewoundFor = purpose;
  const drawn = options
    .filter((option) => isWithin(option, pane))
    .map((option) => option.getBoundingClientRect().bottom);
  const stride = Math.max(Math.max(...drawn) - pane.getBoundingClientRect().top - 1, pane.clientHeight * 0.85);
  const hasMoved = (mustRewind && (await movePane(pane, 'y', -FAR)).moved) || (await movePane(pane, 'y', stride)).moved;
  // The rows for the new place may take some frames to be drawn.
  const { top, height } = pane.getBoundingClientRect();
  const isDrawn = () =>
    optionsOf(control).some(
      (row) =>
        row.getBoundingClientRect().bottom > top + height * 0.7 &&
        row.getBoundingClientRect().top < top + height * 2 &&
        isShown(row),
    );
  for (let frame = 0; hasMoved && frame < 6 && (!isDrawn() || (frame === 0 && scrollsItself(pane, 'y'))); frame++)
    await nextFrame();
  return hasMoved;
}
