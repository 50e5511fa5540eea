import type { Observable } from 'rxjs';
import type { AnyActorRef, InspectionEvent } from 'xstate';
import type { Connector } from '../cdp/transports/transport.ts';
import type { Activity } from '../core/activity.ts';
import type { EndReason } from '../core/end-reasons.ts';
import type { DialogFacts } from '../core/gate.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import type { Reply } from '../core/reply.ts';
import type { QueryRequest } from '../core/requests.ts';
import type { Settings } from '../core/settings.ts';
import type { Tracer } from '../trace/tracer.ts';

export interface CallOptions {
  /** Cancels the call: a step that has not been sent never is, and its pending approval is withdrawn. */
  signal?: AbortSignal;
  /**
   * Asks the human for this call, which then waits up to 25 s before it replies `handoff hN`.
   * `ended` aborts when the handoff is settled some other way. A rejection counts as `pass`.
   */
  onHandoff?: (handoff: Handoff, ended: AbortSignal) => Promise<Answer>;
  /** The embedder vouches for the typed text as a secret: it passes the gate, and is never shown. */
  redact?: boolean;
  /** When false, a step that would submit a form fails with `not-granted`. */
  maySubmit?: boolean;
  /** When true, a step that would not submit a form fails with `wrong-kind`, and the trace calls it only `submit`. */
  mustSubmit?: boolean;
  /** For `done`: why the task ends, such as `agent_loop`. Without it, the trace infers the reason. */
  reason?: EndReason;
  /** Names the task in its trace, unless one is under way. */
  begins?: { task: string; model: string };
}

/** A person's mouse and keys in a live view. Points are CSS pixels of the tab's viewport. */
export type HumanInput =
  | {
      type: 'mouse';
      action: 'move' | 'down' | 'up';
      x: number;
      y: number;
      button: 'left' | 'right' | 'middle' | 'none';
      clicks: number;
    }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  | { type: 'key'; key: string; modifiers: ('Alt' | 'Control' | 'Meta' | 'Shift')[] }
  | { type: 'text'; text: string }
  /** Answers the page's confirm or prompt. */
  | { type: 'dialog'; accept: boolean; text?: string };

/** A tab as the human sees it. Nothing that passes here is journaled, traced or shown to the model. */
export interface LiveView {
  /** Base64 JPEGs, with the viewport's size in CSS pixels. The tab is filmed while this has a subscriber. */
  frames$: Observable<{ data: string; width: number; height: number }>;
  /** The page's open alert, confirm or prompt, which no picture shows. */
  dialog$: Observable<DialogFacts | undefined>;
  send(input: HumanInput): void;
}

/** The human's side of an engine. No tool reaches it. */
export interface HandoffControl {
  /** The open handoffs, now and at each change. */
  handoffs$: Observable<readonly Handoff[]>;
  /** False when that handoff is not open, or the answer does not fit its kind. */
  answer(id: string, answer: Answer): boolean;
  /** Stops the agent's batch and opens a `takeover` handoff on the current tab; `done` hands it back. */
  takeOver(): void;
  /** Lets the human point at an element of the current tab. The model's next reply names it. */
  pick(): void;
  watch(tab: string): LiveView;
  /** Puts an origin, such as the console's, out of the tools' reach. */
  forbid(origin: string): void;
  /** The extension's side panel is open, so the human already has the handoffs before them. */
  isInView?(): boolean;
}

export interface EngineOptions {
  settings: Settings;
  /** Stands in for the browser that the settings name. */
  connector?: Connector;
  /** Files and folders that are never uploaded, besides those that the settings name. */
  privatePaths?: string[];
  /** Refs start after this number, since the caller still has an earlier engine's. */
  refsGiven?: number;
  /** For the trace's `session_start`. */
  task?: string;
  model?: string;
  /** Stands in for the tracer that `settings.trace`, `task` and `model` describe. */
  tracer?: Tracer;
  /** Receives the raw inspection events of every actor. */
  inspect?: (event: InspectionEvent) => void;
}

/** One caller's browser: its tabs, refs, deltas and handoffs. Chrome starts with the first call. */
export interface Engine {
  /** Checks the arguments and runs one of the seven tools. Never rejects. */
  call(tool: string, args: unknown, options?: CallOptions): Promise<Reply>;
  query(request: QueryRequest, options?: CallOptions): Promise<Reply>;
  /** Starts the browser ahead of the first call. Rejects with a ReinsError. */
  start(): Promise<void>;
  readonly handoffControl: HandoffControl;
  /** Completes when the engine closes. */
  readonly activity$: Observable<Activity>;
  /** The current tab's state: `idle`, `navigating`, `settling`, `acting`, `awaitingHuman` and others. */
  readonly state$: Observable<string>;
  readonly actor: Pick<AnyActorRef, 'getSnapshot' | 'subscribe'>;
  close(): Promise<void>;
}

/** As much of an engine as the embed API, capabilities and reruns need. */
export type Backend = Pick<Engine, 'call' | 'query' | 'start' | 'activity$' | 'actor' | 'close'>;
