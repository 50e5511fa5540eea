import { filter, merge, type Observable } from 'rxjs';
import type { NodeAddress } from '../../core/action.ts';
import type { TabFact } from '../../core/facts.ts';
import { PageError } from '../../core/failure.ts';
import { originOf } from '../../core/url.ts';
import type { InputTab, SealedCall } from '../../input/context.ts';
import { resultNotes, shareOf } from '../../perception/queries/query-step.ts';
import { requestText } from '../../streams/notices.ts';
import type { TabRuntime } from './tab-runtime.ts';
import { askIdleEarly } from './work.ts';

const isSealed = (value: unknown) => typeof value === 'object' && value !== null && 'handle' in value;

function sealedCall({ kernel }: TabRuntime): SealedCall {
  return (frame, name, ...args) => {
    const world = frame.knownWorld?.uniqueId;
    if (!(args as unknown[]).flat().some(isSealed)) return frame.call(name, ...(args as never)) as never;
    if (!world) return Promise.reject(new PageError('The document has gone.'));
    return kernel.ports.host('callSealed', { session: frame.session.id, world, name, args }) as never;
  };
}

function writesOf({ logs, work, tree }: TabRuntime): ReturnType<InputTab['writes']> {
  const origin = originOf(tree.main.url);
  return logs.writesOf(work.round).map((request) => {
    // Another site that does not answer is mostly a counter that has been blocked.
    const failed = (request.status ?? 0) >= 400 || (request.error && originOf(request.url) === origin);
    return failed && request.type !== 'Ping' ? { failure: requestText(request, origin) } : {};
  });
}

function leaving({ tree, leaving$, facts$ }: TabRuntime, element: NodeAddress | undefined): Observable<unknown> {
  const frames = new Set(tree.get(element?.frame)?.lineage.map(({ id }) => id));
  const isLeaving = (told: TabFact) =>
    told.type === 'frame.told' && told.fact.type === 'navigation.started' && frames.has(told.fact.frame);
  return merge(leaving$.pipe(filter(Boolean)), facts$.pipe(filter(isLeaving)));
}

function visualPoints({ standing, tree }: TabRuntime): InputTab['toVisual'] {
  if (!standing.overrides.device) return undefined;
  return async (point) => {
    const { offsetX, offsetY } = (await tree.main.session.send('Page.getLayoutMetrics')).cssVisualViewport;
    return { ...point, x: point.x - offsetX, y: point.y - offsetY };
  };
}

/** As much of a tab as planning and input may use. */
export function inputTabOf(tab: TabRuntime): InputTab {
  const { id, tree, clock, refs, events$, memory, perceiver, kernel } = tab;
  const { host } = kernel.ports;
  const session = tree.main.session.id;
  const toVisual = visualPoints(tab);
  return {
    ...{ id, tree, clock, refs, perceiver, events$, memory, toVisual, isLocal: kernel.link.local },
    leaving: (element) => leaving(tab, element),
    interceptChoosers: () => tab.interceptChoosers(true),
    finish: () => askIdleEarly(tab),
    rebaseAfterScroll: () => perceiver.rebaseAfterScroll(),
    resolveUploads: (paths) => host('resolveUploads', { paths, downloads: [...kernel.downloads.saved] }),
    writes: () => writesOf(tab),
    ...{
      host,
      tools: tab.tools,
      task: kernel.tasks,
      isReadOnly: kernel.settings.readOnly,
      hasDesktop: kernel.mayHaveHuman,
    },
    timeInCall: () => clock.now() - tab.inCallSince,
    endScript: kernel.link.unstoppable ? undefined : (frame) => frame.session.post('Runtime.terminateExecution'),
    override: (changes) => tab.overrides.change(changes),
    mock: (mock) => tab.mocks.add(mock),
    results: {
      tokens: (place) => shareOf(tab, place),
      notes: (place, view, precedesDelta) => resultNotes(tab, place, view, precedesDelta),
    },
    unseen: {
      call: sealedCall(tab),
      openText: (args) => host('openText', args),
      acceptPrompt: (handle) => host('acceptPrompt', { session, handle }),
      dispatchDrag: async (event) => host('dispatchDrag', { session, event: toVisual ? await toVisual(event) : event }),
    },
  };
}
