import type { Problem } from '../core/reply.ts';
import { cut } from '../core/text.ts';
import { escapeText, quote } from '../policy/fence.ts';
import type { Notice } from '../streams/notices.ts';

const MOST_PROBLEMS = 20;

/** How each kind is printed, and how many of it one reply tells. */
const KINDS: Record<Notice['kind'], { most: number; print(text: string): string }> = {
  status: { most: 1, print: (text) => `the page answered ${escapeText(text)}` },
  blocked: { most: 2, print: (text) => `not loaded, as its origin is not allowed: ${escapeText(cut(text, 120))}` },
  alert: { most: 3, print: (text) => `alert dialog, closed: ${quote(cut(text, 500))}` },
  download: { most: 5, print: (text) => `download: ${escapeText(text.replace(/\s/g, ' '))}` },
  unasked: { most: 1, print: (text) => `download refused, as no click asked for it: ${quote(cut(text, 100))}` },
  tab: { most: 1, print: () => 'the link opens in a tab of its own, which is in the list of tabs' },
  chooser: { most: 1, print: () => 'this opens a file chooser: use upload on it' },
  mock: { most: 3, print: (text) => `answered by a mock: ${escapeText(text)}` },
  permission: { most: 3, print: (text) => `the page asked for ${text}, which was denied: set permission grants it` },
  prompt: {
    most: 3,
    print: (text) => `the page asked for ${text}, which is for the browser's owner to grant: Chrome may be asking them`,
  },
  stopped: { most: 1, print: (text) => `a script ${text}, and was stopped` },
  unstopped: { most: 1, print: (text) => `a script ${text}, and cannot be stopped here: go on in a new tab` },
  request: { most: 3, print: (text) => `failed request: ${escapeText(text)}` },
  write: { most: 0, print: () => '' },
  exception: { most: 2, print: (text) => `uncaught: ${escapeText(text)}` },
};

/** What has happened beside the page's content since the caller was last told: a few texts of each kind, and a count. */
export interface NoticeBuffer {
  texts: Partial<Record<Notice['kind'], { kept: string[]; more: number }>>;
  problems: { kind: Notice['kind']; problem: Problem }[];
}

export const NO_NOTICES: NoticeBuffer = { texts: {}, problems: [] };

export function withNotice({ texts, problems }: NoticeBuffer, { kind, text, problem }: Notice): NoticeBuffer {
  // A page has one status, and an empty text takes it back.
  const { kept = [], more = 0 } = (kind !== 'status' && texts[kind]) || {};
  const isNew = !kept.includes(text) && (kind !== 'status' || text !== '');
  const fits = isNew && kept.length < KINDS[kind].most;
  return {
    texts: { ...texts, [kind]: { kept: fits ? [...kept, text] : kept, more: more + Number(isNew && !fits) } },
    problems: problem && problems.length < MOST_PROBLEMS ? [...problems, { kind, problem }] : problems,
  };
}

/** The errors of a page that the caller has asked to leave are of no use to them. */
export function withoutErrors({ texts: all, problems }: NoticeBuffer): NoticeBuffer {
  const { exception: _exception, request: _request, write: _write, ...texts } = all;
  return { texts, problems: problems.filter(({ kind }) => kind in texts) };
}

/** The same notices, with each exception at its place in the code. */
export function withPlaces(buffer: NoticeBuffer, placeOf: (text: string) => string | undefined): NoticeBuffer {
  const { exception } = buffer.texts;
  const placed = (text: string) => [text, placeOf(text) ?? []].flat().join(' at ');
  return exception
    ? { ...buffer, texts: { ...buffer.texts, exception: { ...exception, kept: exception.kept.map(placed) } } }
    : buffer;
}

export function printNotices({ texts }: NoticeBuffer): string[] {
  return Object.entries(texts).flatMap(([kind, { kept, more }]) =>
    kept.map((text, i) => {
      const rest = more > 0 && i === kept.length - 1 ? ` (and ${more} more)` : '';
      return `! ${KINDS[kind as Notice['kind']].print(text)}${rest}`;
    }),
  );
}
