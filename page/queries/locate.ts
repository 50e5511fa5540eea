import { bestOf, type Candidate, type PageApi } from '../../core/page-api.ts';
import type { Missing } from '../../core/query-api.ts';
import { ANY_NAME, type Lookup } from '../../core/target.ts';
import { cut, folded, squeeze } from '../../core/text.ts';
import { type Control, inSameRow } from '../../core/view.ts';
import { prepare } from '../actions/prepare.ts';
import { describe, fieldValue } from '../aria/control.ts';
import { bareName, visibleText } from '../aria/display-name.ts';
import { placeholderOf } from '../aria/fallback-name.ts';
import { hasShadowProbes, hasUnaskedListeners } from '../dom/cdp-probes.ts';
import { deepActiveElement, deepQuery, elementOf } from '../dom/flat-tree.ts';
import { ON_HOVER, visibilityOnHover } from '../dom/hover.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { entryOf } from '../fields/fields.ts';
import { triggerOf } from '../gate/trigger.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { guardsSecret, probesSecret } from '../secrets/secrets.ts';
import { controlsOf, wordsOf } from '../snapshot/line-writer.ts';
import type { Walk } from '../snapshot/walk.ts';
import { FITS, Mentions, nearest } from './scope.ts';
import { framesOf, walkFor } from './search.ts';

const MOST_CANDIDATES = 50;
const MOST_NEAR = 5;
/** The engine shows only the end, so a secret that is cut here is never seen in part. */
const LONGEST_LEAD = 600;
const FACE_RANK = 2;
const TEXT_RANK = 3;
const VALUE_RANK = 3.4;
const HIDDEN_RANK = 4;

type ByName = Extract<Lookup, { by: 'name' }>;
/** With the index of its line. */
type Placed = Candidate & { at: number };

/** A name that the outline cut short matches by its beginning. */
function rankOf(name: string, { name: sought, isWholeName }: ByName): number | undefined {
  if (name === squeeze(sought)) return 0;
  if (bareName(name) === bareName(sought)) return 1;
  return !isWholeName && sought.endsWith('…') && folded(name).startsWith(folded(sought.slice(0, -1))) ? 2 : undefined;
}

/** What a person would call a control by, besides its name: the words on its face, its placeholder or its value. */
function rankByFace(control: Control, element: Element | undefined, lookup: ByName): number | undefined {
  const { name, role } = lookup;
  const fits = (text: string | undefined) => Boolean(text) && rankOf(squeeze(text ?? ''), lookup) !== undefined;
  if (!element) return undefined;
  // What was just typed in a search box must not stand in for the suggestion that has yet to come.
  if (entryOf(element))
    return fits(placeholderOf(element)) ? FACE_RANK : role && fits(control.value) ? VALUE_RANK : undefined;
  if (fits(control.value)) return control.role === 'button' ? FACE_RANK : VALUE_RANK;
  const visibility =
    folded(control.name).includes(folded(name)) && (visibilityOnHover(element) ?? visibilityOf(element));
  return visibility && fits(visibleText(visibility)) ? FACE_RANK : undefined;
}

function byName(walk: Walk, lookup: ByName): Placed[] {
  const { role } = lookup;
  return walk.lines.flatMap(({ line, texts, place, controls: elements }, at) => {
    const blocked = line.blocked === true;
    const controls = controlsOf(line).flatMap((control, i) => {
      if (role && control.role !== role) return [];
      const rank = rankOf(control.name, lookup) ?? rankByFace(control, elements[i], lookup);
      // What is in sight comes before its namesake that a hover would show.
      return rank === undefined ? [] : { control, rank: rank + (control.note === ON_HOVER ? 0.5 : 0), blocked, at };
    });
    if (controls.length > 0) return controls;
    const whole = line.parts.some((part) => typeof part === 'string' && rankOf(part, lookup) !== undefined);
    const piece = texts.find((text) => rankOf(squeeze(text.data), lookup) !== undefined)?.parentElement;
    const holder = role && whole ? place.block : (piece ?? (whole ? place.block : undefined));
    const control = holder && describe(holder, walk.rows);
    return control && (!role || control.role === role) ? { control, rank: TEXT_RANK, blocked, at } : [];
  });
}

/** A row may be given as a reply prints it, with `|` between its cells. */
const cellsOf = (row: string) => row.split(' | ').filter((cell) => cell.trim());

/** Those of the candidates that stand with the row's text, as near to it as any does. */
function inRow(walk: Walk, candidates: Placed[], { row, isWholeRow }: ByName): Placed[] {
  if (!row) return candidates;
  const cells = cellsOf(row).map((cell) => new Mentions(walk.lines, walk.rows, cell, isWholeRow));
  const scoped = candidates.flatMap((candidate) => {
    const element = elementOf(candidate.control.node);
    if (!element) return [];
    // The label by which a trace knows the row.
    if (inSameRow(row, candidate.control.rowText))
      return { candidate, element, box: walk.rows.rowOf(element) ?? element, fit: FITS.cell };
    const scopes = cells.flatMap((cell) => cell.scopeOf(element, candidate.at) ?? []);
    const [first] = scopes;
    if (!first || scopes.length < cells.length) return [];
    const fit = Math.max(cells.length > 1 ? FITS.words : FITS.cell, ...scopes.map((scope) => scope.fit));
    return { candidate, element, box: first.box, fit, group: cells[0]?.groupOf(element) };
  });
  const open = scoped.filter(({ candidate }) => !candidate.blocked);
  // Each frame answers for itself, so the rank has to tell the fit too.
  return nearest(open.length > 0 ? open : scoped, walk.rows).map(({ candidate, fit }) => ({
    ...candidate,
    rank: candidate.rank + fit / 10,
  }));
}

/** The words that lead up to a candidate, from its own line or the one above. */
function wordsBefore({ lines }: Walk, { control, at }: Placed): string {
  const parts = lines[at]?.line.parts ?? [];
  const index = parts.findIndex((part) => typeof part !== 'string' && part.node === control.node);
  const earlier = [...(lines[at - 1]?.line.parts ?? []), ...parts.slice(0, Math.max(0, index))];
  return earlier.slice(-8).map(wordsOf).join(' ').slice(-LONGEST_LEAD);
}

/** The outline folds a native list's options. They are meant by their role, or while their list has the focus. */
function nativeOptions(lookup: ByName): Placed[] {
  const { role } = lookup;
  const lists = role === 'option' ? deepQuery('select').filter(isShown) : role ? [] : [deepActiveElement()];
  return lists
    .flatMap((list) => (list instanceof HTMLSelectElement ? [...list.options] : []))
    .flatMap((option) => {
      const rank = rankOf(squeeze(option.label), lookup);
      const control = rank === undefined ? undefined : describe(option);
      return control && rank !== undefined ? { control, rank, blocked: false, at: -1 } : [];
    });
}

export function select(selector: string): Element[] | undefined {
  try {
    return probesSecret(selector) ? [] : deepQuery(selector);
  } catch {
    return undefined;
  }
}

const wordsIn = (name: string) => folded(name.replace(/(…|\.\.\.)$/, '')).split(' ');

const walkTo = ({ name, row = '' }: ByName) => walkFor(wordsIn(name === ANY_NAME ? (cellsOf(row).at(-1) ?? '') : name));

/** What the caller may have meant: the row's other controls, the control in other rows, or those of a like name. */
function missOf(walk: Walk, lookup: ByName, named: Placed[]): { near: Control[]; missing?: Missing } {
  const { name, row, isWholeRow } = lookup;
  if (row) {
    const around = name === ANY_NAME ? walk : walkTo({ by: 'name', name: ANY_NAME, row });
    const all = around.lines.flatMap(({ line }, at) =>
      controlsOf(line).map((control) => ({ control, rank: 0, blocked: line.blocked === true, at })),
    );
    const isThere = cellsOf(row).every((cell) => !new Mentions(around.lines, around.rows, cell, isWholeRow).isEmpty);
    const near = isThere ? inRow(around, all, lookup) : named.slice(0, 3);
    return { near: near.slice(0, MOST_NEAR * 2).map(({ control }) => control), missing: isThere ? 'control' : 'row' };
  }
  const sought = folded(name);
  const resembles = (control: Control) =>
    folded(control.name).includes(sought) || (control.name.length > 2 && sought.includes(folded(control.name)));
  const gap = (control: Control) => Math.abs(control.name.length - sought.length);
  const alike = walk.lines.flatMap(({ line }) => controlsOf(line)).filter(resembles);
  return { near: alike.sort((a, b) => gap(a) - gap(b)).slice(0, MOST_NEAR) };
}

/**
 * Links of one name that only lead to one address, as in a page's header and footer, are one choice. In like rows, or
 * with data of their own, they may still each stand for a record.
 */
function withoutSameLinks(found: Placed[], { rows }: Walk): Placed[] {
  const best = bestOf(found);
  const links = best
    .flatMap(({ control }) => elementOf(control.node) ?? [])
    .filter((link) => link instanceof HTMLAnchorElement);
  if (best.length < 2 || links.length < best.length) return found;
  const ways = new Set(links.map(({ href, target, dataset }) => JSON.stringify([href, target, dataset])));
  const lists = links.flatMap((link) => rows.rowOf(link)?.parentElement ?? []);
  const areSame = ways.size === 1 && new Set(lists).size === lists.length;
  return areSame && links.every((link) => triggerOf(link, { verb: 'click' }).effect === 'link')
    ? best.slice(0, 1)
    : found;
}

export function candidatesFor(lookup: Lookup, isForClick: boolean): ReturnType<PageApi['lookUp']> {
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
  const all = inRow(walk, named.length > 0 ? named : nativeOptions(lookup), lookup)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CANDIDATES);
  const found = isForClick ? withoutSameLinks(all, walk) : all;
  const candidates = found.map((each) => {
    const { control, rank, blocked } = each;
    return { control, rank, blocked, before: found.length > 1 ? wordsBefore(walk, each) : undefined };
  });
  const miss = candidates.length > 0 ? { near: [] } : missOf(walk, lookup, named);
  return { candidates, ...miss, frames: framesOf(walk) };
}

export const lookUp: PageApi['lookUp'] = (lookup, isForClick, intent) => {
  const found = candidatesFor(lookup, isForClick);
  // The gate must judge the element as it is just before the input, so the engine may have nothing else to ask first.
  if (!intent || 'invalid' in found || found.frames.length > 0 || hasUnaskedListeners() || hasShadowProbes())
    return found;
  const [only, rival] = bestOf(found.candidates);
  return { ...found, prepared: (only && !rival && prepare(only.control.node, intent)) || undefined };
};

function elementsNamed(lookup: ByName): Element[] {
  const walk = walkTo(lookup);
  return inRow(walk, byName(walk, lookup), lookup).flatMap(({ control }) => elementOf(control.node) ?? []);
}

export const extract: PageApi['extract'] = (lookup) => {
  const elements = lookup.by === 'css' ? select(lookup.selector) : elementsNamed(lookup);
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
