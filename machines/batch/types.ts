import {
  type Aimed,
  type Dispatched,
  type Inspection,
  type Move,
  type Obstacle,
  type Plan,
  READ_BACK_LATE,
  type Spot,
} from '../../core/action.ts';
import { type Call, type Ending, failed, type Note, OK, type SealedStep } from '../../core/call.ts';
import type { OpenDialog } from '../../core/facts.ts';
import type { Failure } from '../../core/failure.ts';
import type { Approval, GateFacts, GateKind, GateRules } from '../../core/gate.ts';
import { coversDialog, matchesApproval } from '../../policy/approval.ts';
import { decide } from '../../policy/decide.ts';

export interface BatchInput extends Pick<Call, 'from' | 'redact' | 'maySubmit' | 'mustSubmit'> {
  tab: string;
  steps: SealedStep[];
  rules: GateRules;
  dialog?: OpenDialog;
  /** The approval of the step that opened `dialog`. */
  covering?: Approval;
}

export interface BatchContext extends BatchInput {
  /** Of the step in hand; `moves` is what remains of it. */
  index: number;
  moves: Move[];
  /** The move has had its time to find its target: the next obstacle is final. */
  impatient: boolean;
  attempts: number;
  /** How often its click has slipped off the element after the press. */
  slips: number;
  obstacle?: Obstacle;
  plan?: Plan;
  aimed?: Aimed;
  inspection?: Inspection;
  dispatched?: Dispatched;
  /** Unspent, and the one that the move in flight has spent. */
  approval?: Approval;
  spent?: Approval;
  /** The page had finished all its work after the last move. */
  settled: boolean;
  notes: Note[];
  ending?: Ending;
}

export type BatchEvent =
  | { type: 'page.settled'; thorough: boolean; popup: boolean }
  | { type: 'dialog.opened'; dialog: OpenDialog }
  | { type: 'dialog.closed' }
  | { type: 'handoff.approved' | 'handoff.completed' | 'patience.ended' | 'tab.closed' }
  | { type: 'handoff.supplied'; handle: number }
  | { type: 'handoff.denied'; why: 'refused' | 'expired' }
  | { type: 'batch.halted'; failure: Failure };

export interface Hold {
  kind: GateKind;
  facts: GateFacts;
  spot?: Spot;
}

/** What a batch tells its tab. With no `ending`, the steps from `from` on belong to another tab. */
export type BatchReport =
  | { type: 'batch.waiting'; thorough: boolean }
  | { type: 'batch.held'; hold: Hold }
  | { type: 'batch.finished'; ending?: Ending; from: number; settled: boolean; notes: Note[]; covering?: Approval };

/** What every effect of a move is given. */
export type MoveInput = Omit<BatchContext, 'rules' | 'notes' | 'ending' | 'moves'> & {
  move: Move;
  isLastMove: boolean;
};

export function moveInput({ context }: { context: BatchContext }): MoveInput {
  const { rules: _rules, notes: _notes, ending: _ending, moves, ...rest } = context;
  return { ...rest, move: moves[0] ?? { do: 'wait' }, isLastMove: moves.length <= 1 };
}

/** The gate. Anything short of an allow or a matching approval, an error included, holds the move. */
export function isPermitted({ inspection, rules, approval, covering }: BatchContext): boolean {
  try {
    if (!inspection) return false;
    const { facts } = inspection;
    if (decide(facts, rules).allowed) return true;
    if (approval && matchesApproval(approval, facts)) return true;
    return covering !== undefined && facts.dialog !== undefined && coversDialog(covering, facts, rules);
  } catch {
    return false;
  }
}

export function holdOf({ inspection, rules, plan }: BatchContext): Hold {
  const facts = inspection?.facts ?? { verb: 'click', origin: '' };
  const verdict = decide(facts, rules);
  return { kind: verdict.allowed ? 'account' : verdict.kind, facts, spot: plan?.spot };
}

export function isLastMove({ moves, index, steps }: BatchContext): boolean {
  return moves.length <= 1 && index >= steps.length - 1;
}

/** The ending when the batch is stopped after its move went out: that move must not be reported as undone. */
export function endingAfterInput(context: BatchContext, failure: Failure): Ending {
  const readsBack =
    context.dispatched?.field !== undefined ||
    context.moves.length > 1 ||
    READ_BACK_LATE.has(context.plan?.method ?? 'none');
  if (failure.code !== 'deadline' || readsBack) return failed(failure, context.index + 1);
  return isLastMove(context) ? OK : failed(failure, context.index + 2);
}
