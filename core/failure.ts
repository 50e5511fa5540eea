export const FAILURE_CODES = [
  'bad-arguments',
  'no-browser',
  'browser-closed',
  'unknown-tab',
  'tab-closed',
  'crashed',
  'unresponsive',
  'unreachable',
  'bad-url',
  'blocked-origin',
  'unknown-ref',
  'stale-ref',
  'not-found',
  'ambiguous',
  'hidden',
  'covered',
  'disabled',
  'moving',
  'wrong-kind',
  'no-option',
  'not-applied',
  'dialog-open',
  'no-dialog',
  'bad-file',
  'bad-secret',
  'script-error',
  'read-only',
  'not-granted',
  'human-in-control',
  'unknown-handoff',
  'unsupported',
  'timeout',
  'deadline',
  'cancelled',
  'internal',
] as const;

export type FailureCode = (typeof FAILURE_CODES)[number];

/** An expected miss, returned as a value. */
export interface Failure {
  code: FailureCode;
  /** The cause and the next step, in the engine's own words. Never holds text from a page. */
  advice: string;
  /** Evidence from the page, not yet escaped. It is printed inside the fence. */
  evidence?: string;
  /** The same, already escaped, where it holds refs. */
  shown?: string;
}

export function failure(code: FailureCode, advice: string, evidence?: string): Failure {
  return evidence === undefined ? { code, advice } : { code, advice, evidence };
}

/** The input went out, or could not, and the page is not as it was meant to be. */
export const notApplied = (advice: string, evidence?: string) => failure('not-applied', advice, evidence);

export function isFailure(value: unknown): value is Failure {
  return typeof value === 'object' && value !== null && 'code' in value && 'advice' in value;
}

/** A failure where there is no reply to carry it: at start-up, or in the embed API. */
export class ReinsError extends Error {
  override readonly name = 'ReinsError';
  readonly code: FailureCode;
  readonly advice: string;

  constructor(code: FailureCode, advice: string, options?: ErrorOptions) {
    super(advice, options);
    this.code = code;
    this.advice = advice;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Chrome did not carry out a command, mostly because its document or session has gone. Any other error is a fault of Reins'. */
export class PageError extends Error {}

export function internalFailure(error: unknown): Failure {
  return failure(
    'internal',
    'Reins has a fault. Look at the page, and report this with a --record journal.',
    messageOf(error),
  );
}
