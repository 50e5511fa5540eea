import type { BotEvidence } from './bot-evidence.ts';
import type { Capture, Control, Identity, PendingProbes } from './view.ts';

export interface CaptureOptions {
  characters: number;
  /** The nodes whose removal matters. */
  watch: number[];
  /** The answer is the pending probes, if there are any. */
  probe: boolean;
  /** The record of changes is left alone. */
  peek: boolean;
  /** No reply has used the last capture, so its changes and messages are told again. */
  repeat: boolean;
}

/** The page script's methods that take the page's model. */
export interface CaptureApi {
  capture(options: CaptureOptions): Capture | PendingProbes;
  pendingProbes(): PendingProbes;
  successors(identity: Pick<Identity, 'role' | 'name' | 'row'>): Control[];
  botEvidence(): BotEvidence;
}
