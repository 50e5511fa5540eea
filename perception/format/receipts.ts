import { isAccepted, type Write } from '../../core/page-request.ts';
import { cut, squeeze } from '../../core/text.ts';
import { fromOrigin } from '../../core/url.ts';
import { escapeText } from '../../policy/fence.ts';

const MOST_LINES = 5;
const LEADS: Record<string, string> = { blocked: 'blocked', withheld: 'not sent' };

/** Its address is shortened to the path where it stays on the page's site. */
export function requestLine({ method, url, operation }: Omit<Write, 'outcome'>, origin: string, outcome = ''): string {
  return [method, cut(fromOrigin(url, origin), 120), outcome, operation && `(${cut(operation, 60)})`]
    .filter(Boolean)
    .join(' ');
}

function lineOf(write: Write, origin: string): string {
  const { outcome, error, isUncertain } = write;
  const lead = LEADS[outcome] ?? 'sent';
  const told = requestLine(write, origin, lead !== 'sent' || outcome === 'pending' ? '' : String(outcome));
  const rest = isUncertain ? ', may have been received' : error ? `: ${error}` : '';
  return `! ${lead}: ${escapeText(squeeze(told + rest))}${write.by ? ' (by the human)' : ''}`;
}

/** The `!` lines that tell what the agent's work has sent. Where they are too many, those that went well go first. */
export function printWrites(writes: Write[], origin: string): string[] {
  const ranked =
    writes.length > MOST_LINES ? writes.toSorted((a, b) => Number(isAccepted(a)) - Number(isAccepted(b))) : writes;
  const counts = new Map<string, number>();
  for (const line of ranked.map((write) => lineOf(write, origin))) counts.set(line, (counts.get(line) ?? 0) + 1);
  const lines = [...counts].map(([line, times]) => (times > 1 ? `${line} (${times} times)` : line));
  const more = lines.length - MOST_LINES;
  return lines
    .slice(0, MOST_LINES)
    .map((line, at) => (more > 0 && at === MOST_LINES - 1 ? `${line} (and ${more} more)` : line));
}
