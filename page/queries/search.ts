import type { PageApi } from '../../core/page-api.ts';
import { boundaryAt, cut, folded } from '../../core/text.ts';
import { CELL_BREAK, type Control, type Line, type Part } from '../../core/view.ts';
import { NAME_LENGTH } from '../aria/accessible-name.ts';
import { describe } from '../aria/control.ts';
import { placeholderOf } from '../aria/fallback-name.ts';
import { roleOf } from '../aria/roles.ts';
import { flushChanges } from '../changes/mutations.ts';
import { peekTransientText } from '../changes/transient-text.ts';
import { closest, elementOf, flatParent, isWithin } from '../dom/flat-tree.ts';
import { ON_HOVER } from '../dom/hover.ts';
import { exported } from '../snapshot/capture.ts';
import { generatingSelector } from '../snapshot/generated-words.ts';
import { controlsOf, type PageLine, STRIKE, wordsOf } from '../snapshot/line-writer.ts';
import { markBlocked } from '../snapshot/modal.ts';
import { Walk } from '../snapshot/walk.ts';
import { focusedTerminalText } from './terminal-text.ts';

const MOST_MATCHES = 60;
const GROUP_LINES = 6;
const GROUP_CHARACTERS = 300;
/** What may have a name that is not in its text. */
const UNWORDED = 'input,select,textarea,iframe,svg,i,[aria-label],[aria-labelledby],[title],[alt],a:empty,button:empty';

function mayShow(item: Element, words: string[], generating: string): boolean {
  const text = folded(item.textContent ?? '');
  if (words.every((word) => text.includes(word)) || item.shadowRoot || item.localName.includes('-')) return true;
  const unworded = generating ? `${UNWORDED},${generating}` : UNWORDED;
  return item.matches(unworded) || item.querySelector(unworded) !== null;
}

/** A test that is false for an item that cannot show all of the words, as its markup lacks one. */
export function itemsThatMayShow(words: string[]): (item: Element) => boolean {
  const generating = generatingSelector();
  return (item) => mayShow(item, words, generating);
}

/** Walks the whole page, passing over rows of long lists whose markup lacks one of the words. */
export function walkFor(words: string[], { onHover = true } = {}): Walk {
  flushChanges();
  const walk = new Walk({ keeps: itemsThatMayShow(words), onHover });
  markBlocked(walk.lines);
  return walk;
}

export function framesOf(walk: Walk): string[] {
  return walk.lines.flatMap(({ line }) => line.frame ?? []);
}

const textOf = (line: Line) => folded([line.lead ?? '', ...line.parts.map(wordsOf)].join(' ').replaceAll(STRIKE, ''));

const hasRole = ({ role: own }: Control, role: string | undefined) =>
  !role || own === role || (role === 'textbox' && own === 'searchbox');

/** Whether a line is, or is in, something of a role that takes no ref, such as a row or a dialog. */
function isPartOf({ line, place, visibility }: PageLine, role: string): boolean {
  if (role === 'heading' && line.heading) return true;
  return closest(place.joined ? visibility.element : place.block, (element) => roleOf(element) === role) !== undefined;
}

/** Notes on each control what it holds hidden that matches, and tells whether any does. */
function noteHiddenContent(controls: Control[], query: string): boolean {
  const notes = controls.map((control) => matchHiddenContent(control, query));
  for (const [i, control] of controls.entries()) control.note = notes[i] ?? control.note;
  return notes.some(Boolean);
}

function scoreOf(pageLine: PageLine, query: string, role: string | undefined): number {
  const { line } = pageLine;
  const controls = controlsOf(line).filter((part) => hasRole(part, role));
  const text = textOf(line);
  if (!query.split(' ').every((word) => text.includes(word))) return noteHiddenContent(controls, query) ? 4 : 0;
  if (role && controls.length === 0 && !isPartOf(pageLine, role)) return 0;
  const pieces = line.parts.map((part) => folded(typeof part === 'string' ? part : part.name));
  const at = text.indexOf(query);
  const edge = (character = ' ') => !/[\p{L}\p{N}]/u.test(character);
  const whole = at >= 0 && edge(text[at - 1]) && edge(text[at + query.length]);
  const closeness = pieces.includes(query) ? 8 : whole ? 5 : at >= 0 ? 3 : 1;
  const named = controls.some((control) => folded(wordsOf(control)).includes(query));
  const weight =
    (line.heading ? 1.5 : 0) + (named ? 1 : 0) - (line.menu === undefined ? 0 : 0.5) - (line.blocked ? 0.9 : 0);
  return 2 + closeness + weight + query.length / Math.max(text.length, 1);
}

/** The lines of the smallest box around a match that is still small: its card or form group. */
function groupAround(lines: PageLine[], at: number, words: string[]): PageLine[] {
  const own = lines[at];
  if (!own) return [];
  let group = [own];
  if (own.place.joined && !own.line.heading) return group;
  if (own.line.menu !== undefined) return group;
  let box: Element | undefined = own.place.block;
  for (let level = 0; box && box !== document.body && level < 4; level++, box = flatParent(box)) {
    const container = box;
    const near = lines
      .slice(Math.max(0, at - GROUP_LINES), at + GROUP_LINES + 1)
      .filter(({ place }) => isWithin(place.block, container));
    if (near.length > GROUP_LINES || near.reduce((sum, { line }) => sum + textOf(line).length, 0) > GROUP_CHARACTERS)
      break;
    group = near;
    const text = near.map(({ line }) => textOf(line)).join(' ');
    const complete = words.every((word) => text.includes(word)) && near.some(({ controls }) => controls.length > 0);
    if (near.length > 1 && (complete || level > 1)) break;
  }
  return group.filter(({ line }) => !line.frame);
}

/** Keeps the parts around the match, so that a long paragraph or menu shows the place that was asked for. */
function excerpt(whole: Line, query: string, role: string | undefined): Part[] {
  const word = query.split(' ')[0] ?? '';
  const isUnasked = (part: Part) =>
    typeof part !== 'string' && part.note === ON_HOVER && !folded(part.name).includes(word) && part.role !== role;
  // Of a row that is found by its words, the actions that show on hover are left out.
  const unasked = whole.parts.filter(isUnasked);
  const kept = whole.parts.filter((part) => !isUnasked(part) && (unasked.length === 0 || part !== '|'));
  const line = unasked.length > 1 && kept.length > 0 ? { ...whole, parts: kept } : whole;
  if (textOf(line).length < 300 && controlsOf(line).length < 12) return line.parts;
  const fits = (part: Part, sought: string) =>
    folded(typeof part === 'string' ? part : `${wordsOf(part)} ${part.note ?? ''}`).includes(sought) &&
    (!role || typeof part === 'string' || hasRole(part, role));
  const named = line.parts.flatMap((part, i) => (typeof part !== 'string' && folded(part.name) === query ? i : []));
  const exact = [...named, ...line.parts.flatMap((part, i) => (fits(part, query) ? i : []))].slice(0, named.length + 6);
  const firstWord = line.parts.findIndex((part) => fits(part, word));
  const hits = exact.length > 0 ? exact : [Math.max(0, firstWord)];
  const isItem = line.isRow || line.run !== undefined;
  return line.parts.flatMap((part, i): Part[] => {
    const gap = Math.min(...hits.map((hit) => Math.abs(hit - i)));
    const belongs = isItem && (i === 0 || (typeof part !== 'string' && line.parts.length < 40));
    if (gap > 1 && !belongs) return gap === 2 ? ['…'] : [];
    if (typeof part !== 'string' || part === CELL_BREAK) return [part];
    const lower = part.normalize('NFC').toLowerCase();
    const found = lower.includes(query) ? lower.indexOf(query) : folded(part).indexOf(word);
    const centre = found >= 0 ? found : hits.includes(i + 1) ? part.length : 0;
    // Cutting at spaces keeps a secret in one piece for the scrubber.
    const from = centre > 100 ? Math.max(part.indexOf(' ', centre - 100) + 1, 0) : 0;
    const start = from > centre || (from === 0 && centre > 200) ? boundaryAt(part, centre - 50) : from;
    return [(start > 0 ? '…' : '') + part.slice(start)];
  });
}

export const search: PageApi['search'] = ({ query, role }) => {
  const sought = folded(query);
  const walk = walkFor(sought.split(' '));
  const { lines } = walk;
  const scoredBy = (score: (line: PageLine, at: number) => number) =>
    lines.map((line, at) => ({ at, score: line.line.frame ? 0 : score(line, at) })).filter(({ score }) => score > 0);
  const [word = '', ...others] = sought.split(' ');
  const direct = scoredBy((line) => scoreOf(line, sought, role));
  // Failing that, the words may be spread over the lines of one card.
  const spread = (line: PageLine, at: number) => {
    const group = textOf(line.line).includes(word) ? groupAround(lines, at, others) : [];
    const text = group.map((member) => textOf(member.line)).join(' ');
    return others.every((other) => text.includes(other)) ? 1 : 0;
  };
  const scored = direct.length > 0 || others.length === 0 || role ? direct : scoredBy(spread);
  const best = (sought ? scored.sort((a, b) => b.score - a.score) : scored).slice(0, sought ? MOST_MATCHES : 200);
  const taken = new Set<PageLine>();
  const matches = best.flatMap(({ at, score }) => {
    const own = lines[at];
    if (!own || taken.has(own)) return [];
    const group = groupAround(lines, at, others).filter((member) => !taken.has(member));
    for (const member of group) taken.add(member);
    const parts = excerpt(own.line, sought, role);
    // Plain text gets a ref too, so that it can be clicked, read or scrolled to.
    const holder = own.texts.find((text) => folded(text.data).includes(sought))?.parentElement;
    const handle: Control | undefined = group.some(({ controls }) => controls.length > 0)
      ? undefined
      : describe(own.line.isRow || own.line.heading ? own.place.block : (holder ?? own.place.block), walk.rows);
    const shown = { ...own, line: { ...own.line, parts: handle ? [handle, ...parts] : parts } };
    return { score: sought ? score : 1, lines: exported(group.map((member) => (member === own ? shown : member))) };
  });
  return { matches, total: scored.length - best.length + matches.length, frames: framesOf(walk) };
};

export const showsText: PageApi['showsText'] = (text) => {
  const sought = folded(text);
  const walk = walkFor(sought.split(' '), { onHover: false });
  const shown = walk.lines.map(({ line }) => textOf(line)).join(' ');
  const found =
    shown.includes(sought) ||
    folded(document.title) === sought ||
    folded(focusedTerminalText()).includes(sought) ||
    peekTransientText().some((message) => folded(message).includes(sought));
  return { found, frames: framesOf(walk) };
};

const spaced = (text: string) => ` ${text.replace(/[\s.,;:!?()"]+/g, ' ').trim()} `;

/** Says what matches a search among the things that a control holds but does not show: options, hints, folded text. */
function matchHiddenContent({ node }: Control, query: string): string | undefined {
  const element = elementOf(node);
  if (!element) return undefined;
  const { parentElement: details } = element;
  if (element.localName === 'summary' && details instanceof HTMLDetailsElement && !details.open) {
    // The text is not shown, so the scrubber cannot vouch for it. Whole words keep a secret from being spelt out.
    return spaced(folded(details.textContent ?? '')).includes(spaced(query)) ? 'open it for the match' : undefined;
  }
  const options = element instanceof HTMLSelectElement ? [...element.options] : [];
  const held = [
    ...options.map(({ label }) => ({ kind: 'has option', text: label })),
    { kind: 'placeholder', text: placeholderOf(element) },
    { kind: 'title', text: element.getAttribute('title') ?? '' },
  ];
  const match =
    held.find(({ text }) => folded(text) === query) ?? held.find(({ text }) => folded(text).includes(query));
  return match && `${match.kind}: ${cut(match.text, NAME_LENGTH)}`;
}
