import { CELL_BREAK, type Control, type Line, type Part } from '../../core/view.ts';
import { rewordsItself } from '../changes/self-updating.ts';
import { numberOf } from '../dom/flat-tree.ts';
import { distanceIn, type Visibility } from '../dom/visibility.ts';

/** A longer stretch of links goes on in another line, so that a part of it can be shown. */
const MOST_CONTROLS = 20;

/** Where in the page's structure the walk is. */
export interface Place {
  block: Element;
  /** Blocks inside stay on one line, as in a table row or a card. */
  joined?: boolean;
  heading?: number;
  menu?: number;
  /** The distance at which a capture leaves a menu, of which an outline shows only the start. */
  horizon?: number;
  run?: number;
  isRow?: boolean;
  bullet?: boolean;
  preformatted?: boolean;
  inert?: boolean;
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
  /** Names the next line. */
  lead: string | undefined;

  /** Adds text with its white space collapsed, as a browser does. */
  #flow(text: string): void {
    const collapsed = text.replace(/[\u00ad\u200b\ufeff]/g, '').replace(/\s+/g, ' ');
    this.#text += this.#text === '' || this.#text.at(-1)?.trim() === '' ? collapsed.trimStart() : collapsed;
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
    if (exact) this.#text += node.data;
    else this.#flow(node.data);
  }

  words(text: string, visibility: Visibility, place: Place): void {
    this.#start(visibility, place);
    this.#flow(text);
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
