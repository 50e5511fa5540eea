import type { GateKind } from './gate.ts';

export type HandoffKind = GateKind | 'question' | 'takeover' | 'pick';

/** Something that waits for a human. All of its words but `id`, `kind` and `tab` are untrusted text. */
export interface Handoff {
  /** `h1`, `h2`, … */
  id: string;
  kind: HandoffKind;
  tab: string;
  origin: string;
  /** The tab's page. During a takeover, this and `origin` follow the human. */
  page?: { title: string; url: string };
  /** One plain message for the human: the origin, the control and the page's words near it. */
  message: string;
  /** The step's verb and its target, such as `click button "Pay now"`. */
  control?: string;
  /** The page's own words near the control: an amount, "Selected (30)", a confirm's text. */
  context?: string;
  /** The request that waits, such as `DELETE /api/boats/7`. Its step has run. */
  request?: string;
  /** What else bears on the decision: the ticked rows, a statement, the recipient, a total, what has changed. */
  details?: { label: string; text: string }[];
  /** The gate's rule, and the words that it matched. */
  verdict?: { rule: string; words: string };
  /** An approval also covers the same deed for these rows of a flow's list. `rows` has the first thousand. */
  list?: { count: number; rows: string[] };
  /** The human may answer `allow`. */
  mayAllow?: boolean;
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
  /** Lets a held step or request go once. It does nothing for a secret or a question. */
  | { outcome: 'approve' }
  /** The same, and lifts the gate for that kind on that origin until the task ends. */
  | { outcome: 'allow' }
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
