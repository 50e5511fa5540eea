import { CELL_BREAK, type Control, type Line, type Part } from '../../core/view.ts';
import { rewordsItself } from '../changes/self-updating.ts';
import { numberOf } from '../dom/flat-tree.ts';
import { distanceIn, type Visibility } from '../dom/visibility.ts';
import { type Piece, type Shift, seamBetween, shifted } from './seams.ts';

/** A longer stretch of links goes on in another line, so that a part of it can be shown. */
const MOST_CONTROLS = 20;
/** Stands on each side of struck-out text, as in Markdown. */
export const STRIKE = '~~';

/** Where in the page's structure the walk is. */
export interface Place {
  block: Element;
  /** Blocks inside stay on one line, as in a table row or a card. */
  joined?: boolean;
  heading?: number;
  menu?: number;
  /** The distance at which a capture leaves a menu, of which an outline shows only the start. */
  horizon?: number;
  /** The menu is a side panel, whose like items are runs as they are in the main region. */
  isPanel?: boolean;
  run?: number;
  isRow?: boolean;
  bullet?: boolean;
  preformatted?: boolean;
  inert?: boolean;
  struck?: boolean;
  shift?: Shift;
  /** The clickable whose content this is. */
  surface?: Element;
  /** The link whose content is being read as text. */
  link?: HTMLAnchorElement;
  /** The text is told elsewhere, as a label's is by its control. */
  muted?: boolean;
  /** Inside a control, where a pointer cursor starts no new surface. */
  inControl?: boolean;
  touched?: boolean;
  selfUpdating?: boolean;
  aside?: boolean;
}

/** A line, with what only the page can know of it. */
export interface PageLine {
  line: Line;
  place: Place;
  /** Of the first thing on the line. */
  visibility: Visibility;
  texts: Text[];
  controls: Element[];
}

export const controlsOf = (line: Line): Control[] => line.parts.filter((part) => typeof part !== 'string');

/** A text, or a control's name and value. */
export const wordsOf = (part: Part): string => (typeof part === 'string' ? part : `${part.name} ${part.value ?? ''}`);

function distanceOfText(text: Text, visibility: Visibility): number {
  if (visibility.box.height < innerHeight) return visibility.distance;
  const range = new Range();
  range.selectNode(text);
  return distanceIn(visibility, range.getBoundingClientRect());
}

/** Gathers text and controls into lines. */
export class LineWriter {
  readonly lines: PageLine[] = [];
  #open: PageLine | undefined;
  #text = '';
  /** The page's text that `#text` ends in, and the edges of elements that have been passed since. */
  #last: Piece | undefined;
  #edge: 'inline' | 'box' | undefined;
  #isStruck = false;
  #isShifted = false;
  /** Names the next line. */
  lead: string | undefined;

  /** Adds text with its white space collapsed, as a browser does. */
  #flow(text: string): void {
    const collapsed = text.replace(/[\u00ad\u200b\ufeff]/g, '').replace(/\s+/g, ' ');
    this.#text += this.isInWord ? collapsed : collapsed.trimStart();
  }

  /** Whether what is written next would touch the text before it. */
  get isInWord(): boolean {
    return this.#text !== '' && this.#text.at(-1)?.trim() !== '';
  }

  /** Passes the start or the end of an element that shares its line. */
  edge(isBox: boolean): void {
    this.#edge = isBox ? 'box' : (this.#edge ?? 'inline');
  }

  /** Opens or closes a stretch of struck-out text. */
  #strike(isStruck = false): void {
    if (isStruck === this.#isStruck) return;
    this.#isStruck = isStruck;
    const end = isStruck ? this.#text.length : this.#text.trimEnd().length;
    this.#text = this.#text.slice(0, end) + STRIKE + this.#text.slice(end);
  }

  #seamBefore(piece: Piece, exact: boolean): ReturnType<typeof seamBetween> {
    if (!this.#edge || !this.isInWord || /^(\s|[.,;:)\]]+(?!\d))/.test(piece.node.data)) return undefined;
    const isBoxed = this.#edge === 'box';
    // Code is cut into many coloured pieces, and only a line's number may stand apart from them.
    if (exact && !isBoxed && !/\d/.test(this.#text.at(-1) ?? '')) return undefined;
    if (this.#last) return seamBetween(this.#last, piece, isBoxed);
    return isBoxed ? 'apart' : undefined;
  }

  #add(text: string, place: Place, exact: boolean): void {
    const indent = place.struck && !this.#isStruck ? text.length - text.trimStart().length : 0;
    const append = (part: string) => {
      if (exact) this.#text += part;
      else this.#flow(part);
    };
    if (indent > 0) append(text.slice(0, indent));
    this.#strike(place.struck);
    append(text.slice(indent));
    this.#edge = undefined;
  }

  space(): void {
    if (this.#open) this.#flow(' ');
  }

  /** Starts a line within preformatted text. */
  newline(): void {
    if (this.#open && !this.#text.endsWith('\n')) this.#text += '\n';
  }

  /** White space that is kept as it is. It may be the indent of a line that has not started yet. */
  blank(text: string): void {
    this.#text += text;
  }

  text(node: Text, visibility: Visibility, place: Place, exact = false): void {
    const open = this.#start(visibility, place, () => distanceOfText(node, visibility));
    open.texts.push(node);
    if (rewordsItself(visibility.element)) open.line.selfUpdating = true;
    const piece = { node, visibility };
    const seam = this.#seamBefore(piece, exact);
    if (seam === 'apart') this.#text += ' ';
    const shift = place.shift ?? (seam === 'apart' ? undefined : seam);
    const follows = this.isInWord && (seam !== undefined || !this.#isShifted);
    this.#add(shift ? shifted(node.data, shift, follows) : node.data, place, exact);
    this.#isShifted = shift !== undefined;
    this.#last = piece;
  }

  words(text: string, visibility: Visibility, place: Place): void {
    this.#start(visibility, place);
    if (this.#edge === 'box') this.space();
    this.#add(text, place, false);
    this.#last = undefined;
  }

  part(part: Control | typeof CELL_BREAK, visibility: Visibility, place: Place): void {
    if (!place.joined && this.#open?.controls.length === MOST_CONTROLS) this.end();
    const open = this.#start(visibility, place);
    this.#endText();
    open.line.parts.push(part);
    if (part !== CELL_BREAK) open.controls.push(visibility.element);
  }

  /** A line that stands for something else: a frame, or skipped items. */
  marker(fields: Partial<Line>, visibility: Visibility, place: Place): void {
    this.end();
    Object.assign(this.#start(visibility, place).line, fields);
    this.#open = undefined;
  }

  end(): void {
    const open = this.#open;
    this.#endText();
    if (!open) return;
    this.#open = undefined;
    if (open.line.parts.every((part) => part === CELL_BREAK)) {
      this.lines.pop();
      this.lead ??= open.line.lead;
    }
  }

  #endText(): void {
    this.#strike(false);
    const text = this.#text.trimEnd();
    if (text) this.#open?.line.parts.push(text);
    this.#text = '';
  }

  #start(visibility: Visibility, place: Place, distance = () => visibility.distance): PageLine {
    if (!this.#open) {
      const { heading, menu, run, isRow, aside } = place;
      const line = {
        node: numberOf(place.block),
        parts: [],
        distance: distance(),
        heading,
        menu,
        run,
        isRow,
        aside,
        lead: this.lead,
      };
      this.lead = undefined;
      this.#open = { line, place, visibility, texts: [], controls: [] };
      this.lines.push(this.#open);
    }
    if (place.touched) this.#open.line.touched = true;
    if (place.selfUpdating) this.#open.line.selfUpdating = true;
    return this.#open;
  }
}
