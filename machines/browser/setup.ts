import { setup } from 'xstate';
import { failed, OK, startsWithLoad } from '../../core/call.ts';
import { type Failure, failure, isFailure, messageOf } from '../../core/failure.ts';
import type { GateRules } from '../../core/gate.ts';
import { WAITS } from '../../core/limits.ts';
import { liftsOf } from '../../policy/origins.ts';
import { actionsFor, effect, outlet, source } from '../effect.ts';
import { DEADLINE } from '../tab/failures.ts';
import { tabMachine } from '../tab/machine.ts';
import type { TabEvent } from '../tab/types.ts';
import { type BrowserContext, type BrowserEvent, type ReplyParams, routeOf, type TabEntry } from './routing.ts';

const MOST_NOTES = 10;
const MOST_HANDOFFS = 200;

type On<Type extends BrowserEvent['type']> = Extract<BrowserEvent, { type: Type }>;

const { action, update } = actionsFor<
  BrowserContext,
  BrowserEvent,
  { src: 'tab'; logic: typeof tabMachine; id: string | undefined },
  { type: 'send'; params: ReplyParams }
>();
const deadlineOf = (call: number) => `deadline-${call}`;
const changed = (tabs: TabEntry[], id: string, change: Partial<TabEntry>) =>
  tabs.map((tab) => (tab.id === id ? { ...tab, ...change } : tab));
const noted = ({ notes }: BrowserContext, text: string) => [...notes, { text }].slice(-MOST_NOTES);

export function browserFailure(error: unknown): Failure {
  if (isFailure(error)) return failure(error.code, error.advice);
  return failure('no-browser', `The browser did not answer (${messageOf(error)}). Try again.`);
}

const reply = ({ call, result, view }: ReplyParams) =>
  action(({ context, enqueue }) => {
    const unheard = Object.entries(context.handoffs).flatMap(([id, { outcome, ...entry }]) =>
      outcome?.told === false ? { id, entry, outcome } : [],
    );
    const heard = unheard.map(({ id, entry, outcome }) => [id, { ...entry, outcome: { ...outcome, told: true } }]);
    const news = unheard.flatMap(({ id, outcome }) => {
      const how =
        outcome.result === call.result || outcome.result.status === 'ok'
          ? []
          : [{ text: `${id} did not end well; ask {handoff: "${id}"} tells how.` }];
      return [...outcome.notes, ...how];
    });
    const lifts = context.isTaskNew && call.request.tool !== 'done' ? liftsOf(context.rules) : [];
    const lifted = lifts.length > 0 ? [{ text: `gate lifted: ${lifts.join(', ')}` }] : [];
    enqueue.cancel(deadlineOf(call.id));
    enqueue.assign({
      isTaskNew: call.request.tool === 'done',
      notes: [],
      handoffs: { ...context.handoffs, ...Object.fromEntries(heard) },
      running: context.running.filter((running) => running.call.id !== call.id),
    });
    enqueue({
      type: 'send',
      params: { call: { ...call, notes: [...lifted, ...news, ...call.notes, ...context.notes] }, result, view },
    });
  });

const wake = (id: string) =>
  action(({ context, self, enqueue }) => {
    const tab = context.tabs.find((entry) => entry.id === id);
    if (!tab || tab.live) return;
    enqueue.assign({ tabs: changed(context.tabs, id, { live: true }) });
    const cause = self.getSnapshot().children[tab.opener ?? '']?.getSnapshot().context.cause;
    enqueue.spawnChild('tab', { id, input: { tab: id, targetId: tab.targetId, rules: context.rules, cause } });
  });

const tellTabs = (event: TabEvent) =>
  action(({ context, enqueue }) => {
    for (const { id, live } of context.tabs) if (live) enqueue.sendTo(id, event);
  });

const grant = (granted: GateRules['granted']) =>
  action(({ context, enqueue }) => {
    const rules = { ...context.rules, granted };
    enqueue.assign({ rules });
    enqueue(tellTabs({ type: 'rules.changed', rules }));
  });

export const browserSetup = setup({
  types: { context: {} as BrowserContext, input: {} as { rules: GateRules }, events: {} as BrowserEvent },
  actors: {
    tab: tabMachine,
    targets: source<undefined>(),
    connect: effect<{ owned: boolean }, undefined>(),
    /** Gives the new tab's target id. */
    openTab: effect<string, undefined>(),
    disconnect: effect<null, undefined>(),
  },
  guards: {
    isDone: ({ event }) => event.type === 'call.received' && event.call.request.tool === 'done',
    hasWaiting: ({ context }) => context.waiting.length > 0,
    needsNewTab: ({ context }) => context.waiting[0] !== undefined && routeOf(context, context.waiting[0]).to === 'new',
  },
  actions: {
    send: outlet<ReplyParams>(),
    admitCall: action(({ context, enqueue }, event: On<'call.received'>) => {
      const { id } = event.call;
      enqueue.assign({ waiting: [...context.waiting, event.call] });
      enqueue.raise({ type: 'call.stopped', id, failure: DEADLINE }, { id: deadlineOf(id), delay: WAITS.call });
    }),
    endTask: action(({ context, self, enqueue }, event: On<'call.received'>) => {
      const finished = { call: event.call, result: OK };
      enqueue(tellTabs({ type: 'task.ended' }));
      if (context.rules.granted) enqueue(grant(undefined));
      // The reply ends the trace, so it queues behind what the tabs say of the handoffs that they withdraw.
      if (Object.values(context.handoffs).some(({ outcome }) => !outcome))
        enqueue.sendTo(self, { type: 'call.finished', ...finished });
      else enqueue(reply(finished));
    }),
    keepGrant: action(({ context, enqueue }, event: On<'gate.lifted'>) =>
      enqueue(grant([...(context.rules.granted ?? []), event.grant])),
    ),
    keepNote: update((context, { text }: On<'note.left'>) => ({ notes: noted(context, text) })),
    routeCall: action(({ context, enqueue }) => {
      const [first, ...waiting] = context.waiting;
      const route = first && routeOf(context, first);
      enqueue.assign({ waiting });
      if (route?.to === 'caller') enqueue(reply(route));
      if (route?.to !== 'tab') return;
      const { tab, call } = route;
      const turnsToTab = call.request.tool === 'navigate' ? !call.request.close : startsWithLoad(call.request);
      const current = turnsToTab ? tab.id : (context.current ?? tab.id);
      enqueue.assign({ current, running: [...context.running, { call, tab: tab.id }] });
      enqueue(wake(tab.id));
      enqueue.sendTo(tab.id, { type: 'call.received', call });
    }),
    stopCall: action(({ context: { waiting, running }, enqueue }, event: On<'call.stopped'>) => {
      const tab = running.find(({ call }) => call.id === event.id)?.tab;
      const call = waiting.find(({ id }) => id === event.id);
      if (tab) enqueue.sendTo(tab, event);
      if (!call) return;
      enqueue.assign({ waiting: waiting.filter((other) => other !== call) });
      enqueue(reply({ call, result: failed(event.failure) }));
    }),
    finishCall: action(({ context, enqueue }, event: On<'call.finished'>) => {
      // Chrome announces a tab's title late, or not at all.
      const { tab, title } = event.view ?? {};
      if (tab && title !== undefined) enqueue.assign({ tabs: changed(context.tabs, tab, { title }) });
      enqueue(reply(event));
    }),
    takeBackCall: update((context, event: On<'call.returned'>) => {
      const popup = context.tabs.find(({ id }) => id === event.to);
      const running = context.running.filter(({ call }) => call.id !== event.call.id);
      if (!popup) return { running, waiting: [...context.waiting, event.call] };
      // The news travels with the call, since one that was queued behind it may be answered first.
      const notes = [...event.call.notes, { text: `${popup.id} opened and is now the current tab.` }];
      return {
        running,
        waiting: [...context.waiting, { ...event.call, notes }],
        current: popup.id,
        notes: context.notes.filter(({ text }) => text !== `${popup.id} opened.`),
      };
    }),
    refuseWaiting: action(({ context, enqueue }, cause: Failure) => {
      enqueue.assign({ waiting: [] });
      for (const call of context.waiting) enqueue(reply({ call, result: failed(cause) }));
    }),
    keepLink: update((_, { output }: { output: { owned: boolean } }) => output),
    useNewTab: update(({ tabs, waiting }, { output: targetId }: { output: string }) => {
      const current = tabs.find((tab) => tab.targetId === targetId)?.id;
      return { current, waiting: waiting.map((call, i) => (i === 0 ? { ...call, tab: current ?? targetId } : call)) };
    }),
    addTab: action(({ context, enqueue }, event: On<'target.found'>) => {
      if (context.tabs.some(({ targetId }) => targetId === event.target.targetId)) return;
      const id = `t${context.tabCount + 1}`;
      const opener = context.tabs.find(({ targetId, live }) => live && targetId === event.target.openerId)?.id;
      enqueue.assign({
        tabCount: context.tabCount + 1,
        tabs: [...context.tabs, { ...event.target, id, live: false, opener }],
      });
      // Chrome holds a new tab of a browser that Reins owns until its machine has attached.
      if (opener || event.held) enqueue(wake(id));
      if (!opener) return;
      enqueue.assign({ notes: noted(context, `${id} opened.`) });
      enqueue.sendTo(opener, { type: 'popup.opened', tab: id });
    }),
    updateTab: update(({ tabs }, event: On<'target.changed'>) => {
      const { targetId, url, title } = event.target;
      return {
        tabs: tabs.map((tab) =>
          tab.targetId === targetId
            ? { ...tab, url, title: tab.url === url && url.includes(title) ? tab.title : title }
            : tab,
        ),
      };
    }),
    removeTab: action(({ context, enqueue }, { targetId, reason }: On<'target.gone'>) => {
      const tab = context.tabs.find((entry) => entry.targetId === targetId);
      if (!tab) return;
      const tabs = context.tabs.filter((other) => other !== tab);
      const heir = tabs.find(({ id }) => id === tab.opener) ?? tabs.findLast(({ live }) => live);
      const wasCurrent = context.current === tab.id;
      enqueue.assign({ tabs, current: wasCurrent ? heir?.id : context.current });
      const next = wasCurrent && heir ? `; ${heir.id} is now the current tab` : '';
      const news = reason ? `${tab.id} is out of reach${next}. ${reason}` : `${tab.id} closed${next}.`;
      if (tab.live || reason) enqueue.assign({ notes: noted(context, news) });
      if (tab.live) enqueue.sendTo(tab.id, { type: 'target.gone' });
    }),
    retireTab: action(({ context, enqueue }, event: On<'tab.ended'>) => {
      enqueue.stopChild(event.tab);
      enqueue.assign({ tabs: changed(context.tabs, event.tab, { live: false }) });
    }),
    keepHandoff: update(({ handoffs }, event: On<'handoff.opened' | 'handoff.settled'>) => {
      const entry =
        event.type === 'handoff.opened'
          ? { tab: event.tab, batch: event.batch }
          : { tab: '', ...handoffs[event.id], outcome: event.outcome };
      return { handoffs: Object.fromEntries(Object.entries({ ...handoffs, [event.id]: entry }).slice(-MOST_HANDOFFS)) };
    }),
    passToTabs: action(({ enqueue }, event: TabEvent) => enqueue(tellTabs(event))),
    passToCurrentTab: action(({ context: { current, tabs }, enqueue }, event: TabEvent) => {
      const id = current ?? tabs[0]?.id;
      if (!id) return;
      enqueue(wake(id));
      enqueue.sendTo(id, event);
    }),
    /** Whatever was running is answered, and never run again. */
    dropTabs: action(({ context, self, enqueue }, cause: Failure) => {
      for (const id of Object.keys(self.getSnapshot().children)) if (/^t\d+$/.test(id)) enqueue.stopChild(id);
      const lost = { result: failed(cause), notes: [], told: true };
      const handoffs = Object.fromEntries(
        Object.entries(context.handoffs).map(([id, entry]) => [id, { outcome: lost, ...entry }]),
      );
      enqueue.assign({ tabs: [], current: undefined, notes: [], handoffs });
      for (const { call } of context.running) enqueue(reply({ call, result: failed(cause) }));
      if (context.running.length === 0)
        enqueue.assign({ notes: [{ text: 'The browser was lost, and its tabs with it.' }] });
    }),
  },
  delays: { openCap: WAITS.firstByte },
});
