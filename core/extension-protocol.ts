import type { AgentView, Order } from './supervision.ts';

/** Follows from the public key in the extension's manifest. */
export const EXTENSION_ID = 'migdeobloekocoldkafpncdmcnfinoef';
export const HOST_NAME = 'reins_browser.host';
/** The private socket on which the native host waits for engines. */
export const HOST_SOCKET = 'extension';
/** Raised whenever a message below changes, because a browser keeps running the old worker after an upgrade. */
export const EXTENSION_PROTOCOL = 2;

export interface RelayedCommand {
  id: number;
  method: string;
  params?: unknown;
  sessionId?: string;
}

export type RelayedMessage = { sessionId?: string } & (
  | { id: number; result: unknown }
  | { id: number; error: { message: string; code: number } }
  | { method: string; params: unknown }
);

/** An engine's words on the host's socket. `view` and the orders are the side channel, which no CDP command reaches. */
export type FromAgent = { type: 'cdp'; command: RelayedCommand } | { type: 'view'; view: Partial<AgentView> };
export type ToAgent =
  { type: 'cdp'; message: RelayedMessage } | { type: 'order'; order: Order } | { type: 'panel'; open: boolean };

export interface TaskOrder {
  task: string;
  model: string;
  apiKey?: string;
}

export interface TaskView {
  status: 'running' | 'success' | 'failed';
  text: string;
}

export type FromHost =
  | { type: 'listening' }
  | { type: 'refused'; reason: string }
  | { type: 'agent'; agent: number; said: FromAgent }
  | { type: 'agent.left'; agent: number }
  | { type: 'task'; task: TaskView };

/** A piece of the JSON of a message that is too long for Chrome to take whole. */
export interface Chunk {
  type: 'chunk';
  text: string;
  last: boolean;
}

export type ToHost =
  | { type: 'hello'; protocol: number }
  | { type: 'agent'; agent: number; said: ToAgent }
  | { type: 'task.start'; order: TaskOrder }
  | { type: 'task.stop' };
