import type { NodeAddress } from '../core/action.ts';
import { type Control, type Identity, inSameRow } from '../core/view.ts';
import type { PlacedLine } from './snapshot/placed-line.ts';

const MOST_REFS = 20_000;
/** Of the refs of pages that have gone, the newest are kept, so that a reply can say what became of them. */
const MOST_BYGONE = 500;

export interface ShownControl extends Control {
  /** Another control of the model has the same role, name and row. */
  hasTwin?: boolean;
}

/** An element as the caller was last shown it. */
export interface RefEntry extends NodeAddress, Identity {
  ref: string;
  tab: string;
  hasTwin?: boolean;
  /** The page's address then. A ref follows a re-render, but not onto another route. */
  route: string;
  /** For a link in a header, menu or footer. */
  href?: string;
  /** Its element has gone, or now belongs to another row. */
  orphaned?: 'gone' | 'recycled';
}

const keyOf = ({ doc, node }: Pick<NodeAddress, 'doc' | 'node'>) => `${doc}:${node}`;
export const routeOf = (url: string) => url.replace(/#(?![/!]).*/, '');

const differ = (a: number | undefined, b: number | undefined) => a !== undefined && b !== undefined && a !== b;

/** Whether a control belongs to the record for which a ref was shown. */
export function isSameRecord(entry: RefEntry, { rowText, key, scope }: Identity): boolean {
  if (!inSameRow(entry.row, rowText) || (entry.hasTwin && differ(entry.scope, scope))) return false;
  // An id may be only a position, so it gives way to a row that is the only one to read exactly so.
  return !differ(entry.key, key) || (rowText === entry.rowText && !entry.hasTwin);
}

/** Whether a control could be what a redraw has made of a ref's element. */
export const isHeir = (entry: RefEntry, control: Control): boolean =>
  entry.role === control.role &&
  entry.name === control.name &&
  (entry.row !== '' || !control.row) &&
  isSameRecord(entry, control);

/** One caller's refs. They count up, and none is ever given to another element. */
export class RefTable {
  readonly #byRef = new Map<string, RefEntry>();
  readonly #byNode = new Map<string, RefEntry>();
  #count: number;
  #sweptAt = 0;

  constructor(given = 0) {
    this.#count = given;
  }

  get count(): number {
    return this.#count;
  }

  get(ref: string): RefEntry | undefined {
    return this.#byRef.get(ref);
  }

  at(element: Pick<NodeAddress, 'doc' | 'node'>): RefEntry | undefined {
    return this.#byNode.get(keyOf(element));
  }

  inDocument(doc: string): RefEntry[] {
    return [...this.#byRef.values()].filter((entry) => entry.doc === doc);
  }

  /** The ref that a control has now, if it has one. */
  find(control: Control, doc: string): string | undefined {
    const entry = this.at({ doc, node: control.node });
    return entry && isSameRecord(entry, control) ? entry.ref : undefined;
  }

  /** The ref under which a control is shown. From now on it stands for what it shows. */
  show(control: ShownControl, line: Pick<PlacedLine, 'owner' | 'doc'>, tab: string): string {
    const element = { frame: line.owner.id, doc: line.doc, node: control.node };
    const ref = this.find(control, element.doc) ?? `e${++this.#count}`;
    const previous = this.at(element);
    if (previous && previous.ref !== ref) previous.orphaned = 'recycled';
    const { role, name, rowText, key, scope, href } = control;
    // Only the model knows all the look-alikes, so what `find` shows must not loosen the label.
    const known = previous?.ref === ref ? previous : undefined;
    const row = known && known.row.length > control.row.length ? known.row : control.row;
    const hasTwin = control.hasTwin || known?.hasTwin;
    this.#keep({
      ...element,
      ref,
      tab,
      role,
      name,
      row,
      rowText,
      key,
      scope,
      hasTwin,
      href,
      route: routeOf(line.owner.url),
    });
    return ref;
  }

  move(entry: RefEntry, to: NodeAddress): void {
    if (this.at(entry)?.ref === entry.ref) this.#byNode.delete(keyOf(entry));
    this.#keep({ ...entry, ...to, orphaned: undefined });
  }

  /** Whether another ref of the same document was shown with the same role, name and row. */
  hasTwin(entry: RefEntry): boolean {
    const same = (other: RefEntry) =>
      other.role === entry.role && other.name === entry.name && other.row === entry.row && other.route === entry.route;
    return entry.hasTwin || this.inDocument(entry.doc).some((other) => other !== entry && same(other));
  }

  markGone(places: Set<string>): void {
    for (const place of places) Object.assign(this.#byNode.get(place) ?? {}, { orphaned: 'gone' });
  }

  /** Takes note of a control of the model: its element may show another record, or have got look-alikes. */
  meet(control: ShownControl, doc: string): void {
    const entry = this.at({ doc, node: control.node });
    if (!entry) return;
    entry.orphaned = isSameRecord(entry, control) ? undefined : 'recycled';
    if (entry.orphaned) return;
    entry.hasTwin ||= control.hasTwin;
    entry.rowText = control.rowText;
    if (entry.row && control.row.length > entry.row.length) entry.row = control.row;
  }

  orphansIn(docs: Set<string>): RefEntry[] {
    return [...this.#byRef.values()].filter((entry) => entry.orphaned && docs.has(entry.doc));
  }

  /** Now and then, forgets old refs whose document has gone. */
  sweep(isLive: (entry: RefEntry) => boolean): void {
    if (this.#count - this.#sweptAt < MOST_BYGONE) return;
    this.#sweptAt = this.#count;
    const bygone = [...this.#byRef.values()].filter((entry) => !isLive(entry));
    for (const entry of bygone.slice(0, -MOST_BYGONE)) this.#forget(entry);
  }

  #forget(entry: RefEntry): void {
    this.#byRef.delete(entry.ref);
    if (this.at(entry) === entry) this.#byNode.delete(keyOf(entry));
  }

  #keep(entry: RefEntry): void {
    const displaced = this.at(entry);
    if (displaced && displaced.ref !== entry.ref) displaced.orphaned = 'recycled';
    this.#byRef.set(entry.ref, entry);
    this.#byNode.set(keyOf(entry), entry);
    if (this.#byRef.size <= MOST_REFS) return;
    const [oldest] = this.#byRef.values();
    if (oldest) this.#forget(oldest);
  }
}
