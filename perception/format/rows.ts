/** The brief form of like rows: what tells them apart, without what they all repeat. */

import { folded } from '../../core/text.ts';
import type { Control, Part } from '../../core/view.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { labelAt } from './print.ts';

/** Rows with no more controls than this keep them all. */
const FEW_CONTROLS = 2;
const PLAIN_ROLES = new Set(['link', 'button', 'clickable', 'gridcell', 'menuitem', 'tab', 'treeitem']);
const TICKS = new Set(['checkbox', 'radio']);

/** A control that its name says all about, so that the name alone can stand for it as a target. */
export const isPlain = ({ role, states }: Control): boolean =>
  PLAIN_ROLES.has(role) && states.every((state) => state === 'collapsed' || state === 'disabled');

const likenessOf = ({ role, name, states }: Control) => [role, name, states].join();

/**
 * Gives the brief parts of any of these rows. The actions that all rows have are dropped, and plain controls become
 * their words, but for the one that the row is known by. The caller has seen both in the first row.
 */
export function briefParts(rows: PlacedLine[]): (row: PlacedLine) => Part[] {
  const counts = new Map<string, number>();
  for (const row of rows)
    for (const likeness of new Set(controlsOf(row).map(likenessOf)))
      counts.set(likeness, (counts.get(likeness) ?? 0) + 1);
  const isEverywhere = (control: Control) => rows.length > 2 && counts.get(likenessOf(control)) === rows.length;
  return (row) => {
    const controls = controlsOf(row);
    if (controls.length <= FEW_CONTROLS || !(row.isRow || controls.some(isEverywhere))) return row.parts;
    const label = row.parts[labelAt(row)];
    const own = controls.filter((control) => isPlain(control) && !isEverywhere(control));
    const lead = own.find((control) => control === label) ?? own[0];
    const labelWords = folded(controls[0]?.row.split(' | ').at(-1) ?? '');
    // Up to the first words that differ, what all rows have is an action. Later it may be a value that they share.
    const firstOwn = row.parts.findIndex((part) => part === label || part === lead);
    return row.parts.flatMap((part, at): Part[] => {
      if (typeof part === 'string' || part === lead) return [part];
      if (TICKS.has(part.role) && part === controls[0]) {
        const isSaid =
          isEverywhere(part) || (lead !== undefined && labelWords !== '' && folded(part.name).includes(labelWords));
        return [isSaid ? { ...part, shownName: '' } : part];
      }
      if (!isPlain(part)) return [part];
      return isEverywhere(part) && (at < firstOwn || part.role === 'button')
        ? []
        : [part.value ?? part.name].filter(Boolean);
    });
  };
}
