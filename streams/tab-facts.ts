import { map, merge, mergeMap, type Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { TabFact } from '../core/facts.ts';
import { originOf } from '../core/url.ts';
import { frameFacts } from './frame-facts.ts';
import { type RequestStep, requestWork } from './requests.ts';

interface Main {
  frame: string;
  session(): string | undefined;
  isAgentsDialog(): boolean;
}

function factsOf({ method, params, sessionId }: CdpEvent, main: Main): TabFact[] {
  const mainSession = main.session();
  switch (method) {
    case 'Page.javascriptDialogOpening': {
      const { type, message, url, defaultPrompt: offered } = params;
      const more = { ...(offered && { offered }), ...(!main.isAgentsDialog() && { isHumans: true }) };
      return [{ type: 'dialog.opened', dialog: { type, message, origin: originOf(url), ...more } }];
    }
    case 'Page.javascriptDialogClosed':
      return [{ type: 'dialog.closed' }];
    // The new tab is announced a moment later.
    case 'Page.windowOpen':
      return (['work.started', 'work.answered'] as const).map((type) => ({ type, id: 'popup' }));
    case 'Inspector.targetCrashed':
      return sessionId === mainSession ? [{ type: 'renderer.crashed' }] : [];
    case 'Target.detachedFromTarget':
      // The extension adds the reason.
      return params.sessionId === mainSession
        ? [{ type: 'session.detached', reason: 'reason' in params ? String(params.reason) : undefined }]
        : [];
    default:
      return [];
  }
}

/** All that a tab's machine needs to know of its CDP events. */
export function tabFacts(
  events$: Observable<CdpEvent>,
  requests$: Observable<RequestStep>,
  main: Main,
): Observable<TabFact> {
  return merge(
    frameFacts(events$).pipe(map((fact): TabFact => ({ type: 'frame.told', fact }))),
    requestWork(requests$, main.frame),
    events$.pipe(mergeMap((event) => factsOf(event, main))),
  );
}
