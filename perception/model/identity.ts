/** Keeps each ref on its record while the page redraws. Where the record is in doubt, the ref is left behind. */

import { type Control, inSameRow } from '../../core/view.ts';
import { isHeir, isSameRecord, type RefEntry, type RefTable, routeOf, type ShownControl } from '../refs.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import type { Continuation } from './match.ts';

const MOST_ORPHANS = 500;

interface Placed {
  control: ShownControl;
  line: PlacedLine;
}

const placedIn = (lines: PlacedLine[]): Placed[] =>
  lines.flatMap((line) => controlsOf(line).map((control) => ({ control, line })));

function lookAlikes(placed: Placed[], isByWordsAlone = false): ShownControl[][] {
  const alike = new Map<string, ShownControl[]>();
  for (const { control, line } of placed) {
    const key = [
      line.doc,
      control.role,
      control.name,
      control.row,
      isByWordsAlone || [control.scope, control.key],
    ].join('\u0001');
    alike.get(key)?.push(control) ?? alike.set(key, [control]);
  }
  return [...alike.values()].filter((controls) => controls.length > 1);
}

/** A page labels a row against its neighbours. Here labels grow until they tell all rows apart; the rest are twins. */
export function tellApart(lines: PlacedLine[]): void {
  const placed = placedIn(lines);
  const canGrow = (controls: Control[]) =>
    controls.some(({ rowText }) => rowText !== controls[0]?.rowText) &&
    controls.some(({ row, rowText }) => row !== rowText);
  const growing = () => lookAlikes(placed).filter(canGrow).flat();
  for (let some = growing(); some.length > 0; some = growing()) {
    for (const control of some) {
      const end = control.rowText.indexOf(' | ', control.row.length + 1);
      control.row = end < 0 ? control.rowText : control.rowText.slice(0, end);
    }
  }
  for (const control of lookAlikes(placed, true).flat()) control.hasTwin = true;
}

/**
 * A label tells a row only from the rows of its time. Where an element reads otherwise now, and another reads more as it
 * did, a look-alike has taken over the element. Its ref's label then grows until it tells the two apart.
 */
function sharpenLabels(refs: RefTable, placed: Placed[]): void {
  for (const { control, line } of placed) {
    const entry = refs.at({ doc: line.doc, node: control.node });
    if (!entry?.row || entry.rowText === control.rowText || !isSameRecord(entry, control)) continue;
    const pieces = entry.rowText.split(' | ');
    const kept = control.rowText.split(' | ');
    const label = pieces.slice(0, pieces.findIndex((piece, i) => piece !== kept[i]) + 1).join(' | ');
    const readsSo = (other: Placed) =>
      other.line.doc === line.doc && isHeir(entry, other.control) && inSameRow(label, other.control.rowText);
    if (label && placed.some(readsSo)) entry.row = label;
  }
}

/** The control that has the place of an old one in the line that continues its own. */
function heirIn(line: PlacedLine, old: PlacedLine, control: Control): Control | undefined {
  const like = (each: PlacedLine) =>
    controlsOf(each).filter(({ role, name }) => role === control.role && name === control.name);
  const [were, are] = [like(old), like(line)];
  return were.length === are.length ? are[were.indexOf(control)] : undefined;
}

interface Redraw {
  lines: PlacedLine[];
  continuations: Map<PlacedLine, Continuation>;
  /** The elements that are removed or hidden, as `doc:node`. */
  gone: Set<string>;
}

export function followRedraw(refs: RefTable, { lines, continuations, gone }: Redraw): void {
  const placed = placedIn(lines);
  refs.markGone(gone);
  sharpenLabels(refs, placed);
  for (const { control, line } of placed) refs.meet(control, line.doc);
  const unbound = new Set(placed.flatMap(({ control, line }) => (refs.find(control, line.doc) ? [] : control)));
  if (unbound.size === 0) return;
  const heirs = new Map<RefEntry, Placed>();
  const bequeath = (entry: RefEntry, heir: Placed) => {
    const isSameLink = entry.href !== undefined && entry.href === heir.control.href;
    const mayFollow = isSameLink || entry.doc !== heir.line.doc || entry.route === routeOf(heir.line.owner.url);
    if (mayFollow && !heirs.has(entry) && unbound.delete(heir.control)) heirs.set(entry, heir);
  };

  for (const [line, { old, isSure }] of continuations) {
    for (const was of controlsOf(old)) {
      const entry = refs.at({ doc: old.doc, node: was.node });
      if (!entry || !isSameRecord(entry, was) || (!entry.orphaned && old.doc === line.doc)) continue;
      const control: ShownControl | undefined = heirIn(line, old, was);
      if (control && isHeir(entry, control) && (isSure || !(entry.hasTwin || control.hasTwin)))
        bequeath(entry, { control, line });
    }
  }
  // What was out of the model, as a closed menu is, has only its name and row to go by.
  const docs = new Set(lines.map(({ doc }) => doc));
  for (const entry of unbound.size > 0 ? refs.orphansIn(docs).slice(-MOST_ORPHANS) : []) {
    const [heir, rival] = placed.filter(({ control, line }) => line.doc === entry.doc && isHeir(entry, control));
    if (heir && !rival && unbound.has(heir.control) && !refs.hasTwin(entry)) bequeath(entry, heir);
  }
  for (const [entry, { control, line }] of heirs)
    refs.move(
      { ...entry, hasTwin: control.hasTwin, route: routeOf(line.owner.url) },
      line.owner.addressOf(control.node),
    );
}
