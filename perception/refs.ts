import type { NodeAddress } from '../core/action.ts';
import { type Control, inSameRow } from '../core/view.ts';
import { controlsOf, type PlacedLine } from './snapshot/placed-line.ts';

const MOST_REFS = 20_000;
/** Of the refs of pages that have gone, the newest are kept, so that a reply can say what became of them. */
const MOST_BYGONE = 500;

/** An element as the caller was last shown it. */
export interface RefEntry extends NodeAddress {
  ref: string;
  tab: string;
  role: string;
  name: string;
  row: string;
  /** The page's address then. A ref follows a re-render, but not onto another route. */
  route: string;
  /** For a link in a header, menu or footer. */
  href?: string;
  /** Its element has gone, or now belongs to another row. */
  orphaned?: 'gone' | 'recycled';
}

const keyOf = ({ doc, node }: Pick<NodeAddress, 'doc' | 'node'>) => `${doc}:${node}`;
export const routeOf = (url: string) => url.replace(/#(?![/!]).*/, '');

const fits = (entry: RefEntry, control: Control) =>
  entry.role === control.role &&
  entry.name === control.name &&
  (entry.row ? inSameRow(entry.row, control.rowText) : !control.row);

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
    return entry && inSameRow(entry.row, control.rowText) ? entry.ref : undefined;
  }

  /** The ref under which a control is shown. From now on it stands for what it shows. */
  show(control: Control, line: Pick<PlacedLine, 'owner' | 'doc'>, tab: string): string {
    const element = { frame: line.owner.id, doc: line.doc, node: control.node };
    const ref = this.find(control, element.doc) ?? `e${++this.#count}`;
    const previous = this.at(element);
    if (previous && previous.ref !== ref) previous.orphaned = 'recycled';
    const { role, name, row, href } = control;
    this.#keep({ ...element, ref, tab, role, name, row, href, route: routeOf(line.owner.url) });
    return ref;
  }

  move(entry: RefEntry, to: NodeAddress): void {
    if (this.at(entry) === entry) this.#byNode.delete(keyOf(entry));
    this.#keep({ ...entry, ...to, orphaned: undefined });
  }

  /** Whether another ref of the same document was shown with the same role, name and row. */
  hasTwin(entry: RefEntry): boolean {
    const same = (other: RefEntry) =>
      other.role === entry.role && other.name === entry.name && other.row === entry.row && other.route === entry.route;
    return this.inDocument(entry.doc).some((other) => other !== entry && same(other));
  }

  /** Lets the refs of elements that have gone follow a re-render, where the match is unique on both sides. */
  rebind(lines: PlacedLine[], gone: Set<string>): void {
    const controls = lines.flatMap((line) => controlsOf(line).map((control) => ({ control, line })));
    for (const key of gone) Object.assign(this.#byNode.get(key) ?? {}, { orphaned: 'gone' });
    for (const { control, line } of controls) {
      const entry = this.at({ doc: line.doc, node: control.node });
      if (entry) entry.orphaned = inSameRow(entry.row, control.rowText) ? undefined : 'recycled';
    }
    const unbound = controls.filter(({ control, line }) => !this.find(control, line.doc));
    const docs = new Set(unbound.map(({ line }) => line.doc));
    const orphans =
      docs.size > 0
        ? [...this.#byRef.values()].filter((entry) => entry.orphaned && docs.has(entry.doc)).slice(-500)
        : [];
    for (const entry of orphans) {
      const [heir, rival] = controls.filter(({ control, line }) => line.doc === entry.doc && fits(entry, control));
      if (!heir || rival || this.find(heir.control, entry.doc) || this.hasTwin(entry)) continue;
      const sameLink = entry.href !== undefined && entry.href === heir.control.href;
      if (sameLink || entry.route === routeOf(heir.line.owner.url))
        this.move(entry, heir.line.owner.addressOf(heir.control.node));
    }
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
