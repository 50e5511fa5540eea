import type { Protocol } from 'devtools-protocol';
import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { FrameTree } from '../cdp/frame-tree.ts';
import type { PageFrame } from '../cdp/page-frame.ts';
import type { Clock } from '../core/clock.ts';
import { failure, ReinsError } from '../core/failure.ts';
import type { Aimed, Inspection, Move, Plan, Spot, Text } from '../core/move.ts';
import type { PageApi } from '../core/page-api.ts';
import type { Sender } from './operation.ts';

/** What input needs of a tab, for one operation. */
export interface Hands extends Sender {
  tree: FrameTree;
  clock: Clock;
  events$: Observable<CdpEvent>;
  /** The requests that the move caused and that may change something, with the line of each that failed. */
  writes(): { failure?: string }[];
  /** What may hold a secret is sent from below the journal. */
  unseen: {
    call: SealedCall;
    /** With no handle, the prompt keeps its default. */
    acceptPrompt(handle: number | undefined): Promise<unknown>;
    /** Carries the data of the drag that Chrome intercepted. */
    dispatchDrag(event: Omit<Protocol.Input.DispatchDragEventRequest, 'data'>): Promise<unknown>;
  };
}

type OrSealed<Args> = {
  [At in keyof Args]: Args[At] extends string[] ? Text[] : string extends Args[At] ? Args[At] | Text : Args[At];
};

/** Calls a method of the page script, any of whose texts may be sealed. */
export type SealedCall = <Name extends keyof PageApi>(
  frame: PageFrame,
  name: Name,
  ...args: OrSealed<Parameters<PageApi[Name]>>
) => Promise<Awaited<ReturnType<PageApi[Name]>>>;

/** A move that has passed the gate. */
export interface Act {
  move: Move;
  plan: Plan;
  aimed?: Aimed;
  inspection: Inspection;
  /** A human has approved it, once. */
  isApproved?: boolean;
}

export const GONE = failure('stale-ref', 'The element left the page while the step was under way. Look again.');

/** The frame and node of a spot whose document is still there. */
export function reach({ tree }: Pick<Hands, 'tree'>, spot: Spot | undefined): { frame: PageFrame; node: number } {
  const frame = spot && tree.frameOf(spot);
  if (!spot || !frame) throw new ReinsError(GONE.code, GONE.advice);
  return { frame, node: spot.node };
}
