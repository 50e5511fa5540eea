import type { GateKind } from './gate.ts';

export type HandoffKind = GateKind | 'question' | 'takeover' | 'pick';

/** Something that waits for a human. `control`, `context` and `question` are untrusted text. */
export interface Handoff {
  /** `h1`, `h2`, … */
  id: string;
  kind: HandoffKind;
  tab: string;
  origin: string;
  /** One plain message for the human: the origin, the control and the page's words near it. */
  message: string;
  /** The step's verb and its target, such as `click button "Pay now"`. */
  control?: string;
  /** The page's own words near the control: an amount, "Selected (30)", a confirm's text. */
  context?: string;
  /** What the model asked. */
  question?: string;
  /** A base64 JPEG of the target with its surroundings, secrets masked. */
  picture?: string;
  /** The origin asks for HTTP authentication: answer with `credentials`. */
  httpAuth?: boolean;
  /** The human has the tab, and the agent's input is refused until they answer `done`. */
  takenOver?: boolean;
}

export type Answer =
  /** Runs a held `payment`, `delete`, `send`, `account` or `upload` step once. It does nothing for other kinds. */
  | { outcome: 'approve' }
  | { outcome: 'refuse' }
  /** The human starts to use the tab. The handoff stays open. */
  | { outcome: 'takeover' }
  /** The human did it themselves, and hands the tab back. */
  | { outcome: 'done' }
  /** The answer to a question, or the secret to type for `password`, `card` or `code`. */
  | { outcome: 'text'; text: string }
  | { outcome: 'credentials'; username: string; password: string }
  /** This channel has no answer: the waiting call replies `handoff hN`, and the handoff stays open. */
  | { outcome: 'pass' };

export type HandoffOutcome = 'approved' | 'refused' | 'done' | 'answered' | 'withdrawn' | 'expired';

/** An answer as the machines see it: a secret is a handle. */
export type SealedAnswer =
  Exclude<Answer, { outcome: 'credentials' }> | { outcome: 'secret' | 'credentials'; handle: number };

/** The path of the console's page. On loopback no engine loads or lists it, whichever process serves it. */
export const CONSOLE_PATH = '/reins-console';
