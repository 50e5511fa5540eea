import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { evaluate, parse, type ValueNode } from '@humanwhocodes/momoa';
import { messageOf, ReinsError } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';

/** JSON that a person wrote. No error quotes a value from it, since any value may be a secret. */
export interface JsonFile {
  value: unknown;
  /** An error that names the file and the line of the value at `path`, or of its nearest parent. */
  errorAt(path: readonly PropertyKey[], problem: string): ReinsError;
}

export function readBytes(file: string, mostBytes: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > mostBytes) throw new Error(`it is over the limit of ${mostBytes / 1e6} MB`);
    return readFileSync(file);
  } catch (cause) {
    const missing = cause instanceof Error && 'code' in cause && cause.code === 'ENOENT';
    const why = missing ? 'there is no such file' : messageOf(cause);
    throw new ReinsError('bad-file', `Cannot read ${file}: ${why}. Check the path.`);
  }
}

function childrenOf(node: ValueNode): { key: string; line: number; value: ValueNode }[] {
  if (node.type === 'Array') {
    return node.elements.map(({ loc, value }, index) => ({ key: String(index), line: loc.start.line, value }));
  }
  if (node.type !== 'Object') return [];
  return node.members.map(({ name, loc, value }) => ({ key: String(evaluate(name)), line: loc.start.line, value }));
}

function lineOf(node: ValueNode, [key, ...rest]: readonly PropertyKey[], line = node.loc.start.line): number {
  const child = key === undefined ? undefined : childrenOf(node).find((each) => each.key === String(key));
  return child ? lineOf(child.value, rest, child.line) : line;
}

/** JSON lets the later of two equal keys win, which would drop a gate rule without a word. */
function repeatedKey(node: ValueNode): { key: string; line: number } | undefined {
  const seen = new Set<string>();
  for (const child of childrenOf(node)) {
    const repeat = seen.has(child.key) ? child : repeatedKey(child.value);
    if (repeat) return repeat;
    seen.add(child.key);
  }
  return undefined;
}

interface Reading {
  mostBytes?: number;
  /** The JSON that a file with nothing in it stands for. */
  blank?: string;
  /** Takes comments and trailing commas. Not for a file that Reins writes back, which would lose them. */
  isLenient?: boolean;
}

export function readJsonFile(
  file: string,
  { mostBytes = LIMITS.settingsBytes, blank = '', isLenient = false }: Reading = {},
): JsonFile {
  const errorOn = (line: unknown, problem: string) => new ReinsError('bad-file', `${file}, line ${line}: ${problem}`);
  const bytes = readBytes(file, mostBytes);
  const decoded = legacyHookDecode(bytes);
  const text = decoded.trim() ? decoded : blank;
  const garbled = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (garbled >= 0) throw errorOn(text.slice(0, garbled).split('\n').length, 'not UTF-8 text. Save the file as UTF-8.');

  try {
    const { body } = parse(text, { mode: isLenient ? 'jsonc' : 'json', allowTrailingCommas: isLenient });
    const repeat = repeatedKey(body);
    if (repeat) throw errorOn(repeat.line, `${JSON.stringify(repeat.key)} is given twice. Keep one.`);
    return { value: evaluate(body), errorAt: (path, problem) => errorOn(lineOf(body, path), problem) };
  } catch (error) {
    if (error instanceof ReinsError) throw error;
    // The parser's own message quotes the text, so only its position is passed on.
    const line = error instanceof Error && 'line' in error ? error.line : 1;
    throw errorOn(
      line,
      `not valid JSON. Check its quotes, commas and brackets${isLenient ? '' : '; JSON has no comments'}.`,
    );
  }
}
