import type { Control } from '../../core/view.ts';
import type { KnownLine } from '../delta/delta.ts';
import type { RefTable } from '../refs.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { ranges } from './print.ts';

/** Fewer links than this cost no more to print than to refer to. */
const FEWEST_REPEATED = 3;

/**
 * Lets the refs of menu links carry on from the page before, where name and address are the same.
 * Gives the lines that say nothing new.
 */
export function carryMenus(lines: PlacedLine[], before: KnownLine[], refs: RefTable): Set<PlacedLine> {
  const shown = before.filter(({ line, shown }) => shown && line.menu !== undefined && !line.owner.parent);
  const entries = shown.flatMap((old) => old.refs.flatMap((ref) => refs.get(ref) ?? [])).filter((entry) => entry.href);
  const words = new Set(shown.flatMap(({ line }) => line.parts.filter((part) => typeof part === 'string')));
  const carry = (control: Control, line: PlacedLine): boolean => {
    const at = entries.findIndex(
      ({ href, name, role }) => href === control.href && name === control.name && role === control.role,
    );
    const [entry] = at < 0 ? [] : entries.splice(at, 1);
    if (entry) refs.move({ ...entry, row: control.row }, line.owner.addressOf(control.node));
    return entry !== undefined && control.states.length === 0;
  };
  const menus = lines.filter((line) => line.menu !== undefined && !line.owner.parent && line.parts.length > 0);
  return new Set(
    menus.filter((line) =>
      line.parts.map((part) => (typeof part === 'string' ? words.has(part) : carry(part, line))).every(Boolean),
    ),
  );
}

/** Prints each menu's repeated lines as one. */
export function foldRepeated(lines: PlacedLine[], repeated: Set<PlacedLine>, refs: RefTable): PlacedLine[] {
  const refsIn = (menu: number | undefined) =>
    [...repeated]
      .filter((line) => line.menu === menu)
      .flatMap((line) => controlsOf(line).flatMap((control) => refs.find(control, line.doc) ?? []));
  const told = new Set<number | undefined>();
  return lines.flatMap((line) => {
    const carried = repeated.has(line) ? refsIn(line.menu) : [];
    if (carried.length < FEWEST_REPEATED) return line;
    if (told.has(line.menu)) return [];
    told.add(line.menu);
    return { ...line, parts: [], says: `menu links as before: ${ranges(carried).join(' ')}` };
  });
}
