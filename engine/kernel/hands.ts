import { filter, merge } from 'rxjs';
import type { NodeAddress } from '../../core/action.ts';
import { originOf } from '../../core/url.ts';
import type { InputContext, SealedCall } from '../../input/operation.ts';
import { operate } from '../../input/operation.ts';
import { requestText } from '../../streams/notices.ts';
import type { TabRuntime } from './tab-runtime.ts';

const isSealed = (value: unknown) => typeof value === 'object' && value !== null && 'handle' in value;

export function sealedCall({ kernel }: TabRuntime): SealedCall {
  return (frame, name, ...args) => {
    const world = frame.knownWorld?.uniqueId;
    if (!(args as unknown[]).flat().some(isSealed)) return frame.call(name, ...(args as never)) as never;
    if (!world) return Promise.reject(new Error('The document has gone.'));
    return kernel.ports.host('callSealed', { session: frame.session.id, world, name, args }) as never;
  };
}

function writesOf({ logs, work, tree }: TabRuntime): ReturnType<InputContext['writes']> {
  const origin = originOf(tree.main.url);
  return logs.writesOf(work.round).map((request) => {
    // Another site that does not answer is mostly a counter that has been blocked.
    const failed = (request.status ?? 0) >= 400 || (request.error && originOf(request.url) === origin);
    return failed && request.type !== 'Ping' ? { failure: requestText(request, origin) } : {};
  });
}

/** Gives `work` what input needs of the tab, for one operation on the element at `element`. */
export function withInputContext<Result>(
  tab: TabRuntime,
  { element, stopped }: { element: NodeAddress | undefined; stopped: AbortSignal },
  work: (context: InputContext) => Promise<Result>,
): Promise<Result> {
  const { tree, clock, events$ } = tab;
  const { host } = tab.kernel.ports;
  const { session } = tree.main;
  const frames = new Set(tree.get(element?.frame)?.lineage.map(({ id }) => id));
  const leaving$ = merge(
    tab.leaving$.pipe(filter(Boolean)),
    tab.facts$.pipe(
      filter(
        (told) => told.type === 'frame.told' && told.fact.type === 'navigation.started' && frames.has(told.fact.frame),
      ),
    ),
  );
  const unseen: InputContext['unseen'] = {
    call: sealedCall(tab),
    acceptPrompt: (handle) => host('acceptPrompt', { session: session.id, handle }),
    dispatchDrag: (event) => host('dispatchDrag', { session: session.id, event }),
  };
  const writes = () => writesOf(tab);
  return operate({ stopped, leaving$ }, (operation) =>
    work({ tree, clock, events$, session, operation, unseen, writes }),
  );
}
