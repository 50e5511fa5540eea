import type { Change } from '../../core/reply.ts';
import { cut, plural, squeeze } from '../../core/text.ts';
import { quote } from '../../policy/fence.ts';
import { type Budget, fitToBudget } from '../format/fit.ts';
import { labelAt, printLine, printSkipped, type RefOf, ranges } from '../format/print.ts';
import type { PlacedLine } from '../snapshot/placed-line.ts';
import type { Comparison, Difference } from './compare.ts';
import type { Move } from './moves.ts';

const MARKS = { added: '+', changed: '~', removed: '-' };
const MOST_REMOVED_TEXTS = 3;
const MOST_RANGES = 20;
const RESERVE = 60;

/** The words by which a line is called when it is not printed. */
function mention(line: PlacedLine): string {
  const words = line.parts
    .slice(Math.max(0, labelAt(line)))
    .map((part) => (typeof part === 'string' ? part : part.name));
  return cut(squeeze(words.join(' ')) || (line.lead?.replaceAll('"', '') ?? ''), 40);
}

function removals({ removed, lostRefs }: Comparison): Change[] {
  const words = removed.flatMap(({ line, refs }) => (refs.some(Boolean) || line.skipped ? [] : mention(line) || []));
  const texts = words.slice(0, MOST_REMOVED_TEXTS).map(quote);
  const more = words.length > texts.length ? [`and ${plural(words.length - texts.length, 'more line')}`] : [];
  const listed = ranges(lostRefs).map((range) => `[${range.replace('-', ']-[')}]`);
  const refs = listed.slice(0, MOST_RANGES).join(' ') + (listed.length > MOST_RANGES ? ' …' : '');
  return [
    ...(refs ? [{ kind: 'removed' as const, refs: lostRefs, text: refs }] : []),
    ...(texts.length > 0 ? [{ kind: 'removed' as const, refs: [], text: [...texts, ...more].join(' ') }] : []),
  ];
}

function withMove(text: string, move: Move | undefined): string {
  if (!move || 'opensStretch' in move) return text;
  const place = move.after ? `after ${quote(mention(move.after))}` : 'to the top';
  return `(moved ${place}${move.along > 0 ? `, with the next ${plural(move.along, 'line')}` : ''}) ${text}`;
}

/** The lines to print for a difference. Only what is new to the caller may fold with its run or menu. */
function offersFor({ kind, line, excerpts, move }: Difference, lines: PlacedLine[]): PlacedLine[] {
  const alone = { ...line, run: undefined, menu: undefined };
  if (line.skipped) {
    const side = lines[lines.indexOf(line) - 1]?.run === line.run ? 'after' : 'before';
    return [{ ...alone, skipped: undefined, says: printSkipped(line.skipped, line.isRow, side) }];
  }
  if (excerpts)
    return excerpts.map((parts) => ({
      ...alone,
      parts,
      distance: 0,
      lead: undefined,
      heading: undefined,
      bold: undefined,
      isRow: false,
    }));
  if (move && 'opensStretch' in move) return [{ ...line }];
  return [kind === 'changed' || line.aside ? { ...alone, distance: 0 } : { ...line, menu: undefined }];
}

/** Prints a comparison within a budget, and gives the lines that it has told of. */
export function printDelta(lines: PlacedLine[], comparison: Comparison, options: Budget & { refOf: RefOf }) {
  const offers = new Map(
    comparison.differences.flatMap((difference) => offersFor(difference, lines).map((offer) => [offer, difference])),
  );
  const budget = options.budget - RESERVE - Math.min(offers.size, options.budget / 10);
  const choices = fitToBudget([...offers.keys()], {
    ...options,
    budget,
  });
  const shown = new Set<PlacedLine>();
  const changes = choices.flatMap(({ line, detail, stands }): Change[] => {
    const differences = stands.flatMap((offer) => offers.get(offer) ?? []);
    const { kind = 'added', move } = differences[0] ?? {};
    for (const difference of differences) shown.add(difference.line);
    const refs: string[] = [];
    const noted: RefOf = (control) => refs[refs.push(options.refOf(control, line)) - 1] as string;
    const text = withMove(printLine(line, noted, detail), move);
    const change = kind === 'revealed' ? { kind: 'added' as const, revealed: true, refs, text } : { kind, refs, text };
    const opens = move && 'opensStretch' in move && move.opensStretch;
    return [...(opens ? [{ ...change, refs: [], text: '(in a new order)' }] : []), change];
  });
  changes.push(...removals(comparison));
  const counted = new Set(choices.map(({ stands }) => stands[0]?.run));
  const unprinted = [...offers].filter(
    ([{ run }, { line }]) => !shown.has(line) && (run === undefined || !counted.has(run)),
  );
  const closing = unprinted.length > 0 ? [`... ${plural(unprinted.length, 'more change')} (use find or read)`] : [];
  const print = ({ kind, revealed, text }: Change) =>
    text.startsWith('... ') ? text : `${revealed ? '=' : MARKS[kind]} ${text}`;
  return { changes, shown, lines: [...changes.map(print), ...closing] };
}
