import type { Candidate, Intent, Prepared } from './page-api.ts';
import type { Extraction } from './reply.ts';
import type { Lookup, Named } from './target.ts';
import type { Block, Capture, Control, Line, Match } from './view.ts';

/** What has the focus. A `surface` takes keys by its own code; on a `control`, a key would press or choose. */
export interface KeyTarget {
  node: number;
  kind: 'field' | 'secret' | 'surface' | 'control';
}

/** Which half of `ROLE "NAME" in "TEXT"` has no match: the text, or the control beside it. */
export type Missing = 'row' | 'control';

/** `before` ends with the words that stand before it. */
export type Found = Candidate & { before?: string };

/** What a step has been about: the texts that were typed before it, and the controls that were worked in a row. */
export interface Subject {
  typed: string[];
  rows: Named[];
  /** The field that was set last, and to what. */
  set?: { field: Named; value: string };
  /** The step's own control. */
  control?: Named;
  hasWritten: boolean;
  /** Whatever the next page says, it says to everyone who signs in. */
  signsIn: boolean;
  /** It has led to another page. */
  hasMoved: boolean;
}

/** How a page tells that a step has worked. */
export interface Confirmation {
  texts: string[];
  /** An element that is named by what was typed, or a new page's heading. */
  named?: Named;
  /** A control whose row, or whose form, is no longer there. */
  gone?: Named;
  /** The server has sent the form again, with the field as it was set. */
  isKept?: boolean;
  /** The browser has refused the form. */
  isInvalid?: boolean;
}

/** The page script's methods that search and read. */
export interface QueryApi {
  search(options: { query: string; role?: string }): { matches: Match[]; total: number; frames: string[] };
  /** Unless `query` is empty, rows of long lists that lack one of its words may be left out. */
  markdown(node: number | null, query: string): Block[];
  /** Of each visible match of a selector, with the frames in which there may be more. */
  markdownOfAll(selector: string, query: string): { blocks: Block[]; frames: string[] };
  allLines(node: number | null): Line[];
  showsText(text: string): { found: boolean; frames: string[] };
  confirmation(subject: Subject): Confirmation;
  /** The page's messages, for a reply that takes no capture. They are not told again. */
  takeMessages(isLeaving: boolean): Pick<Capture, 'transientText' | 'invalid'>;
  /** With `arms`, as `armPress` for that element. `missed`: the guard that this replaces has swallowed its key. */
  keyTarget(arms: boolean): KeyTarget & { missed: boolean };
  /** With an `intent`, the one best candidate is prepared for it. */
  lookUp(
    lookup: Lookup,
    isForClick: boolean,
    intent?: Intent,
  ):
    | { candidates: Found[]; near: Control[]; missing?: Missing; frames: string[]; prepared?: Prepared }
    | { invalid: true };
  extract(lookup: Lookup): Omit<Extraction, 'query'> | { invalid: true };
  markup(): string;
  isPdf(): boolean;
  /** The document's own bytes in base64, if they can be had with no request. */
  source(): string;
}
