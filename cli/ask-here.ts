import type { Answer, Handoff } from '../core/handoff.ts';
import type { HandoffControl } from '../engine/contract.ts';
import { askAtTerminal } from './terminal-handoff.ts';

/** An `onHandoff` for this terminal. A takeover leaves the handoff open, so it goes on to ask for the tab back. */
export function askHere(handoffControl: HandoffControl): (handoff: Handoff, ended: AbortSignal) => Promise<Answer> {
  return async (handoff, ended) => {
    const answer = await askAtTerminal(handoff, ended);
    if (answer.outcome !== 'takeover' || !handoffControl.answer(handoff.id, answer)) return answer;
    return askAtTerminal({ ...handoff, takenOver: true }, ended);
  };
}
