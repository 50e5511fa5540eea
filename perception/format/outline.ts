import { plural } from '../../core/text.ts';
import type { RefTable } from '../refs.ts';
import type { PlacedLine } from '../snapshot/placed-line.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { printLine, type RefOf } from './print.ts';
import type { Choice } from './units.ts';

/** A ref as long as those about to be given, for counting tokens before any is. */
export function sampleRef(refs: RefTable): string {
  return `e${refs.count + 200}`;
}

/** The entries of a menu share a line. */
export function printChoices(choices: Choice[], refOf: RefOf): string[] {
  const lines: string[] = [];
  let menu: number | undefined;
  for (const { line, detail } of choices) {
    const text = printLine(line, refOf, detail);
    const joins = menu !== undefined && menu === line.menu && text.startsWith('[e');
    lines.push(joins ? `${lines.pop()} ${text}` : text);
    menu = line.heading || typeof line.parts.at(-1) !== 'object' ? undefined : line.menu;
  }
  return lines;
}

/** The line that says what an outline leaves out, if it leaves out anything that has no count of its own. */
export function leftOut({ above, below, screenHeight, lines }: Snapshot, unprinted: PlacedLine[]): string[] {
  const loose = unprinted.filter((line) => line.run === undefined && !(line.menu !== undefined && line.distance === 0));
  const firstInView = lines.findIndex((line) => line.distance === 0 && line.menu === undefined);
  const isAbove = (line: PlacedLine) => line.menu === undefined && lines.indexOf(line) < firstInView && above > 0;
  const screens = (side: PlacedLine[], beyond: number) =>
    Math.ceil(Math.max(beyond, ...side.map(({ distance }) => distance / screenHeight)));
  const up = screens(loose.filter(isAbove), above);
  const later = loose.filter((line) => !isAbove(line));
  const down = screens(later, below);
  const parts = [
    loose.length > 0 && plural(loose.length, 'line') + (above || below ? ' nearby' : ''),
    above > 0 && `${plural(up, 'screen')} above`,
    below > 0 && `${plural(down, 'screen')} below`,
  ].filter(Boolean);
  return parts.length > 0 ? [`... left out: ${parts.join(', ')} (scroll, find or read)`] : [];
}
