import type { CdpEvent, Session } from '../../cdp/connection.ts';
import type { RequestHandler } from '../../cdp/interception.ts';
import { LIMITS } from '../../core/limits.ts';
import { originOf } from '../../core/url.ts';
import { serveLocalPages } from './local-pages.ts';
import type { TabRuntime } from './tab-runtime.ts';

function showsPdf(headers: { name: string; value: string }[] = []): boolean {
  const header = (wanted: string) => headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  return (
    /^application\/pdf/i.test(header('content-type')) &&
    !/^attachment/i.test(header('content-disposition')) &&
    Number(header('content-length')) <= LIMITS.pdfBytes
  );
}

/** What a tab's paused requests go through, in this order. */
export function requestHandlers(tab: TabRuntime): RequestHandler[] {
  const { kernel } = tab;

  const blockOrigins: RequestHandler = ({ request: { url }, resourceType }) => {
    if (resourceType !== 'Document' || kernel.mayLoad(url)) return undefined;
    tab.notify({ kind: 'blocked', text: originOf(url) });
    return 'abort';
  };

  // Chrome's viewer never gives the file back, and to ask the server again may issue another.
  const keepPdf: RequestHandler = async (
    { requestId, frameId, networkId: loader, resourceType, responseHeaders },
    { id },
  ) => {
    if (loader && frameId === tab.targetId && resourceType === 'Document' && showsPdf(responseHeaders))
      await kernel.ports.host('keepPdf', { session: id, requestId, loader }).catch(() => {});
    return undefined;
  };

  return [blockOrigins, tab.mocks.handler, serveLocalPages(tab), tab.gate.handler, keepPdf];
}

/** A page that Chrome has fetched ahead, or that a service worker serves, opens with no request to hold. */
export function stopPreloaded(tab: TabRuntime, { method, params }: CdpEvent, session: Session): void {
  const starts = method === 'Page.frameStartedNavigating' && { id: params.frameId, url: params.url };
  const { id, url = '' } = starts || (method === 'Page.frameNavigated' ? params.frame : {});
  if (id !== tab.targetId || !url.startsWith('http') || tab.kernel.mayLoad(url)) return;
  tab.notify({ kind: 'blocked', text: originOf(url) });
  if (starts) session.post('Page.stopLoading');
  // In a person's browser, a tab that gets there all the same is out of the agent's reach from then on.
  else if (tab.kernel.link.owned) session.post('Page.navigate', { url: 'about:blank' });
}
