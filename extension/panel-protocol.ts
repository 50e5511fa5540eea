import type { TaskView, ToHost } from '../core/extension-protocol.ts';
import type { AgentView, Order } from '../core/supervision.ts';

export interface ListedTab {
  tabId: number;
  title: string;
  url: string;
}

/** Everything that the panel shows. The worker sends it whole at each change. */
export interface PanelState {
  host: { status: 'connecting' | 'ready' } | { status: 'lost'; reason: string };
  agents: (AgentView & { agent: number })[];
  tabs: ListedTab[];
  task?: TaskView;
}

export type PanelOrder =
  | { type: 'share' | 'take-back' | 'show-tab'; tabId: number }
  | { type: 'order'; agent: number; order: Order }
  /** Brings the tab that the agent used last to the front. */
  | { type: 'show'; agent: number }
  | Extract<ToHost, { type: `task.${string}` }>
  | { type: 'reconnect' };
