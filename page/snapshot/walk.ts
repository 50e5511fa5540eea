import { squeeze } from '../../core/text.ts';
import { CELL_BREAK } from '../../core/view.ts';
import { describeControl, describePane, fieldValue } from '../aria/control.ts';
import { labelOf } from '../aria/display-name.ts';
import { actsAlone, CONTROL_SELECTOR, controlRole, FIELD_ROLES, isComposite, roleOf } from '../aria/roles.ts';
import { Rows } from '../aria/row-label.ts';
import { changes } from '../changes/mutations.ts';
import { arrivedByItself } from '../changes/self-updating.ts';
import { queueShadowProbe } from '../dom/cdp-probes.ts';
import { firstIn, flatChildren, flatParent, numberOf, shadowOf } from '../dom/flat-tree.ts';
import { frameIn } from '../dom/frames.ts';
import { isLegible } from '../dom/legibility.ts';
import {
  computeVisibility,
  conceals,
  hasStandIn,
  isCutOff,
  isDrawn,
  type Visibility,
  visibilityOf,
} from '../dom/visibility.ts';
import { OVERLAY_TAG } from '../overlay/overlay.ts';
import { LineCache, markUncacheable } from './line-cache.ts';
import { LineWriter, type PageLine, type Place } from './line-writer.ts';
import { areasOf, pictureText } from './pictures.ts';
import { inShownOrder, isItemOf, isLong, itemsInView, type Run, runIn } from './repeated-items.ts';
import { flows, isBlock, isGutter, leadOf, placeIn } from './structure.ts';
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
}

/** One pass over the flat tree that writes what a person can see as lines. */
export class Walk {
  readonly rows = new Rows();
  readonly #writer = new LineWriter();
  readonly #options: WalkOptions;
  readonly #columns: Columns;
  readonly #cache: LineCache | undefined;
  #depth = 0;
  readonly #deepNodes: { node: Node; parent: Visibility; place: Place }[] = [];

  constructor(options: WalkOptions) {
    this.#options = options;
    this.#columns = new Columns(options.prose === true);
    this.#cache = options.cached && options.range ? new LineCache(this.lines, options.range.pixels) : undefined;
    const root = options.root ?? document.documentElement;
    const parent = root && flatParent(root);
    if (root) this.#visit(root, parent && visibilityOf(parent), { block: root });
    this.#writer.end();
  }

  get lines(): PageLine[] {
    return this.#writer.lines;
  }

  /** True when the element was skipped for being far away. */
  #visit(element: Element, parent: Visibility | undefined, outer: Place, run?: number): boolean {
    if (UNDRAWN.has(element.localName) || isGutter(element)) return false;
    const visibility = element.localName === 'br' ? undefined : computeVisibility(element, parent);
    if (element.localName === 'br') outer.preformatted ? this.#writer.blank('\n') : this.#break(outer);
    else this.#cache?.noteBox(element, visibility);
    if (!visibility) return false;
    const far = this.#options.range?.excludes(visibility, outer) === true;
    if (far) markUncacheable();
    if (far && !this.#options.pinned?.has(element) && !outer.aside && !outer.joined) return true;
    const aside = far && changes.notable.has(element) && (element.textContent?.length ?? 0) < ITEM_CHARACTERS;
    const isApart = isBlock(visibility) && !outer.joined;
    if (isApart) this.#writer.end();
    const whole = isApart && !far && this.#writer.lead === undefined;
    const write = () => this.#write(visibility, aside ? { ...outer, aside } : outer, run);
    if (this.#cache) this.#cache.reuseOrWrite({ visibility, place: outer, run }, whole, write);
    else write();
    return false;
  }

  #write(visibility: Visibility, outer: Place, run: number | undefined): void {
    const { element } = visibility;
    let place = outer;
    if (changes.touched.has(element)) place = { ...place, touched: true };
    if (arrivedByItself(element)) place = { ...place, selfUpdating: true };

    const role = roleOf(element);
    const block = isBlock(visibility);
    const edge = () => (block ? this.#break(outer) : flows(visibility) || outer.preformatted || this.#writer.space());
    edge();
    const breaks = outer.isRow && isCell(visibility, role) ? this.#columns.breaksBefore(element, outer.block) : 0;
    for (let i = 0; i < breaks; i++) this.#writer.part(CELL_BREAK, visibility, place);
    place = placeIn(visibility, role, place);
    if (run !== undefined && !outer.joined && this.#fitsOnALine(element, place))
      place = { ...place, block: element, joined: true, run };
    const lead = outer.joined ? undefined : leadOf(element, role);
    if (lead && role?.endsWith('dialog') && isDrawn(visibility)) this.#writer.marker({ lead }, visibility, place);
    else if (lead) this.#writer.lead = lead;
    this.#content(visibility, role, place);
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
    return (
      !this.#options.prose &&
      squeeze(item.textContent ?? '').length < ITEM_CHARACTERS &&
      !item.querySelector('table,iframe,pre')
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
    if (this.#depth < DEEPEST) this.#children(visibility, place);
    else this.#deepChildren(visibility, place);
    this.#depth--;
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
    if (this.#options.prose && !isField && (isSurface || role === 'gridcell' || isLongText() || place.preformatted))
      return { ...place, inControl: true, link: element instanceof HTMLAnchorElement ? element : place.link };
    this.#writer.part(describeControl(visibility, role, this.rows), visibility, place);
    if (fieldValue(element) !== undefined) return undefined;
    if (!isSurface)
      return firstIn(element, CONTROL_SELECTOR)
        ? { ...place, muted: true, inControl: true, surface: undefined }
        : undefined;
    if (!isComposite(element)) return undefined;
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
    const children = flatChildren(element);
    const run = place.joined || place.menu !== undefined ? undefined : runIn(shadowOf(element) ?? element);
    if (run && isLong(run) && range) return void this.#longRun(run, visibility, place);
    const sorted = run && !isLong(run) ? inShownOrder(run) : undefined;
    const [first, last] = sorted
      ? [sorted[0], sorted.at(-1)]
      : run
        ? [run.children[run.start], run.children[run.end - 1]]
        : [];
    const keeps = element.childElementCount > 200 ? this.#options.keeps : undefined;
    let legible: boolean | undefined;
    let inRun = false;
    let pastRange = false;
    const exact =
      place.preformatted || (this.#options.prose && !place.isRow && visibility.style.whiteSpaceCollapse !== 'collapse');
    for (const child of sorted ?? children) {
      if (conceals(visibility, child)) continue;
      if (child instanceof Element) {
        inRun ||= child === first;
        const skips = pastRange && !pinned?.has(child) && range?.excludesBelow(child, visibility, place);
        if (!skips && (!keeps || keeps(child)))
          pastRange = this.#visit(child, visibility, place, inRun ? numberOf(element) : undefined) || pastRange;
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

  #longRun(run: Run, visibility: Visibility, place: Place): void {
    markUncacheable();
    const number = numberOf(visibility.element);
    const { items, before, after } = itemsInView(run, visibility);
    const isRow = items[0]?.localName === 'tr';
    const visitRange = (from: number, to: number) => {
      for (let i = from; i < to; i++) this.#visit(run.children[i] as Element, visibility, place);
    };
    const skip = (skipped: number) =>
      skipped > 0 && this.#writer.marker({ skipped, run: number, isRow }, visibility, place);
    const changed = [...(this.#options.pinned ?? [])].filter(
      (item) => item.parentNode === run.children[0]?.parentNode && !items.includes(item),
    );
    visitRange(0, run.start);
    skip(before);
    for (const item of items) this.#visit(item, visibility, place, number);
    skip(after);
    for (const item of changed.slice(0, 5)) {
      if (isItemOf(run, item)) this.#visit(item, visibility, { ...place, aside: true }, number);
    }
    visitRange(run.end, run.children.length);
  }
}

/** The lines that lie no further than this from the viewport. */
export const linesWithin = (pixels: number, pinned?: Set<Element>): PageLine[] =>
  new Walk({ range: new WalkRange(pixels), pinned }).lines;
