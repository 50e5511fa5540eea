/** The `in "TEXT"` of a target: which elements stand in a row, card, section or dialog that holds the text. */
import { folded } from '../../core/text.ts';
import { CELL_BREAK } from '../../core/view.ts';
import type { Rows } from '../aria/row-label.ts';
import { closest, isWithin, lineage } from '../dom/flat-tree.ts';
import { entryOf } from '../fields/fields.ts';
import { controlsOf, type PageLine, wordsOf } from '../snapshot/line-writer.ts';

/** How well a text holds what is sought. Lower is better. */
export const FITS = { cell: 0, words: 1, part: 2 } as const;

/** The box in which an element and the text stand together. */
interface Scope {
  box: Element;
  fit: number;
}

interface Mention {
  holder: Element;
  fit: number;
  /** The index of its line. */
  at: number;
  /** It is a field's value, which names a row but no form: a search box holds the words of the row that it found. */
  isEntered?: boolean;
}

const DIALOGS = 'dialog,[role=dialog],[role=alertdialog]';
const BOXES = `${DIALOGS},section,fieldset,form,article,aside,nav,details,figure,table,[role=region],[role=group],[role=radiogroup],[role=form],[role=tabpanel],[role=navigation]`;
const LABELLED_FIELDS = 'input:not([type=checkbox],[type=radio],[type=button],[type=submit]),select,textarea';

const isAlphanumeric = (character = '') => /[\p{L}\p{N}]/u.test(character);
const isDigit = (character = '') => /\d/.test(character);

/** A number is never matched in part, or "Order 17" would be found in "Order 170" once its own row has gone. */
function fitOf(whole: string, sought: string, isCut: boolean): number | undefined {
  const text = folded(whole);
  if (text === sought) return FITS.cell;
  let best: number | undefined;
  for (let at = text.indexOf(sought); at >= 0 && best !== FITS.words; at = text.indexOf(sought, at + 1)) {
    const edges = [[text[at - 1], sought[0]], ...(isCut ? [] : [[sought.at(-1), text[at + sought.length]]])];
    if (edges.some((pair) => pair.every(isDigit))) continue;
    best = edges.some((pair) => pair.every(isAlphanumeric)) ? FITS.part : FITS.words;
  }
  return best;
}

/** The words stand apart, as "Ann" does in "Ann (admin)" and does not in "Ann Lee" or "Ann-Marie". A number may have a label. */
function standsApart(whole: string, sought: string): boolean {
  const text = folded(whole);
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) {
    const joinsLeft = isDigit(sought[0]) ? /[\p{L}\p{N}][-.,/]?$/u : /[\p{L}\p{N}].?$/u;
    if (!joinsLeft.test(text.slice(0, at)) && !/^(?![,.:;] ).?[\p{L}\p{N}]/u.test(text.slice(at + sought.length)))
      return true;
  }
  return false;
}

const unspaced = (text: string) => folded(text).replaceAll(' ', '');

interface Sought {
  sought: string;
  isCut: boolean;
  isWhole: boolean;
}

function mentionsIn(
  { line, texts, controls, place }: PageLine,
  at: number,
  { sought, isCut, isWhole }: Sought,
): Mention[] {
  const fitIn = (text: string) => (isWhole && !standsApart(text, sought) ? undefined : fitOf(text, sought, isCut));
  const worded = line.parts.map((part) => (part === CELL_BREAK ? part : `${wordsOf(part)} `)).join('');
  const inLine = fitOf(worded, sought, isCut);
  if (inLine === undefined)
    return fitIn(line.lead ?? '') === undefined ? [] : [{ holder: place.block, fit: FITS.words, at }];
  const pieces: { holder?: Element | null; text: string; isEntered?: boolean }[] = [
    ...texts.map((text) => ({ holder: text.parentElement, text: text.data })),
    ...controlsOf(line).flatMap(({ name, value = '' }, i) => {
      const holder = controls[i];
      // A name such as `Edit “Bolt”` may stand for a cell that reads just `Bolt`.
      const caption = fitOf(name, sought, isCut) === undefined ? '' : (holder?.textContent ?? '');
      return [
        { holder, text: name },
        { holder, text: caption },
        { holder, text: value, isEntered: holder && entryOf(holder) !== undefined },
      ];
    }),
  ];
  const own = pieces.flatMap(({ holder, text, isEntered }) => {
    const fit = fitIn(text);
    return holder && fit !== undefined ? { holder, fit, at, isEntered } : [];
  });
  if (own.length > 0) return own;
  // The words run over several elements, and belong to the smallest that has them all.
  const spans = (element: Element) =>
    element === place.block || unspaced(element.textContent).includes(unspaced(sought));
  const holders = new Set(pieces.flatMap(({ holder }) => (holder && closest(holder, spans)) || []));
  const isCell = worded.split(CELL_BREAK).some((cell) => fitIn(cell) === FITS.cell);
  if (isWhole && !isCell) return [];
  return [...holders]
    .filter((holder) => ![...holders].some((inner) => inner !== holder && isWithin(inner, holder)))
    .map((holder) => ({ holder, fit: isCell ? FITS.cell : inLine, at }));
}

/** A card has an edge all round. */
function isCard(element: Element): boolean {
  if (element.childElementCount < 2 || element.matches('td,th,main,body,html')) return false;
  const style = getComputedStyle(element);
  const widths = [style.borderTopWidth, style.borderRightWidth, style.borderBottomWidth, style.borderLeftWidth];
  return style.boxShadow !== 'none' || widths.every((width) => width !== '0px');
}

const keepBest = (fits: Map<Element, number>, element: Element, fit: number) =>
  fits.set(element, Math.min(fit, fits.get(element) ?? fit));

/** The places at which a page's lines hold one text. */
export class Mentions {
  /** Every element that holds the text, however deep. */
  readonly #holders = new Map<Element, number>();
  /** The boxes whose own text it is. Words in one row of a list say nothing of the other rows, or of its toolbar. */
  readonly #boxes = new Map<Element, number>();
  /** The lines under a heading that holds it. */
  readonly #sections: (Scope & { from: number; to: number })[] = [];

  constructor(
    lines: PageLine[],
    private readonly rows: Rows,
    text: string,
    isWhole = false,
  ) {
    const isCut = !isWhole && /(…|\.\.\.)$/.test(text);
    const sought = folded(isCut ? text.replace(/(…|\.\.\.)$/, '') : text);
    for (const mention of sought ? lines.flatMap((line, at) => mentionsIn(line, at, { sought, isCut, isWhole })) : []) {
      const { holder, fit } = mention;
      // An item of a tree holds its children, and is still not named by them.
      const item = closest(holder, '[role=treeitem]');
      for (const element of lineage(holder))
        if (element === item || element.role !== 'treeitem') keepBest(this.#holders, element, fit);
      if (mention.isEntered) continue;
      const box = this.#boxOf(holder);
      if (box) keepBest(this.#boxes, box, fit);
      this.#addSection(lines, mention, box);
    }
  }

  get isEmpty(): boolean {
    return this.#holders.size === 0;
  }

  /** The nearest box around an element, on line `at`, that the text names. */
  scopeOf(element: Element, at: number): Scope | undefined {
    const row = this.rows.rowOf(element);
    const section = this.#sections.findLast(({ box, from, to }) => at >= from && at < to && isWithin(element, box));
    for (const box of lineage(element)) {
      const isOwn = box === row || (box.matches(DIALOGS) && !(row && isWithin(row, box)));
      const fit = (isOwn ? this.#holders : this.#boxes).get(box) ?? (box === section?.box ? section.fit : undefined);
      if (fit !== undefined) return { box, fit };
    }
    return undefined;
  }

  /** The smallest element that holds both an element and the text. */
  groupOf(element: Element): Element | undefined {
    return closest(element, (at) => this.#holders.has(at));
  }

  #boxOf(holder: Element): Element | undefined {
    // The lines of a form and the paragraphs of a text are alike, but no records.
    const row = holder.matches(LABELLED_FIELDS) && !holder.closest('tr') ? undefined : this.rows.rowOf(holder);
    return closest(holder, (at) => (at === row && at.localName !== 'p') || at.matches(BOXES) || isCard(at));
  }

  /** A heading names what follows it, up to the next of its level, as far as the element that holds both. */
  #addSection(lines: PageLine[], { holder, fit, at }: Mention, within: Element | undefined): void {
    const level = lines[at]?.line.heading;
    if (!level) return;
    const next = lines.findIndex(({ line }, i) => i > at && line.heading !== undefined && line.heading <= level);
    const first = lines[at + 1]?.visibility.element;
    const box = first && closest(holder, (element) => isWithin(first, element));
    if (box && (!within || (box !== within && isWithin(box, within))))
      this.#sections.push({ box, fit, from: at, to: next < 0 ? lines.length : next });
  }
}

/** Of those in the same box or in boxes that hold each other, the ones that stand nearest to the text. */
export function nearest<Item extends Scope & { element: Element; group?: Element }>(items: Item[], rows: Rows): Item[] {
  const fit = items.reduce((least, item) => Math.min(least, item.fit), Number.POSITIVE_INFINITY);
  const fitting = items.filter((item) => item.fit === fit);
  const outer = new Set(fitting.flatMap(({ box }) => [...lineage(box)].slice(1)));
  const inner = fitting.filter(({ box }) => !outer.has(box));
  const isNested = ({ element, box }: Item) => {
    const row = rows.rowOf(element);
    const own = closest(element, (at) => at === box || at === row || at.matches(BOXES));
    return own !== box;
  };
  const direct = new Set(inner.flatMap((item) => (isNested(item) ? [] : item.box)));
  const own = inner.filter((item) => !direct.has(item.box) || !isNested(item));
  // A row is named as a whole. In any other box, the text may share an element with only some of them.
  const wider = new Set(own.flatMap(({ group }) => (group ? [...lineage(group)].slice(1) : [])));
  return own.filter(({ element, box, group }) => box === rows.rowOf(element) || !group || !wider.has(group));
}
