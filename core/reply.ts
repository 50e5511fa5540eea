import type { FailureCode } from './failure.ts';
import type { Handoff } from './handoff.ts';
import type { Write } from './page-request.ts';

/** One line of a delta. */
export interface Change {
  kind: 'added' | 'changed' | 'removed';
  /** The refs on the line. */
  refs: string[];
  /** With `added`: it was on the page before, and has only come into sight. */
  revealed?: boolean;
  text: string;
}

export interface BotCheck {
  /** In snake case, such as `cloudflare_turnstile`. */
  vendor: string;
  confidence: number;
  evidence: string[];
}

export interface Extraction {
  query: string;
  result_count: number;
  sample: string[];
}

/** Something that went wrong in the page. A request's `outcome` is its status, Chrome's error or `pending`. */
export type Problem =
  | { kind: 'request'; method: string; url: string; outcome: number | string }
  | { kind: 'exception' | 'invalid'; text: string };

/** What a reply says, for programs. Each part is there only when the call produced it. */
export interface ReplyData {
  /** With an outline: how many frames it merges and how many refs it shows. */
  outline?: { frames: number; elements: number };
  extraction?: Extraction;
  /** From `snapshot`: the document's markup, with no scripts and no field values. */
  html?: string;
  botChecks?: BotCheck[];
  /** Since the last reply. A write that is still unanswered is `pending`, and is listed again once it has failed. */
  problems?: Problem[];
  /** The agent's writes since the last reply. One that is `pending` is listed again with its answer. */
  writes?: Write[];
  /** A `navigate` or `goto` waits at the page's leave-page dialog, and goes on if that is accepted. */
  awaitsLeave?: boolean;
  /** A confirm or a prompt is open. */
  hasDialog?: boolean;
  /** What each `find`, `read`, `eval`, `collect` or `call` step gave. It is untrusted text. */
  results?: string[];
  /** The human's answer to a question. */
  answer?: string;
}

export interface Reply {
  status: 'ok' | 'failed' | 'handoff' | 'denied';
  /** What a model reads. */
  text: string;
  changes: Change[];
  /** The tab that the reply shows. */
  tab?: string;
  url?: string;
  /** With `failed`: why, and for `act` at which step, counted from 1. */
  code?: FailureCode;
  step?: number;
  handoff?: Handoff;
  image?: { data: string; mimeType: string };
  data?: ReplyData;
}
