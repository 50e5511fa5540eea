/** What passes between a person and a tab that they have taken over. None of it is journaled, traced or told to the model. */
import type { DialogFacts } from './gate.ts';

/** Points are CSS pixels of the tab's viewport. */
export type HumanInput =
  | {
      type: 'mouse';
      action: 'move' | 'down' | 'up';
      x: number;
      y: number;
      button: 'left' | 'right' | 'middle' | 'none';
      clicks: number;
    }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  | { type: 'key'; key: string; modifiers: ('Alt' | 'Control' | 'Meta' | 'Shift')[] }
  | { type: 'text'; text: string }
  | { type: 'copy' | 'cut' | 'back' | 'forward' | 'reload' }
  | { type: 'show' | 'close'; window: number }
  /** Answers the prompt. `text` is what was entered or chosen, and `password` goes with it for credentials. */
  | { type: 'prompt'; accept: boolean; text?: string; password?: string };

/** The popup of a native list, or of a date, time or colour field. A list's `value` is an option's index. */
export type NativePicker = { label: string; value: string } & (
  | { type: 'list'; options: { label: string; disabled: boolean }[] }
  | { type: 'field'; input: string; min: string; max: string; step: string }
);

/** What Chrome draws outside the page, so that no picture shows it. */
export type Prompt =
  (DialogFacts & { value?: string }) | NativePicker | { type: 'credentials'; origin: string; wasRefused: boolean };

/** All that is around the picture. */
export interface WindowState {
  url: string;
  canGoBack: boolean;
  canGoForward: boolean;
  /** The tab, and the windows that it has opened since. */
  windows: { id: number; url: string; isFront: boolean }[];
  prompt?: Prompt;
}

/** A base64 JPEG, with the viewport's size in CSS pixels. */
export interface Frame {
  data: string;
  width: number;
  height: number;
}

/** The page script's methods for a person who works the page from afar. */
export interface TakeoverApi {
  /** What a copy would take, if this document has the focus. */
  selectedText(): string;
  /** Closes the native popup that is open in this document, and tells what it offered. */
  takePicker(): NativePicker | null;
  /** Gives the field of `takePicker` what was chosen. */
  setPicked(value: string): void;
}
