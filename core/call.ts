import type { OpenDialog } from './facts.ts';
import type { Failure } from './failure.ts';
import type { Handoff } from './handoff.ts';
import type { Write } from './page-request.ts';
import type { Change, Problem, Reply, ReplyData } from './reply.ts';
import type { Request } from './requests.ts';
import type { Step } from './steps.ts';

/** A step whose `text` and `to` may be secret holds a handle to them instead. */
export type SealedStep = Step & {
  sealed?: number;
  /** Of `type` with no target: its runs of text, and the presses of Enter and Tab between them. */
  strokes?: SealedStep[];
};

export type SealedRequest =
  | Exclude<Request, { tool: 'act' }>
  /** `batch` is the same for calls with the same steps, text included, by which a retry is known. */
  | { tool: 'act'; actions: SealedStep[]; tab?: string; batch?: number };

/** Something to tell the caller: the engine's words, and the page's behind the fence. */
export interface Note {
  text?: string;
  /** Already escaped. */
  shown?: string;
  /** What went wrong in the page, of which `shown` tells. */
  problems?: Problem[];
  writes?: Write[];
  /** What a step has read, as plain text. */
  result?: string;
  /** The human's answer to a question. */
  answer?: string;
}

/** What was refused, where it is not a step that has yet to run. */
export type Denied = 'request' | 'takeover';

export type CallResult =
  /** With `endsInQuery`, the last step's result stands in place of the outline or delta. */
  | { status: 'ok'; endsInQuery?: boolean }
  | { status: 'failed'; failure: Failure; step?: number }
  | { status: 'handoff'; handoff: Handoff }
  | { status: 'denied'; why: 'refused' | 'expired'; step?: number; of?: Denied };

/** A request on its way through the machines. */
export interface Call {
  id: number;
  request: SealedRequest;
  /** A human can answer while the call waits. */
  attended: boolean;
  redact: boolean;
  maySubmit: boolean;
  mustSubmit: boolean;
  /** The tab that it must go to; else the current one. */
  tab?: string;
  /** For a batch that has changed tabs: the index of its next step. */
  from: number;
  notes: Note[];
  /** Set when the work is over, and all that is left is to look at the page. */
  result?: CallResult;
}

/** What a tab has to show at the end of a call. */
export interface View {
  /** The fence's content, escaped. */
  lines?: string[];
  /** The engine's own remarks. */
  remarks?: string[];
  changes?: Change[];
  tab?: string;
  url?: string;
  title?: string;
  image?: Reply['image'];
  data?: ReplyData;
  /** It may lack what the page has yet to load. */
  isPartial?: boolean;
  /** The look itself failed, as with an unknown target. */
  failure?: Failure;
}

export const OK: CallResult = { status: 'ok' };

export function failed(failure: Failure, step?: number): CallResult {
  return { status: 'failed', failure, step };
}

/** Whether a request would act on the page, rather than only look at it. */
export function isInput(request: SealedRequest): boolean {
  if (request.tool === 'navigate') return request.url !== undefined || request.close === true;
  return request.tool === 'act';
}

/** Whether a request loads a page before it needs anything of the present one. */
export function startsWithLoad(request: SealedRequest): boolean {
  return request.tool === 'act'
    ? request.actions[0]?.do === 'goto'
    : request.tool === 'navigate' && Boolean(request.url);
}

export const codeOf = (result: CallResult | undefined) =>
  result?.status === 'failed' ? result.failure.code : undefined;

/** The page does not answer, so there is no use in waiting for it or looking at it. */
export const isUnresponsive = (result: CallResult | undefined) => codeOf(result) === 'unresponsive';

/** What the effects of a tab are given for the call in hand. */
export interface CallInput {
  tab: string;
  call?: Call;
  dialog?: OpenDialog;
}

/** Where a `goto` step leads, and what its batch has done on the page that it leaves. */
export interface Destination {
  url: string;
  follows?: 'action' | 'look';
}

/** `credentials` is the handle of HTTP credentials, with which to load the page again. */
export type NavigateInput = CallInput & { credentials?: number; destination?: Destination };
export type LookInput = CallInput & { result?: CallResult; notes?: Note[]; stillLoading: boolean };
