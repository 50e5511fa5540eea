import type { EndReason } from '../../core/end-reasons.ts';
import type { Reply } from '../../core/reply.ts';

export interface TaskOptions {
  task: string;
  /** `anthropic/NAME`, `openai/NAME` or `google/NAME`. */
  model: string;
  /** Another address for the provider's API. With `openai/NAME`, any endpoint that speaks Chat Completions. */
  baseUrl?: string;
  /** By default, from the provider's usual environment variable. */
  apiKey?: string;
  /** The most answers that the model may give. */
  maxSteps?: number;
  /** No request is made once input and output tokens add up to this. */
  maxTokens?: number;
  /** The model's context window, in tokens. */
  context?: number;
  /** Ends the task as `cancelled`. */
  signal?: AbortSignal;
  onProgress?: (progress: AgentProgress) => void;
}

export interface AgentUsage {
  /** Cached tokens included. */
  input: number;
  output: number;
  /** The part of `input` that the provider read from its cache. */
  cached: number;
}

/** Each `text` may quote a page or the model, and is untrusted. */
export type AgentProgress =
  | { type: 'said'; step: number; text: string }
  /** `text` is the call in one line, without what it types, which may be a secret. */
  | { type: 'call'; step: number; text: string }
  | { type: 'reply'; step: number; reply: Reply }
  | { type: 'retry'; text: string; waitMs: number }
  | { type: 'compacted' };

export interface AgentResult {
  status: 'success' | 'failed';
  /** As in the trace. When the model itself ends the task, `completed` or `gave_up`. */
  reason: EndReason;
  /** The model's own summary, or one line on why the task was stopped. */
  summary: string;
  steps: number;
  usage: AgentUsage;
}
