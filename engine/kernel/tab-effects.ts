import { fromCallback, fromPromise } from 'xstate';
import { isUnresponsive } from '../../core/call.ts';
import type { Failure } from '../../core/failure.ts';
import type { Handoff, HandoffOutcome } from '../../core/handoff.ts';
import { clearWay, navigate } from '../../input/navigate.ts';
import { tabMachine } from '../../machines/tab/machine.ts';
import { partingNews } from '../../perception/format/news.ts';
import { look } from '../../perception/format/view.ts';
import { batchLogic } from './batch-effects.ts';
import type { KernelContext } from './context.ts';
import { prepareHandoff } from './handoffs.ts';
import { Picker } from './pick.ts';
import { pictureStep } from './pictures.ts';
import { TabRuntime } from './tab-runtime.ts';
import { watchRenderers } from './watchdog.ts';
import { beginNavigation, endWork, isIdle, isStarting, resumeWork } from './work.ts';

export function tabLogic(kernel: KernelContext) {
  const { emit } = kernel.ports;
  const open = new Map<string, Handoff>();
  const pickers = new Map<string, Picker>();

  const gateOf = (tab: string) => kernel.tabs.get(tab)?.gate;

  function pickerOf(tab: string): Picker {
    const picker = pickers.get(tab) ?? new Picker(kernel.tab(tab));
    pickers.set(tab, picker);
    return picker;
  }

  function stopPicker({ tab }: Handoff): void {
    pickers.get(tab)?.stop();
    pickers.delete(tab);
  }

  function markWaiting({ id: handoff, tab: id, kind }: Handoff, waiting: boolean, humanIsHere: boolean): void {
    const tab = kernel.tabs.get(id);
    if (!tab?.session) return;
    if (humanIsHere) tab.takeover = handoff;
    if (humanIsHere) tab.gate.humanActs();
    tab.interceptChoosers(false);
    const aboutStep = kind !== 'question' && kind !== 'takeover';
    tab.showCursor({ waiting, point: waiting && aboutStep ? tab.lastAim : undefined });
  }

  function conclude(handoff: Handoff, outcome: HandoffOutcome): void {
    kernel.takeovers.end(handoff, outcome);
    markWaiting(handoff, false, false);
    open.delete(handoff.id);
    stopPicker(handoff);
    emit({ kind: 'activity', activity: { type: 'handoff-ended', handoff, outcome } });
  }

  return tabMachine.provide({
    actors: {
      batch: batchLogic(kernel),
      /** Lives as long as the tab's machine, and so owns its page. */
      facts: fromCallback(({ input, sendBack }) => {
        const tab = new TabRuntime(kernel, input.tab, input.targetId);
        kernel.tabs.set(tab.id, tab);
        const subscription = tab.facts$.subscribe(sendBack);
        return () => {
          subscription.unsubscribe();
          for (const handoff of open.values()) if (handoff.tab === tab.id) conclude(handoff, 'withdrawn');
          // The machine that takes over a detached tab can start before this one has stopped.
          if (kernel.tabs.get(tab.id) === tab) kernel.tabs.delete(tab.id);
          tab.close();
        };
      }),
      watchdog: fromCallback(({ input, sendBack }) => {
        const tab = kernel.tab(input.tab);
        const watching = new AbortController();
        tab.isInCall = true;
        tab.inCallSince = tab.clock.now();
        const onStuck = (failure: Failure) => sendBack({ type: 'renderer.stuck', failure });
        watchRenderers(tab, watching.signal, onStuck).catch(() => {});
        return () => {
          tab.isInCall = false;
          watching.abort();
        };
      }),
      attach: fromPromise(({ input }) => kernel.tab(input.tab).attach()),
      clearWay: fromPromise(async ({ input, signal }) => {
        const tab = kernel.tab(input.tab);
        const way = await clearWay(tab, input, signal);
        const follows = !way.failure && input.credentials === undefined && input.destination?.follows;
        return follows ? { notes: [...way.notes, ...(await partingNews(tab, follows === 'action', signal))] } : way;
      }),
      navigate: fromPromise(({ input, signal }) => navigate(kernel.tab(input.tab), input, signal)),
      probe: fromPromise(({ input }) => isIdle(kernel.tab(input.tab), input.thorough)),
      probeStart: fromPromise(({ input }) => isStarting(kernel.tab(input.tab))),
      look: fromPromise(({ input, signal }) => {
        const tab = kernel.tab(input.tab);
        const { call, result } = input;
        // A step that went well has its own picture.
        const isNews = call?.request.tool === 'navigate' || (result?.status === 'failed' && !isUnresponsive(result));
        // A call that waited in the queue begins as this one ends.
        const looking = () => look(tab, input, signal).finally(() => (tab.inCallSince = tab.clock.now()));
        return kernel.settings.pictures && isNews ? pictureStep(tab).then(looking) : looking();
      }),
      prepareHandoff: fromPromise(({ input }) => prepareHandoff(kernel.tab(input.tab), input)),
      pick: fromPromise(({ input }) => pickerOf(input.tab).picked),
    },
    actions: {
      stopLoading: (_, { tab: id, spare }) => {
        const tab = kernel.tab(id);
        if (!spare && tab.leaving$.value) tab.session?.post('Page.stopLoading');
      },
      beginNavigation: (_, { tab }) => beginNavigation(kernel.tab(tab)),
      endLeaving: (_, { tab }) => Object.assign(kernel.tabs.get(tab) ?? {}, { isBeingLeft: false }),
      endOwnWork: (_, { tab }) => {
        endWork(kernel.tab(tab));
        kernel.sweepRefs();
      },
      announceHandoff: (_, { handoff, call }) => {
        if (!open.has(handoff.id)) emit({ kind: 'activity', activity: { type: 'handoff', handoff } });
        open.set(handoff.id, handoff);
        if (handoff.takenOver) kernel.takeovers.begin(handoff);
        if (handoff.takenOver) stopPicker(handoff);
        else if (handoff.kind === 'pick') pickerOf(handoff.tab);
        markWaiting(handoff, !handoff.takenOver && handoff.kind !== 'pick', handoff.takenOver === true);
        const { session, heldDeed } = kernel.tabs.get(handoff.tab) ?? {};
        emit({ kind: 'handoff', handoff, call, session: session?.id, deed: handoff.takenOver ? undefined : heldDeed });
      },
      sendRequest: (_, { tab, request, verdict }) => gateOf(tab)?.send(request, verdict),
      blockRequest: (_, { tab, request, isTold }) => gateOf(tab)?.block(request, isTold),
      parkRequest: (_, { tab, request }) => gateOf(tab)?.park(request),
      dropRequest: (_, { tab, request, isTold }) => gateOf(tab)?.drop(request, isTold),
      resendRequest: (_, { tab, request }) => {
        resumeWork(kernel.tab(tab));
        gateOf(tab)?.resend(request);
      },
      concludeHandoff: (_, { handoff, outcome }) => conclude(handoff, outcome),
    },
  });
}
