import type { Protocol } from 'devtools-protocol';
import type { Command, LinkTraits, Message } from '../../cdp/transports/transport.ts';
import type { Typed } from '../../core/action.ts';
import type { Activity } from '../../core/activity.ts';
import type { Call } from '../../core/call.ts';
import type { Failure } from '../../core/failure.ts';
import type { GateRules, Upload } from '../../core/gate.ts';
import type { Handoff, SealedAnswer } from '../../core/handoff.ts';
import type { LogOperations } from '../../core/log-api.ts';
import type { InWorld, Performer } from '../../core/operations.ts';
import type { PageApi } from '../../core/page-api.ts';
import type { PausedFacts } from '../../core/page-request.ts';
import type { Reply } from '../../core/reply.ts';
import type { ScriptOperations } from '../../core/script-api.ts';
import type { PageView } from '../../core/supervision.ts';
import type { CollectOperations } from '../../core/table-api.ts';
import type { Deed } from '../../policy/deed.ts';

/** The settings that bear on what the kernel does. They hold no secret, and a journal keeps them. */
export interface KernelSettings {
  rules: GateRules;
  origins?: string[];
  readOnly: boolean;
  budget: number;
  cursor: boolean;
  /** Each step leaves a picture for the trace. */
  pictures?: boolean;
  /** `--files` names a folder, whose pages may be opened. */
  hasFiles?: boolean;
  /** Refs up to this number were given by an earlier engine of the same caller. */
  refsGiven?: number;
}

/** What the kernel has done for it outside: whatever touches a file, a script's source or a secret. */
export interface HostOperations extends ScriptOperations, CollectOperations, LogOperations {
  connect(args: null): LinkTraits & { downloads: string };
  disconnect(args: null): null;
  /** For every document of a session, or for one world that lacks the script. */
  installScripts(args: { session?: string; context?: number }): null;
  /** Gives sealed text back in plain, unless it is or holds a secret, or is for a field that takes a `key`. A field that `runs` it gets it masked. */
  openText(args: { handle: number; origin: string; secret: boolean; key: boolean; runs?: boolean }): Typed | Failure;
  /** Calls the page script with the text that each `Sealed` among the arguments stands for. */
  callSealed(args: InWorld & { name: keyof PageApi; args: unknown[] }): unknown;
  /** With no handle, a prompt keeps its default. */
  acceptPrompt(args: { session?: string; handle?: number }): null;
  /** Adds the data of the drag that Chrome last intercepted. */
  dispatchDrag(args: { session?: string; event: Omit<Protocol.Input.DispatchDragEventRequest, 'data'> }): null;
  authenticate(args: { session?: string; requestId: string; handle: number; origin: string }): null;
  /** Leaves a challenge to the human who has the tab. */
  askForCredentials(args: { session?: string; requestId: string; origin: string }): null;
  /** Keeps it under that name. */
  takePicture(args: { session?: string; name: string; params: Protocol.Page.CaptureScreenshotRequest }): null;
  readRequest(args: { session?: string; requestId: string }): PausedFacts;
  /** Redirects a parked request to the address that it had. */
  resend(args: { session?: string; requestId: string }): null;
  /** The start of an answer, if it tells of an error. */
  readError(args: { session?: string; requestId: string; status: number }): string | null;
  /** `downloads` are the paths of the task's own. */
  resolveUploads(args: { paths: string[]; downloads: string[] }): Upload[] | Failure;
  /** Answers a paused request with a file under `--files`. A PDF is kept under its document's `loader`. */
  serveFile(args: { session?: string; requestId: string; path: string; loader?: string }): null;
  /** Gives a finished download its name, and tells its path and size. */
  keepDownload(args: { guid: string; name: string }): { path: string; bytes: number };
  /** Removes a download's file, whole or partial, and tells whether the disk has room for its `bytes`. */
  discardDownload(args: { guid: string; bytes: number }): { hasRoom: boolean };
  /** Keeps the body of a paused response, under its document's loader. */
  keepPdf(args: { session?: string; requestId: string; loader: string }): null;
  /** The text of each page. */
  pdfText(args: InWorld & { loader: string }): string[];
}

export type Operation = keyof HostOperations;
export type Host = Performer<HostOperations>;

/** Everything that reaches the kernel. Given the same inputs in the same order, it gives the same outputs. */
export type Input =
  | { kind: 'cdp'; message: Message }
  | { kind: 'timer'; id: number }
  | { kind: 'host'; id: number; result?: unknown; failure?: Failure }
  | { kind: 'call'; call: Pick<Call, 'id' | 'request' | 'attended' | 'redact' | 'maySubmit' | 'mustSubmit'> }
  | { kind: 'cancel'; call: number }
  | { kind: 'answer'; handoff: string; answer: SealedAnswer }
  | { kind: 'intervene'; to: 'takeover' | 'pick' }
  | { kind: 'picture'; ask: number; tab?: string; whole?: boolean }
  | { kind: 'forbid'; origin: string }
  | { kind: 'lost'; reason: string }
  | { kind: 'start' | 'halt' | 'close' };

/** Everything that leaves it. */
export type Output =
  | { kind: 'cdp'; command: Command }
  | { kind: 'timer'; id: number; ms: number }
  | { kind: 'untimer'; id: number }
  | { kind: 'host'; id: number; name: Operation; args: unknown }
  /** Nobody waits for that host operation any more. */
  | { kind: 'abort'; id: number }
  | { kind: 'reply'; call: number; reply: Reply }
  /** A handoff opens or is taken over. `session` is its tab's, for the live view. */
  | { kind: 'handoff'; handoff: Handoff; call?: number; session?: string; deed?: Deed }
  /** With no `ask`, it is a step's. With no `name`, none could be taken. */
  | { kind: 'picture'; ask?: number; name?: string; page?: Omit<PageView, 'picture'> }
  | { kind: 'activity'; activity: Activity }
  | { kind: 'started'; failure?: Failure };
