/** What a person sees of an agent, and what they can tell it. The console and the side panel share it. */
import type { Answer, Handoff, HandoffOutcome } from './handoff.ts';

/** One line of an agent's feed. `text` may hold a page's words. */
export interface FeedEntry {
  id: number;
  text: string;
  tone: 'plain' | 'sent' | 'waiting' | 'failed';
  /** The size of the reply that the model had to read. */
  tokens?: number;
}

/** A tab, with its secrets covered. */
export interface PageView {
  title: string;
  url: string;
  /** A base64 JPEG. There is none while Chrome freezes the page, or the agent's input is landing. */
  picture?: string;
  /** In its place, the page's words as they were last read. */
  text?: string;
}

/** A handoff, open or lately ended. */
export interface Card {
  handoff: Handoff;
  /** The last lines of the feed before it. */
  steps: string[];
  /** In milliseconds since the epoch. */
  openedAt: number;
  outcome?: HandoffOutcome;
  /** Its whole page, once that has been asked for. */
  page?: PageView;
}

export interface AgentView {
  /** What its client calls itself. */
  name: string;
  /** The name of the folder that it runs in. */
  folder: string;
  state: string;
  mode: 'running' | 'paused' | 'stopped';
  cards: readonly Card[];
  feed: readonly FeedEntry[];
  tokens: number;
  writes: number;
}

export const BLANK_VIEW: AgentView = {
  ...{ name: 'Agent', folder: '', state: 'disconnected', mode: 'running' },
  ...{ cards: [], feed: [], tokens: 0, writes: 0 },
};

export const COMMANDS = ['pause', 'resume', 'take-over', 'pick', 'stop'] as const;

export type Order =
  | { type: 'answer'; handoff: string; answer: Answer }
  | { type: 'show-page'; handoff: string }
  | { type: (typeof COMMANDS)[number] };

export const isOpen = ({ outcome }: Card): boolean => outcome === undefined;

export const openCard = (cards: readonly Card[], id: string | undefined): Card | undefined =>
  cards.find((card) => card.handoff.id === id && isOpen(card));

/** The agents, with names that tell them apart. */
export function withDistinctNames<Agent extends AgentView>(agents: readonly Agent[]): Agent[] {
  return agents.map((agent, at) => {
    const earlier = agents.slice(0, at).filter(({ name }) => name === agent.name).length;
    return earlier > 0 ? { ...agent, name: `${agent.name} (${earlier + 1})` } : agent;
  });
}
