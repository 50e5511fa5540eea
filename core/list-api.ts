import type { Verbatim } from './page-api.ts';
import type { Direction } from './steps.ts';
import type { Point } from './view.ts';

export interface Scrolled {
  moved: boolean;
  position: string;
}

/** What a look at a custom list has found. */
export type Sought =
  | { node: number; staysOpen: boolean; needsControlKey: boolean }
  /** The option is chosen already. */
  | { kept: true; blocks: boolean }
  /** The look ended before the list did if it is `unfinished`. A filter has `emptied` a list that was not all seen. */
  | { choices: string[]; searchBox?: number; unfinished?: boolean; emptied?: boolean };

export type Difference =
  /** A click on `adder`, with Control, may choose it. */
  | { lacking: string; adder?: number }
  /** A click on `dropper` drops it, or one on `chip` and a key once that `isSelected`. `opener` opens a closed list. */
  | {
      extra: string;
      dropper?: number;
      needsControlKey?: boolean;
      chip?: number;
      isSelected?: boolean;
      opener?: number;
    };

/** The page script's methods that choose in lists and move through them. */
export interface ListApi {
  /** With `standIn`, the choice is to be made in that custom list. */
  matchOptions(
    node: number,
    labels: string[],
  ):
    | { labels: Verbatim[] }
    | { labels: Verbatim[]; standIn: number; multiple: boolean }
    | { choices: Verbatim[] }
    | { single: true };
  /** Chooses in a native list, or leaves it one arrow key away and names the key. */
  choose(node: number, labels: string[]): string | null;
  /** What a native list holds, unless that is these labels. */
  chosenInstead(node: number, labels: string[]): string[] | null;
  /** Looks at a custom list before a choice is made in it. If it is closed, a click on `opener` opens it. */
  beginChoice(node: number, label: string): { opener?: number };
  /** With `search`, also offers the list's search box if it `mayFilter`, and else scrolls the list. */
  findOption(options: { owner: number; label: string; search: boolean; mayFilter: boolean }): Sought;
  /** Null if the option last found is now the list's choice; else what the list shows. */
  refusedChoice(owner: number): string | null;
  /** The first thing that keeps a list from holding just these labels. Else whether the open list is in the way. */
  diffSelection(owner: number, labels: string[]): Difference | { unfinished: true } | { blocks: boolean };
  /** Whether the open list is in the way, what a click closes it on, and whether its search box still shows the text. */
  leftAfterChoice(
    owner: number,
    filter?: { box: number; text: string },
  ): { blocks: boolean; toggle?: number; isFiltered: boolean };
  scroll(node: number | null, direction: Direction): Scrolled | { frame: string } | { wheelAt: Point };
  reveal(node: number): void;
}
