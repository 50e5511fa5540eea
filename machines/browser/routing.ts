import { type Call, type CallResult, failed, type Note, OK, startsWithLoad, type View } from '../../core/call.ts';
import type { TargetFact, TargetInfo } from '../../core/facts.ts';
import { type Failure, failure } from '../../core/failure.ts';
import type { GateRules } from '../../core/gate.ts';
import { cut } from '../../core/text.ts';
import { escapeText, quote } from '../../policy/fence.ts';
import type { Outcome, TabEvent, TabReport } from '../tab/types.ts';

const UNKNOWN_TAB = failure('unknown-tab', 'No such tab is open. navigate {tab: "list"} shows them.');

export interface TabEntry extends TargetInfo {
  id: string;
  /** Its machine is running. */
  live: boolean;
  opener?: string;
}

export interface BrowserContext {
  rules: GateRules;
  owned: boolean;
  tabs: TabEntry[];
  tabCount: number;
  current?: string;
  /** Calls that have no tab yet, and the ones that a tab is working on. */
  waiting: Call[];
  running: { call: Call; tab: string }[];
  /** For the next reply, whichever call it answers. */
  notes: Note[];
  /** No reply of this task has been sent. */
  isTaskNew: boolean;
  handoffs: Record<string, { tab: string; batch?: number; outcome?: Outcome }>;
}

export type BrowserEvent =
  | TargetFact
  | TabReport
  | Extract<
      TabEvent,
      { type: 'call.received' | 'call.stopped' | 'human.answered' | 'human.intervened' | 'human.halted' }
    >
  | { type: 'browser.wanted' | 'browser.dismissed' }
  | { type: 'link.lost'; reason: string };

export interface ReplyParams {
  call: Call;
  result: CallResult;
  view?: View;
}

/** Where a call goes: to a tab, to a tab that must first be opened, or straight back with a reply. */
type Route = { to: 'tab'; tab: TabEntry; call: Call } | { to: 'new' } | ({ to: 'caller' } & ReplyParams);

function describeTab({ id, title, url }: Pick<TabEntry, 'id' | 'title' | 'url'>): string {
  return [id, title && !url.endsWith(title) && quote(cut(title, 100)), escapeText(cut(url, 200))]
    .filter(Boolean)
    .join(' ');
}

/** An `ask` for a handoff that is over, or a retry of the batch that it held, is answered with what happened. */
function recalled({ handoffs }: BrowserContext, call: Call): Call | Failure {
  const { request } = call;
  if (call.result || call.from > 0) return call;
  const isRetry = ({ batch, outcome }: BrowserContext['handoffs'][string]) =>
    request.tool === 'act' && outcome?.told === false && batch !== undefined && batch === request.batch;
  const asked = request.tool === 'ask' ? request.handoff : undefined;
  if (asked !== undefined && !Object.hasOwn(handoffs, asked))
    return failure('unknown-handoff', 'There is no such handoff. Use the id from a reply, such as h1.');
  const entry = asked === undefined ? Object.values(handoffs).find(isRetry) : handoffs[asked];
  if (!entry) return call;
  const { tab, outcome } = entry;
  return outcome
    ? { ...call, tab, result: outcome.result, notes: outcome.told ? outcome.notes : [] }
    : { ...call, tab };
}

export function routeOf(context: BrowserContext, given: Call): Route {
  const { tabs, current, owned } = context;
  const call = recalled(context, given);
  if ('code' in call) return { to: 'caller', call: given, result: failed(call) };
  const { request } = call;
  if (call.tab === 'list' && request.tool === 'navigate') {
    const lines = tabs.map((tab) => describeTab(tab) + (tab.id === current ? ' (current)' : ''));
    return { to: 'caller', call, result: OK, view: { lines, remarks: lines.length > 0 ? [] : ['No tab is open.'] } };
  }
  const opensTab = request.tool === 'navigate' ? !request.close : startsWithLoad(request);
  if (call.tab === 'new' && opensTab) return { to: 'new' };
  // Of a person's several tabs, none is navigated away unless it is named.
  const loads = request.tool === 'act' ? request.actions.some((step) => step.do === 'goto') : startsWithLoad(request);
  const takesFirst = tabs.length === 1 || owned || !loads;
  const fallback = tabs.find(({ id }) => id === current) ?? (takesFirst ? tabs[0] : undefined);
  const tab = call.tab === undefined ? fallback : (tabs.find(({ id }) => id === call.tab) ?? (call.result && fallback));
  if (tab) return { to: 'tab', tab, call };
  if (call.result) return { to: 'caller', call, result: call.result, view: { remarks: ['No tab is open.'] } };
  if (call.tab === undefined) return { to: 'new' };
  return { to: 'caller', call, result: failed(UNKNOWN_TAB) };
}
