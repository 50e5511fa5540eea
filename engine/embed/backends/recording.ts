import type { FailureCode } from '../../../core/failure.ts';
import type { BotCheck } from '../../../core/reply.ts';
import type { Request } from '../../../core/requests.ts';

/** What a `RecordingBackend` makes believe. Keys are targets as the code under test writes them. */
export interface CannedAnswers {
  /** The texts that `extract` finds. */
  extract?: Record<string, string[]>;
  /** What `dom_snapshot` returns. */
  html?: string;
  botChecks?: BotCheck[];
  /** Targets that submit a form when they are clicked or get Enter, with that form's selector. */
  submits?: Record<string, string>;
  /** Targets and URLs at which a call fails. */
  failures?: Record<string, FailureCode>;
}

/** A backend with no browser, for dry runs and unit tests: `connect({ backend })`. */
export class RecordingBackend {
  /** Every well-formed call so far, in order, less any secret text. */
  readonly calls: Request[] = [];
  /** May be changed between calls. */
  answers: CannedAnswers;

  constructor(answers: CannedAnswers = {}) {
    this.answers = answers;
  }
}
