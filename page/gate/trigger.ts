import { type Effect, type Gesture, VERB_INPUTS } from '../../core/gate.ts';
import { closest, findNear, flatParent, rootOf } from '../dom/flat-tree.ts';
import { BUTTONS, FIELDS, isShown, textOf } from './text.ts';

/** What a gesture sets off, and on which element. */
export interface Trigger {
  effect: Effect;
  control: Element;
  submits?: HTMLFormElement;
  /** The field in which Enter is pressed. */
  entry?: Element;
}

const CHOICES =
  'option,input:is([type=checkbox],[type=radio]),' +
  '[role=checkbox],[role=radio],[role=switch],[role=option],[role=menuitemcheckbox],[role=menuitemradio]';
const VIEWS = 'summary,[role=tab],[role=treeitem],[role=combobox],[role=columnheader],th[aria-sort] button';
/** Buttons that declare a second step, which meets the gate in its turn, or that only empty their form. */
const OPENERS =
  '[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[popovertarget]:not([popovertargetaction=hide]),' +
  'form [type=reset]:not([onclick]),[data-toggle=modal],[data-bs-toggle=modal],[data-toggle=dropdown],[data-bs-toggle=dropdown],' +
  '[command=show-modal],[data-modal],[data-modal-target],[data-panel]';
const CONTROLS = `${BUTTONS},${CHOICES},${VIEWS},${FIELDS},a[href],area[href],label,[role=link],[onclick]`;
const SUBMITTERS = 'button:not([type=button i],[type=reset i]),input:is([type=submit i],[type=image i])';
/** Signs that a link is a button in disguise. */
const SCRIPTED =
  '[role=button],[onclick],[data-method],[data-turbo-method],[data-confirm],[data-turbo-confirm],' +
  '[hx-post],[hx-delete],[href=""],[href="#"],[href="#!"],[href^="javascript:" i]';

const hasPointer = (element: Element | undefined) =>
  element !== undefined && getComputedStyle(element).cursor === 'pointer';

/** The control that a click on this element works: the nearest real one, or else the whole pointer surface. */
function controlAt(element: Element): Element {
  const control = closest(element, CONTROLS);
  if (control instanceof HTMLLabelElement) return control.control ?? control;
  // A handler on a list serves its items, and each has its own label.
  if (control?.matches(`${BUTTONS},${CHOICES},${VIEWS},${FIELDS},a,area,[role=link]`)) return control;
  const surface = closest(element, (at) => at === control || !hasPointer(flatParent(at))) ?? element;
  return textOf(surface).length < 60 ? surface : (closest(element, ':not(svg *)') ?? element);
}

export function formOf(control: Element): HTMLFormElement | undefined {
  const form = 'form' in control && control.form ? control.form : closest(control, 'form');
  return form instanceof HTMLFormElement ? form : undefined;
}

/** A heading over a hidden section unfolds it, whatever the section is for. */
const unfolds = (control: Element) =>
  control.matches('h1,h2,h3,h4,h5,h6,legend') && control.nextElementSibling && !isShown(control.nextElementSibling);

function effectOf(control: Element): Effect {
  if (control.matches(CHOICES)) return 'choice';
  if (control.matches(FIELDS)) return 'none';
  if (control.matches(`${VIEWS},${OPENERS}`) || unfolds(control)) return 'view';
  return control.matches('a[href],area[href]') && !control.matches(SCRIPTED) && !leadsNowhere(control)
    ? 'link'
    : 'button';
}

/** A link to a fragment that the page lacks is there for its handler, unless it is a menu's route. */
function leadsNowhere(link: Element): boolean {
  const [, id] = /^#([\w-]+)$/.exec(link.getAttribute('href') ?? '') ?? [];
  return id !== undefined && !link.ownerDocument.getElementById(id) && !closest(link, 'nav,[role=navigation]');
}

/** A field whose own handler submits its form. */
function submitsOnChange(control: Element): HTMLFormElement | undefined {
  const handlers = `${control.getAttribute('onchange')} ${control.getAttribute('onclick')}`;
  return /\.(requestS|s)ubmit\(/.test(handlers) ? formOf(control) : undefined;
}

function activate(control: Element): Trigger {
  // Whatever lies inside a submit button still submits.
  const submitter = closest(control, SUBMITTERS);
  const submits = submitter ? formOf(submitter) : submitsOnChange(control);
  return { effect: submitter && submits ? 'button' : effectOf(control), control, submits };
}

export function defaultButton(form: HTMLFormElement): Element | undefined {
  const selector = `:is(${SUBMITTERS}):default`;
  // In a long form it is mostly at one end.
  const inside =
    findNear(form, selector, { backwards: true }) ?? findNear(form, selector) ?? form.querySelector(selector);
  const id = form.getAttribute('id');
  if (inside || !id) return inside ?? undefined;
  return rootOf(form)?.querySelector(`:is(${SUBMITTERS})[form="${CSS.escape(id)}"]`) ?? undefined;
}

function enter(control: Element, modifiers: readonly string[]): Trigger {
  const active = control.getAttribute('aria-activedescendant');
  const option = active && rootOf(control)?.getElementById(active);
  if (option)
    return { ...activate(option), submits: control instanceof HTMLInputElement ? formOf(control) : undefined };
  if (!control.matches(FIELDS)) return activate(control);
  const form = formOf(control);
  const button = form && defaultButton(form);
  if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) {
    return { effect: button ? 'button' : 'entry', control: button ?? control, submits: form, entry: control };
  }
  if (modifiers.length === 1 && modifiers[0] === 'Shift') return { effect: 'none', control };
  // In a box of many lines Enter is a new line or, by the page's own code, "send"; with Control it is "submit".
  if (button && modifiers.length > 0) return { effect: 'button', control: button, submits: form, entry: control };
  return { effect: 'entry', control, entry: control };
}

function press(element: Element, { key, modifiers = [] }: Gesture): Trigger {
  const control = element.matches('body,html') ? element : (closest(element, CONTROLS) ?? element);
  const edits = control.matches(FIELDS) && !control.matches(CHOICES);
  if (key === 'Enter') return enter(control, modifiers);
  const shortcut = key?.length === 1 && modifiers.includes('Alt') && `[accesskey="${CSS.escape(key)}" i]`;
  const keyed = shortcut && element.ownerDocument.querySelector(shortcut);
  if (keyed) return activate(controlAt(keyed));
  if (key === ' ' && !edits) return activate(control);
  if ((key === 'Delete' || key === 'Backspace') && !edits) return { effect: 'erase', control };
  // Any key may change a closed list's value, and with it run the list's handler.
  if (control instanceof HTMLSelectElement && key !== 'Tab' && key !== 'Escape') {
    return { effect: 'choice', control, submits: submitsOnChange(control) };
  }
  return { effect: 'none', control };
}

export function triggerOf(element: Element, gesture: Gesture): Trigger {
  const input = VERB_INPUTS[gesture.verb]?.input;
  if (input === 'key') return press(element, gesture);
  const control = controlAt(element);
  if (input === 'passive' || input === 'indirect') return { effect: 'none', control };
  // Typing and choosing start with a click, which works whatever is not a field. Any other input is taken for a click.
  if ((input !== 'text' && input !== 'choice') || control.matches(`${BUTTONS},a[href]`)) return activate(control);
  return { effect: input === 'choice' ? 'choice' : 'none', control, submits: submitsOnChange(control) };
}
