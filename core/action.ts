import type { Landmark } from './activity.ts';
import type { Call, Note, SealedStep } from './call.ts';
import type { OpenDialog } from './facts.ts';
import { type Failure, failure, internalFailure, isFailure, PageError } from './failure.ts';
import type { Approval, Direct, GateFacts, GateRules, Gesture, Upload } from './gate.ts';
import type { ListCheck, OptionSearch } from './list-steps.ts';
import type { Mock, Overrides } from './overrides.ts';
import type { Entry, Inspected, ReadBack, Verbatim } from './page-api.ts';
import type { Step } from './steps.ts';
import type { RowCursor, Source } from './table-api.ts';
import type { Point } from './view.ts';

/** An element, by its frame, that frame's document and its number there. */
export interface NodeAddress {
  frame: string;
  doc: string;
  node: number;
}

/** One trip through the gate. Most steps are one action; choosing from a custom list takes several. */
export interface Action extends SealedStep {
  /** The target, when an earlier action has already found it. */
  at?: NodeAddress;
  /** The custom list whose option is to be clicked. */
  option?: OptionSearch;
  /** The custom list in which only certain options are to stay chosen, or which is to be tidied after a choice. */
  only?: ListCheck;
  /** If this action fails, the step takes back what it has done so far with that one. */
  undo?: Action;
  /** What the step as a whole is about. */
  partOf?: NodeAddress;
  /** A human supplied the text. */
  supplied?: boolean;
  collecting?: Collecting;
  /** Whether its step is recorded with it, where that is not done with the step's last action. */
  recordsStep?: boolean;
  /** All of the page's work is waited for after it. */
  isThorough?: boolean;
}

/** Where a `collect` step stands between two of its actions. */
export interface Collecting extends Source {
  handle: number;
  /** What the next action is for. Those that take rows are named for what was done to get more. */
  stage: 'record' | 'scroll' | 'begun' | 'scrolled' | 'waited' | 'turned';
  cursor?: RowCursor;
}

/** How an action is carried out. */
export type Method =
  | 'click'
  | 'hover'
  | 'toggle'
  | 'clickOption'
  | 'fill'
  | 'keys'
  | 'replace'
  | 'press'
  | 'selectNative'
  | 'scroll'
  | 'drag'
  | 'setFiles'
  | 'uploadViaChooser'
  | 'answer'
  | 'runScript'
  | 'callTool'
  | 'override'
  | 'mock'
  | 'scrollRows'
  | 'none';

export interface Plan {
  method: Method;
  gesture: Gesture;
  element?: NodeAddress;
  drop?: NodeAddress;
  /** Where a drag ends that names a point of the screenshot. */
  dropAt?: Point;
  entry?: Entry;
  /** The field's list is open, and a click on it would close it. */
  open?: boolean;
  /** The field has a list of suggestions. */
  suggests?: boolean;
  /** The point is known already: from `prepare`, or as pixels of a screenshot. */
  aimed?: Aimed;
  /** For `selectNative`: the labels as the list has them. */
  options?: Verbatim[];
  files?: Upload[];
  /** For a step that sends no input: what the gate judges, and on which origin. */
  declared?: { direct: Direct; origin: string };
  /** The document of a script or of a page's tool. */
  document?: NodeAddress;
  /** The tool fills a form, and answers only once that is sent. */
  onlyFills?: boolean;
  overrides?: Overrides;
  /** Null ends them all. */
  mock?: Mock | null;
  /** Planning has found out all that the step was for. At a batch's end, this stands in place of the outline or delta. */
  result?: Note[];
  /** How the step is recorded, where its own words would mean nothing in another run. */
  restated?: Pick<Step, 'target' | 'to'>;
}

/** Text that stays below the journal, and is filled in on its way to the page. */
export interface Sealed {
  handle: number;
  /** Of a `replace` step, the new text. */
  part?: 'to';
  /** The kind of field whose line breaks it takes. */
  entry?: Entry;
}

export type Text = string | Sealed;

/** A step's text, opened: in plain, or still behind its handle. Ordinary text is no secret, but holds one. `masked` is such text with its secrets hidden. */
export type Typed =
  | { text: string; to?: string }
  | { handle: number; name?: string; amongText?: boolean; isOrdinary?: boolean; masked?: string };

export const restored = ({ verbatim, handle }: Verbatim): Text => (handle === undefined ? verbatim : { handle });

export const isSecret = (typed: Typed | undefined): boolean =>
  typed !== undefined && 'handle' in typed && !typed.isOrdinary;

export interface Aimed {
  point: Point;
  /** The same point in the element's own frame. */
  local: Point;
  /** From `prepare`, which has then also armed the page against a stray press. */
  inspected?: Inspected;
}

export interface Inspection {
  facts: GateFacts;
  landmark?: Landmark;
  /** For an option: the list that the step is about. */
  whole?: Landmark;
  drop?: Landmark;
  mac?: boolean;
  typed?: Typed;
}

export interface Dispatched {
  notes: Note[];
  /** The field to read back, what it should hold, and what it held just after the input. */
  field?: { element: NodeAddress; expected: Text; early: ReadBack | null };
  /** The document that was given files. */
  upload?: NodeAddress;
  /** The handle of the outcome of a script or a page's tool, which may be yet to come. */
  outcome?: number;
}

/** Why an action did not come about. */
export interface Obstacle extends Failure {
  /** The page may yet mend it; with `retryNow`, it already has. */
  retryable?: boolean;
  retryNow?: boolean;
  /** What of the input was kept from the page. A click whose press or release was swallowed has slipped. */
  swallowed?: 'press' | 'release' | 'all';
  /** Some of the input has reached the page. */
  wasSent?: boolean;
}

/** Where a batch stands. */
export interface BatchProgress extends Pick<Call, 'from' | 'redact' | 'maySubmit' | 'mustSubmit'> {
  tab: string;
  rules: GateRules;
  steps: SealedStep[];
  /** Of the step in hand. */
  index: number;
  /** How often the action in hand has met an obstacle. */
  attempts: number;
  /** It has had its time to find its target: the next obstacle is final. */
  lastAttempt: boolean;
  /** The wait for the page ended at its cap with requests still open, so a target may be long in coming. */
  isLoading?: boolean;
  dialog?: OpenDialog;
  plan?: Plan;
  aimed?: Aimed;
  inspection?: Inspection;
  dispatched?: Dispatched;
  /** The approval of the deed in hand, which covers its confirmation and its requests. */
  standing?: Approval;
}

/** What the effects of a batch are given. */
export interface ActionInput extends BatchProgress {
  action: Action;
  /** It ends its step. */
  isLastAction: boolean;
  /** All of the page's work is waited for after it, and not only its requests. */
  thorough: boolean;
}

/** The methods whose effect is read back only once the page has finished. */
export const READ_BACK_LATE: ReadonlySet<Method> = new Set([
  'toggle',
  'clickOption',
  'selectNative',
  'setFiles',
  'uploadViaChooser',
  'runScript',
  'callTool',
]);
/** The methods that a dialog cuts short. */
export const TYPING: ReadonlySet<Method> = new Set(['fill', 'keys', 'replace']);

export const GONE = failure('stale-ref', 'The element left the page while the step was under way. Look again.');

export function retryable(cause: Failure): Obstacle {
  return { ...cause, retryable: true };
}

/** An effect's exception as an obstacle. Only a page that has changed under it is worth another try. */
export function obstacleOf(error: unknown): Obstacle {
  if (isFailure(error)) return { ...error, code: error.code, advice: error.advice };
  if (!(error instanceof PageError)) return internalFailure(error);
  return retryable(
    failure('stale-ref', 'The page changed while the step was under way. Look at it again.', error.message),
  );
}
