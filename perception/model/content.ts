/** Ever looser likenesses of lines, as texts that are equal where the lines are alike. */

import { CELL_BREAK, type Control, inSameRow, type Part } from '../../core/view.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';

function remembered(compute: (line: PlacedLine) => string): (line: PlacedLine) => string {
  const known = new WeakMap<PlacedLine, string>();
  return (line) => {
    const text = known.get(line) ?? compute(line);
    known.set(line, text);
    return text;
  };
}

const joined = (line: PlacedLine, textOf: (control: Control) => string) =>
  [
    line.says,
    line.lead,
    line.heading,
    ...line.parts.map((part) => (typeof part === 'string' ? part : textOf(part))),
  ].join('\u0002');

/** The focus is left out: to lose it is no news, and to get it is told apart. */
export const stateOf = ({ role, name, value, states, note, digest }: Control): string =>
  [role, name, value, states.filter((state) => state !== 'focused'), note, digest].join('\u0001');

/** All that a reply could say of a line. */
export const contentOf = remembered((line) => [joined(line, stateOf), line.skipped, line.digest, line.bold].join());

/** Without states, which a click changes while the record stays the same. */
export const wordsOf = remembered((line) => joined(line, ({ role, name, value = '' }) => `${role} ${name} ${value}`));

/** What a line is known by: the label of its row, or else its text and its first control. */
export const labelOf = remembered((line) => {
  const controls = controlsOf(line);
  const [first] = controls;
  return (
    controls.find(({ row }) => row)?.row ?? [line.says, first?.role, first?.name, ...line.parts.filter(isText)].join()
  );
});

export const withoutNumbers = (text: string): string => text.replace(/\d+/g, '0');

export const placeOf = ({ doc, node }: { doc: string; node: number }): string => `${doc}:${node}`;

export const isText = (part: Part): part is string => typeof part === 'string' && part !== CELL_BREAK;

/** Whether a line that stands where another stood may be a later state of it. One item of a list is never another's. */
export function mayContinue(old: PlacedLine, line: PlacedLine): boolean {
  if (Boolean(old.skipped) !== Boolean(line.skipped) || Boolean(old.frame) !== Boolean(line.frame)) return false;
  if (line.skipped || line.selfUpdating || (line.run === undefined && !line.isRow)) return true;
  const [[was], [now]] = [controlsOf(old), controlsOf(line)];
  if (was?.row && now) return inSameRow(was.row, now.rowText);
  const [before, after] = [old.parts.filter(isText), line.parts.filter(isText)];
  return before[0] === after[0] || after.filter((text, i) => text === before[i]).length * 2 > after.length;
}
