import type { Observable } from 'rxjs';
import type { AnyActorRef, InspectionEvent } from 'xstate';
import type { Connector } from '../cdp/transports/transport.ts';
import type { Activity } from '../core/activity.ts';
import type { EndReason } from '../core/end-reasons.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import type { Reply } from '../core/reply.ts';
import type { QueryRequest } from '../core/requests.ts';
import type { Settings } from '../core/settings.ts';
import type { AgentView, Order, PageView } from '../core/supervision.ts';
import type { Frame, HumanInput, WindowState } from '../core/takeover.ts';
import type { Deed } from '../policy/deed.ts';
import type { Tracer } from '../trace/tracer.ts';

export interface ListApproval {
  /** The handoff at which the human approved this deed for the list, if they have. */
  coverOf(deed: Deed): string | undefined;
  /** The card that asks about the deed for the rest of the list. */
  present(handoff: Handoff, deed: Deed): Handoff;
}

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
  /** The text to type is data: it names no secret, whatever it looks like. */
  verbatim?: boolean;
  /** The call works on a row of a list, for all of which the human may approve a deed at once. */
  list?: ListApproval;
  /** When false, a step that would submit a form fails with `not-granted`. */
  maySubmit?: boolean;
  /** When true, a step that would not submit a form fails with `wrong-kind`, and the trace calls it only `submit`. */
  mustSubmit?: boolean;
  /** For `done`: why the task ends, such as `agent_loop`. Without it, the trace infers the reason. */
  reason?: EndReason;
  /** Names the task in its trace, unless one is under way. */
  begins?: { task: string; model: string };
}

/** A tab as the human sees it. Nothing that passes here is journaled, traced or shown to the model. */
export interface LiveView {
  /** The tab is filmed while this has a subscriber. */
  frames$: Observable<Frame>;
  window$: Observable<WindowState>;
  /** Resolves to the text that a `copy` or a `cut` has taken. Never rejects. */
  send(input: HumanInput): Promise<string | undefined>;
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
  /** Ends each running batch at its present step. */
  halt(): void;
  /** The tab of an open handoff, unmasked and taking input. */
  watch(tab: string): LiveView | undefined;
  /** A tab, by default the current one, masked. */
  picture(wish?: { tab?: string; whole?: boolean }): Promise<PageView | undefined>;
  /** Puts an origin, such as the console's, out of the tools' reach. */
  forbid(origin: string): void;
}

/** An engine as a person follows and steers it, from the console or the side panel. */
export interface Supervisor {
  readonly view: AgentView;
  /** The whole view, and then the parts that change. */
  readonly changes$: Observable<Partial<AgentView>>;
  /** The current tab, each second and after each call, while this has a subscriber. */
  readonly picture$: Observable<PageView | undefined>;
  /** The extension's side panel is open, so the human already has the handoffs before them. */
  isInPanel: boolean;
  rename(name: string | undefined): void;
  /** False for an answer that came too late, or does not fit. */
  obey(order: Order): boolean;
  whilePaused(signal?: AbortSignal): Promise<void>;
}

export interface EngineOptions {
  settings: Settings;
  /** Stands in for the browser that the settings name. */
  connector?: Connector;
  /** Files and folders that are never uploaded, besides those that the settings name. */
  privatePaths?: string[];
  /** Refs start after this number, since the caller still has an earlier engine's. */
  refsGiven?: number;
  /** What the console calls the agent. By default its model, or its folder. */
  name?: string;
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
  /** Brings the `state` file up to date at once. Resolves to what went wrong, if anything did. */
  saveState(): Promise<string | undefined>;
  readonly handoffControl: HandoffControl;
  readonly supervisor: Supervisor;
  /** Completes when the engine closes. */
  readonly activity$: Observable<Activity>;
  /** The current tab's state: `idle`, `navigating`, `settling`, `acting`, `awaitingHuman` and others. */
  readonly state$: Observable<string>;
  readonly actor: Pick<AnyActorRef, 'getSnapshot' | 'subscribe'>;
  close(): Promise<void>;
}

export type BareEngine = Omit<Engine, 'supervisor'>;

/** As much of an engine as the embed API, capabilities and reruns need. */
export type Backend = Pick<Engine, 'call' | 'query' | 'start' | 'activity$' | 'actor' | 'close'>;
