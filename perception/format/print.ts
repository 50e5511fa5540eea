import { cut, plural, squeeze } from '../../core/text.ts';
import { CELL_BREAK, type Control, type Part } from '../../core/view.ts';
import { escapeRemoval, escapeText, quote } from '../../policy/fence.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';

/** How much of a line is printed, in characters: of each text, of each name, of a value, and in all. */
const DETAILS = {
  full: { text: 600, name: 120, value: 300, line: 4_000 },
  found: { text: 300, name: 120, value: 120, line: 1_200 },
  medium: { text: 300, name: 100, value: 120, line: 500 },
  short: { text: 110, name: 80, value: 60, line: 170 },
  lead: { text: 60, name: 70, value: 40, line: 60 },
} as const;

const FURTHEST_LABEL = 12;

export type Detail = keyof typeof DETAILS;
export type RefOf = (control: Control, line: PlacedLine) => string;

export function printControl(
  control: Control,
  ref: string | undefined,
  detail: Detail = 'full',
  blocked = false,
): string {
  const limits = DETAILS[detail];
  const { role, shownName: name = control.name, value, states, note } = control;
  return [
    ref && `[${ref}]`,
    escapeText(role),
    name && quote(cut(name, limits.name)),
    value && `= ${quote(cut(value, limits.value))}`,
    ...states,
    blocked && 'blocked',
    note && `(${escapeText(cut(squeeze(note), limits.name))})`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const sizeOf = (part: Part) => (typeof part === 'string' ? part.length : part.name.length + 20);

/** Where the words that tell a row from its neighbours stand, as a name does after a checkbox and an edit link. */
export function labelAt(line: PlacedLine): number {
  const label = controlsOf(line)[0]?.row.split(' | ').at(-1)?.slice(0, 30);
  const tells = (part: Part) => label && (typeof part === 'string' ? part : part.name).includes(label);
  return line.parts.slice(0, FURTHEST_LABEL).findIndex(tells);
}

/** The parts that fit. A table row keeps all its cells until only its lead is left. */
function partsFor(line: PlacedLine, detail: Detail): Part[] {
  if (line.isRow && detail !== 'lead') return line.parts;
  let room: number = DETAILS[detail].line;
  const label = labelAt(line);
  const kept = line.parts.filter((part, i) => {
    const fits = i <= label || (room > 0 && (i < 2 || room > 15));
    room -= Math.min(sizeOf(part), DETAILS[detail].text);
    return fits;
  });
  const last = kept.at(-1);
  const endsCut = typeof last === 'string' && last.length > DETAILS[detail].text;
  return kept.length < line.parts.length && !endsCut ? [...kept, '…'] : kept;
}

export function printSkipped(count: number, isRow: boolean | undefined, side: 'before' | 'after'): string {
  const noun = plural(count, `${side === 'after' ? 'more ' : ''}similar ${isRow ? 'row' : 'item'}`);
  return side === 'after' ? `... ${noun} (use find or read)` : `... ${noun} before`;
}

/** One line of a reply, escaped. */
export function printLine(line: PlacedLine, refOf: RefOf, detail: Detail): string {
  if (line.says !== undefined) return line.says;
  const textLimit =
    line.isRow && detail !== 'full' && detail !== 'found' ? DETAILS[detail].text / 2 : DETAILS[detail].text;
  const body = partsFor(line, detail).reduce<string>((text, part, i, parts) => {
    if (part === CELL_BREAK && line.isRow && parts.slice(i).every((rest) => rest === CELL_BREAK)) return text;
    const piece =
      typeof part === 'string'
        ? part === CELL_BREAK
          ? '|'
          : escapeText(cut(squeeze(part), textLimit))
        : printControl(part, refOf(part, line), detail, line.blocked);
    return text && !/^[,.;:)]/.test(piece) ? `${text} ${piece}` : text + piece;
  }, '');
  const [first] = line.parts;
  const isPane = typeof first === 'object' && first.role === line.lead?.split(' ')[0];
  const lead =
    line.lead && !isPane && !(line.heading && line.lead === 'navigation') && `${escapeText(cut(line.lead, 120))}:`;
  return escapeRemoval(
    [lead, line.heading && '#'.repeat(Math.min(line.heading, 6)), body, line.bold && '(bold)']
      .filter(Boolean)
      .join(' '),
  );
}

/** Refs as short ranges: `e1-e4 e9`. */
export function ranges(refs: string[]): string[] {
  const numbers = [...new Set(refs.map((ref) => Number(ref.slice(1))))].sort((a, b) => a - b);
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last && last[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([from, to]) => (from === to ? `e${from}` : `e${from}-e${to}`));
}
