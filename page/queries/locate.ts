import { bestOf, type Candidate, type PageApi } from '../../core/page-api.ts';
import { ANY_NAME, type Lookup } from '../../core/target.ts';
import { cut, folded, squeeze } from '../../core/text.ts';
import { type Control, inSameRow } from '../../core/view.ts';
import { prepare } from '../actions/prepare.ts';
import { describe, fieldValue } from '../aria/control.ts';
import { bareName } from '../aria/display-name.ts';
import { hasShadowProbes, hasUnaskedListeners } from '../dom/cdp-probes.ts';
import { deepActiveElement, deepQuery, elementOf } from '../dom/flat-tree.ts';
import { ON_HOVER } from '../dom/hover.ts';
import { isShown } from '../dom/visibility.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { guardsSecret, probesSecret } from '../secrets/secrets.ts';
import { controlsOf } from '../snapshot/line-writer.ts';
import type { Walk } from '../snapshot/walk.ts';
import { framesOf, walkFor } from './search.ts';

const MOST_CANDIDATES = 50;
const TEXT_RANK = 3;
const HIDDEN_RANK = 4;

type ByName = Extract<Lookup, { by: 'name' }>;

/** A name that the outline cut short matches by its beginning. */
function rankOf(name: string, sought: string): number | undefined {
  if (name === squeeze(sought)) return 0;
  if (bareName(name) === bareName(sought)) return 1;
  return sought.endsWith('…') && folded(name).startsWith(folded(sought.slice(0, -1))) ? 2 : undefined;
}

function isInRow({ rowText }: Control, row: string | undefined): boolean {
  return !row || inSameRow(row, rowText) || rowText.split(' | ').some((piece) => folded(piece) === folded(row));
}

function byName(walk: Walk, { name, role, row }: ByName): Candidate[] {
  return walk.lines
    .flatMap(({ line, texts, place }) => {
      const blocked = line.blocked === true;
      const controls = controlsOf(line).flatMap((control) => {
        const byFace =
          control.role === 'button' && control.value && rankOf(control.value, name) !== undefined ? 2 : undefined;
        const rank = !role || control.role === role ? (rankOf(control.name, name) ?? byFace) : undefined;
        // What is in sight comes before its namesake that a hover would show.
        return rank === undefined ? [] : { control, rank: rank + (control.note === ON_HOVER ? 0.5 : 0), blocked };
      });
      if (controls.length > 0) return controls;
      const whole = line.parts.some((part) => typeof part === 'string' && rankOf(part, name) !== undefined);
      const piece = texts.find((text) => rankOf(squeeze(text.data), name) !== undefined)?.parentElement;
      const holder = role && whole ? place.block : (piece ?? (whole ? place.block : undefined));
      const control = holder && describe(holder, walk.rows);
      return control && (!role || control.role === role) ? { control, rank: TEXT_RANK, blocked } : [];
    })
    .filter(({ control }) => isInRow(control, row));
}

/** The outline folds a native list's options. They are meant by their role, or while their list has the focus. */
function nativeOptions({ name, role }: ByName): Candidate[] {
  const lists = role === 'option' ? deepQuery('select').filter(isShown) : role ? [] : [deepActiveElement()];
  return lists
    .flatMap((list) => (list instanceof HTMLSelectElement ? [...list.options] : []))
    .flatMap((option) => {
      const rank = rankOf(squeeze(option.label), name);
      const control = rank === undefined ? undefined : describe(option);
      return control && rank !== undefined ? { control, rank, blocked: false } : [];
    });
}

function select(selector: string): Element[] | undefined {
  try {
    return probesSecret(selector) ? [] : deepQuery(selector);
  } catch {
    return undefined;
  }
}

const wordsIn = (name: string) => folded(name.replace(/…$/, '')).split(' ');

const walkTo = ({ name, row = '' }: ByName) =>
  walkFor(wordsIn(name === ANY_NAME ? (row.split(' | ').at(-1) ?? '') : name));

function candidatesFor(lookup: Lookup): ReturnType<PageApi['lookUp']> {
  if (lookup.by === 'css') {
    const elements = select(lookup.selector);
    if (!elements) return { invalid: true };
    const candidates = elements.slice(0, MOST_CANDIDATES).flatMap((element) => {
      const control = describe(element);
      return control ? { control, rank: isShown(element) ? 0 : HIDDEN_RANK, blocked: false } : [];
    });
    return { candidates, near: [], frames: candidates.some(({ rank }) => rank === 0) ? [] : framesOf(walkFor(['\0'])) };
  }
  const walk = walkTo(lookup);
  const named = byName(walk, lookup);
  const candidates = (named.length > 0 ? named : nativeOptions(lookup))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CANDIDATES);
  const sought = folded(lookup.name);
  const resembles = ({ name }: Control) =>
    folded(name).includes(sought) || (name.length > 2 && sought.includes(folded(name)));
  const gap = ({ name }: Control) => Math.abs(name.length - sought.length);
  const alike = candidates.length > 0 ? [] : walk.lines.flatMap(({ line }) => controlsOf(line)).filter(resembles);
  const near = alike.sort((a, b) => gap(a) - gap(b)).slice(0, 5);
  return { candidates, near, frames: framesOf(walk) };
}

export const lookUp: PageApi['lookUp'] = (lookup, intent) => {
  const found = candidatesFor(lookup);
  // The gate must judge the element as it is just before the input, so the engine may have nothing else to ask first.
  if (!intent || 'invalid' in found || found.frames.length > 0 || hasUnaskedListeners() || hasShadowProbes())
    return found;
  const [only, rival] = bestOf(found.candidates);
  return { ...found, prepared: (only && !rival && prepare(only.control.node, intent)) || undefined };
};

export const extract: PageApi['extract'] = (lookup) => {
  const elements =
    lookup.by === 'css'
      ? select(lookup.selector)
      : byName(walkTo(lookup), lookup).flatMap(({ control }) => elementOf(control.node) ?? []);
  if (!elements) return { invalid: true };
  const sample = elements.slice(0, 100).map((element) => {
    const value = fieldValue(element);
    if (value !== undefined) return guardsSecret(element) ? '' : value;
    return squeeze(element instanceof HTMLElement ? element.innerText : (element.textContent ?? ''));
  });
  return { result_count: elements.length, sample: sample.map((text) => cut(text, 2_000)) };
};

/** The document's markup, less scripts and whatever fields hold. */
export function markup(): string {
  const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
  for (const element of copy.querySelectorAll(`script,${OVERLAY_TAG}`)) element.remove();
  for (const field of copy.querySelectorAll('input:not([type=submit],[type=button],[type=checkbox],[type=radio])'))
    field.removeAttribute('value');
  for (const field of copy.querySelectorAll('textarea')) field.textContent = '';
  return copy.outerHTML;
}
