import { type Failure, failure } from './failure.ts';

/** A name or a row that is whole is a value from a list: it has no syntax, and no longer text may stand in for it. */
export interface Named {
  name: string;
  role?: string;
  row?: string;
  isWholeName?: boolean;
  isWholeRow?: boolean;
}

/** A target that each frame looks up for itself. */
export type Lookup = ({ by: 'name' } & Named) | { by: 'css'; selector: string };

type Target = { by: 'ref'; ref: string } | Lookup;

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const REF = /^(?:(e\d+)|\[(e\d+)\].*)$/s;
/** What the outline prints after a name: a value, states and a note. */
const AS_PRINTED = String.raw`(?: = "(?:[^"\\]|\\.)*")?(?: (?!in )[a-z]+)*(?: \([^()"]*\))?`;
const NAMED = new RegExp(String.raw`^(?:([a-z]+)\s*)?(=)?${QUOTED}${AS_PRINTED}(?:\s+in\s+(=)?${QUOTED})?$`, 's');
/** A name that is cut short matches by its beginning, so this one matches all. */
export const ANY_NAME = '…';
/** A name whose own quotes the model did not escape. */
const LOOSELY_NAMED = /^(?:([a-z]+)\s+)?["'“‘](.*)["'”’]$/s;
/** The same, or one in single quotes, with a row. */
const LOOSELY_IN_ROW = /^(?:([a-z]+)\s+)?(?:["'“‘](.*?)["'”’]\s+)?in\s+["'“‘](.+)["'”’]$/s;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gs, (_, hex?: string, character = '') =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[character] ?? character),
  );
}

export function parseTarget(text: string): Target | Failure {
  const trimmed = text.trim();
  const ref = REF.exec(trimmed);
  if (ref) return { by: 'ref', ref: ref[1] ?? ref[2] ?? '' };
  if (trimmed.startsWith('css=')) return { by: 'css', selector: trimmed.slice('css='.length) };
  const [, ...loose] = LOOSELY_IN_ROW.exec(trimmed) ?? LOOSELY_NAMED.exec(trimmed) ?? [];
  const [, role, wholeName, given, wholeRow, row] = NAMED.exec(trimmed) ?? ['', loose[0], '', loose[1], '', loose[2]];
  const name = given ?? (role && row && ANY_NAME);
  if (name === undefined || (name === '' && !role)) {
    return failure('bad-arguments', 'A target is a ref (e12), button "Save", "Save" in quotes, or css=SELECTOR.');
  }
  return {
    ...{ by: 'name', name: unescaped(name), ...(role && { role }), ...(row && { row: unescaped(row) }) },
    ...{ ...(wholeName && { isWholeName: true }), ...(wholeRow && { isWholeRow: true }) },
  };
}

export function printTarget({ role, name, row, isWholeName, isWholeRow }: Named): string {
  const quoted = (text: string, isWhole?: boolean) => `${isWhole ? '=' : ''}${JSON.stringify(text)}`;
  const isAny = name === ANY_NAME && role && row && !isWholeName && !isWholeRow;
  return [role, !isAny && quoted(name, isWholeName), row && `in ${quoted(row, isWholeRow)}`].filter(Boolean).join(' ');
}

/** The parts of a target that goes by its name. */
export function namedIn(text: string | undefined): Named | undefined {
  const target = text === undefined ? undefined : parseTarget(text);
  return target && 'name' in target ? target : undefined;
}

export function refOf(text: string | undefined): string | undefined {
  const target = text === undefined ? undefined : parseTarget(text);
  return target && 'by' in target && target.by === 'ref' ? target.ref : undefined;
}

/** A point of the screenshot, written `400,300`. */
export function pointOf(text: string | undefined): { x: number; y: number } | undefined {
  const [, x, y] = /^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text ?? '') ?? [];
  return x && y ? { x: Number(x), y: Number(y) } : undefined;
}

/** The refs in a reply. Text from the page that looks like one has a backslash before it. */
export function refsIn(text: string): string[] {
  return text.match(/(?<=(?<!\\)\[)e\d+(?=\])/g) ?? [];
}
