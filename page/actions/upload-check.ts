/** Tells what a page made of the files that it was given. */

import { digestOf } from '../../core/digest.ts';
import type { PageApi, PageNodeApi } from '../../core/page-api.ts';
import { flushChanges } from '../changes/mutations.ts';
import { peekTransientText } from '../changes/transient-text.ts';
import { lineage, numberOf } from '../dom/flat-tree.ts';
import { fileKindOf } from '../fields/fields.ts';
import { pinnedElements } from '../snapshot/capture.ts';
import { controlsOf } from '../snapshot/line-writer.ts';
import { linesWithin } from '../snapshot/walk.ts';

const SCREENS = 3;
const ERROR_LEVELS = 6;
const LONGEST_LISTING = 5_000;
const ERROR_MARKS = ['error', 'invalid', 'danger', 'reject', 'fail'].map((word) => `[class*=${word} i]`).join();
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

interface Watched {
  /** Absent for a drop. */
  input?: HTMLInputElement;
  /** What the page showed before, and which elements it had marked as errors. */
  texts: Set<string>;
  things: Set<string>;
  marked: Set<Element>;
  /** The files as the page got them. */
  files: File[];
  /** Chrome lists a folder's files only after it has answered the command. */
  listed?: Promise<unknown>;
}

let watched: Watched | undefined;

/** The words near the viewport, and the controls and pictures that a preview or a list of files is made of. */
function whatIsShown(): { texts: { text: string; holder?: Element }[]; things: string[] } {
  flushChanges();
  const lines = linesWithin(innerHeight * SCREENS, pinnedElements());
  const shown = lines.map(({ line, place, texts }) => ({
    text: line.parts.filter((part) => typeof part === 'string').join(' '),
    holder: texts[0]?.parentElement ?? place.block,
  }));
  const controls = lines.flatMap(({ line }) => controlsOf(line)).map(({ name }) => name);
  const pictures = [...document.querySelectorAll('img,video,canvas,[style*="url("]')].map(
    (picture) => `${numberOf(picture)} ${digestOf(`${picture.getAttribute('src')}${picture.getAttribute('style')}`)}`,
  );
  const texts = [...shown, ...peekTransientText().map((text) => ({ text }))].filter(({ text }) => text.trim());
  return { texts, things: [...controls, ...pictures] };
}

/** Whether a chooser for this input would have offered the file. */
function isAccepted({ name, type }: File, accept: string): boolean {
  const kinds = accept
    .toLowerCase()
    .split(',')
    .map((kind) => kind.trim())
    .filter(Boolean);
  const fits = (kind: string) => {
    if (kind.startsWith('.')) return name.toLowerCase().endsWith(kind);
    // Beyond pictures, sound and PDFs, each system has its own names for types.
    if (!/^(image|audio|video)\/|\/pdf$/.test(kind)) return true;
    return kind.endsWith('/*') ? type.startsWith(kind.slice(0, -1)) : type === kind.replace('/jpg', '/jpeg');
  };
  return kinds.length === 0 || kinds.some(fits);
}

function watch(files: File[], input?: HTMLInputElement): Watched {
  const { texts, things } = whatIsShown();
  const marked = new Set(document.querySelectorAll(ERROR_MARKS));
  watched = { input, texts: new Set(texts.map(({ text }) => text)), things: new Set(things), marked, files };
  return watched;
}

export const watchDroppedFiles = (files: File[]): void => void watch(files);

export const watchUpload: PageNodeApi['watchUpload'] = (input) => {
  watched = undefined;
  if (!(input instanceof HTMLInputElement)) return null;
  const upload = watch([], input);
  input.addEventListener('input', () => upload.files.push(...(input.files ?? [])), { capture: true, once: true });
  // The same files as before make a `cancel`.
  upload.listed = new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, resolve, { capture: true, once: true });
  });
  return fileKindOf(input);
};

export async function folderListed(): Promise<void> {
  await Promise.race([watched?.listed, new Promise((resolve) => setTimeout(resolve, LONGEST_LISTING))]);
}

export const uploadOutcome: PageApi['uploadOutcome'] = () => {
  if (!watched) return null;
  const { input, marked, files, ...before } = watched;
  watched = undefined;
  const now = whatIsShown();
  const isMarked = (holder: Element) =>
    [...lineage(holder)].slice(0, ERROR_LEVELS).some((box) => box.matches(ERROR_MARKS) && !marked.has(box));
  const withoutNames = (text: string) => files.reduce((rest, { name }) => rest.replaceAll(name, ''), text);
  const added = now.texts.filter(({ text }) => !before.texts.has(text));
  const complaints = added.filter(
    ({ text, holder }) => REFUSAL.test(withoutNames(text)) || (holder && isMarked(holder)),
  );
  const invalid = input?.validity.customError ? [input.validationMessage] : [];
  return {
    isKept: input?.isConnected === true && input.files?.length !== 0,
    isShown: added.length > 0 || now.things.some((thing) => !before.things.has(thing)),
    sizes: files.map(({ size }) => size),
    complaint: [...invalid, ...new Set(complaints.map(({ text }) => text))].join(' '),
    takesOnly:
      !input || input.webkitdirectory || files.every((file) => isAccepted(file, input.accept))
        ? undefined
        : input.accept,
  };
};
