import type { StateValue } from 'xstate';
import type { Story, StoryCall } from '../../trace/story.ts';
import type { ChartState } from '../charts/chart.ts';

/** A machine's change of state. */
export interface Move {
  actor: string;
  machine: string;
  event: string;
  from?: StateValue;
  to: StateValue;
}

export type ShownCall = StoryCall & { moves?: Move[] };

/** Only a journal has moves, and the charts to show them in. */
export interface ShownStory extends Story {
  name: string;
  calls: ShownCall[];
  charts?: Record<string, ChartState>;
}
