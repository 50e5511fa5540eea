import type { NodeAddress } from '../../core/action.ts';
import type { Call, CallResult, Destination, Note, SealedStep, View } from '../../core/call.ts';
import type { OpenDialog, TabFact } from '../../core/facts.ts';
import type { Failure } from '../../core/failure.ts';
import type { Cause, GateRules, Grant, Hold } from '../../core/gate.ts';
import type { Handoff, HandoffOutcome, SealedAnswer } from '../../core/handoff.ts';
import type { PageRequest } from '../../core/page-request.ts';
import type { RequestVerdict } from '../../policy/decide.ts';
import type { batchMachine } from '../batch/machine.ts';
import type { BatchReport } from '../batch/types.ts';
import { actionsFor } from '../effect.ts';
import type { FrameChanged, FramePhase, frameMachine } from '../frame.ts';

export const BATCH = 'batch';

export interface TabInput {
  tab: string;
  /** Also the id of its main frame. */
  targetId: string;
  rules: GateRules;
  /** For a popup: the step that opened it. */
  cause?: Cause;
}

/** Why a human is needed. */
export type HandoffReason =
  | { for: 'step'; hold: Hold; element?: NodeAddress }
  | { for: 'request'; hold: Hold }
  | { for: 'auth'; origin: string }
  | { for: 'question' | 'takeover' | 'pick'; question?: string; byHuman?: boolean };

export interface HandoffInput {
  tab: string;
  reason?: HandoffReason;
  dialog?: OpenDialog;
  rules: GateRules;
}

export type Answer = SealedAnswer | { outcome: 'expired' };

/** Data only: where the handoff, the link and the dialog stand is told by the chart's regions. */
export interface TabContext extends TabInput {
  queue: Call[];
  call?: Call;
  result?: CallResult;
  /** With no result: the call goes on in another tab, from this step. */
  from?: number;
  notes: Note[];
  view?: View;
  /** The steps of the batch that is alive, and whether it waits for all of the page's work or only for requests. */
  steps?: SealedStep[];
  thorough: boolean;
  /** The number by which a retry of that batch is known. */
  batch?: number;
  /** Of the `goto` that the batch waits for. Until then, `result` is that of the navigation. */
  destination?: Destination;

  frames: Record<string, FramePhase>;
  /** The frames, requests and downloads that the agent's work started and that are not over. */
  work: Record<string, 'pending' | 'body'>;
  /** Work has started or ended since the page was last asked whether it is idle. */
  dirty: boolean;
  navigated: boolean;
  /** How often the page changed under the look that ends this call. */
  looks: number;
  /** The call has no time left but for a glance. */
  pastDeadline: boolean;

  dialog?: OpenDialog;
  popup?: string;
  challenge?: string;

  cause: Cause;
  /** A write of that cause has left. */
  hasWritten: boolean;
  /** Its requests were refused or withdrawn, so the page's further tries are put to nobody. */
  isTurnedDown: boolean;
  /** The requests that are parked. */
  held: PageRequest[];
  /** The content ids of the requests that the human has approved, each of which may leave once. */
  passes: string[];

  reason?: HandoffReason;
  handoff?: Handoff;
  /** What the open handoff asks, if it is about requests. */
  asked?: Hold;
  /** The call has not run: it came upon a request that its caller had not heard of. */
  isDeferred: boolean;
  /** The call that `handoff` was opened for. */
  heldCall?: number;
  answer?: Answer;
  /** The handle of HTTP credentials, with which to load the page again. */
  credentials?: number;
  /** The handoff whose answer set the present work going. */
  resumed?: Handoff;

  /** What calls are told while the page is out of reach. */
  loss?: Failure;
  /** The calls that came after the session had ended. */
  lateCalls: number[];
}

export type TabEvent =
  | TabFact
  | FrameChanged
  | BatchReport
  | { type: 'call.received'; call: Call }
  | { type: 'call.stopped'; id: number; failure: Failure }
  | { type: 'human.answered'; id: string; answer: SealedAnswer }
  | { type: 'human.halted' }
  | { type: 'human.intervened'; to: 'takeover' | 'pick' }
  | { type: 'rules.changed'; rules: GateRules }
  | { type: 'renderer.stuck'; failure: Failure }
  | { type: 'handoff.prepared'; handoff: Handoff }
  | { type: 'handoff.ended'; answer: Answer }
  | { type: 'target.gone' | 'task.ended' | 'batch.overdue' };

/** How the work that a handoff held has ended, for whoever asks later. */
export interface Outcome {
  result: CallResult;
  notes: Note[];
  /** The caller has heard of it. */
  told: boolean;
}

/** What a tab tells the browser. */
export type TabReport =
  | { type: 'call.finished'; call: Call; result: CallResult; view?: View }
  | { type: 'call.returned'; call: Call; to?: string }
  | { type: 'handoff.opened'; id: string; tab: string; batch?: number }
  | { type: 'handoff.settled'; id: string; outcome: Outcome }
  | { type: 'gate.lifted'; grant: Grant }
  | { type: 'note.left'; text: string }
  | { type: 'tab.ended'; tab: string };

type OfRequest = { tab: string; request: PageRequest };

export interface TabOutlets {
  /** `call` is the call that it holds, whose own human is asked. */
  announceHandoff: { handoff: Handoff; call?: number };
  concludeHandoff: { handoff: Handoff; outcome: HandoffOutcome };
  sendRequest: OfRequest & { verdict: RequestVerdict };
  blockRequest: OfRequest & { isTold: boolean };
  parkRequest: OfRequest;
  /** A parked request pauses again, as if it were new. */
  resendRequest: OfRequest;
  dropRequest: OfRequest & { isTold: boolean };
}

type Child<Src, Logic> = { src: Src; logic: Logic; id: string | undefined };

export const { action, update } = actionsFor<
  TabContext,
  TabEvent,
  Child<'batch', typeof batchMachine> | Child<'frame', typeof frameMachine>,
  { [Name in keyof TabOutlets]: { type: Name; params: TabOutlets[Name] } }[keyof TabOutlets],
  { type: 'batchRuns' | 'isCrashed' | 'isClosed' | 'hasPendingRequests'; params: undefined }
>();
