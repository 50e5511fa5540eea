import type { Protocol } from 'devtools-protocol';
import { map, merge, mergeMap, type Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { WorkFact } from '../core/facts.ts';
import { type CurrentWork, Ownership, type Source } from './ownership.ts';

/** The kinds that can change what a page says. Pictures, fonts, beacons and sockets cannot. */
export const AWAITED = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
const MOST_OPEN = 2_000;

/** A request to one address, and how it went. */
export interface Exchange {
  method: string;
  url: string;
  status?: number;
  error?: string;
}

export interface RequestRecord extends Exchange, Source {
  id: string;
  type: string;
  frame?: string;
  loader: string;
  /** The redirects that led to `url`. */
  hops: Exchange[];
  mimeType?: string;
  hasEnded?: boolean;
  /** On Chrome's own clock, in seconds. */
  began: number;
  ms?: number;
  /** As they came over the wire. */
  bytes?: number;
}

/** A worker's script has no loader, and its end is told only to the worker. */
export const isAwaited = ({ type, loader }: RequestRecord): boolean => AWAITED.has(type) && Boolean(loader);

export const isWrite = ({ method }: Exchange): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);

/** After these errors, nothing of a request has left. */
const NEVER_SENT =
  /NAME_?NOT_?RESOLVED|CONNECTION_?REFUSED|CERT_|UNSAFE_PORT|CACHE_MISS|DISCONNECTED|BLOCKED_BY_CLIENT|^blocked|Preflight/i;

export const wasNeverSent = (error: string): boolean => NEVER_SENT.test(error);

/** A write with no answer, or one that was answered with a redirect: to send it again may do it twice. */
export function mayHaveArrived(request: RequestRecord): boolean {
  if (request.status !== undefined) return false;
  return request.hops.some(isWrite) || (isWrite(request) && !wasNeverSent(request.error ?? ''));
}

/** A request as it starts, gets its headers and ends. */
export interface RequestStep {
  stage: 'started' | 'answered' | 'ended';
  request: RequestRecord;
}

function errorOf({ errorText, blockedReason, corsErrorStatus }: Protocol.Network.LoadingFailedEvent): string {
  if (corsErrorStatus) return `refused by CORS (${corsErrorStatus.corsError})`;
  return errorText || `blocked (${blockedReason})`;
}

/** Follows a tab's requests. */
export function requestSteps(events$: Observable<CdpEvent>, work: CurrentWork): Observable<RequestStep> {
  const open = new Map<string, RequestRecord>();
  const ownership = new Ownership(work);

  const end = (id: string, { at, ...outcome }: { at?: number; error?: string; bytes?: number } = {}): RequestStep[] => {
    const request = open.get(id);
    open.delete(id);
    const ms = request && at !== undefined ? Math.max(0, Math.round((at - request.began) * 1_000)) : undefined;
    return request ? [{ stage: 'ended', request: Object.assign(request, outcome, { ms, hasEnded: true }) }] : [];
  };

  const start = (params: Protocol.Network.RequestWillBeSentEvent): RequestStep[] => {
    const { requestId: id, type = 'Other', frameId: frame, loaderId: loader } = params;
    const { method, url } = params.request;
    const redirected = open.get(id);
    // A request that the gate has parked is sent by a redirect to itself, which no server gave.
    if (redirected && (redirected.url !== url || params.redirectResponse?.status !== 307)) {
      redirected.hops.push({ method: redirected.method, url: redirected.url, status: params.redirectResponse?.status });
      Object.assign(redirected, { method, url });
    }
    if (redirected || url.startsWith('data:')) return [];
    const [oldest = ''] = open.keys();
    const dropped = open.size >= MOST_OPEN ? end(oldest) : [];
    const request = {
      id,
      method,
      url,
      type,
      frame,
      loader,
      began: params.timestamp,
      hops: [],
      ...ownership.started(params),
    };
    open.set(id, request);
    return [...dropped, { stage: 'started', request }];
  };

  const stepsOf = ({ method, params }: CdpEvent): RequestStep[] => {
    switch (method) {
      case 'Network.requestWillBeSent':
        return start(params);
      case 'Network.responseReceived': {
        const request = open.get(params.requestId);
        if (!request) return [];
        request.status = params.response.status;
        request.mimeType = params.response.mimeType;
        ownership.answered(request, isWrite(request));
        return [{ stage: 'answered', request }];
      }
      case 'Network.loadingFinished':
        return end(params.requestId, { at: params.timestamp, bytes: params.encodedDataLength });
      case 'Network.loadingFailed':
        return end(params.requestId, { at: params.timestamp, error: params.canceled ? undefined : errorOf(params) });
      case 'Page.frameNavigated':
      case 'Page.frameDetached': {
        // Chrome does not always tell of the end of a request whose document has gone.
        const [frame, loader] = 'frame' in params ? [params.frame.id, params.frame.loaderId] : [params.frameId, ''];
        const isMain = 'frame' in params && !params.frame.parentId;
        if (isMain) ownership.reset();
        const orphans = [...open.values()].filter(
          (request) =>
            (isMain || (request.frame === frame && request.type !== 'Document')) && request.loader !== loader,
        );
        return orphans.flatMap(({ id }) => end(id));
      }
      default:
        return [];
    }
  };
  return events$.pipe(mergeMap(stepsOf));
}

/** The requests that a reply waits for. */
export function requestWork(steps$: Observable<RequestStep>, mainFrame: string): Observable<WorkFact> {
  return steps$.pipe(
    mergeMap(({ stage, request }): WorkFact[] => {
      const { id, own, byRoutine, type, mimeType, frame = mainFrame } = request;
      // A frame that starts to load counts as work, until it shows that the page reloads it by itself.
      if (type === 'Document' && byRoutine && frame !== mainFrame) return [{ type: 'work.ended', id: frame }];
      if (!own || !isAwaited(request)) return [];
      // The end of an event stream is not to be counted on. Its events are followed in `open-answers.ts`.
      if (mimeType === 'text/event-stream') return [{ type: 'work.ended', id }];
      return stage === 'answered' && type !== 'XHR' && type !== 'Fetch' ? [] : [{ type: `work.${stage}`, id }];
    }),
  );
}

/**
 * A beacon is waited for until the gate has seen it, or it would be judged as the next step's. Chrome tells of its start
 * and of its pause from two processes, in either order. `judged$` has the ids of those that the gate has seen.
 */
export function beaconWork(steps$: Observable<RequestStep>, judged$: Observable<string>): Observable<WorkFact> {
  const judged = new Set<string>();
  return merge(
    judged$.pipe(
      map((id): WorkFact => {
        if (judged.size >= MOST_OPEN) judged.clear();
        judged.add(id);
        return { type: 'work.ended', id };
      }),
    ),
    steps$.pipe(
      mergeMap(({ stage, request: { id, type, own } }): WorkFact[] => {
        if (type !== 'Ping' || judged.has(id) || !own) return [];
        return [{ type: stage === 'started' ? 'work.started' : 'work.ended', id }];
      }),
    ),
  );
}
