import type { Protocol } from 'devtools-protocol';
import type { CdpEvent, CdpEventOf } from '../../cdp/connection.ts';
import { PAGE_RESULT } from '../../cdp/page-frame.ts';
import type { Message } from '../../cdp/transports/transport.ts';
import { CHANGE_BINDING, HUMAN_BINDING, PERMISSION_BINDING } from '../../core/page-api.ts';
import type { PageTool } from '../../core/script-api.ts';
import { cut } from '../../core/text.ts';

type Pruner<Method extends CdpEvent['method']> = (params: CdpEventOf<Method>['params']) => unknown;

const whole = (params: unknown) => params;

/** Chrome cuts long strings in a preview of an object, and half a secret would pass the scrubber. */
const withoutCutValues = (_: string, value: unknown) =>
  typeof value === 'string' && value.length === 100 && value.includes('…') ? '…' : value;

/** What a mock needs in order to answer another origin. */
function corsOnly(headers: Record<string, string>) {
  const kept = Object.entries(headers).filter(([name]) => /^(origin|access-control-request-\w+)$/i.test(name));
  return Object.fromEntries(kept.map(([name, value]) => [name.toLowerCase(), value]));
}

const noStoreOnly = (headers: Record<string, string> = {}) =>
  Object.entries(headers).some(([name, value]) => /^cache-control$/i.test(name) && /no-store/i.test(value))
    ? { 'cache-control': 'no-store' }
    : undefined;

function toolOf({ frameId, name, description, inputSchema, annotations, backendNodeId }: Protocol.WebMCP.Tool) {
  const hints = { isConsequential: annotations?.consequential, submitsForm: annotations?.autosubmit };
  const tool: PageTool = { name, description: cut(description, 4_000), inputSchema, form: backendNodeId, ...hints };
  return { ...tool, frameId };
}

/** The events that the kernel uses, less what it does not: no cookies, bodies or telling headers ever reach it or a journal. */
const KEPT: { [Method in CdpEvent['method']]?: Pruner<Method> } = {
  'Browser.downloadWillBegin': ({ frameId, guid, suggestedFilename }) => ({ frameId, guid, suggestedFilename }),
  'Browser.downloadProgress': (params) => (params.state === 'inProgress' ? undefined : params),
  'Fetch.authRequired': ({ requestId, frameId, authChallenge }) => ({
    requestId,
    frameId,
    authChallenge: { origin: authChallenge.origin },
  }),
  'Fetch.requestPaused': ({ requestId, request, frameId, networkId, resourceType, responseHeaders, ...more }) => ({
    ...{ requestId, frameId, networkId, resourceType, redirectedRequestId: more.redirectedRequestId },
    ...{ responseStatusCode: more.responseStatusCode, responseErrorReason: more.responseErrorReason },
    request: { method: request.method, url: request.url, headers: corsOnly(request.headers) },
    responseHeaders: responseHeaders
      ?.filter(({ name }) => /^content-(type|length|disposition)$/i.test(name))
      .map(({ name, value }) => ({ name, value: value.split(';')[0] })),
  }),
  'Input.dragIntercepted': () => ({}),
  'Inspector.targetCrashed': () => ({}),
  'Network.eventSourceMessageReceived': ({ requestId }) => ({ requestId }),
  'Network.loadingFailed': whole,
  'Network.loadingFinished': ({ requestId, timestamp, encodedDataLength }) => ({
    requestId,
    timestamp,
    encodedDataLength,
  }),
  'Network.requestWillBeSent': ({
    requestId,
    loaderId,
    frameId,
    type,
    request,
    initiator,
    redirectResponse,
    timestamp,
  }) => ({
    ...{ requestId, loaderId, frameId, type, timestamp },
    request: { method: request.method, url: request.url.startsWith('data:') ? 'data:' : request.url },
    // The top of the stack tells which code asks, and the bottom whose timer runs it.
    initiator: {
      stack: { callFrames: initiator.stack?.callFrames.filter((_, at, all) => at < 2 || at === all.length - 1) ?? [] },
    },
    redirectResponse: redirectResponse && { status: redirectResponse.status },
  }),
  'Network.responseReceived': ({ requestId, response }) => ({
    requestId,
    response: { status: response.status, mimeType: response.mimeType, headers: noStoreOnly(response.headers) },
  }),
  'Network.webSocketClosed': ({ requestId }) => ({ requestId }),
  'Network.webSocketCreated': ({ requestId, url }) => ({ requestId, url: url.split(/[/?#]/, 3).join('/') }),
  'Network.webSocketFrameSent': ({ requestId }) => ({ requestId }),
  'Overlay.inspectNodeRequested': whole,
  'Page.fileChooserOpened': whole,
  'Page.frameAttached': ({ frameId, parentFrameId }) => ({ frameId, parentFrameId }),
  'Page.frameDetached': whole,
  'Page.frameNavigated': ({
    type,
    frame: { id, parentId, loaderId, url, urlFragment, unreachableUrl, domainAndRegistry },
  }) => ({
    type,
    frame: { id, parentId, loaderId, url, urlFragment, unreachableUrl, domainAndRegistry },
  }),
  'Page.frameRequestedNavigation': ({ frameId, disposition }) => ({ frameId, disposition }),
  'Page.frameStartedNavigating': ({ frameId, loaderId, navigationType, url }) => ({
    ...{ frameId, loaderId, navigationType },
    url: url.split(/[?#]/)[0],
  }),
  'Page.frameStoppedLoading': whole,
  'Page.javascriptDialogClosed': ({ frameId, result }) => ({ frameId, result }),
  'Page.javascriptDialogOpening': whole,
  'Page.lifecycleEvent': ({ frameId, name }) =>
    name === 'load' || name === 'DOMContentLoaded' ? { frameId, name } : undefined,
  'Page.navigatedWithinDocument': whole,
  'Page.windowOpen': () => ({}),
  'Runtime.bindingCalled': (params) =>
    [CHANGE_BINDING, HUMAN_BINDING, PERMISSION_BINDING].includes(params.name) ? params : undefined,
  'Runtime.consoleAPICalled': ({ type, args }) => ({
    type,
    args: JSON.parse(JSON.stringify(args.slice(0, 10), withoutCutValues)),
  }),
  'Runtime.exceptionThrown': ({ exceptionDetails: { text, exception, url, lineNumber, columnNumber } }) => ({
    exceptionDetails: {
      ...{ text, lineNumber, columnNumber, url: url?.startsWith('http') ? url : undefined },
      exception: exception && { description: exception.description, value: exception.value },
    },
  }),
  'Runtime.executionContextCreated': ({ context: { id, uniqueId, name, auxData } }) =>
    name ? { context: { id, uniqueId, name, auxData } } : undefined,
  'Runtime.executionContextDestroyed': whole,
  'Runtime.executionContextsCleared': () => ({}),
  'Target.attachedToTarget': whole,
  'Target.detachedFromTarget': whole,
  'Target.targetCreated': whole,
  'Target.targetDestroyed': whole,
  'Target.targetInfoChanged': whole,
  'WebMCP.toolsAdded': ({ tools }) => ({ tools: tools.map(toolOf) }),
  'WebMCP.toolsRemoved': whole,
};

function pageResultIn({ result }: Message): string | undefined {
  const value = (result as { result?: { value?: unknown } } | undefined)?.result?.value;
  return typeof value === 'string' && value.startsWith(PAGE_RESULT) ? value : undefined;
}

export type Scrub = <Data>(data: Data) => Data;

/** Each part is scrubbed under its own name, which the scrubber's few exemptions go by. */
export function scrubMessage(message: Message, scrub: Scrub): Message {
  const { method, params } = message;
  if (method) return { ...message, params: scrub({ [method]: params })[method] };
  const page = pageResultIn(message);
  if (!page) return scrub(message);
  const found = JSON.parse(page);
  const clean = scrub(found);
  return clean === found ? message : { id: message.id, result: { result: { value: JSON.stringify(clean) } } };
}

function pruned({ id, result, error, method, params, sessionId }: Message): Message | undefined {
  if (!method) return { id, result, error };
  const kept = (KEPT[method as CdpEvent['method']] as ((params: unknown) => unknown) | undefined)?.(params);
  return kept === undefined ? undefined : { method, params: kept, sessionId };
}

/** A message as the kernel and the journal may see it; undefined for an event that neither needs. */
export function sanitize(message: Message, scrub: Scrub): Message | undefined {
  const kept = pruned(message);
  return kept && scrubMessage(kept, scrub);
}
