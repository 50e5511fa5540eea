import { LEFT_OUT } from '../../core/left-out.ts';
import { squeeze } from '../../core/text.ts';
import { CELL_BREAK, type Control } from '../../core/view.ts';
import { describeControl, describePane, fieldValue } from '../aria/control.ts';
import { controlRole } from '../aria/control-role.ts';
import { labelOf } from '../aria/display-name.ts';
import { CONTROL_SELECTOR, FIELD_ROLES, roleOf } from '../aria/roles.ts';
import { Rows } from '../aria/row-label.ts';
import { actsAlone, isComposite } from '../aria/surfaces.ts';
import { changes } from '../changes/mutations.ts';
import { arrivedByItself } from '../changes/self-updating.ts';
import { queueShadowProbe } from '../dom/cdp-probes.ts';
import { firstIn, flatChildren, flatParent, isWithin, numberOf, shadowOf } from '../dom/flat-tree.ts';
import { frameIn } from '../dom/frames.ts';
import type { Pseudo } from '../dom/generated-text.ts';
import { Hovers, isUnseen } from '../dom/hover.ts';
import { isLegible } from '../dom/legibility.ts';
import { SplitRows } from '../dom/split-rows.ts';
import {
  computeVisibility,
  conceals,
  hasStandIn,
  isCutOff,
  isDrawn,
  isRendered,
  type Visibility,
  visibilityOf,
} from '../dom/visibility.ts';
import { areaBehind } from '../fields/editor-textarea.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { inDrawnOrder } from './drawn-order.ts';
import { hasMarks, markedWords } from './faces.ts';
import { GeneratedWords, generatedWords } from './generated-words.ts';
import { controlsOnHover } from './hover-controls.ts';
import { LineCache, markUncacheable } from './line-cache.ts';
import { LineWriter, type PageLine, type Place } from './line-writer.ts';
import { areasOf, pictureText } from './pictures.ts';
import { isItemOf, isLong, itemsInView, type Run, runIn } from './repeated-items.ts';
import { awaitsScroll, flows, isBlock, isGutter, leadOf, placeIn } from './structure.ts';
import { Columns, isCell } from './tables.ts';
import { WalkRange } from './walk-range.ts';

const UNDRAWN = new Set(`head script style template noscript title desc defs ${OVERLAY_TAG.toLowerCase()}`.split(' '));
const REPLACED = new Set(['iframe', 'frame', 'video', 'audio', 'img', 'canvas', 'select', 'textarea']);
/** What these show can change with no mutation in or around them. */
const UNCACHEABLE = 'input,select,textarea,label,iframe,frame,object,embed,[contenteditable],[usemap],:not(:defined)';
const ITEM_CHARACTERS = 600;
/** The stack holds under a thousand levels of the walk. Deeper than this, nodes are taken from a list. */
const DEEPEST = 300;

interface WalkOptions {
  root?: Element;
  /** That of an element above the root, where it is known already. */
  near?: Visibility;
  /** Skips what lies further from the viewport, and the items of long runs that are out of view. */
  range?: WalkRange;
  /** Keeps and reuses lines. Only a capture may, since it brings the line cache up to date first. */
  cached?: boolean;
  /** Elements that are visited wherever they lie, with their ancestors. */
  pinned?: Set<Element>;
  /** Passes over the items of long runs for which this is false. */
  keeps?: (item: Element) => boolean;
  /** For reading: what a link or button holds is text, and a label stays. */
  prose?: boolean;
  /** For the cell of a table: a link or a button is no more than the words that it shows. */
  plain?: boolean;
  /** For reading an editor, which keeps its white space by means of its own. */
  code?: boolean;
  /** For searching: the controls that a hover would show are written too. */
  onHover?: boolean;
}

const CODE = '[role=code]';
const TALLEST_LINE = 32;

/** What the walk knows of an item of a run. */
interface Item {
  run: number;
  /** Called once it is sure that the item is written. */
  before?: () => void;
}

/** One pass over the flat tree that writes what a person can see as lines. */
export class Walk {
  readonly rows = new Rows();
  #writer = new LineWriter();
  readonly #options: WalkOptions;
  readonly #columns = new Columns();
  readonly #splitRows = new SplitRows();
  readonly #hovers = new Hovers();
  readonly #generated = new GeneratedWords();
  readonly #cache: LineCache | undefined;
  #depth = 0;
  readonly #deepNodes: { node: Node; parent: Visibility; place: Place }[] = [];

  constructor(options: WalkOptions) {
    this.#options = options;
    this.#cache = options.cached && options.range ? new LineCache(this.lines, options.range.pixels) : undefined;
    const root = options.root ?? document.documentElement;
    const parent = root && flatParent(root);
    if (root) this.#visit(root, parent && visibilityOf(parent, options.near), { block: root });
    this.#writer.end();
  }

  get lines(): PageLine[] {
    return this.#writer.lines;
  }

  /** True when the element was skipped for being far away. */
  #visit(element: Element, parent: Visibility | undefined, outer: Place, item?: Item): boolean {
    if (UNDRAWN.has(element.localName) || isGutter(element)) return false;
    // An editor's canvases are its rulers and its small map, and a terminal's text is read through its field.
    if (element.localName === 'canvas' && areaBehind(element)) return false;
    if (element.localName === 'br') {
      outer.preformatted ? this.#writer.blank('\n') : this.#break(outer);
      return false;
    }
    const visibility = computeVisibility(element, parent);
    this.#cache?.noteBox(element, visibility);
    if (parent && isUnseen(visibility) && this.#unseen(element, parent, outer)) return false;
    if (!visibility || (!outer.isRow && this.#isWrittenElsewhere(element))) return false;
    const far = this.#options.range?.excludes(visibility, outer) === true;
    if (far) markUncacheable();
    if (far && !this.#options.pinned?.has(element) && !outer.aside && !outer.joined) return true;
    item?.before?.();
    const run = item?.run;
    const aside = far && changes.notable.has(element) && (element.textContent?.length ?? 0) < ITEM_CHARACTERS;
    const isApart = isBlock(visibility) && !outer.joined;
    if (isApart) this.#writer.end();
    const whole = isApart && !far && this.#writer.lead === undefined;
    const write = () => this.#write(visibility, aside ? { ...outer, aside } : outer, run);
    if (this.#cache) this.#cache.reuseOrWrite({ visibility, place: outer, run }, whole, write);
    else write();
    return false;
  }

  /** Writes what a person would come to see in the place of an unseen element. True when nothing in it is left to write. */
  #unseen(element: Element, parent: Visibility, place: Place): boolean {
    const { onHover, prose } = this.#options;
    if (prose && !place.joined && !isUnseen(parent) && awaitsScroll(element, parent)) {
      if (this.#hovers.reveal(element, parent) || this.lines.at(-1)?.line.parts[0] === LEFT_OUT) return false;
      this.#writer.marker({ parts: [LEFT_OUT] }, parent, { block: element });
    }
    const revealed = onHover ? this.#hovers.reveal(element, parent) : undefined;
    const controls = revealed ? controlsOnHover(revealed, this.#hovers, this.rows) : [];
    for (const { control, visibility } of controls) this.#writer.part(control, visibility, place);
    return controls.length > 0;
  }

  /** The parts of a row with pinned columns are written with the first of them. */
  #isWrittenElsewhere(element: Element): boolean {
    const isRow = element.localName === 'tr' || element.getAttribute('role') === 'row';
    const first = isRow ? this.#splitRows.partsOf(element)?.[0] : undefined;
    if (!first) return false;
    markUncacheable();
    return first !== element && (!this.#options.root || isWithin(first, this.#options.root));
  }

  #restOfRow(visibility: Visibility, place: Place): void {
    const [first, ...rest] = this.#splitRows.partsOf(visibility.element) ?? [];
    for (const part of first === visibility.element ? rest : []) {
      const own = visibilityOf(part, visibility);
      if (own) this.#children(own, place);
    }
  }

  #write(visibility: Visibility, outer: Place, run: number | undefined): void {
    const { element } = visibility;
    let place = outer;
    if (changes.touched.has(element)) place = { ...place, touched: true };
    if (arrivedByItself(element)) place = { ...place, selfUpdating: true };

    const role = roleOf(element);
    const block = isBlock(visibility);
    const edge = () => (block ? this.#break(outer) : this.#writer.edge(!flows(visibility)));
    edge();
    const breaks = outer.isRow && isCell(visibility, role) ? this.#columns.breaksBefore(element, outer.block) : 0;
    for (let i = 0; i < breaks; i++) this.#writer.part(CELL_BREAK, visibility, place);
    place = placeIn(visibility, role, place);
    if (run !== undefined && !outer.joined && place.menu === outer.menu && this.#fitsOnALine(element, place))
      place = { ...place, block: element, joined: true, run };
    const lead = outer.joined ? undefined : leadOf(element, role);
    if (lead && role?.endsWith('dialog') && isDrawn(visibility)) this.#writer.marker({ lead }, visibility, place);
    else if (lead) this.#writer.lead = lead;
    this.#content(visibility, role, place);
    if (place.isRow && !outer.isRow) this.#restOfRow(visibility, place);
    edge();
    if (lead) this.#writer.lead = undefined;
  }

  #break(place: Place): void {
    if (place.preformatted) this.#writer.newline();
    else if (place.joined) this.#writer.space();
    else this.#writer.end();
  }

  #fitsOnALine(item: Element, place: Place): boolean {
    if (place.isRow) return true;
    // Lines of code that ran together would mean something else.
    const isCode = item.closest(CODE) ?? item.querySelector(CODE);
    if (isCode && item.getBoundingClientRect().height > TALLEST_LINE) return false;
    return (
      !this.#options.prose &&
      squeeze(item.textContent ?? '').length < ITEM_CHARACTERS &&
      !item.querySelector('table,iframe,pre,[role=row]')
    );
  }

  #content(visibility: Visibility, role: string | undefined, outer: Place): void {
    const { element } = visibility;
    const writer = this.#writer;
    let place = outer;
    const drawn = isDrawn(visibility);
    const frame = frameIn(element);
    if (visibility.scrollable || isCutOff(visibility) || element.matches(UNCACHEABLE)) markUncacheable();
    if (frame && drawn)
      writer.marker({ frame, parts: [labelOf(element) || element.getAttribute('title') || ''] }, visibility, place);
    if (element instanceof HTMLLabelElement && element.control) place = this.#label(visibility, element.control, place);

    const standsIn = !drawn && hasStandIn(visibility);
    const asControl = visibility.visible || standsIn ? controlRole(visibility, role) : undefined;
    const wraps = !drawn && !isCutOff(visibility) && element.firstElementChild !== null;
    const isInner =
      asControl === 'clickable' && place.inControl && !(place.surface && actsAlone(element, place.surface));
    if (asControl && (drawn || wraps || standsIn) && !isInner) {
      const inner = this.#control(visibility, asControl, place);
      if (!inner) return;
      place = inner;
    } else if (visibility.scrollable && drawn && !this.#options.prose && visibility.box.height > 40) {
      writer.part(describePane(visibility), visibility, place);
      this.#break(place);
    } else if (drawn && !place.muted) {
      const picture = pictureText(visibility, role, place.isRow);
      if (picture) writer.words(` (${picture}) `, visibility, place);
      for (const area of areasOf(element)) this.#control({ ...visibility, element: area }, 'link', place);
    }

    if (REPLACED.has(element.localName) || visibility.style.contentVisibility === 'hidden') return;
    if (drawn) queueShadowProbe(visibility);
    this.#depth++;
    const generates = !place.muted && this.#generated.mayBeIn(element);
    if (generates) this.#pseudo(visibility, '::before', place);
    if (this.#depth < DEEPEST) this.#children(visibility, place);
    else this.#deepChildren(visibility, place);
    if (generates) this.#pseudo(visibility, '::after', place);
    this.#depth--;
  }

  #pseudo(visibility: Visibility, pseudo: Pseudo, place: Place): void {
    const words = generatedWords(visibility, pseudo, this.#writer.isInWord);
    // Code is read to be copied, so the numbers of its lines stay out.
    if (place.preformatted && /^[\d\s.:]*$/.test(words)) return;
    if (words.trim()) this.#writer.words(words, visibility, place);
    else if (words) this.#writer.space();
  }

  /** The text in a control, as it would be written outside one. */
  #faceOf(visibility: Visibility, { struck }: Place): string {
    const [outer, face] = [this.#writer, new LineWriter()];
    this.#writer = face;
    this.#children(visibility, { block: visibility.element, joined: true, inControl: true, struck });
    face.end();
    this.#writer = outer;
    return face.lines.flatMap(({ line }) => line.parts.filter((part) => typeof part === 'string')).join(' ');
  }

  /** A name is plain, and may be for screen readers alone. A reading gives the face instead, and an outline its marks. */
  #withFace(control: Control, visibility: Visibility, place: Place): Control {
    const { element } = visibility;
    const isMarked = hasMarks(element, control.name);
    if (!this.#options.prose) {
      if (place.struck) control.states.push('struck');
      else if (isMarked) control.note ??= markedWords(this.#faceOf(visibility, place));
      return control;
    }
    const isLabelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
    const mayDiffer = isLabelled || isMarked || place.struck || (place.isRow && element.firstElementChild);
    const face = mayDiffer && element.textContent?.trim() ? this.#faceOf(visibility, place) : '';
    const tells = /\p{L}/u.test(face) || (/\p{N}/u.test(face) && (place.isRow || !isLabelled));
    return tells ? { ...control, name: face, value: undefined } : control;
  }

  /** Keeps the order of what lies very deep, though a block there no longer ends its line. */
  #deepChildren(parent: Visibility, place: Place): void {
    markUncacheable();
    const nodes = this.#deepNodes;
    for (const node of [...flatChildren(parent.element)].reverse())
      if (!conceals(parent, node)) nodes.push({ node, parent, place });
    if (this.#depth > DEEPEST) return;
    for (let next = nodes.pop(); next; next = nodes.pop()) {
      if (next.node instanceof Element) this.#visit(next.node, next.parent, next.place);
      else if (next.node instanceof Text && !next.place.muted && isLegible(next.parent))
        this.#writer.text(next.node, next.parent, next.place, next.place.preformatted);
    }
  }

  /** Writes a control, and gives the place of its content if that says more than the control does. */
  #control(visibility: Visibility, role: string, place: Place): Place | undefined {
    const { element } = visibility;
    const isSurface = role === 'clickable';
    const isField = FIELD_ROLES.has(role) || element instanceof HTMLInputElement;
    const isLongText = () => squeeze(element.textContent ?? '').length > 100 || element.querySelector('pre') !== null;
    const isText = this.#options.plain && (role === 'link' || role === 'button');
    if (
      this.#options.prose &&
      !isField &&
      (isText || isSurface || role === 'gridcell' || isLongText() || place.preformatted)
    )
      return { ...place, inControl: true, link: element instanceof HTMLAnchorElement ? element : place.link };
    const control = describeControl(visibility, role, this.rows);
    const hasValue = fieldValue(element) !== undefined;
    const isWorded = !isField && !hasValue && !(isSurface && isComposite(element));
    this.#writer.part(isWorded ? this.#withFace(control, visibility, place) : control, visibility, place);
    if (hasValue) return undefined;
    if (!isSurface)
      return firstIn(element, CONTROL_SELECTOR)
        ? { ...place, muted: true, inControl: true, surface: undefined }
        : undefined;
    if (isWorded || !isComposite(element)) return undefined;
    return { ...place, inControl: true, surface: element, joined: place.joined || this.#fitsOnALine(element, place) };
  }

  /** A label's words are its control's name. A control that hides behind its label is listed in the label's place. */
  #label(visibility: Visibility, control: HTMLElement, place: Place): Place {
    const own = visibilityOf(control, visibility);
    const role = roleOf(control);
    const hidesBehind = !isDrawn(own) && role && control.matches('[type=checkbox],[type=radio],[type=file]');
    if (hidesBehind && isDrawn(visibility)) {
      const standIn = { ...visibility, element: control };
      this.#writer.part(describeControl(standIn, role, this.rows), standIn, place);
    }
    const namesIt = (hidesBehind || isDrawn(own) || (own && hasStandIn(own))) && !control.hasAttribute('aria-label');
    return { ...place, muted: place.muted || namesIt, inControl: true };
  }

  #children(visibility: Visibility, place: Place): void {
    const { element } = visibility;
    const { range, pinned } = this.#options;
    const holder = shadowOf(element) ?? element;
    const own = flatChildren(element);
    const drawn = element instanceof HTMLSlotElement ? undefined : inDrawnOrder(visibility, holder);
    const found = place.joined || (place.menu !== undefined && !place.isPanel) ? undefined : runIn(holder, drawn);
    const run = found && !this.#isWrittenElsewhere(found.children[found.start] as Element) ? found : undefined;
    if (run && isLong(run) && range) return void this.#longRun(run, visibility, place);
    const [first, last] = run ? [run.children[run.start], run.children[run.end - 1]] : [];
    const keeps = element.childElementCount > 200 ? this.#options.keeps : undefined;
    const isKept = (child: Element) => !keeps || keeps(child) || this.#splitRows.partsOf(child)?.some(keeps);
    let skipped = 0;
    const countSkipped = () => {
      if (first) this.#skipped(skipped, first, visibility, place);
      skipped = 0;
    };
    let legible: boolean | undefined;
    let inRun = false;
    let pastRange = false;
    const exact =
      place.preformatted ||
      this.#options.code ||
      (this.#options.prose && !place.isRow && visibility.style.whiteSpaceCollapse !== 'collapse');
    for (const child of drawn ?? own) {
      if (conceals(visibility, child)) continue;
      if (child instanceof Element) {
        inRun ||= child === first;
        const skips: boolean | undefined =
          pastRange && !pinned?.has(child) && range?.excludesBelow(child, visibility, place);
        const item = inRun ? { run: numberOf(element), before: countSkipped } : undefined;
        const isFar: boolean | undefined = skips || (isKept(child) && this.#visit(child, visibility, place, item));
        pastRange ||= isFar === true;
        if (isFar && inRun && isRendered(child)) skipped++;
        if (child === last) countSkipped();
        inRun &&= child !== last;
      } else if (child instanceof Text && !place.muted) {
        if (/\S/.test(child.data)) {
          legible ??= isLegible(visibility);
          if (legible) this.#writer.text(child, visibility, place, exact);
          else if (visibility.visible) markUncacheable();
        } else if (exact) this.#writer.blank(child.data);
        else this.#writer.space();
      }
    }
  }

  /** Stands for items like this one that the walk passes over. */
  #skipped(skipped: number, item: Element, list: Visibility, place: Place): void {
    if (skipped === 0) return;
    const isRow = item.localName === 'tr' || item.getAttribute('role') === 'row';
    markUncacheable();
    this.#writer.marker({ skipped, run: numberOf(list.element), isRow }, list, place);
  }

  #longRun(run: Run, visibility: Visibility, place: Place): void {
    markUncacheable();
    const asItem = { run: numberOf(visibility.element) };
    const { items, before, after } = itemsInView(run, visibility);
    const visitRange = (from: number, to: number) => {
      for (let i = from; i < to; i++) this.#visit(run.children[i] as Element, visibility, place);
    };
    const skip = (skipped: number) => this.#skipped(skipped, run.children[run.start] as Element, visibility, place);
    const changed = [...(this.#options.pinned ?? [])].filter(
      (item) => item.parentNode === run.children[0]?.parentNode && !items.includes(item),
    );
    visitRange(0, run.start);
    skip(before);
    for (const item of items) this.#visit(item, visibility, place, asItem);
    skip(after);
    for (const item of changed.slice(0, 5)) {
      if (isItemOf(run, item)) this.#visit(item, visibility, { ...place, aside: true }, asItem);
    }
    visitRange(run.end, run.children.length);
  }
}

/** The lines that lie no further than this from the viewport. */
export const linesWithin = (pixels: number, pinned?: Set<Element>): PageLine[] =>
  new Walk({ range: new WalkRange(pixels), pinned }).lines;
