import type { Handoff, HandoffOutcome } from './handoff.ts';
import type { Reply } from './reply.ts';
import type { Request } from './requests.ts';
import type { Step } from './steps.ts';

/** An element in terms that outlast ids, classes and order. */
export interface Landmark {
  role: string;
  name: string;
  /** The leading text of its table row, list item or card; empty outside one. */
  row: string;
  /** A CSS selector for it within its own document. */
  selector: string;
  /** The least that finds it again: its role and name, those and its row, or only its selector, since it has a twin. */
  knownBy?: 'name' | 'row' | 'selector';
  /** Its name by ARIA's rules, for other tools. It is empty if they would not find it by its role. */
  ariaName?: string;
  isFramed?: boolean;
}

/** What came of a step, as far as a later run can check it. */
export interface Outcome {
  /** The server has taken `all`, `some` or `none` of its writes. A form that the browser refused counts as `none`. */
  saved?: 'all' | 'some' | 'none';
  /** The texts and targets by which the page confirms it. */
  shown?: string[];
  /** A field that the server has sent back as it was set. */
  kept?: { target: string; text: string };
  /** The target of a control whose row, or whose form, has gone. */
  gone?: string;
  /** It only read the page. */
  looked?: boolean;
}

/** A step that reached the page. */
export interface StepRecord {
  /** With `redacted`, `text` and `to` are absent. */
  step: Step;
  target?: Landmark;
  /** For `drag`: what it was dropped on. */
  drop?: Landmark;
  redacted?: boolean;
  /** The name of the secret that was typed, when that was all of the text. */
  secret?: string;
  /** A selector for the form that the step submitted. */
  submitted?: string;
  /** The call was made with `mustSubmit`. */
  onlySubmitted?: boolean;
  /** It failed or was stopped while its input was going out. */
  incomplete?: boolean;
}

/** What an engine did, in order and free of secrets. Traces and the console's feed are made from it. */
export type Activity =
  /** Text to be typed is not in `request`: whether it is secret is known only at its step. */
  | { type: 'call'; call: number; request: Request }
  | { type: 'reply'; call: number; request: Request; reply: Reply; tokens: number }
  | ({ type: 'step'; tab: string } & StepRecord)
  /** Of the tab's latest step. */
  | { type: 'outcome'; outcome: Outcome }
  /** The page has sent something over a WebSocket, which may be a write that no request tells of. */
  | { type: 'socket' }
  /** `navigate` is a navigate call; `action` follows a step; `page` is the page's or the human's own doing. */
  | { type: 'navigation'; tab: string; from: string; to: string; trigger: 'navigate' | 'action' | 'page' }
  /** One that Reins has closed. */
  | { type: 'alert'; tab: string; text: string }
  /** After a step, where the trace keeps pictures: a masked JPEG in base64. */
  | { type: 'picture'; page: { url: string; picture: string } }
  | { type: 'handoff'; handoff: Handoff }
  /** `coveredBy` is the handoff at which the human approved the same deed for a whole list. */
  | { type: 'handoff-ended'; handoff: Handoff; outcome: HandoffOutcome; coveredBy?: string };
