/** Switches and tick boxes that have no ARIA and no input to be seen. In doubt, they have no state. */

import { alphaOf, channels } from '../dom/colours.ts';
import { generatedContent, type Pseudo } from '../dom/generated-text.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';
import { chroma, contrast, fillOf, hasClass, stateWord } from './paint.ts';

const ON = /^(on|active|checked|selected|enabled|ticked|toggled|done|completed)$/;
const OFF = /^(off|inactive|unchecked)$/;
const NEITHER = /^(mixed|indeterminate|partial|loading)$/;
const SWITCH_CLASS = /(^| )(switch|toggle)( |$)/;
const BOX_CLASS = /(^| )(checkbox|check box|tickbox|tick box|radio|check$|tick$|cb$|chk$)( |$)/;
const OTHER_CLASS = /(^| )(slider|range|progress|scroll\w*|swatch|colou?r)( |$)/;
const TICK = /^[✓✔☑☒]\ufe0f?$/u;
const FACE = /^(?:(?:on|off|yes|no) ?)+$|^[✓✔☑☒]\ufe0f? ?| ?[✓✔☑☒]\ufe0f?$/iu;
const NO_TOGGLES =
  'a[href]:not([href="#"]),input,select,textarea,[aria-expanded],[aria-pressed],[aria-selected],[aria-haspopup]';
const PSEUDOS: Pseudo[] = ['::before', '::after'];
const MOST_PARTS = 12;
const LONGEST_LABEL = 120;

interface Toggle {
  /** Undefined where the signs disagree. */
  isOn: boolean | undefined;
}

const pixels = (length: string | undefined) => Number.parseFloat(length ?? '') || 0;
const hasBorder = (style: CSSStyleDeclaration) => pixels(style.borderTopWidth) > 0 && pixels(style.borderLeftWidth) > 0;
const isPainted = (style: CSSStyleDeclaration) =>
  alphaOf(style.backgroundColor) > 0 || style.backgroundImage !== 'none' || hasBorder(style);
const isDrawn = (style: CSSStyleDeclaration) =>
  style.display !== 'none' &&
  style.visibility === 'visible' &&
  Number(style.opacity) > 0.05 &&
  !style.transform.startsWith('matrix(0, 0, 0, 0');

const pseudosOf = (element: Element) =>
  PSEUDOS.map((pseudo) => getComputedStyle(element, pseudo)).filter(
    (style) => style.content !== 'none' && isDrawn(style),
  );

/** Generated content has no box to ask for, so its place is worked out from its style. */
function boxOfPseudo(style: CSSStyleDeclaration, owner: Element): DOMRect | undefined {
  if (style.position !== 'absolute' && style.position !== 'relative' && style.display !== 'block') return undefined;
  const own = getComputedStyle(owner);
  const isPlaced = style.position === 'absolute';
  // Its offsets count from another box, or a flex box has placed it.
  if (isPlaced ? own.position === 'static' && own.transform === 'none' : /flex|grid/.test(own.display))
    return undefined;
  const width = pixels(style.width);
  const [shift = '0'] = style.translate.split(' ');
  const moved = new DOMMatrix(style.transform).e + pixels(shift) * (shift.endsWith('%') ? width / 100 : 1);
  const start = owner.getBoundingClientRect().left + owner.clientLeft + (isPlaced ? 0 : pixels(own.paddingLeft));
  return new DOMRect(start + pixels(style.left) + pixels(style.marginLeft) + moved, 0, width, pixels(style.height));
}

/** How far a switch's one knob lies from the middle towards the end of the line, as a share of the track's width. */
function knobOffset(track: Element, box: DOMRect): number | undefined {
  const parts = [track, ...[...track.querySelectorAll('*')].slice(0, 5)];
  const isKnob = ({ width, height }: DOMRect) =>
    height >= box.height * 0.5 &&
    height <= box.height * 1.7 &&
    width > height * 0.75 &&
    width < Math.min(height * 1.5, box.width * 0.7);
  const shapes = parts.flatMap((part) => {
    const style = getComputedStyle(part);
    const own =
      part !== track && isDrawn(style) && alphaOf(style.backgroundColor) > 0 ? [part.getBoundingClientRect()] : [];
    const generated = pseudosOf(part).filter((each) => alphaOf(each.backgroundColor) > 0);
    return [...own, ...generated.flatMap((each) => boxOfPseudo(each, part) ?? [])];
  });
  const offsets = shapes.filter(isKnob).map(({ x, width }) => (x + width / 2 - box.x) / box.width - 0.5);
  const [offset] = offsets;
  if (offset === undefined || offsets.some((other) => Math.abs(other - offset) > 0.1)) return undefined;
  const style = getComputedStyle(track);
  const hasTrack = parts.some((part) => {
    const own = getComputedStyle(part);
    return (
      part.getBoundingClientRect().width > box.width * 0.7 &&
      isPainted(own) &&
      pixels(own.borderTopLeftRadius) >= box.height / 4
    );
  });
  if (!hasTrack && !hasClass(track, SWITCH_CLASS)) return undefined;
  return style.direction === 'rtl' ? -offset : offset;
}

/** What the words in the classes of a toggle, or of the control around it, say. */
function saidState(holders: Element[]): boolean | undefined {
  if (holders.some((holder) => stateWord(holder, ON))) return true;
  return holders.some((holder) => stateWord(holder, OFF)) ? false : undefined;
}

function asSwitch(part: Element, box: DOMRect, holders: Element[]): Toggle | undefined {
  const ratio = box.width / box.height;
  if (ratio < 1.4 || ratio > 3.4 || !/^(on|off|yes|no|\P{L})*$/iu.test(part.textContent ?? '')) return undefined;
  const offset = knobOffset(part, box);
  if (offset === undefined) return undefined;
  const said = saidState(holders);
  const isMoving = part.getAnimations({ subtree: true }).some(({ playState }) => playState === 'running');
  if (isMoving) return { isOn: said };
  if (Math.abs(offset) < 0.1) return undefined;
  // A knob at the end of a track that is not mirrored for the script says nothing certain.
  const isOn = said === undefined && getComputedStyle(part).direction === 'rtl' ? undefined : offset > 0;
  return { isOn: said === undefined || said === isOn ? isOn : undefined };
}

/** Whether a box draws a tick, nothing, or something else. */
function contentOfBox(box: Element): 'tick' | 'nothing' | 'other' {
  const style = getComputedStyle(box);
  const text = box instanceof HTMLElement && alphaOf(style.color) > 0 ? box.innerText.trim() : '';
  const parts = [...box.children].filter(
    (part) => isDrawn(getComputedStyle(part)) && part.getBoundingClientRect().width > 0,
  );
  const signs = [
    parts.length > 0 || !box.firstElementChild ? text : '',
    ...PSEUDOS.map((pseudo) => generatedContent(box, pseudo)?.text ?? ''),
  ];
  const isTick = (part: Element) => hasClass(part, /(^| )(check|checkmark|tick)( |$)/);
  const fill = fillOf(box);
  const shows = parts.length > 0 || contrast(channels(style.color), fill) > 30;
  if (shows && (signs.some((sign) => TICK.test(sign)) || parts.some(isTick))) return 'tick';
  const isFilled =
    style.backgroundImage !== 'none' || contrast(fill, fillOf(box.parentElement)) > 60 || chroma(fill) > 40;
  const isMarked =
    parts.length > 0 ||
    (shows && signs.some(Boolean)) ||
    pseudosOf(box).some((each) => isPainted(each) || pixels(each.borderBottomWidth) > 0);
  return isFilled || isMarked ? 'other' : 'nothing';
}

/** The first classes of boxes that were seen ticked: an empty square of that kind is a box too. */
const boxKinds = new Set<string>();

function hasTickedPeer(box: Element, kind: string): boolean {
  let group = box;
  for (let level = 0; level < 4 && group.parentElement; level++) {
    group = group.parentElement;
    const peers = group.childElementCount > 100 ? [] : [...group.getElementsByClassName(kind)].slice(0, 20);
    if (peers.length > 1) return peers.some((peer) => peer !== box && showsTick(peer, [peer]));
  }
  return false;
}

function showsTick(box: Element, holders: Element[]): boolean {
  const content = contentOfBox(box);
  return (
    content === 'tick' || (content === 'other' && holders.some((holder) => stateWord(holder, /^(checked|ticked|on)$/)))
  );
}

function asBox(part: Element, box: DOMRect, holders: Element[]): Toggle | undefined {
  if (box.height > 32 || Math.abs(box.width - box.height) > 3 || (part.textContent?.trim().length ?? 0) > 2)
    return undefined;
  const isNamed = holders.some(
    (holder) => hasClass(holder, BOX_CLASS) || holder.matches('[role=checkbox],[role=radio]'),
  );
  const style = getComputedStyle(part);
  // A round or plain button with a tick on it confirms something.
  if (!(isNamed ? isPainted(style) : hasBorder(style) && !part.matches('button') && box.height <= 24)) return undefined;
  const kind = part.classList[0] ?? '';
  const content = contentOfBox(part);
  const said = saidState(holders);
  const isRound = pixels(style.borderTopLeftRadius) >= box.height / 2;
  if (content !== 'nothing') {
    const isOn = isNamed
      ? said === true || (content === 'tick' && part === holders[0] && !part.matches('button'))
      : showsTick(part, holders) && (!isRound || said === true);
    if (isOn && kind) boxKinds.add(kind);
    return isOn ? { isOn: said !== false || undefined } : isNamed ? { isOn: said } : undefined;
  }
  markUncacheable();
  const isBox = isNamed || (kind !== '' && (boxKinds.has(kind) || hasTickedPeer(part, kind)));
  return isBox ? { isOn: said ? undefined : false } : undefined;
}

function toggleAt(part: Element, control: Element): Toggle | undefined {
  if (!(part instanceof HTMLElement)) return undefined;
  const box = part.getBoundingClientRect();
  if (box.height < 10 || box.height > 44 || box.width > 100) return undefined;
  const holders = part === control ? [part] : [part, control];
  const toggle = asSwitch(part, box, holders) ?? asBox(part, box, holders);
  if (!toggle || holders.some((holder) => hasClass(holder, OTHER_CLASS) && !hasClass(control, SWITCH_CLASS)))
    return undefined;
  // A style sheet moves the knob for a change anywhere above it.
  markUncacheable();
  return holders.some((holder) => stateWord(holder, NEITHER)) ? { isOn: undefined } : toggle;
}

/** The toggle that a control is, or the only one among the parts of a short label. */
function toggleOf(control: Element): Toggle | undefined {
  if (control.matches(NO_TOGGLES) || control.childElementCount > 4) return undefined;
  const own = toggleAt(control, control);
  if (own || !control.firstElementChild) return own;
  const parts = control.getElementsByTagName('*');
  if (parts[MOST_PARTS] || (control.textContent?.trim().length ?? 0) > LONGEST_LABEL) return undefined;
  const found: Element[] = [];
  let toggle: Toggle | undefined;
  for (const part of parts) {
    if (part.matches('a[href],button,select,textarea,td')) return undefined;
    const isCandidate = (part.textContent?.trim().length ?? 0) <= 6 && !found.some((outer) => outer.contains(part));
    const inner = isCandidate ? toggleAt(part, control) : undefined;
    if (inner) found.push(part);
    toggle ??= inner;
  }
  return found.length === 1 ? toggle : undefined;
}

export const isPaintedToggle = (control: Element): boolean => toggleOf(control) !== undefined;

/** The tick or the word that a toggle shows is its state, and no part of its name. */
export const withoutToggleFace = (name: string, control: Element): string =>
  FACE.test(name) && isPaintedToggle(control) ? name.replace(FACE, '') : name;

export function paintedChecked(control: Element): boolean | undefined {
  const toggle = toggleOf(control);
  const input = toggle && control.querySelector<HTMLInputElement>('input[type=checkbox],input[type=radio]');
  if (!input) return toggle?.isOn;
  // An input that is kept out of sight for a form may be filled in only when that is sent.
  return toggle.isOn === !input.checked ? undefined : input.checked;
}
