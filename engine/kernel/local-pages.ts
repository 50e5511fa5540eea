import type { RequestHandler } from '../../cdp/interception.ts';
import { LOCAL_ORIGIN, originOf } from '../../core/url.ts';
import type { TabRuntime } from './tab-runtime.ts';

const isLocal = (url: string | undefined) => originOf(url ?? '') === LOCAL_ORIGIN;

/** Answers with the files under `--files`: for the agent's own navigation and for local pages, and never for a site. */
export function serveLocalPages(tab: TabRuntime): RequestHandler {
  return async (
    { request, requestId, frameId, resourceType, networkId, redirectedRequestId, responseStatusCode },
    session,
  ) => {
    if (!isLocal(request.url) || responseStatusCode !== undefined) return undefined;
    const frame = tab.tree.get(frameId);
    const isDocument = resourceType === 'Document';
    const isTab = isDocument && frameId === tab.targetId;
    const isAgents =
      isTab && !tab.gate.isLoadAskedByPage && (tab.work.cause === 'navigate' || isLocal(tab.tree.main.url));
    const asker = isTab
      ? (tab.tree.main.url.startsWith('http') ? tab : tab.opener)?.tree.main
      : isDocument
        ? frame?.parent
        : frame;
    const isOwn = isLocal(asker?.lineage.find(({ url }) => url.startsWith('http'))?.url);
    if (redirectedRequestId !== undefined || !(isAgents || isOwn)) return 'abort';
    const file = { path: URL.parse(request.url)?.pathname ?? '', loader: isTab ? networkId : undefined };
    await tab.kernel.ports.host('serveFile', { session: session.id, requestId, ...file });
    return 'answered';
  };
}
