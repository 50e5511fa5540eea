import type { Verbatim } from './page-api.ts';
import type { Direction } from './steps.ts';
import type { Point } from './view.ts';

export interface Scrolled {
  moved: boolean;
  position: string;
}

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
  /** With `search`, also scrolls the list, and looks among elements that have no role. `kept` is chosen already. */
  findOption(options: {
    owner: number;
    label: string;
    search: boolean;
  }): { node: number } | { kept: true; blocks: boolean } | { choices: string[]; searchBox?: number };
  /** Null if the option last found is now the list's choice; else what the list shows. */
  refusedChoice(owner: number): string | null;
  /**
   * A chosen option that is none of `labels`, with what drops it and what opens the list if that is closed. Else a
   * label that is not chosen, or whether the open list is in the way.
   */
  diffSelection(
    owner: number,
    labels: string[],
  ): { extra: string; dropper?: number; opener?: number } | { lacking: string } | { blocks: boolean };
  scroll(node: number | null, direction: Direction): Scrolled | { frame: string } | { wheelAt: Point };
  reveal(node: number): void;
}
