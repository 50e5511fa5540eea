import type { CdpEvent } from '../../cdp/connection.ts';
import { isWorker, prepareWorker } from '../../cdp/tab-setup.ts';
import type { KernelContext } from './context.ts';

/** A service worker or a shared one sends its requests past every page's session. Each is brought to a tab's gate. */
export function followWorkers(kernel: KernelContext): void {
  const { connection } = kernel.ports;
  /** By a worker's session, that of the page through which it was attached to. A shared worker has none. */
  const parents = new Map<string | undefined, string | undefined>();

  connection.events$.subscribe((event: CdpEvent) => {
    const { method, params, sessionId } = event;
    if (method === 'Target.attachedToTarget' && isWorker(params.targetInfo)) {
      parents.set(params.sessionId, sessionId);
      prepareWorker(connection.session(params.sessionId), params.targetInfo);
    }
    if (method === 'Target.detachedFromTarget') parents.delete(params.sessionId);
    if (method !== 'Fetch.requestPaused' || !parents.has(sessionId)) return;
    const [session, parent] = [connection.session(sessionId), parents.get(sessionId)];
    const tabs = [...kernel.tabs.values()].filter((tab) => tab.session);
    const tab =
      tabs.find(({ gate }) => gate.knows(params.requestId)) ??
      tabs.find((each) => (parent ? each.tree.sessionOf(parent) : each === kernel.lastActedIn));
    if (tab) tab.interceptor.answer(event, session);
    else session.post('Fetch.continueRequest', { requestId: params.requestId });
  });
}
