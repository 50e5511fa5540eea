import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { Observable } from 'rxjs';
import type { Session } from '../cdp/connection.ts';
import { ReinsError } from '../core/failure.ts';
import type { Point } from '../core/view.ts';

/** One action's input. It ends when its call is cancelled or out of time, and when its document starts to leave. */
export interface Operation {
  signal: AbortSignal;
  /** Some of its input has gone out. */
  hasSent?: boolean;
  /** The result, or undefined as soon as the operation ends: Chrome holds back every call to a page that is leaving. */
  race<Result>(work: Promise<Result>): Promise<Result | undefined>;
}

/** Where input goes, and the operation that it is part of. */
export interface Sender {
  session: Session;
  operation: Operation;
  /** On a phone, a page that overflows is seen through a smaller viewport. Chrome counts the mouse's points from that. */
  toVisual?<Placed extends Point>(point: Placed): Promise<Placed>;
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
  operation.hasSent = true;
  return session.send(method, ...params);
}
