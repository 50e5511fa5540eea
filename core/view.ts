import type { BotEvidence } from './bot-evidence.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Identity {
  role: string;
  name: string;
  /** The leading text of its row: as many pieces as tell the row from its neighbours, joined by ` | `. */
  row: string;
  /** The first few pieces of the row, of which `row` is a prefix. */
  rowText: string;
  /** A digest of the id that its row carries in an attribute. */
  key?: number;
  /** A digest of the heading that tells its section from like ones. */
  scope?: number;
}

/** Whether an element that now reads `rowText` is in the row that was shown as `row`. */
export function inSameRow(row: string, rowText: string): boolean {
  return row === '' || `${rowText} | `.startsWith(`${row} | `);
}

/** An element that can take a ref. */
export interface Control extends Identity {
  /** Its number within its document. */
  node: number;
  value?: string;
  states: string[];
  note?: string;
  /** Printed in place of the name, where its row says as much. */
  shownName?: string;
  /** Changes with the part of a long value that is not shown. */
  digest?: number;
  /** Changes with how it is painted. */
  look?: number;
  href?: string;
}

export type Part = string | Control;

/** The part between two cells of a row. No text of a page is white space alone. */
export const CELL_BREAK = '\t';

/** A line of the page in reading order, before any budget is applied. */
export interface Line {
  /** The block that holds it. */
  node: number;
  parts: Part[];
  /** CSS pixels between it and the viewport. */
  distance: number;
  heading?: number;
  /** Names the landmark, dialog or live region that starts here. */
  lead?: string;
  /** The header, menu or footer that it is in. */
  menu?: number;
  /** The run of like siblings of which it is an item. */
  run?: number;
  /** Stands for items of `run` that were not looked at. */
  skipped?: number;
  isRow?: boolean;
  /** A row of column headings. */
  isHead?: boolean;
  /** It is set in heavier type than a sibling, as an unread row is. */
  bold?: boolean;
  /** The fixed or floating box that it is in. */
  layer?: number;
  /** Changes with the part of a long text that is not sent. */
  digest?: number;
  /** Stands for the content of this frame. */
  frame?: string;
  /** Behind a modal. */
  blocked?: boolean;
  /** The page has changed it since the last capture. */
  touched?: boolean;
  /** It changes by itself. */
  selfUpdating?: boolean;
  /** Far from the viewport, and captured only because it changed. */
  aside?: boolean;
}

/** An element that holds lines. Like siblings share `kind`; `key` is a digest of its id, or 0. The root's parent is 0. */
export type GroupRecord = [node: number, parent: number, kind: number, key: number];

/** What the page knows only with CDP's help: click listeners under new elements, and closed shadow roots. */
export interface PendingProbes {
  listenerRoots: number;
  shadowHosts: number;
}

export interface Capture {
  url: string;
  title: string;
  lines: Line[];
  /** The tree above the lines, parents first. */
  groups: GroupRecord[];
  /** Something has scrolled since the last capture. */
  scrolled: boolean;
  /** Screens of content beyond the captured lines. */
  above: number;
  below: number;
  screenHeight: number;
  modal: boolean;
  /** Those of the watched nodes that are removed or hidden. */
  gone: number[];
  /** Text that came and went. */
  transientText: string[];
  /** The browser's own validation messages. */
  invalid: { control: Control; message: string }[];
  pdf: boolean;
  /** Of a child frame: it goes up whenever the frame would give another capture. */
  version: number;
  bot?: BotEvidence;
}

export interface Match {
  score: number;
  /** The matching line with its row, card or form group. */
  lines: Line[];
}

/** A block of Markdown, or the place of a frame. */
export type Block =
  { text: string; heading?: number; tableHead?: boolean; isRow?: boolean; isMenu?: boolean } | { frame: string };
