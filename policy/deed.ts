/** When a deed for one row of a list is the deed that the human approved for another. */
import { type Hold, SECRET_KINDS, UNJUDGED } from '../core/gate.ts';
import { namesStatement } from '../core/page-request.ts';
import { folded } from '../core/text.ts';
import { countsIn, routeOf, still, widens } from './approval.ts';
import { amountsIn, plain, words } from './controls/words.ts';
import { commandsRunBy } from './edits.ts';

/** A held step or request, less what tells only of its record. */
export interface Deed {
  /** By name, the parts that may differ between two rows in nothing but those rows' values. */
  parts: Record<string, string>;
  /** The words that name its record. */
  record: string;
}

const TELLING_FIELD = /(^|[._])(to|recipients?|b?cc|action|op|cmd|do|role|status|state|scope|all|force|cascade)$/i;

function readDeed({ kinds, origin, facts, requests = [] }: Hold): Deed {
  const { verb, key, modifiers, options, control, drop, dialog, direct, files = [], stakes } = facts ?? {};
  const { role, name, labels = [], row = '', nearby = '', heading = '', asks, within, fields = [] } = control ?? {};
  const sent = [...requests.flatMap((request) => request.fields), ...(control?.sends ?? [])];
  // The cells of a row are its record's own, and differ for each.
  const around = row ? '' : still(nearby);
  const parts = {
    'its kind': kinds.toSorted(),
    'its site': [origin],
    'its step': [verb, key, modifiers, options, role, name, labels, drop?.name],
    'its question': [dialog?.message, asks, within === 'dialog' && !row ? [heading, around] : []],
    'how much it reaches': [stakes?.rowCount, countsIn(around), amountsIn(around), widens(around)],
    'its requests': [
      requests.map((request) => routeOf(request)),
      requests.map((request) => request.fields.length),
      control?.method,
      sent.filter((field) => TELLING_FIELD.test(field.name) || namesStatement(field.name)).map(({ value }) => value),
    ],
    'its recipient': fields
      .filter(({ label }) => words('fields', 'recipient').in(plain(label)))
      .map(({ value }) => value),
    'what it runs': [facts ? commandsRunBy(facts) : [], direct && JSON.stringify(direct)],
    'its files': files.map(({ path, concern, holds }) => [path, concern, holds]),
  };
  const told = Object.entries(parts).map(([label, part]) => [
    label,
    part
      .flat(3)
      .map((each) => each ?? '')
      .join(' '),
  ]);
  const addresses = [control?.address, ...requests.map(({ url }) => url)].map(
    (url) => URL.parse(url ?? '', 'x:/')?.pathname,
  );
  const named = [
    row || nearby,
    dialog?.message,
    ...(stakes?.rows ?? []),
    ...(row ? [] : fields).map(({ value }) => value),
  ];
  return { parts: Object.fromEntries(told), record: (control || dialog ? named : addresses).join(' ') };
}

/** Undefined for what is asked each time: a payment, a secret, what the gate could not read, and what has changed under an approval. */
export function deedOf(hold: Hold): Deed | undefined {
  const isSingle = hold.kinds.some((kind) => kind === 'payment' || SECRET_KINDS.some((secret) => secret === kind));
  if (isSingle || hold.approved || hold.rule.startsWith(UNJUDGED)) return undefined;
  try {
    return readDeed(hold);
  } catch {
    return undefined;
  }
}

/** Each word between spaces, so that a value is found again in an address, a script or a page's own spelling. */
function worded(text: string): string {
  const decoded = text
    .replace(/\\+u([\da-f]{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get('') ?? run);
  return (folded(decoded).match(/\p{Ideographic}|[\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? [])
    .map((word) => ` ${word} `)
    .join('');
}

/** A deed, and the values of the row that it is for. */
export interface RowDeed {
  deed: Deed;
  values: readonly string[];
}

/** The first thing in which a row's deed is not the approved one with that row's values put in. */
export function differenceOf(approved: RowDeed, now: RowDeed): string | undefined {
  const pairs = approved.values
    .map((value, at) => ({ was: worded(value), is: worded(now.values[at] ?? '') }))
    .filter(({ was }) => was)
    .sort((a, b) => b.was.length - a.was.length);
  // A value may be in a text by chance, as 1 is in "1 row", so each place may have the new value or the old words.
  const orNew = (was: string) =>
    `(?:${[was, ...pairs.filter((pair) => pair.was === was).map(({ is }) => is)].join('|')})`;
  const values = new RegExp(pairs.map(({ was }) => was).join('|') || '(?!)', 'g');
  const differing = Object.entries(approved.deed.parts).find(
    ([label, text]) =>
      !new RegExp(`^${worded(text).replace(values, orNew)}$`).test(worded(now.deed.parts[label] ?? '')),
  );
  const [before, after] = [worded(approved.deed.record), worded(now.deed.record)];
  const named = pairs.filter(({ was }) => before.includes(was));
  // A page may cut a long value short, so one that names the record is enough, unless it is the same for both rows.
  const telling = named.filter(({ was, is }) => was !== is);
  const isOwn = telling.length === 0 || telling.some(({ is }) => is && after.includes(is));
  return differing?.[0] ?? (isOwn ? undefined : 'its record');
}
