import type { View } from '../../core/call.ts';
import { failure } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { boundaryAt } from '../../core/text.ts';
import { estimateTokens } from '../../core/tokens.ts';
import { escapeText } from '../../policy/fence.ts';

const FRAMING_TOKENS = 150;

/** One page of a text, from a character on. It ends at a line's end where one is near. */
export function pageOf(text: string, from = 0, tokens: number = LIMITS.readTokens): View {
  if (from > 0 && from >= text.length) {
    return { failure: failure('bad-arguments', `from is past the end: the text has ${text.length} characters.`) };
  }
  const start = boundaryAt(text, from);
  const budget = tokens - FRAMING_TOKENS;
  let end = Math.min(text.length, start + budget * 6);
  const costTo = (end: number) => estimateTokens(escapeText(text.slice(start, end)));
  for (let cost = costTo(end); cost > budget; cost = costTo(end))
    end = start + Math.floor((end - start) * Math.min(0.97, budget / cost));
  if (end < text.length) {
    const lineEnd = text.lastIndexOf('\n', end);
    end = lineEnd > end - (end - start) / 4 ? lineEnd + 1 : boundaryAt(text, end);
  }
  const shown = escapeText(text.slice(start, end)).trimEnd();
  const remarks =
    end < text.length
      ? [`${text.length - end} more characters; continue with from: ${end} (same target and query).`]
      : [];
  return { lines: shown ? [shown] : [], remarks: shown ? remarks : ['There is nothing to read.'] };
}
