import type { Change } from '../../core/reply.ts';
import { cut, plural, squeeze } from '../../core/text.ts';
import { quote } from '../../policy/fence.ts';
import { fitToBudget } from '../format/fit.ts';
import { noting } from '../format/outline.ts';
import { printControl, printLine, printSkipped, type RefOf, ranges } from '../format/print.ts';
import { controlsOf, type PlacedLine } from '../snapshot/placed-line.ts';
import type { Comparison, KnownLine } from './delta.ts';

const MARKS = { added: '+', changed: '~', removed: '-' };
const MOST_REMOVED_TEXTS = 3;
const MOST_CONTROLS = 60;
const RESERVE = 60;

function removals(removed: KnownLine[], refs: string[]): Change[] {
  const words = removed.flatMap(({ line, refs: own }) =>
    own.length > 0 || line.skipped
      ? []
      : squeeze(line.parts.filter((part) => typeof part === 'string').join(' ')) ||
        line.lead?.replaceAll('"', '') ||
        [],
  );
  const texts = words.slice(0, MOST_REMOVED_TEXTS).map((text) => quote(cut(text, 40)));
  const more = words.length > texts.length ? [`and ${plural(words.length - texts.length, 'more line')}`] : [];
  const listed = ranges(refs).map((range) => (range.includes('-') ? `[${range.replace('-', ']-[')}]` : `[${range}]`));
  return [
    ...(refs.length > 0
      ? [{ kind: 'removed' as const, refs, text: listed.slice(0, 20).join(' ') + (listed.length > 20 ? ' …' : '') }]
      : []),
    ...(texts.length > 0 ? [{ kind: 'removed' as const, refs: [], text: [...texts, ...more].join(' ') }] : []),
  ];
}

/** A changed line on its own, out of the run or menu that would fold it. */
function alone(line: PlacedLine, lines: PlacedLine[]): PlacedLine {
  const side = lines[lines.indexOf(line) - 1]?.run === line.run ? 'after' : 'before';
  return {
    ...line,
    run: undefined,
    menu: undefined,
    says: line.skipped ? printSkipped(line.skipped, line.isRow, side) : line.says,
  };
}

/** Prints a comparison within a budget, and gives what the caller knows afterwards. */
export function printDelta(
  lines: PlacedLine[],
  { differences, removed, pairs, untold }: Comparison,
  options: { budget: number; sampleRef: string; refOf: RefOf },
) {
  const whole = new Map(differences.flatMap(({ line, only }) => (only ? [] : [[alone(line, lines), line] as const])));
  const controls = differences.flatMap(({ only }) => only ?? []);
  const budget = options.budget - RESERVE - whole.size - Math.min(controls.length, MOST_CONTROLS) * 12;
  const choices = new Map(
    fitToBudget([...whole.keys()], { ...options, budget }).map((choice) => [whole.get(choice.line), choice]),
  );
  const printed = new Map<PlacedLine, string[]>();
  const changes = differences.flatMap(({ kind, line, only, reordered }): Change[] => {
    if (only) {
      return only
        .filter((control) => controls.indexOf(control) < MOST_CONTROLS)
        .map((control) => {
          const ref = options.refOf(control, line);
          return { kind, refs: [ref], text: printControl(control, ref, 'medium') };
        });
    }
    const choice = choices.get(line);
    const text =
      choice && printLine(choice.line, (control) => noting(printed, options.refOf)(control, line), choice.detail);
    const opening = reordered ? [{ kind, refs: [], text: '(in a new order)' }] : [];
    return text ? [...opening, { kind, refs: printed.get(line) ?? [], text }] : opening;
  });

  const rewritten = new Set(whole.values());
  const known = lines.map((line): KnownLine => {
    const old = pairs.get(line);
    if (old && (line.blocked || untold.has(line))) return old;
    if (line.blocked) return { line, shown: false, refs: [], withheld: line.touched };
    if (rewritten.has(line)) return { line, shown: choices.has(line), refs: printed.get(line) ?? [] };
    return { line, shown: old?.shown ?? false, refs: old?.refs.slice(0, controlsOf(line).length) ?? [] };
  });
  const kept = new Set(known.flatMap(({ refs }) => refs));
  const replaced = [...rewritten].flatMap((line) => (choices.has(line) ? (pairs.get(line) ?? []) : []));
  const lost = [...removed, ...replaced].flatMap(({ refs }) => refs).filter((ref) => !kept.has(ref));
  changes.push(...removals(removed, lost));
  const unprinted = whole.size - choices.size + Math.max(0, controls.length - MOST_CONTROLS);
  const closing = unprinted > 0 ? [`... ${plural(unprinted, 'more change')} (use find or read)`] : [];
  return { changes, known, lines: [...changes.map(({ kind, text }) => `${MARKS[kind]} ${text}`), ...closing] };
}
