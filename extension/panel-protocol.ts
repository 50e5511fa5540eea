import type { AgentView, HandoffOrder, TaskView, ToHost } from '../core/extension-protocol.ts';

export interface ListedTab {
  tabId: number;
  title: string;
  url: string;
}

export interface ListedAgent extends AgentView {
  agent: number;
}

/** Everything that the panel shows. The worker sends it whole at each change. */
export interface PanelState {
  host: { status: 'connecting' | 'ready' } | { status: 'lost'; reason: string };
  agents: ListedAgent[];
  tabs: ListedTab[];
  task?: TaskView;
}

export type PanelOrder =
  | { type: 'share' | 'take-back' | 'show-tab'; tabId: number }
  | { type: 'desk'; agent: number; order: HandoffOrder }
  /** Brings the tab that the agent used last to the front. */
  | { type: 'show'; agent: number }
  | Extract<ToHost, { type: `task.${string}` }>
  | { type: 'reconnect' };
