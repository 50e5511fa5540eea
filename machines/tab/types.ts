import type { Call, CallResult, Note, SealedStep, View } from '../../core/call.ts';
import type { OpenDialog, TabFact } from '../../core/facts.ts';
import type { Failure } from '../../core/failure.ts';
import type { Approval, GateRules } from '../../core/gate.ts';
import type { Handoff, SealedAnswer } from '../../core/handoff.ts';
import type { BatchReport, Hold } from '../batch/types.ts';
import type { FrameChanged, FramePhase } from '../frame.ts';

export interface TabInput {
  tab: string;
  /** Also the id of its main frame. */
  targetId: string;
  rules: GateRules;
}

/** Why a human is needed. */
export type HandoffReason =
  | ({ for: 'step' } & Hold)
  | { for: 'auth'; origin: string }
  | { for: 'question' | 'takeover' | 'pick'; question?: string; byHuman?: boolean };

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

  frames: Record<string, FramePhase>;
  /** The frames, requests and downloads that the agent's work started and that are not over. */
  work: Record<string, 'pending' | 'body'>;
  /** Work has started or ended since the page was last asked whether it is quiet. */
  stirred: boolean;
  navigated: boolean;
  /** How often the page changed under the look that ends this call. */
  looks: number;
  /** The call has no time left but for a glance. */
  hurried: boolean;

  dialog?: OpenDialog;
  dialogApproval?: Approval;
  popup?: string;
  challenge?: string;

  need?: HandoffReason;
  handoff?: Handoff;
  /** The call that `handoff` was opened for. */
  heldCall?: number;
  answer?: SealedAnswer | { outcome: 'expired' };
  /** The handoff whose answer set the present work going. */
  resumed?: Handoff;
  /** Set when the page is out of reach. */
  fate?: { is: 'crashed' | 'detached' | 'closed'; reason?: string; laterCalls?: number[] };
}

export type TabEvent =
  | TabFact
  | FrameChanged
  | BatchReport
  | { type: 'call.received'; call: Call }
  | { type: 'call.stopped'; id: number; failure: Failure }
  | { type: 'human.answered'; id: string; answer: SealedAnswer }
  | { type: 'human.intervened'; to: 'takeover' | 'pick' }
  | { type: 'renderer.stuck'; failure: Failure }
  | { type: 'target.gone' | 'task.ended' | 'handoff.expired' | 'batch.overdue' };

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
  | { type: 'note.left'; text: string }
  | { type: 'tab.ended'; tab: string };

export type LookInput = Pick<TabContext, 'tab' | 'call' | 'result' | 'dialog' | 'hurried'> & { stillLoading: boolean };

export function initialTab(input: TabInput): TabContext {
  return {
    ...input,
    queue: [],
    notes: [],
    thorough: true,
    frames: {},
    work: {},
    stirred: false,
    navigated: false,
    looks: 0,
    hurried: false,
  };
}

/** The main frame's phase, while the agent's work has it loading. */
export function awaitedPhase({ frames, work, targetId }: TabContext): FramePhase | undefined {
  return work[targetId] ? frames[targetId] : undefined;
}

export function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  const { [key]: _dropped, ...rest } = record;
  return rest;
}
