import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readBytes } from '../host/json-file.ts';

/** A file as an editor or a spreadsheet saves it. Excel's plain CSV is in Windows' own encoding. */
export function readText(path: string, mostBytes: number): { text: string; isLegacy: boolean; isGarbled: boolean } {
  const bytes = readBytes(path, mostBytes);
  const isLegacy = !isUtf8(bytes) && !getBOMEncoding(bytes);
  const text = legacyHookDecode(bytes, isLegacy ? 'windows-1252' : 'utf-8');
  // Western words have few accents in a row, so this is another alphabet's encoding.
  return { text, isLegacy, isGarbled: text.includes('\0') || (isLegacy && /[^\0-\x7f]{4}/.test(text)) };
}
