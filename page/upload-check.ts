/** Tells what a page made of the files that it was given. */
import type { PageApi, PageNodeApi } from '../core/page-api.ts';
import { pinnedElements } from './capture.ts';
import { changes, flushChanges } from './changes.ts';
import { lineage } from './nodes.ts';
import { peekPassing } from './passing.ts';
import { Reach } from './reach.ts';
import { Walk } from './walk.ts';

const SCREENS = 3;
const ERROR_LEVELS = 4;
const ERROR_MARK = /(?<!no-?|without-)(error|invalid|danger|reject|fail)/i;
const REFUSAL = new RegExp(
  [
    String.raw`\b(too (large|big|many)|exceeds?|not (an? )?(allowed|permitted|supported|accepted|valid)|unsupported|invalid)\b`,
    String.raw`(?<!\b(0|no|without) )\b(error|failed|rejected|refused)\b|\b(can(no|['’])t|could ?n[o'’]t|unable to|must be)\b`,
    String.raw`\bonly\b.*\b(allowed|permitted|supported|accepted)\b|\bwrong (file|type|format)`,
    'zu gro(ß|ss)|nicht (erlaubt|unterstützt)|ungültig|fehlgeschlagen|trop (volumineux|grand)|non (autoris|pris en charge|valide)',
    'demasiado grande|muito grande|n(o|ão) (permitid|admitid|suportad|válid)|inválid|失败|失敗|不支持|过大|できません|大きすぎ',
  ].join('|'),
  'iu',
);

let watched: { input: HTMLInputElement; before: Set<string>; stirs: number } | undefined;

function textsInSight(): { text: string; block?: Element }[] {
  flushChanges();
  const { lines } = new Walk({ reach: new Reach(innerHeight * SCREENS), pinned: pinnedElements() });
  const shown = lines.map(({ line, place, texts }) => ({
    text: line.parts.filter((part) => typeof part === 'string').join(' '),
    block: texts[0]?.parentElement ?? place.block,
  }));
  return [...shown, ...peekPassing().map((text) => ({ text }))].filter(({ text }) => text.trim());
}

const isMarkedAsError = (block: Element) =>
  [...lineage(block)].slice(0, ERROR_LEVELS).some((box) => !box.matches('body,form') && ERROR_MARK.test(box.className));

export const watchUpload: PageNodeApi['watchUpload'] = (input) => {
  const before = new Set(textsInSight().map(({ text }) => text));
  watched = input instanceof HTMLInputElement ? { input, before, stirs: changes.stirs } : undefined;
};

export const uploadOutcome: PageApi['uploadOutcome'] = (names) => {
  if (!watched) return null;
  const { input, before, stirs } = watched;
  watched = undefined;
  const withoutNames = (text: string) => names.reduce((rest, name) => rest.replaceAll(name, ''), text);
  const complaints = textsInSight().filter(
    ({ text, block }) => !before.has(text) && (REFUSAL.test(withoutNames(text)) || (block && isMarkedAsError(block))),
  );
  const invalid = input.validity.customError ? [input.validationMessage] : [];
  return {
    emptied: input.files?.length === 0,
    bytes: [...(input.files ?? [])].reduce((sum, { size }) => sum + size, 0),
    changed: changes.stirs !== stirs,
    complaint: [...invalid, ...new Set(complaints.map(({ text }) => text))].join(' '),
  };
};
