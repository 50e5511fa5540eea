import type { View } from '../../core/call.ts';
import { LIMITS } from '../../core/limits.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { folded } from '../../core/text.ts';
import { estimateTokens } from '../../core/tokens.ts';
import type { Line } from '../../core/view.ts';
import { printLine } from '../format/print.ts';
import type { Perceiver } from '../perceiver.ts';
import { askFrames, type Page } from '../snapshot/each-frame.ts';
import { place } from '../snapshot/placed-line.ts';

const FRAMING_TOKENS = 50;
/** Once there are good matches, those that only hold the words somewhere are counted rather than shown. */
const MOST_LOOSE = 3;
const GOOD_SCORE = 6;
const MOST_SHOWN = 12;
const TARGET_ROLES = /^(button|link|clickable|heading|radio|switch|tab|option|slider|\w+(box|item))$/;

const wordsOf = (lines: Line[]) =>
  folded(
    lines
      .flatMap((line) => [
        line.lead,
        ...line.parts.map((part) =>
          typeof part === 'string' ? part : `${part.name} ${part.value ?? ''} ${part.note ?? ''}`,
        ),
      ])
      .join(' '),
  );

export async function find(
  page: Page,
  perceiver: Perceiver,
  { query = '', role, tokens = LIMITS.findTokens }: { query?: string; role?: string; tokens?: number },
): Promise<View> {
  // A model often asks in the words of a target: button "Save".
  const [, named, quoted] = /^(?:([a-z]+) )?"(.*)"$/.exec(query.trim()) ?? [];
  const isRole = named !== undefined && TARGET_ROLES.test(named);
  const sought = quoted !== undefined && (isRole || !named) ? quoted : query.trim();
  const answers = await askFrames(page, (frame) =>
    frame.call('search', { query: sought, role: role?.toLowerCase() ?? (isRole ? named : undefined) }),
  );
  const found = answers.flatMap(({ frame, doc, answer }) =>
    answer.matches.map(({ score, lines }) => ({ score, lines: place(lines, frame, doc) })),
  );
  // A match inside a scrubbed secret would let the secret be guessed piece by piece.
  const [word = ''] = folded(sought).split(' ');
  const matches = found
    .filter(({ lines }) => !wordsOf(lines).includes(SECRET_MARK) || wordsOf(lines).includes(word))
    .sort((a, b) => b.score - a.score);
  const total = answers.reduce((sum, { answer }) => sum + answer.total, 0) - (found.length - matches.length);
  const good = matches.filter(({ score }) => score >= GOOD_SCORE).length;
  const offered = sought ? matches.slice(0, Math.min(MOST_SHOWN, good > 0 ? good + MOST_LOOSE : MOST_SHOWN)) : matches;
  const lines: string[] = [];
  let left = tokens - FRAMING_TOKENS;
  let shown = 0;
  for (const match of offered) {
    left -= match.lines.reduce((sum, line) => sum + estimateTokens(`${printLine(line, () => 'e1000', 'found')}\n`), 0);
    if (left < 0 && shown > 0) break;
    lines.push(match.lines.map((line) => perceiver.print(line, left < 0 ? 'lead' : 'found')).join(' '));
    shown++;
  }
  if (total === 0)
    return {
      lines,
      remarks: [
        'No match on the page for all those words together. A closed menu is not searched, nor what a long list or an editor has not drawn.',
      ],
    };
  return { lines, remarks: total > shown ? [`${total - shown} more not shown; narrow the query.`] : [] };
}
