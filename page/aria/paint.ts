/** What an element's classes and colours say of its state. */

import { alphaOf, channels } from '../dom/colours.ts';
import { lineage } from '../dom/flat-tree.ts';
import type { Pseudo } from '../dom/generated-text.ts';
import { markUncacheable } from '../snapshot/line-cache.ts';
import { identifierParts } from './identifiers.ts';

export const PSEUDOS: Pseudo[] = ['::before', '::after'];
const MOST_COUSINS = 12;
const STATE_PREFIX = /^(is|has|state|mod|ui state|\w+ mod|\w+ is)$/;
const DENIAL = /(^| )(not?|non|un|in)$/;
/** A module's class ends in a hash, and a variant such as `active:bg-red` holds at all times. */
const HASH = /__[\w-]{5}$|_(?=[a-z]*\d)[a-z\d]{5,}(_\d+)?$/;
const VARIANT = /[:[]/;

const wordsOfClass = (name: string) => identifierParts(name.replace(HASH, '')).filter(Boolean).join(' ').toLowerCase();

const classWords = (element: Element): string[] =>
  [...element.classList].filter((name) => !VARIANT.test(name)).map(wordsOfClass);

export const hasClass = (element: Element, kind: RegExp): boolean =>
  classWords(element).some((words) => kind.test(words));

/**
 * The word of `states` that a class or a data attribute gives an element. It stands alone, or after `is` or the stem of
 * another class: `tab tab--selected` is a state, and `btn delete-selected` is not.
 */
export function stateWord(element: Element, states: RegExp): string | undefined {
  if (!element.hasAttributes()) return undefined;
  for (const name of element.getAttributeNames()) {
    if (!name.startsWith('data-')) continue;
    const value = element.getAttribute(name) ?? '';
    const word = name === 'data-state' ? value : value === '' || value === 'true' ? name.slice(5) : '';
    if (states.test(word)) return word;
  }
  const classes = classWords(element);
  for (const words of classes) {
    const cut = words.lastIndexOf(' ');
    const [stem, word] = [words.slice(0, Math.max(0, cut)), words.slice(cut + 1)];
    if (!states.test(word) || DENIAL.test(stem)) continue;
    if (!stem || STATE_PREFIX.test(stem)) return word;
    const isOwnLabel = element.textContent?.toLowerCase().split(/\W+/, 20).includes(word);
    if (!isOwnLabel && classes.some((other) => other !== words && `${other} `.startsWith(`${stem} `))) return word;
  }
  return undefined;
}

const over = (colour: string, under: number[]) => {
  const [levels, alpha] = [channels(colour), alphaOf(colour)];
  return under.map((level, i) => (levels[i] ?? level) * alpha + level * (1 - alpha));
};

/** The colour that an element's box shows, with all that shines through it. */
export function fillOf(element: Element | null): number[] {
  const layers: string[] = [];
  for (const next of element ? lineage(element) : []) {
    const { backgroundColor } = getComputedStyle(next);
    layers.push(backgroundColor);
    if (alphaOf(backgroundColor) === 1) break;
  }
  return layers.reduceRight((under, colour) => over(colour, under), [255, 255, 255]);
}

/** Of 255 levels, in the channel that differs most. */
export const contrast = (a: number[], b: number[]): number =>
  Math.max(...[0, 1, 2].map((i) => Math.abs((a[i] ?? 0) - (b[i] ?? 0))));

/** How far a colour is from grey. */
export const chroma = (colour: number[]): number => Math.max(...colour.slice(0, 3)) - Math.min(...colour.slice(0, 3));

export const pixels = (length: string | undefined) => Number.parseFloat(length ?? '') || 0;
export const hasBorder = (style: CSSStyleDeclaration) =>
  pixels(style.borderTopWidth) > 0 && pixels(style.borderLeftWidth) > 0;
export const isPainted = (style: CSSStyleDeclaration) =>
  alphaOf(style.backgroundColor) > 0 || style.backgroundImage !== 'none' || hasBorder(style);
export const isOnShow = (style: CSSStyleDeclaration) =>
  style.display !== 'none' &&
  style.visibility === 'visible' &&
  Number(style.opacity) > 0.05 &&
  !style.transform.startsWith('matrix(0, 0, 0, 0');

export const pseudosOf = (element: Element) =>
  PSEUDOS.map((pseudo) => getComputedStyle(element, pseudo)).filter(
    (style) => style.content !== 'none' && isOnShow(style),
  );

/** Elements of the same tag and first class in the nearest box that has any, as in the other rows of a list. */
export function cousinsOf(element: Element): Element[] {
  const kind = element.classList[0];
  if (!kind) return [];
  markUncacheable();
  for (let box = element.parentElement, level = 0; box && level < 4; box = box.parentElement, level++) {
    const all = box.getElementsByClassName(kind);
    const first = Array.from({ length: MOST_COUSINS }, (_, i) => all[i] ?? []).flat();
    const cousins = first.filter((other) => other !== element && other.localName === element.localName);
    if (cousins.length > 0) return cousins;
  }
  return [];
}
