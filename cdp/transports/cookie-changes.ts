import { auditTime, filter, interval, merge, type Observable, takeUntil } from 'rxjs';
import type { CdpEvent } from '../connection.ts';
import type { Message, Transport } from './transport.ts';

/** No event tells of a cookie that a script sets, or of a tab that nobody is attached to. */
const POLL_MS = 1_000;
/** A sign-in is a run of redirects, each with its cookies. */
const GATHER_MS = 50;

export function hasResponseHeader(message: Message, name: string): boolean {
  const { method, params } = message as CdpEvent;
  return (
    method === 'Network.responseReceivedExtraInfo' &&
    Object.keys(params.headers).some((key) => key.toLowerCase() === name)
  );
}

/** Emits whenever the cookies may have changed, and at `others`, until the transport ends. */
export function cookieChanges(transport: Transport, ...others: Observable<unknown>[]): Observable<unknown> {
  const answers$ = transport.messages.pipe(filter((message) => hasResponseHeader(message, 'set-cookie')));
  return merge(answers$, interval(POLL_MS), ...others).pipe(auditTime(GATHER_MS), takeUntil(transport.closed));
}
