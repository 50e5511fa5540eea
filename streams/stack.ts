import type { CodePlace } from '../core/log-api.ts';
import { cut } from '../core/text.ts';
import { fromOrigin } from '../core/url.ts';

/** Libraries' frames come first in many a stack. */
const MOST_FRAMES = 12;
const FRAME = /^\s+at (?:(.*?) \()?(https?:\/\/\S+?):(\d+):(\d+)\)?$/;

export type StackFrame = CodePlace & { name?: string };

/** An error's description, as V8 writes it, in its two parts. */
export function parseStack(description: string): { message: string; frames: StackFrame[] } {
  const [message = ''] = description.split(/\n\s+at /, 1);
  const frames = description
    .slice(message.length)
    .split('\n', 4 * MOST_FRAMES)
    .flatMap((row) => {
      const [, name, url, line, column] = FRAME.exec(row) ?? [];
      return url ? { name, url, line: Number(line), column: Number(column) } : [];
    });
  return { message, frames: frames.slice(0, MOST_FRAMES) };
}

export const isLibrary = (place: CodePlace): boolean =>
  place.isLibrary === true || place.url.includes('/node_modules/');

/** The frames of the app's own code, or all where it has none. */
export function ownFrames(frames: StackFrame[]): StackFrame[] {
  const own = frames.filter((frame) => !isLibrary(frame));
  return own.length > 0 ? own : frames;
}

/** As an editor takes it: `src/App.jsx:12:5`. */
export function placeText({ url, line, column }: CodePlace, origin: string): string {
  const file = fromOrigin(url.replace(/\?.*/, ''), origin).replace(/^webpack:\/\/[^/]*\/(\.\/)?|^\/(?=.)/, '');
  return `${cut(file, 150)}:${line}:${column}`;
}
