import type { PageRequest, RequestField } from './page-request.ts';
import type { ScriptConcern } from './script-api.ts';
import type { Verb } from './steps.ts';

/** Inferred from the words of a page or a request. The other kinds are known from the step or its field. */
export const INFERRED_KINDS = ['payment', 'delete', 'send', 'account', 'admin'] as const;
/** Held until a human approves. */
export const ACTION_KINDS = [...INFERRED_KINDS, 'upload', 'script', 'write'] as const;
/** Typed by the human, or by name. */
export const SECRET_KINDS = ['password', 'card', 'code'] as const;
export const GATE_KINDS = [...ACTION_KINDS, ...SECRET_KINDS] as const;

export type InferredKind = (typeof INFERRED_KINDS)[number];
export type SecretKind = (typeof SECRET_KINDS)[number];
export type GateKind = (typeof GATE_KINDS)[number];

/**
 * What each verb sends to the page, for the page script and the rules alike. `passive` commits nothing and is never
 * held. `indirect` may commit, but not by working the control under it. `direct` sends no input, and is judged by what it declares.
 */
export const VERB_INPUTS: Record<
  Verb,
  { input: 'click' | 'text' | 'choice' | 'key' | 'indirect' | 'direct' | 'passive'; movesText: boolean }
> = {
  click: { input: 'click', movesText: false },
  dblclick: { input: 'click', movesText: false },
  check: { input: 'click', movesText: false },
  uncheck: { input: 'click', movesText: false },
  upload: { input: 'click', movesText: false },
  // A drag is a click if the pointer hardly moves.
  drag: { input: 'click', movesText: true },
  type: { input: 'text', movesText: true },
  replace: { input: 'text', movesText: true },
  select: { input: 'choice', movesText: true },
  press: { input: 'key', movesText: true },
  rightclick: { input: 'indirect', movesText: false },
  accept: { input: 'indirect', movesText: false },
  hover: { input: 'passive', movesText: false },
  scroll: { input: 'passive', movesText: false },
  wait: { input: 'passive', movesText: false },
  dismiss: { input: 'passive', movesText: false },
  goto: { input: 'passive', movesText: false },
  find: { input: 'passive', movesText: false },
  read: { input: 'passive', movesText: false },
  // Its clicks on the control for the next page are actions of their own.
  collect: { input: 'passive', movesText: false },
  eval: { input: 'direct', movesText: false },
  set: { input: 'direct', movesText: false },
  mock: { input: 'direct', movesText: false },
  call: { input: 'direct', movesText: false },
};

/** What is about to be done to an element. */
export interface Gesture {
  verb: Verb;
  /** For `press`: the DOM key (`Enter`, ` `, `a`, `Delete`). The modifiers are held with it, or with a click. */
  key?: string;
  modifiers?: string[];
  /** For `select`: the labels to be chosen. */
  options?: string[];
}

/**
 * What a gesture sets off. `button` is anything that runs the page's code, `link` leads to an address, `view` only
 * shows something (a tab, a disclosure), `choice` sets a value, `entry` is Enter in a field that has no button,
 * `erase` is the Delete key on an item, and `none` edits text or moves the focus.
 */
export type Effect = 'button' | 'link' | 'view' | 'choice' | 'entry' | 'erase' | 'none';

export interface FieldFacts {
  /** An input's type, or `textarea`, `select` or `editor`. */
  type: string;
  label: string;
  /** Its name, id and autocomplete attributes. */
  hints: string;
  secret?: SecretKind;
  filled: boolean;
  /** The start of its value. Never a secret's. */
  value?: string;
}

/** What the agent has set in a field, and no write has carried away yet. */
export interface Edit {
  /** The field's name or id, as the markup has it. */
  name: string;
  label: string;
  /** The text, the chosen option, `on` or `off`. It is absent where it is secret, or not known. */
  value?: string;
  was?: string;
  isText?: boolean;
  /** The text picks one of the field's suggestions. */
  suggests?: boolean;
  isPassword?: boolean;
  /** A button has added to a list or taken from it. `name` and `label` are the words in and around that button. */
  byButton?: boolean;
  toggles?: boolean;
  /** The field is a query box or an editor, a line for commands, or a terminal, which takes keys and has no value. */
  takes?: 'code' | 'commands' | 'keys';
  /** It is the box that ticks a row, or every row. */
  picksRow?: boolean;
}

/** What a deed is about, wherever on the page that stands. */
export interface Stakes {
  /** The first of the rows that are ticked, and how many are. */
  rows: string[];
  rowCount: number;
  /** For a payment: each line of the page that has an amount of money. */
  prices: string[];
}

/** Plain facts about the element that would receive the input, gathered in the page. All text is cut short. */
export interface ControlFacts {
  role: string;
  name: string;
  secret?: SecretKind;
  /** A selector for the form that the gesture would submit. */
  submits?: string;
  /** Absent, the control counts as a button with that name. */
  effect?: Effect;
  /** What the control that is set off is called: its visible text first, then its accessible names. */
  labels?: string[];
  /** What its markup calls it and its icon: classes, ids, test ids, handlers. */
  hints?: string;
  /** The address that it follows or submits to, without the origin if that is the page's own. */
  address?: string;
  /** In lower case, after overrides such as `_method` and `data-method`. */
  method?: string;
  /** What its form would send that may tell of the deed: the button, the lists, and hidden fields that name it. */
  sends?: RequestField[];
  /** The field that the gesture would set, as it is now. */
  sets?: Edit;
  /** The text of each editor that it would run. */
  code?: string[];
  /** The question that its markup will ask, as in `data-confirm`. */
  asks?: string;
  /** The nearest landmark of these. */
  within?: 'dialog' | 'navigation' | 'menu' | 'search' | 'toolbar';
  /** The legend, dialog title or heading that it stands under. */
  heading?: string;
  /** The text of its table row or list item. */
  row?: string;
  /** The visible words around it, from the heading or button before to the next, less the labels of buttons. */
  nearby?: string;
  /** The same words for the human, with `|` where a block ends. */
  quoted?: string;
  /** The words a little further off, where an order's total may stand. */
  beyond?: string;
  /** What the markup calls the boxes that it lies in. */
  area?: string;
  /** The fields of its form or, with no form, those around it. */
  fields?: FieldFacts[];
  /** With no form, every field around it comes after it. */
  leadsFields?: boolean;
  /** It lies in a form, so a choice waits for that form's button. */
  inForm?: boolean;
  /** For `entry`: the field in which Enter is pressed. */
  entry?: FieldFacts;
  /** The other choices: the buttons beside a button or a field, or the options of a closed list. */
  offers?: string[];
}

export interface DialogFacts {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
}

/** A file of this machine that a step would give to a page. */
export interface Upload {
  path: string;
  /** Set for a folder: the number of files under it. */
  holds?: number;
  bytes: number;
  /** When it was last written, so that an approval is for the file as it was. */
  modified: number;
  /** Why it needs a human: it holds a key or credentials, or nobody has named its folder. */
  concern?: 'credentials' | 'unnamed-folder';
}

/** What a step does that reaches the page by another way than input. */
export type Direct =
  | { does: 'script'; source: string; concern: ScriptConcern }
  | { does: 'mock'; request: string; body: string; mayRun: boolean }
  /** `devices` are the permissions that reach this computer's camera, microphone, clipboard or network. */
  | { does: 'override'; setting: string; devices: string[] }
  | {
      does: 'tool';
      name: string;
      description: string;
      input: string;
      fields: RequestField[];
      isConsequential: boolean;
    };

/** Everything that the gate knows about one step. */
export interface GateFacts extends Gesture {
  /** The origin of the frame that receives the input. */
  origin: string;
  control?: ControlFacts;
  /** For `drag`: where it lands. */
  drop?: ControlFacts;
  files?: Upload[];
  direct?: Direct;
  /** For `accept` and `dismiss`. */
  dialog?: DialogFacts;
  /** The text is a named secret at home on this origin, or the embedder or the human supplied it. */
  vouched?: boolean;
  /** What is to be typed, unless it is secret. */
  text?: string;
  /** The fields that earlier steps have set. */
  edits?: Edit[];
  /** Gathered only where a human may be asked. */
  stakes?: Stakes;
}

export interface Grant {
  kind: GateKind;
  origin: string;
}

export interface GateRules {
  allow: readonly GateKind[];
  /** By origin pattern: kinds lifted there, and kinds held there whatever `allow` says. */
  origins: Readonly<Record<string, { allow?: readonly GateKind[]; hold?: readonly GateKind[] }>>;
  /** Absent for `risky`. */
  writes?: 'ask' | 'deny';
  /** What the human has allowed until the task ends. */
  granted?: readonly Grant[];
}

/** A kind that a step would commit, and the name of the rule that found it. */
export interface Finding<Kind extends GateKind = GateKind> {
  kind: Kind;
  rule: string;
  /** The words that it matched, if the rule can tell. */
  words?: string;
}

/** Starts the rule of a step or request at which the gate threw. The error's message follows. */
export const UNJUDGED = 'the gate could not judge the step: ';

/** `words` are the page's words that the rule rests on, if it rests on any. */
export type Verdict = { allowed: true } | ({ allowed: false; words: string } & Finding);

/** What the gate puts to a human: a step that has not run, or the requests of one that has. */
export interface Hold extends Required<Finding> {
  /** Every kind that it commits, `kind` first. */
  kinds: GateKind[];
  origin: string;
  facts?: GateFacts;
  requests?: PageRequest[];
  /** The step as the human approved it, before the page changed. */
  approved?: GateFacts;
  /** The requests that the agent answers in the server's place. */
  mocked?: string[];
}

/** A human's yes, bound to what they saw. It goes on to cover the deed's confirmation and its requests. */
export interface Approval {
  kinds: GateKind[];
  /** The step. A navigation has none. */
  facts?: GateFacts;
  /** The card's words. */
  shown: string;
  /** The requests that the card listed. */
  requests?: PageRequest[];
  /** The requests that have left under it, since the step or its latest confirmation. */
  sent?: PageRequest[];
  /** The steps that it has covered as its confirmations. */
  confirmations?: GateFacts[];
  /** The step in hand only fills in the confirmation, so its requests are not the deed's. */
  isWaiting?: boolean;
}

/** The agent's latest input in a tab, by which the requests that follow are judged. */
export interface Cause {
  facts?: GateFacts;
  approval?: Approval;
}
