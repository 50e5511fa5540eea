import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { Observable } from 'rxjs';
import type { CdpEvent, Session } from '../cdp/connection.ts';
import type { FrameTree } from '../cdp/frame-tree.ts';
import type { PageFrame } from '../cdp/page-frame.ts';
import type { Action, Aimed, Inspection, NodeAddress, Plan, Text } from '../core/action.ts';
import type { Clock } from '../core/clock.ts';
import { failure, ReinsError } from '../core/failure.ts';
import type { PageApi } from '../core/page-api.ts';

/** One action's input. It ends when its call is cancelled or out of time, and when its document starts to leave. */
export interface Operation {
  signal: AbortSignal;
  /** The result, or undefined as soon as the operation ends: Chrome holds back every call to a page that is leaving. */
  race<Result>(work: Promise<Result>): Promise<Result | undefined>;
}

/** Where input goes, and the operation that it is part of. */
export interface Sender {
  session: Session;
  operation: Operation;
}

function operationOf(signal: AbortSignal): Operation {
  return {
    signal,
    race: (work) =>
      new Promise((resolve, reject) => {
        const end = () => resolve(undefined);
        if (signal.aborted) end();
        signal.addEventListener('abort', end, { once: true });
        work.then(resolve, reject).finally(() => signal.removeEventListener('abort', end));
      }),
  };
}

/** Runs `work` as one operation, which `stopped` or the first value of `leaving$` ends. */
export async function operate<Result>(
  { stopped, leaving$ }: { stopped: AbortSignal; leaving$: Observable<unknown> },
  work: (operation: Operation) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  const stop = () => ended.abort(stopped.reason);
  const leaving = leaving$.subscribe(() =>
    ended.abort(new ReinsError('stale-ref', 'The page began to leave before all of the input was sent. Look again.')),
  );
  if (stopped.aborted) stop();
  stopped.addEventListener('abort', stop, { once: true });
  try {
    return await work(operationOf(ended.signal));
  } finally {
    leaving.unsubscribe();
    stopped.removeEventListener('abort', stop);
  }
}

/** For a person's own input, and for letting go of a button after an operation has ended. */
export function unending(session: Session): Sender {
  return { session, operation: operationOf(new AbortController().signal) };
}

type Commands = ProtocolMapping.Commands;
type InputMethod = Extract<keyof Commands, `Input.${string}` | 'DOM.setFileInputFiles'>;

/** The one way by which input reaches a page. Nothing is sent once the operation has ended. */
export async function sendInput<Method extends InputMethod>(
  { session, operation }: Sender,
  method: Method,
  ...params: Commands[Method]['paramsType']
): Promise<unknown> {
  operation.signal.throwIfAborted();
  return session.send(method, ...params);
}

/** What input needs of a tab, for one operation. */
export interface InputContext extends Sender {
  tree: FrameTree;
  clock: Clock;
  events$: Observable<CdpEvent>;
  /** The requests that the action caused and that may change something, with the line of each that failed. */
  writes(): { failure?: string }[];
  /** What may hold a secret is sent from below the journal. */
  unseen: {
    call: SealedCall;
    /** With no handle, the prompt keeps its default. */
    acceptPrompt(handle: number | undefined): Promise<unknown>;
    /** Carries the data of the drag that Chrome intercepted. */
    dispatchDrag(event: Omit<Protocol.Input.DispatchDragEventRequest, 'data'>): Promise<unknown>;
  };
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
export interface GatedAction {
  action: Action;
  plan: Plan;
  aimed?: Aimed;
  inspection: Inspection;
  /** A human has approved it, once. */
  isApproved?: boolean;
}

export const GONE = failure('stale-ref', 'The element left the page while the step was under way. Look again.');

/** The frame and node of an element whose document is still there. */
export function resolveNode(
  { tree }: Pick<InputContext, 'tree'>,
  element: NodeAddress | undefined,
): { frame: PageFrame; node: number } {
  const frame = element && tree.frameOf(element);
  if (!element || !frame) throw new ReinsError(GONE.code, GONE.advice);
  return { frame, node: element.node };
}
