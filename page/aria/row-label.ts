import { digestOf } from '../../core/digest.ts';
import { cut, squeeze } from '../../core/text.ts';
import type { Identity } from '../../core/view.ts';
import { flatChildren, flatParent, lineage } from '../dom/flat-tree.ts';
import { SplitRows } from '../dom/split-rows.ts';
import { isRendered } from '../dom/visibility.ts';
import { editorBehind } from '../fields/editor-textarea.ts';

const ROWS = 'tr,li,[role=row],[role=listitem],[role=treeitem],article';
const VALUE_HOLDERS = 'script,style,select,textarea,[role=combobox],[contenteditable]';
/** A row is read up to this many pieces outside its controls, or else the most. */
const PLAIN_PIECES = 4;
const MOST_PIECES = 7;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,caption,summary,header,[role=heading]';
const RECORD_ID = /^(data-(.+-)?(id|key|uid|uuid)|row-id)$/;
export const TALLEST_ROW = 600;

type RowLabel = Omit<Identity, 'role' | 'name'>;

interface Piece {
  text: string;
  inControl: boolean;
}

/** What like siblings have in common. */
export function kindOf(element: Element): string {
  const tag = element.localName;
  if (tag === 'tr') return element.querySelector('td') ? tag : 'head';
  if (tag === 'li') return tag;
  return `${tag} ${element.getAttribute('role') ?? element.classList[0]?.replace(/\d+/g, '') ?? ''}`;
}

function isTwin(element: Element, other: Element | null): other is Element {
  if (!other || kindOf(other) !== kindOf(element)) return false;
  if (element.matches(ROWS)) return true;
  const shape = (card: Element) => `${card.firstElementChild?.localName} ${card.firstElementChild?.classList[0]}`;
  return shape(other) === shape(element) && Math.abs(other.childElementCount - element.childElementCount) <= 1;
}

function twinsOf(element: Element): Element[] {
  return [element.previousElementSibling, element.nextElementSibling].filter((other) => isTwin(element, other));
}

const isFull = (pieces: Piece[]) =>
  pieces.length >= MOST_PIECES || pieces.filter(({ inControl }) => !inControl).length >= PLAIN_PIECES;

/** The id of the record that an element shows, where an attribute gives it. */
export function recordId(element: Element): string | undefined {
  const name = element.getAttributeNames().find((each) => RECORD_ID.test(each) && !each.includes('test'));
  return (name && element.getAttribute(name)) || undefined;
}

function collect(element: Element, pieces: Piece[], inControl: boolean): void {
  let text = '';
  const flush = () => {
    const piece = squeeze(text);
    if (piece && !isFull(pieces)) pieces.push({ text: cut(piece, 200), inControl });
    text = '';
  };
  for (const child of flatChildren(element)) {
    if (isFull(pieces)) return;
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && !child.matches(VALUE_HOLDERS)) {
      flush();
      if (isRendered(child) || child instanceof HTMLSlotElement)
        collect(child, pieces, inControl || child.matches('a,button,[role=button]'));
    }
  }
  flush();
}

/** Finds the rows that elements are in. It remembers, so one serves for one look at the page. */
export class Rows {
  readonly split = new SplitRows();
  readonly #pieces = new Map<Element, Piece[]>();
  readonly #isRow = new Map<Element, boolean>();
  readonly #labels = new Map<Element, RowLabel>();
  readonly #scopes = new Map<Element, number | undefined>();

  labelOf(element: Element): RowLabel {
    // The words around an editor or a terminal are mostly its own text, which typing changes.
    const row = editorBehind(element) ? undefined : this.rowOf(element);
    return row ? this.labelOfRow(row) : { row: '', rowText: '', scope: this.#scopeOf(flatParent(element)) };
  }

  labelOfRow(row: Element): RowLabel {
    let label = this.#labels.get(row);
    if (!label) {
      const id = recordId(row);
      label = { ...this.#wordsOf(row), key: id ? digestOf(id) : undefined, scope: this.#scopeOf(flatParent(row)) };
      this.#labels.set(row, label);
    }
    return label;
  }

  /** The nearest section that starts with a heading and has a like one beside it. A count is no part of the heading. */
  #scopeOf(element: Element | undefined): number | undefined {
    if (!element || this.#scopes.has(element)) return element && this.#scopes.get(element);
    const first = element.firstElementChild;
    const heading = first?.matches(HEADINGS) && twinsOf(element).length > 0 && this.#piecesOf(first)[0]?.text;
    const scope = heading ? digestOf(heading.replace(/\s*\(\d+\)/, '')) : this.#scopeOf(flatParent(element));
    this.#scopes.set(element, scope);
    return scope;
  }

  /** The label runs up to the first words that tell the row from its neighbours: a number alone may be a position. */
  #wordsOf(row: Element): RowLabel {
    const pieces = this.#piecesOf(row);
    const twins = twinsOf(row).map((twin) => this.#piecesOf(twin));
    const tells = (piece: Piece, i: number) =>
      twins.length > 0 ? twins.some((twin) => twin[i]?.text !== piece.text) : !piece.inControl;
    const worded = pieces.findIndex((piece, i) => /\p{L}/u.test(piece.text) && tells(piece, i));
    const last = worded >= 0 ? worded : pieces.findIndex(tells);
    const texts = pieces.map((piece) => piece.text);
    return { row: (last >= 0 ? texts.slice(0, last + 1) : texts).join(' | '), rowText: texts.join(' | ') };
  }

  #piecesOf(row: Element): Piece[] {
    let pieces = this.#pieces.get(row);
    if (!pieces) {
      pieces = [];
      for (const part of this.split.partsOf(row) ?? [row]) collect(part, pieces, false);
      this.#pieces.set(row, pieces);
    }
    return pieces;
  }

  #counts(element: Element): boolean {
    let counts = this.#isRow.get(element);
    if (counts === undefined) {
      const candidate =
        element.matches(ROWS) ||
        (element.localName !== 'td' && element.childElementCount > 0 && twinsOf(element).length > 0);
      // A page laid out as one table row, or as two like columns, is no row.
      counts = candidate && element.getBoundingClientRect().height < TALLEST_ROW;
      this.#isRow.set(element, counts);
    }
    return counts;
  }

  /** The nearest row that says more than the control itself, as a row's list of actions does not. */
  rowOf(control: Element): Element | undefined {
    let nearest: Element | undefined;
    let level = 0;
    for (const element of lineage(control)) {
      if (element === document.body || ++level > 12) break;
      if (element === control ? !element.matches(ROWS) : !this.#counts(element)) continue;
      if (element === control || element.localName === 'tr') return element;
      const pieces = this.#piecesOf(element);
      if (pieces.some((piece) => !piece.inControl)) return element;
      const twin = twinsOf(element)[0];
      if (twin && pieces.length > 1 && this.#piecesOf(twin).at(-1)?.text === pieces.at(-1)?.text) return element;
      if (element.matches(ROWS)) nearest ??= element;
    }
    return nearest;
  }
}
