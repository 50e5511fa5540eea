import { openEmbeddedEngine } from './console/embedded-engine.ts';
import * as embed from './engine/embed/embed.ts';
import type { ConnectOptions, LaunchOptions } from './engine/embed/embed-options.ts';

export type { AgentProgress, AgentResult } from './agent/loop/contract.ts';
export { type AgentOptions, runAgent } from './agent/loop/run-agent.ts';
export type { EndReason, LoginFailure } from './core/end-reasons.ts';
export { type FailureCode, ReinsError } from './core/failure.ts';
export type { Answer, Handoff } from './core/handoff.ts';
export type { BotCheck, Extraction, Reply } from './core/reply.ts';
export type { Step } from './core/steps.ts';
export { type CannedAnswers, RecordingBackend } from './engine/embed/backends/recording.ts';
export { type BrowserCap, CapabilityError, type ReadOnlyBrowserCap } from './engine/embed/capabilities.ts';
export type { Browser } from './engine/embed/embed.ts';
export type { ConnectOptions, LaunchOptions } from './engine/embed/embed-options.ts';
export { runFlow } from './engine/embed/run-flow.ts';
export type { FlowOptions, FlowResult, FlowStop } from './engine/flows/flow-run.ts';
export { type Replay, type ReplayOptions, replay } from './engine/journal/replay.ts';
export type { RowResult } from './flow/results.ts';
export { type Audit, auditTrace } from './trace/audit.ts';
export type { MfaType, TraceEvent } from './trace/events.ts';
export type { Capability } from './trace/vocabulary.ts';

/** Starts a browser of its own. Rejects with a `ReinsError`. */
export function launch(options: LaunchOptions = {}): Promise<embed.Browser> {
  return embed.launch(options, openEmbeddedEngine);
}

/** Drives a browser that is running already, a Playwright page or a `RecordingBackend`. Rejects with a `ReinsError`. */
export function connect(options: ConnectOptions): Promise<embed.Browser> {
  return embed.connect(options, openEmbeddedEngine);
}
