/** A menu that the page before had too costs one line. */

import type { Control } from '../../core/view.ts';
import { contentOf } from '../model/content.ts';
import type { Told } from '../model/page-model.ts';
import type { RefTable } from '../refs.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import { ranges } from './print.ts';

/** Fewer entries than this cost no more to print than to refer to. */
const FEWEST_REPEATED = 3;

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

/** Prints the repeated lines as one. Gives the lines to print, and those that the one stands for. */
export function foldRepeated(lines: PlacedLine[], repeated: Map<PlacedLine, Told>) {
  const seen = [...repeated].filter(([, { isShown }]) => isShown);
  const menus = new Set(seen.map(([{ menu }]) => menu));
  const isWorthIt = seen.flatMap(([{ parts }]) => parts).length >= FEWEST_REPEATED;
  const folded = new Map([...repeated].filter(([{ menu }]) => isWorthIt && menus.has(menu)));
  const [first] = folded.keys();
  const refs = ranges([...folded.values()].flatMap((told) => told.refs.flatMap((ref) => ref ?? [])));
  const says = refs.length > 0 ? `menu links as before: ${refs.join(' ')}` : 'menu as before';
  const fold = first && { ...first, parts: [], distance: 0, says };
  return { offered: lines.flatMap((line) => (line === first && fold ? fold : folded.has(line) ? [] : line)), folded };
}
