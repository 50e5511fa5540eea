/** What the actions of one `select` in a custom list pass on to each other. */
import type { Action, NodeAddress } from './action.ts';

export interface OptionSearch {
  owner: NodeAddress;
  label: string;
  /** The step asks for no other option. */
  alone: boolean;
  /** The label has been typed into the list's search box, or has also been taken out again. */
  filter?: 'typed' | 'withdrawn';
  /** How many looks have scrolled through the list without reaching its end. */
  rounds?: number;
  /** The option has been found, and what is to follow its click has been planned. */
  isFound?: boolean;
}

export interface Selection {
  owner: NodeAddress;
  labels: string[];
  /** What has been done to mend the choice, each of which is tried once. */
  tried: string[];
  /** The list has been opened since the last of those. */
  opened?: boolean;
  rounds?: number;
}

/** What a choice may leave behind in a list that stays open. */
export interface Leftovers {
  owner: NodeAddress;
  /** The ways that are left to close the list if it is in the way. */
  closing: ('key' | 'click')[];
  /** The text that was typed into its search box, and the action that takes it out. */
  filter?: { text: string; undo: Action };
}

export type ListCheck = Selection | Leftovers;
