import type { DialogFacts } from './gate.ts';
import type { PageRequest } from './page-request.ts';

/** What the streams tell the machines. */
export type FrameFact = {
  type:
    | 'navigation.requested'
    | 'navigation.started'
    | 'navigation.committed'
    | 'navigation.abandoned'
    | 'content.loaded'
    | 'load.finished'
    | 'frame.swapped'
    | 'frame.detached';
  frame: string;
};

export interface OpenDialog extends DialogFacts {
  origin: string;
  /** The text that a prompt's field starts with. */
  offered?: string;
  /** It opened in a person's own tab, and by no step of the agent's. */
  isHumans?: boolean;
}

/** A request or download that the agent's work started. `answered` means that only its body is missing. */
export type WorkFact = { type: 'work.started' | 'work.answered' | 'work.ended'; id: string };

export type TabFact =
  | { type: 'frame.told'; fact: FrameFact }
  | WorkFact
  /** Chrome holds up a request that the agent caused, and that may be a write. */
  | { type: 'request.paused'; request: PageRequest }
  | { type: 'dialog.opened'; dialog: OpenDialog }
  | { type: 'dialog.closed' }
  | { type: 'auth.challenged'; origin: string }
  /** The work has loaded a page into a tab that this one opened earlier. */
  | { type: 'popup.opened'; tab: string }
  | { type: 'renderer.crashed' }
  | { type: 'session.detached'; reason?: string };

export interface TargetInfo {
  targetId: string;
  url: string;
  title: string;
  openerId?: string;
}

export type TargetFact =
  /** A `held` tab waits for the engine before it runs. */
  | { type: 'target.found'; target: TargetInfo; held: boolean }
  | { type: 'target.changed'; target: TargetInfo }
  | { type: 'target.gone'; targetId: string; reason?: string };

/** Where the agent's work stands: its input is on the way, its effects are awaited, or there is none. */
export type WorkPhase = 'input' | 'settling' | 'idle';
