/** A menu that the page before had too costs one line. */

import type { Control } from '../../core/view.ts';
import { contentOf } from '../model/content.ts';
import type { Told } from '../model/page-model.ts';
import type { RefTable } from '../refs.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { ranges } from './print.ts';

/** Fewer entries than this cost no more to print than to refer to. */
const FEWEST_REPEATED = 3;

export const AS_BEFORE = 'menu links as before:';

const isInMenu = (line: PlacedLine) => line.menu !== undefined && !line.owner.parent && line.parts.length > 0;

/** A button may act on another record on this page. A link is its address, and these only open or search. */
const isHarmless = ({ role, states }: Control) =>
  role === 'searchbox' || states.includes('collapsed') || states.includes('expanded');

/** Lets the refs of menus carry on from the page before, and gives the lines that say nothing new, each as it was told. */
export function carryMenus(lines: PlacedLine[], before: Told[], refs: RefTable): Map<PlacedLine, Told> {
  const waiting = before.filter(({ line }) => isInMenu(line) && !line.blocked);
  const repeated = new Map<PlacedLine, Told>();
  for (const line of lines.filter(isInMenu)) {
    const at = waiting.findIndex((told) => contentOf(told.line) === contentOf(line));
    const [told] = at < 0 ? [] : waiting.splice(at, 1);
    if (!told) continue;
    const were = controlsOf(told.line);
    const pairs = controlsOf(line).map((control, i) => {
      const entry = refs.get(told.refs[i] ?? '');
      return { control, entry, isSameLink: control.href !== undefined && control.href === were[i]?.href };
    });
    // A link within the page goes with the real one beside it, as a tree's fold goes with its item.
    const hasSameLink = pairs.some(({ isSameLink }) => isSameLink);
    const stranded = pairs.filter(({ control, entry, isSameLink }) => {
      const carries = isSameLink || isHarmless(control) || (hasSameLink && control.href?.endsWith('#'));
      if (entry && carries) refs.move({ ...entry, ...control }, line.owner.addressOf(control.node));
      return entry && !carries;
    });
    if (stranded.length === 0) repeated.set(line, told);
  }
  return repeated;
}

/** Prints each menu's repeated lines as one. Gives the lines to print, and those that the folds stand for. */
export function foldRepeated(lines: PlacedLine[], repeated: Map<PlacedLine, Told>) {
  const folded = new Map<PlacedLine, Told>();
  const folds = new Map<PlacedLine, PlacedLine>();
  for (const menu of new Set([...repeated.keys()].map((line) => line.menu))) {
    const own = [...repeated].filter(([line]) => line.menu === menu);
    const [first] = own[0] ?? [];
    const seen = own.flatMap(([line, { isShown }]) => (isShown ? line.parts : []));
    if (!first || seen.length < FEWEST_REPEATED) continue;
    const refs = ranges(own.flatMap(([, told]) => told.refs.flatMap((ref) => ref ?? [])));
    const says = refs.length > 0 ? `${AS_BEFORE} ${refs.join(' ')}` : 'menu as before';
    folds.set(first, { ...first, parts: [], says });
    for (const [line, told] of own) folded.set(line, told);
  }
  return { offered: lines.flatMap((line) => folds.get(line) ?? (folded.has(line) ? [] : line)), folded };
}
