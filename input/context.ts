import type { Protocol } from 'devtools-protocol';
import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { PageFrame } from '../cdp/page-frame.ts';
import type {
  Action,
  ActionInput,
  Dispatched,
  Inspection,
  NodeAddress,
  Obstacle,
  Plan,
  Text,
  Typed,
} from '../core/action.ts';
import type { Note, View } from '../core/call.ts';
import { type Failure, failure } from '../core/failure.ts';
import type { Edit, Gesture, Upload } from '../core/gate.ts';
import type { Performer } from '../core/operations.ts';
import type { Mock, Overrides } from '../core/overrides.ts';
import type { Abilities, PageApi } from '../core/page-api.ts';
import type { ScriptOperations } from '../core/script-api.ts';
import type { CollectOperations } from '../core/table-api.ts';
import type { Locator } from '../perception/candidates.ts';
import type { PageTools } from '../perception/page-tools.ts';
import { operate, type Sender } from './operation.ts';

/** What planning and input need of a tab. */
export interface InputTab extends Locator, Pick<Sender, 'toVisual'> {
  events$: Observable<CdpEvent>;
  memory: StepMemory;
  /** The browser can read this machine's files. */
  isLocal: boolean;
  /** Tells when the document of an element, or one above it, starts to leave. */
  leaving(element: NodeAddress | undefined): Observable<unknown>;
  /** Keeps a native file chooser from opening, which would block the window. */
  interceptChoosers(): void;
  /** The input is out, so the page can be asked whether it is idle along with the call that disarms it. */
  finish(): void;
  rebaseAfterScroll(): Promise<void>;
  resolveUploads(paths: string[]): Promise<Upload[] | Failure>;
  /** The requests that the action caused and that may change something, with the line of each that failed. */
  writes(): { failure?: string }[];
  isReadOnly: boolean;
  /** Whether a permission could reach this computer's own clipboard. */
  hasDesktop: boolean;
  /** Counts the caller's tasks. */
  task: number;
  /** Milliseconds since the call in hand began. */
  timeInCall(): number;
  host: Performer<ScriptOperations & CollectOperations>;
  tools: Pick<PageTools, 'named' | 'missing'>;
  /** Ends the script that runs in a frame's renderer. Absent where Chrome refuses that. */
  endScript?(frame: PageFrame): void;
  override(changes: Overrides): Promise<Failure | undefined>;
  /** Null ends them all. */
  mock(mock: Mock | null): Promise<void>;
  results: {
    tokens(place: Pick<ActionInput, 'steps' | 'index'>): number;
    notes(place: Pick<ActionInput, 'steps' | 'index'>, view: View, precedesDelta?: boolean): Note[];
  };
  /** What may hold a secret is sent from below the journal. */
  unseen: {
    call: SealedCall;
    openText(args: {
      handle: number;
      origin: string;
      secret: boolean;
      key: boolean;
      runs: boolean;
    }): Promise<Typed | Failure>;
    /** With no handle, the prompt keeps its default. */
    acceptPrompt(handle: number | undefined): Promise<unknown>;
    /** Carries the data of the drag that Chrome intercepted. */
    dispatchDrag(event: Omit<Protocol.Input.DispatchDragEventRequest, 'data'>): Promise<unknown>;
  };
}

/** What one action leaves for the next. */
export interface StepMemory {
  /** The refs of the running batch that were as shown when it began. */
  renamable: ReadonlySet<string>;
  /** The frames whose typed fields may yet lose their text. */
  typedIn: Set<PageFrame>;
  /** `prepare` may have armed the main frame, and no click has taken that guard over. */
  isArmed: boolean;
  edits: Edit[];
}

/** A tab, for one operation. */
export type InputContext = InputTab & Sender;

/** Runs `work` as one operation on an element. */
export function withOperation<Result>(
  tab: InputTab,
  { element, stopped }: { element: NodeAddress | undefined; stopped: AbortSignal },
  work: (context: InputContext) => Promise<Result>,
): Promise<Result> {
  const { session } = tab.tree.main;
  return operate({ stopped, leaving$: tab.leaving(element) }, (operation) => work({ ...tab, session, operation }));
}

type OrSealed<Args> = {
  [At in keyof Args]: Args[At] extends string[] ? Text[] : string extends Args[At] ? Args[At] | Text : Args[At];
};

/** Calls a method of the page script, any of whose texts may be sealed. */
export type SealedCall = <Name extends keyof PageApi>(
  frame: PageFrame,
  name: Name,
  ...args: OrSealed<Parameters<PageApi[Name]>>
) => Promise<Awaited<ReturnType<PageApi[Name]>>>;

/** An action that has passed the gate. */
export type GatedAction = ActionInput & { plan: Plan; inspection: Inspection };

/** What came of an action's input. */
export type Sent = Dispatched | Obstacle;

export type Planning = Omit<ActionInput, 'tab'> & { tab: InputTab };

export type Planned = Plan | Action[] | Obstacle;

/** Plans a verb whose target has been found. */
export type Planner = (
  planning: Planning & { element: NodeAddress; abilities: Abilities; gesture: Gesture },
) => Planned | Promise<Planned>;

export const HUMANS_DIALOG = failure(
  'dialog-open',
  "A dialog that no step of yours opened blocks the human's tab. Only they may answer it: ask them, or use another tab.",
);
