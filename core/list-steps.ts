/** What the actions of one `select` in a custom list pass on to each other. */
import type { NodeAddress } from './action.ts';

export interface OptionSearch {
  owner: NodeAddress;
  label: string;
  canFilter: boolean;
  alone: boolean;
  filtered?: boolean;
}

export interface ListCheck {
  owner: NodeAddress;
  labels: string[];
  dropped: string[];
  last?: 'opened' | 'closed';
}
