import { merge, mergeMap, type Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { Problem } from '../core/reply.ts';
import { cut } from '../core/text.ts';
import { fromOrigin } from '../core/url.ts';
import { exceptionText } from './console-log.ts';
import { type Exchange, isWrite, mayHaveArrived, type RequestStep } from './requests.ts';

/** Something that happened beside the page's content. `text` is the page's, and not yet escaped. */
export interface Notice {
  kind:
    | 'alert'
    | 'exception'
    | 'request'
    | 'write'
    | 'status'
    | 'download'
    | 'unasked'
    | 'blocked'
    | 'chooser'
    | 'mock'
    | 'permission'
    | 'prompt'
    | 'tab'
    | 'stopped'
    | 'unstopped';
  text: string;
  /** What a program can compare of it. */
  problem?: Problem;
}

const TOLD_OF = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);

/** A request in one line, with its address shortened to the path where it stays on the page's site. */
export function requestText({ method, url, status, error }: Exchange, pageOrigin: string): string {
  return `${method} ${cut(fromOrigin(url, pageOrigin), 200)} ${error ?? status ?? 'pending'}`;
}

export function problemOf({ method, url, status, error }: Exchange): Problem {
  return { kind: 'request', method, url: cut(url.replace(/[?#].*/s, ''), 200), outcome: error ?? status ?? 'pending' };
}

/** An empty text takes back the status of an earlier page. A page that never answers is told of by the look. */
function statusOf({ stage, request }: RequestStep): Notice[] {
  const { status, error } = request;
  if (status === undefined && error) return [{ kind: 'status', text: '', problem: problemOf(request) }];
  if (status === undefined || (stage === 'ended' && (!error || status >= 400))) return [];
  if (status === 204 || status === 205)
    return [{ kind: 'status', text: `HTTP ${status}, no content, so this one stays` }];
  const text = error ? `only in part (${error})` : status >= 400 ? `HTTP ${status}` : '';
  return [{ kind: 'status', text, problem: text ? problemOf(request) : undefined }];
}

export function notices(
  events$: Observable<CdpEvent>,
  requests$: Observable<RequestStep>,
  page: () => { frame: string; origin: string },
  hasReceipt: (request: string) => boolean,
): Observable<Notice> {
  const ofEvent = ({ method, params }: CdpEvent): Notice[] => {
    // A link that is clicked with a key held opens a tab that has no opener, and so is no popup of this one.
    if (method === 'Page.frameRequestedNavigation' && params.disposition.startsWith('new'))
      return [{ kind: 'tab', text: '' }];
    if (method !== 'Runtime.exceptionThrown') return [];
    const text = exceptionText(params.exceptionDetails);
    return [{ kind: 'exception', text, problem: { kind: 'exception', text } }];
  };
  const ofRequest = ({ stage, request }: RequestStep): Notice[] => {
    const { frame, origin } = page();
    const refused = stage === 'answered' && (request.status ?? 0) >= 400;
    const broken = stage === 'ended' && request.error !== undefined && (request.status ?? 0) < 400;
    if (request.type === 'Document' && request.frame === frame) return statusOf({ stage, request });
    if (!refused && !broken) return [];
    // Another site's scripts are mostly adverts and counters.
    const matters =
      (request.type === 'Document' && isWrite(request)) ||
      (TOLD_OF.has(request.type) &&
        (request.url.startsWith(origin) || request.type === 'XHR' || request.type === 'Fetch'));
    const text = requestText(request, origin) + (mayHaveArrived(request) ? ', may have been received' : '');
    // A receipt has the server's answer, but not that the browser kept it from the page.
    const kind = hasReceipt(request.id) && !request.error?.includes('CORS') ? 'write' : 'request';
    return matters && request.own ? [{ kind, text, problem: problemOf(request) }] : [];
  };
  return merge(events$.pipe(mergeMap(ofEvent)), requests$.pipe(mergeMap(ofRequest)));
}
