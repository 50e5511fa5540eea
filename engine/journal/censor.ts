import { SECRET_MARK } from '../../core/page-api.ts';
import type { Scrubber } from '../../policy/scrub.ts';
import { type Scrub, scrubMessage } from '../live/sanitize.ts';
import { type Entry, lineOf } from './entries.ts';

const marksIn = (line: string) => line.split(SECRET_MARK).length;

/** A weak secret was hidden as it came from its page. Anywhere else in a journal, the same word is the caller's own. */
function withoutSecrets(entry: Entry, scrubber: Scrubber): Entry {
  const scrub: Scrub = (data) => scrubber.data(data, 'caller');
  if ('in' in entry && entry.in.kind === 'cdp')
    return { ...entry, in: { kind: 'cdp', message: scrubMessage(entry.in.message, scrub) } };
  return 'transition' in entry ? entry : scrub(entry);
}

/** An entry as it may be written. The kernel's own inputs are not all scrubbed: a call's URL may hold a secret. */
export function censoredLine(entry: Entry, scrubber: Scrubber): string {
  const line = lineOf(entry);
  const clean = withoutSecrets(entry, scrubber);
  return clean !== entry && marksIn(lineOf(clean)) > marksIn(line) ? lineOf({ ...clean, scrubbed: true }) : line;
}

const isTypedSecret = (entry: Entry) =>
  entry.scrubbed && 'in' in entry && entry.in.kind === 'host' && Object.hasOwn(entry.in.result ?? {}, 'text');

const isTraffic = (entry: Entry) => ('in' in entry ? entry.in : 'out' in entry ? entry.out : undefined)?.kind === 'cdp';

/**
 * Edits written lines, in order, for secrets that have become known since. Text that was typed in plain went out key by
 * key, where no scrubber finds it, so if it proves to be a secret the traffic from there on is left out.
 */
export function rescrubJournal(scrubber: Scrubber): (line: string) => string | undefined {
  let spelledOut = false;
  return (line) => {
    const entry: Entry = JSON.parse(line);
    if ('journal' in entry) return line;
    if (spelledOut && isTraffic(entry)) return undefined;
    const censored = censoredLine(entry, scrubber);
    spelledOut ||= isTypedSecret(censored === line ? entry : JSON.parse(censored)) === true;
    return censored;
  };
}
