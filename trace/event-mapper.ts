import type { Activity } from '../core/activity.ts';
import type { Reply } from '../core/reply.ts';
import type { Request, RequestOf } from '../core/requests.ts';
import type { TraceEventBody } from './events.ts';
import { stepEvents } from './step-events.ts';
import { withoutUser } from './urls.ts';

type ActivityOf<Type extends Activity['type']> = Extract<Activity, { type: Type }>;

/** What a call that only looks at the page leaves in the trace. Never what it saw. */
function lookEvents(request: Request, { data }: Reply): TraceEventBody[] {
  switch (request.tool) {
    case 'extract':
      return [
        {
          event_type: 'extract',
          data: { query: request.target.replace(/^css=/, ''), result_count: data?.extraction?.result_count },
        },
      ];
    case 'find':
      return [{ event_type: 'extract', data: { query: request.query ?? request.role ?? '', tool: 'find' } }];
    case 'read':
      return [{ event_type: 'extract', data: { query: request.query ?? request.target ?? '', tool: 'read' } }];
    case 'screenshot':
      return [{ event_type: 'screenshot', data: { target: request.target } }];
    case 'snapshot':
      return [{ event_type: 'dom_snapshot', data: { characters: data?.html?.length ?? 0 } }];
    default:
      return [];
  }
}

const writeEvents = ({ data }: Reply): TraceEventBody[] =>
  (data?.writes ?? []).map(({ isUncertain: _uncertain, isSignIn: _signIn, ...write }) => ({
    event_type: 'write',
    data: write,
  }));

const problemEvents = ({ data }: Reply): TraceEventBody[] =>
  (data?.problems ?? []).map((problem) => ({ event_type: 'page_error', data: problem }));

/** Tells one engine's activity in the trace's vocabulary. */
export function createEventMapper(): (activity: Activity) => TraceEventBody[] {
  const tabs = new Map<string, { url: string; vendors: Set<string> }>();
  /** The navigate calls, oldest first, whose navigation has not been seen yet. */
  const navigating = new Map<number, RequestOf<'navigate'>>();
  /** By tab, the event of a `goto` that has begun. Like a navigate call, it is told only if it gets somewhere. */
  const going = new Map<string, TraceEventBody[]>();

  function takeGoto(tab: string): TraceEventBody[] {
    const events = going.get(tab) ?? [];
    going.delete(tab);
    return events;
  }

  /** A `goto` may end with no navigation: in a download, or at a leave-page dialog that a later step answers. */
  function endedGoto({ tab = '', status, step = 0, data }: Reply, request: Request): TraceEventBody[] {
    const events = takeGoto(tab);
    const isAtFault = request.tool !== 'act' || request.actions[step - 1]?.do === 'goto';
    return (status === 'failed' || status === 'denied') && isAtFault && !data?.awaitsLeave ? [] : events;
  }

  function nav(
    { tab, from, to, trigger }: Omit<ActivityOf<'navigation'>, 'type'>,
    request?: RequestOf<'navigate'>,
  ): TraceEventBody {
    const [from_url, to_url] = [withoutUser(from), withoutUser(to)];
    tabs.set(tab, { url: to_url, vendors: new Set() });
    const asked = request?.url && {
      requested: withoutUser(request.url),
      new_tab: request.tab === 'new' || undefined,
    };
    return { event_type: 'nav', data: { tab, from_url, to_url, trigger, ...asked } };
  }

  function navigated(navigation: ActivityOf<'navigation'>): TraceEventBody {
    const fits = ({ tab = 'new' }: RequestOf<'navigate'>) => tab === 'new' || tab === navigation.tab;
    const waiting = [...navigating].find(([, request]) => fits(request));
    if (navigation.trigger !== 'navigate') return nav(navigation);
    // The call has had its navigation, so the page has sent the tab further.
    if (!waiting) return nav({ ...navigation, trigger: 'page' });
    navigating.delete(waiting[0]);
    return nav(navigation, waiting[1]);
  }

  /** A check is told once a page, and each time that it is asked for. */
  function botEvents(request: Request, { tab = '', url = '', data }: Reply): TraceEventBody[] {
    const page = { vendors: tabs.get(tab)?.vendors ?? new Set<string>(), url: withoutUser(url) };
    if (url) tabs.set(tab, page);
    const fresh = (data?.botChecks ?? []).filter(
      ({ vendor }) => request.tool === 'botcheck' || !page.vendors.has(vendor),
    );
    for (const { vendor } of fresh) page.vendors.add(vendor);
    return fresh.map((check) => ({ event_type: 'antibot_detected', data: check }));
  }

  function outcomeEvents({ call, request, reply }: ActivityOf<'reply'>): TraceEventBody[] {
    const unseen = navigating.delete(call);
    const { code, step, tab = '', url = '' } = reply;
    // The step that answers the dialog follows, and needs the navigation before it.
    const status = reply.data?.awaitsLeave ? 'ok' : reply.status;
    if (status === 'failed')
      return [{ event_type: 'error', data: { tool: request.tool, code: code ?? 'internal', step } }];
    if (status !== 'ok') return [];
    if (request.tool !== 'navigate') return lookEvents(request, reply);
    if (request.close) return [{ event_type: 'tab_close', data: { tab: request.tab ?? 'current' } }];
    return unseen ? [nav({ tab, from: tabs.get(tab)?.url ?? '', to: url, trigger: 'navigate' }, request)] : [];
  }

  return (activity) => {
    switch (activity.type) {
      case 'call': {
        const { call, request } = activity;
        if (request.tool === 'navigate' && request.url) navigating.set(call, request);
        return [];
      }
      case 'reply':
        return [
          ...endedGoto(activity.reply, activity.request),
          ...outcomeEvents(activity),
          ...writeEvents(activity.reply),
          ...problemEvents(activity.reply),
          ...botEvents(activity.request, activity.reply),
        ];
      case 'picture':
        return [{ event_type: 'picture', data: { ...activity.page, url: withoutUser(activity.page.url) } }];
      case 'alert':
      case 'outcome':
      case 'socket':
        return [];
      case 'step': {
        const { tab, step } = activity;
        const earlier = takeGoto(tab);
        const events = stepEvents(activity, { tab, url: tabs.get(tab)?.url });
        if (step.do !== 'goto') return [...earlier, ...events];
        going.set(tab, events);
        return earlier;
      }
      case 'navigation': {
        const step = activity.trigger === 'navigate' ? takeGoto(activity.tab) : [];
        return step.length > 0 ? [...step, nav({ ...activity, trigger: 'action' })] : [navigated(activity)];
      }
      case 'handoff': {
        const { id, kind, tab, origin, control, question, request, verdict } = activity.handoff;
        return [
          ...takeGoto(tab),
          { event_type: 'handoff', data: { id, kind, tab, origin, control, question, request, ...verdict } },
        ];
      }
      case 'handoff-ended': {
        const { id, kind } = activity.handoff;
        return [
          { event_type: 'handoff_end', data: { id, kind, outcome: activity.outcome, covered_by: activity.coveredBy } },
        ];
      }
    }
  };
}
