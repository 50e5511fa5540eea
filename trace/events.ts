import { z } from 'zod';
import type { Outcome } from '../core/activity.ts';
import type { EndReason, LoginFailure } from '../core/end-reasons.ts';
import type { FailureCode } from '../core/failure.ts';
import type { HandoffKind, HandoffOutcome } from '../core/handoff.ts';
import type { Write } from '../core/page-request.ts';
import type { Problem, Reply } from '../core/reply.ts';
import { VERBS, type Verb } from '../core/steps.ts';

export const FORMAT_VERSION = 1;

export const MFA_TYPES = ['totp', 'sms', 'email', 'push', 'security_key', 'backup_code', 'unknown'] as const;
export type MfaType = (typeof MFA_TYPES)[number];

/** `closed` is a task whose browser was closed with no verdict. */
export type EndStatus = 'success' | 'failed' | 'closed';

const text = z.string().optional();

/** An element by `role`, `name` and `row`, which a rerun goes by, and by a CSS selector. */
export const placeSchema = z.object({
  ...{ selector: text, role: text, name: text, row: text },
  /** The caller's own target, where it went by other words. */
  asked: text,
  /** `name` where its row adds nothing, and `selector` where it has a twin. */
  known_by: z.enum(['name', 'selector']).optional().catch(undefined),
  /** Where ARIA names it otherwise. It is empty if ARIA gives it no such role, or no name. */
  aria_name: text,
  framed: z.boolean().optional(),
});
export type Place = z.infer<typeof placeSchema>;

/** A step's event, or a `submit`, as a file may hold it. */
export const stepDataSchema = placeSchema.extend({
  tab: text,
  /** The page that the step was taken on. */
  url: text,
  by: z.enum(VERBS).optional(),
  /** A target that is no element, as of `set`, `mock` and `call`. */
  target: text,
  /** What `type` typed. The other verbs keep their `text`, `values` and `to`. */
  value: text,
  text,
  values: z.array(z.string()).optional(),
  to: text,
  x: z.number().optional(),
  y: z.number().optional(),
  drop: placeSchema.optional(),
  redacted: z.boolean().optional(),
  /** The name of the secret that was typed. */
  secret: text,
  /** The step named no target: its element had the focus, or lay at `x` and `y` of the screenshot. */
  untargeted: z.boolean().optional(),
  /** The step failed or was stopped while its input was going out. */
  incomplete: z.boolean().optional(),
});
export type StepData = Omit<z.infer<typeof stepDataSchema>, 'by'> & { tab: string };

/** The `data` of each `event_type`. */
export interface EventData extends Record<Verb, StepData> {
  session_start: { task: string | null; model: string | null; format_version: number };
  grant: { capabilities: string[] };
  /** `requested` is what a navigate call asked for: a URL, `back`, `forward` or `reload`. */
  nav: {
    tab: string;
    from_url: string;
    to_url: string;
    trigger: 'navigate' | 'action' | 'page';
    requested?: string;
    new_tab?: boolean;
  };
  tab_close: { tab: string };
  /** With `by`, no other event tells of the step: the `submit` capability took it. */
  submit: StepData & { form_selector: string; by?: Verb };
  /** From the capability, with a count, or from the `find` and `read` tools. */
  extract: { query: string; result_count?: number; tool?: 'find' | 'read' };
  screenshot: { target?: string };
  dom_snapshot: { characters: number };
  antibot_detected: { vendor: string; confidence: number; evidence: string[] };
  login_attempt: { provider: string };
  login_success: Record<string, never>;
  login_failed: { reason: LoginFailure };
  mfa_prompt: { type: MfaType };
  mfa_submitted: { type: MfaType };
  handoff: {
    id: string;
    kind: HandoffKind;
    tab: string;
    origin: string;
    control?: string;
    question?: string;
    request?: string;
    rule?: string;
    words?: string;
  };
  /** A write that a step or a navigation caused, and what became of it. */
  write: Pick<Write, 'method' | 'url' | 'operation' | 'outcome' | 'error' | 'by'>;
  handoff_end: { id: string; kind: HandoffKind; outcome: HandoffOutcome; covered_by?: string };
  /** What went wrong in the page, though the call may have been `ok`. */
  page_error: Problem;
  error: { tool: string; code: FailureCode; step?: number };
  /** A masked JPEG in base64, of the page after a step. */
  picture: { url: string; picture: string };
  session_end: { status: EndStatus; reason: EndReason; summary?: string };
}

export type EventType = keyof EventData;

/** An event before it has its place in a trace. */
export type TraceEventBody = { [Type in EventType]: { event_type: Type; data: EventData[Type] } }[EventType];

/** How a call ended. `asked` has none of the text that was to be typed. */
export interface ReplyRecord {
  tool: string;
  asked: string;
  status: Reply['status'];
  tab?: string;
  url?: string;
  timestamp: string;
  ms: number;
  tokens: number;
  text: string;
}

/** One line of a trace. `seq` counts from 1 in each task; `timestamp` is ISO 8601. */
export type TraceEvent = TraceEventBody & {
  seq: number;
  timestamp: string;
  /** A reply is no deed, and so no event. Those that were given since the line before stand here. */
  replies?: ReplyRecord[];
  /** What came of the latest step before this line. */
  came_of_step?: Outcome;
};
