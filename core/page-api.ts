import type { Landmark } from './activity.ts';
import type { CaptureApi } from './capture-api.ts';
import type { ControlFacts, Gesture, Stakes } from './gate.ts';
import type { IdleApi } from './idle-api.ts';
import type { ListApi } from './list-api.ts';
import type { QueryApi } from './query-api.ts';
import type { TableApi } from './table-api.ts';
import type { TakeoverApi } from './takeover.ts';
import type { Control, Point } from './view.ts';

/** The isolated world that the page script lives in, and the global that holds its methods. */
export const WORLD = 'reins';
/** Through this binding the page script tells what secret fields hold. It ends below the journal. */
export const SECRET_BINDING = 'reinsSecret';
/** Through this one a child frame tells the version of its capture once it is idle, and with no text that it has changed. */
export const CHANGE_BINDING = 'reinsChange';
/** Through this one a frame tells of a click or a key that is not the agent's. */
export const HUMAN_BINDING = 'reinsHuman';
/** Through this one a frame names a permission that its page has asked for and does not have. */
export const PERMISSION_BINDING = 'reinsPermission';
/** What stands in place of a secret, whatever its length. */
export const SECRET_MARK = '[secret]';

/** A page's text that may be given back to it. If the scrubber hides a part, the original waits behind `handle`. */
export interface Verbatim {
  verbatim: string;
  handle?: number;
}

export interface Candidate {
  control: Control;
  /** Lower is better: 0 is an exact name. */
  rank: number;
  blocked: boolean;
}

/** Those that fit best. One behind a modal counts only if there is no other. */
export function bestOf<Found extends Candidate>(candidates: Found[]): Found[] {
  const weight = ({ rank, blocked }: Candidate) => rank + (blocked ? 10 : 0);
  const least = Math.min(...candidates.map(weight));
  return candidates.filter((candidate) => weight(candidate) === least);
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Why input cannot reach an element now. */
export type Miss =
  { miss: 'gone' | 'hidden' | 'disabled' | 'moving' | 'outside' } | { miss: 'covered'; by: string; hovering: boolean };

/** Where it `reveals`, the point is not yet the element's: the mouse must rest there for the element to show. */
export type Aim = { point: Point; scrolled: boolean; reveals?: boolean } | Miss;

/**
 * How a field takes its value: by keys, as a rich editor, as one unit of a date, by assignment, or by arrow keys.
 * A terminal has no value, and only takes keys.
 */
export type Entry = 'line' | 'lines' | 'editor' | 'segment' | 'assigned' | 'stepped' | 'terminal';

/** What a file input takes. */
export type FileKind = 'one' | 'many' | 'folder';

/** What can be done to an element. */
export interface Abilities {
  /** The field that `entry`, `select` and `file` speak of: the element, or the one that it labels or wraps. */
  field: number;
  entry?: Entry;
  readonly?: boolean;
  /** The field stops being read-only when it gets the focus. */
  unlocks?: boolean;
  select?: boolean;
  datalist?: boolean;
  file?: FileKind;
  checked?: boolean | 'mixed';
  radio?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  /** It is a form's plain submit button. */
  submits?: boolean;
  /** For an `<option>`: its list and its label. */
  option?: { list: number; label: string };
  /** For a form: the element in which Enter sends it. */
  submitter?: number;
}

/** A field that has the focus. */
export interface KeyedField {
  node: number;
  empty: boolean;
  /** It stands in a row of boxes, along which the page may pass the focus. */
  split: boolean;
  /** It is an editor that draws only part of its text. */
  windowed: boolean;
  /** It takes a telephone number. */
  phone: boolean;
}

export interface ReadBack {
  matches: boolean;
  /** Absent for a secret. */
  value?: string;
}

/** A field whose typed text became something else as it was left. */
export interface LostText {
  name: string;
  value: string;
}

/** What a page has made of the files that an input was given. */
export interface UploadOutcome {
  /** They are still in the input, and it in the page. */
  isKept: boolean;
  /** The page shows new words, controls or pictures. */
  isShown: boolean;
  /** In bytes, as the page saw them. */
  sizes: number[];
  /** The new text that tells of a refusal. */
  complaint: string;
  /** The input's `accept`, where a file is of none of those kinds. */
  takesOnly?: string;
}

export interface Viewport {
  width: number;
  height: number;
  scrollX: number;
  scrollY: number;
  pageHeight: number;
  pixelRatio: number;
}

/** The stretch of a scrolling pane's content that is in view, and the height of all of it. */
export interface PanePart {
  top: number;
  height: number;
  whole: number;
}

export interface Described {
  control: Control;
  visible: boolean;
}

/** What the gate and the trace need to know of an element. */
export interface Inspected {
  facts: ControlFacts;
  landmark: Landmark;
  origin: string;
  mac: boolean;
  /** The field takes a key or token: the gate lets it be typed, and it is hidden like any secret. */
  takesKey: boolean;
}

/** What will most likely be done to an element. */
export interface Intent {
  gesture: Gesture;
  /** Absent if the action needs no point, or is planned only once the element is known. */
  aim?: AimOptions;
  /** It is done to the field that the element labels or wraps. */
  onField?: boolean;
}

export interface Prepared extends Described {
  abilities: Abilities;
  /** The element is within reach as it lies, and unless it is only hovered over, `armPointer` has been called. */
  ready?: { node: number; point: Point; inspected: Inspected };
}

/** The page script's methods. Arguments and results are JSON; elements go by their node numbers. */
export interface PageApi extends CaptureApi, IdleApi, QueryApi, ListApi, TableApi, TakeoverApi {
  /** All that an action needs before its input, in one call. Null once the node has left the document. */
  prepare(node: number, intent: Intent): Prepared | null;
  /** Null once the node has left the document. */
  describe(node: number): Described | null;

  abilities(node: number): Abilities | null;
  aim(node: number, options: AimOptions): Aim;
  /** Carries a point of a child frame into this one, scrolling if need be. */
  aimThrough(options: { frame: string; point: Point; blind?: boolean }): Aim;
  elementAt(point: Point): { node: number } | { frame: string; point: Point } | null;
  focused(): { node: number } | { frame: string };
  focus(node: number): boolean;
  title(): string;
  /** Media queries may have changed how everything is drawn. */
  restyle(): void;
  /** All the text that a script could read in the document. Null if it holds a secret field's value, or ever did. */
  exposedText(): string | null;
  /** The entries of local and session storage, and the cookies that a script can see. */
  storage(): { local: [string, string][]; session: [string, string][]; cookies: string };
  /** Whether the mouse is over this frame. */
  hovered(): boolean;
  inspect(options: { node: number; point?: Point; gesture: Gesture }): Inspected | null;
  /** What a deed at this control, or anywhere on the page, is about. */
  stakes(node: number | null, isPayment: boolean): Stakes;
  /** Until `disarm`, presses that land anywhere but on the node are swallowed; with null, all of them. */
  armPointer(node: number | null, isDouble: boolean): void;
  /** Until `disarm`, keys that land outside the field are swallowed. Null if the focus is in no field, or the click missed. */
  armKeys(options: { node: number; secret: boolean; afterClick: boolean }): KeyedField | null;
  /** Until `disarm`, every key is swallowed: they are meant for another frame. */
  armAgainstKeys(): void;
  /** Types into the field of `armKeys` from inside its document. False if it lost the focus, or `disarm` came first. */
  typeSecret(node: number, text: string): Promise<boolean>;
  /** Until `disarm`, a key that goes down anywhere but on the node is swallowed. False if the focus is elsewhere. */
  armPress(node: number): boolean;
  /**
   * `slipped`: the element moved away before the release, which was swallowed. `strayed`: it did so in answer to the
   * press. `changed`: the second press of a double click found another control. `changed-on-blur`: see `lostText`.
   */
  disarm(): 'reached' | 'missed' | 'slipped' | 'strayed' | 'changed' | 'changed-on-blur' | 'nothing';
  /** The field for whose sake input was swallowed. */
  lostText(): LostText;
  /** A field that has lost its typed text since, and whether any other may yet. */
  checkTyped(): { lost?: LostText; watching: boolean };
  /** Until `disarmFileDrop`, files that are dropped anywhere but on the node are swallowed. False if it is no place for any. */
  armFileDrop(node: number, point: Point): boolean;
  /** Whether the page has agreed to take the files that are held over that node. */
  takesFileDrop(): boolean;
  /** Waits for the drop, which Chrome passes on only after it has answered the command. False if the node got none. */
  fileDropped(): boolean;
  disarmFileDrop(): void;
  /** Waits until the input of `watchUpload` has the files of the folder that it was given. */
  folderListed(): void;
  /** After `watchUpload` or a drop. */
  uploadOutcome(): UploadOutcome | null;
  /** Whether a click or key has reached the document in the last seconds. */
  hasGesture(): boolean;
  assign(node: number, text: string): boolean;
  /** False if the editor does not handle a paste by itself. */
  paste(node: number, text: string): boolean;
  /** Selects all in an edit context, where the keys for that do nothing unless the page sees to it. */
  selectContext(node: number): void;
  selectText(
    node: number,
    text: string,
    to: string,
  ): { count: number; expected: Verbatim; whole: boolean } | { windowed: true };
  /** In an editor with all of its text selected, replaces `text` if it is there once. Gives the count. */
  rewrite(node: number, text: string, to: string): number;
  /** How an editor's selection compares with the text; with null, with what `rewrite` made. */
  copies(node: number, text: string | null): 'same' | 'respaced' | 'other';
  /** What to type in each segment of a date field, for an ISO date or time. Null if they do not fit. */
  segments(node: number, text: string): { node: number; text: string }[] | null;
  textIn(node: number): Verbatim;
  holds(node: number, text: string, exact: boolean): ReadBack | null;
  slider(node: number): { now: number; min: number; max: number } | null;
  /** Until `dropped`, watches what becomes of the node in a drag. */
  watchDrag(node: number): void;
  /** Waits for the timers that a press has set, as for a drag that starts only after a long press. */
  holdPress(): void;
  /** The moment for which a hand rests before it lets go. */
  dwell(): void;
  /** Whether the page took the drop, or moved the node. The release of an abandoned drag makes no click. */
  dropped(isAbandoned: boolean): boolean;

  viewport(): Viewport;
  /** The page's width and the boxes that make it so, if that is more than fits. */
  overflow(): { width: number; by: string[] } | null;
  /** What is in view of the node if it scrolls; with null, of the largest pane that does. */
  mainPane(node: number | null): PanePart | null;
  boxOf(node: number): Rect | null;
  frameBox(frame: string): (Rect & { scale: number }) | null;
  /** The text and field values in the viewport or on the whole page, so that those with a secret can be covered. */
  texts(scope: 'viewport' | 'page'): string[];
  cover(options: { texts: number[]; marks: { node: number; label: string }[]; keepsCursor?: boolean }): void;
  /** Covers the whole of a frame that cannot cover its own secrets. False if it is not known where that lies. */
  coverFrame(frame: string): boolean;
  uncover(): void;
  cursor(options: { point?: Point; waiting: boolean }): void;
}

/** Methods whose arguments or results are elements, which only CDP can pass. */
export interface PageNodeApi {
  element(node: number): Element | undefined;
  takeListenerRoots(withShadows: boolean): Node[];
  takeShadowHosts(): Element[];
  adoptListeners(...nodes: Node[]): void;
  adoptRoots(...roots: Node[]): void;
  adoptFrame(frame: string, owner: Node): void;
  watchUpload(input: Node): FileKind | null;
  adoptPicked(node: Node): number | null;
}

export interface AimOptions {
  /** From the element's top left corner. */
  offset?: Point;
  /** Motion is waited for. */
  patient: boolean;
  /** A disabled element, or a control inside it, will do: for hovering and dropping. */
  lenient: boolean;
  /** The ghost of a drag, which may lie over the place to drop, does not count as a cover. */
  blind?: boolean;
  /** Aims at the element's handle for dragging, if it has one. */
  grabs?: boolean;
  /** Nothing is scrolled. */
  inPlace?: boolean;
}
