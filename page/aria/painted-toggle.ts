/** Switches and tick boxes that have no ARIA and no input to be seen. In doubt, they have no state. */

import { markUncacheable } from '../snapshot/line-cache.ts';
import { hasClass, stateWord } from './paint.ts';
import { boxState } from './painted-box.ts';
import { SWITCH_CLASS, switchState } from './painted-switch.ts';

const ON = /^(on|active|checked|selected|enabled|ticked|toggled|done|completed)$/;
const OFF = /^(off|inactive|unchecked)$/;
const NEITHER = /^(mixed|indeterminate|partial|loading)$/;
const OTHER_CLASS = /(^| )(slider|range|progress|scroll\w*|swatch|colou?r)( |$)/;
const FACE = /^(?:(?:on|off|yes|no) ?)+$|^[✓✔☐☑☒]\ufe0f? ?| ?[✓✔☐☑☒]\ufe0f?$/iu;
/** All that a toggle may show. */
const NO_WORDS = /^(on|off|yes|no|[^\p{L}\p{N}])*$/iu;
const NO_TOGGLES =
  'a[href]:not([href="#"]),input,select,textarea,[aria-expanded],[aria-pressed],[aria-selected],[aria-haspopup]';
const MOST_PARTS = 12;
const LONGEST_LABEL = 120;

type Toggle = boolean | 'unsure';

/** What the words in the classes of a toggle, or of the control around it, say. */
function saidState(holders: Element[]): boolean | undefined {
  if (holders.some((holder) => stateWord(holder, ON))) return true;
  return holders.some((holder) => stateWord(holder, OFF)) ? false : undefined;
}

function toggleAt(part: Element, control: Element): Toggle | undefined {
  if (!NO_WORDS.test(part.textContent ?? '')) return undefined;
  const box = part.getBoundingClientRect();
  if (box.height < 12 || box.height > 44 || box.width > 100) return undefined;
  const holders: [Element, ...Element[]] = part === control ? [part] : [part, control];
  const said = () => saidState(holders);
  const toggle = switchState(part, box, said) ?? boxState(holders, box, said);
  if (toggle === undefined) return undefined;
  if (!hasClass(control, SWITCH_CLASS) && holders.some((holder) => hasClass(holder, OTHER_CLASS))) return undefined;
  // A style sheet moves the knob for a change anywhere above it.
  markUncacheable();
  return holders.some((holder) => stateWord(holder, NEITHER)) ? 'unsure' : toggle;
}

/** The toggle that a control is, or the only one among the parts of a short label. */
function toggleOf(control: Element): Toggle | undefined {
  if (!(control instanceof HTMLElement) || control.children[4] || control.matches(NO_TOGGLES)) return undefined;
  const own = toggleAt(control, control);
  if (own !== undefined || !control.firstElementChild) return own;
  const parts = control.getElementsByTagName('*');
  if (parts[MOST_PARTS] || (control.textContent?.trim().length ?? 0) > LONGEST_LABEL) return undefined;
  let found: { part: Element; toggle: Toggle } | undefined;
  for (const part of parts) {
    if (!(part instanceof HTMLElement) || found?.part.contains(part)) continue;
    if (part.matches('a[href],button,select,textarea,td')) return undefined;
    const toggle = toggleAt(part, control);
    if (toggle === undefined) continue;
    if (found) return undefined;
    found = { part, toggle };
  }
  return found?.toggle;
}

export const isPaintedToggle = (control: Element): boolean => toggleOf(control) !== undefined;

/** The tick or the word that a toggle shows is its state, and no part of its name. */
export const withoutToggleFace = (name: string, control: Element): string =>
  FACE.test(name) && isPaintedToggle(control) ? name.replace(FACE, '') : name;

export function paintedChecked(control: Element): boolean | undefined {
  const toggle = toggleOf(control);
  if (toggle === undefined) return undefined;
  const input = control.querySelector<HTMLInputElement>('input[type=checkbox],input[type=radio]');
  if (!input) return toggle === 'unsure' ? undefined : toggle;
  // An input that is kept out of sight for a form may be filled in only when that is sent.
  return toggle === !input.checked ? undefined : input.checked;
}
