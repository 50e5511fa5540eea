import type { Protocol } from 'devtools-protocol';
import { map, share } from 'rxjs';
import type { CdpEvent } from '../connection.ts';
import { type Address, postIn } from './request.ts';
import type { Message, Transport } from './transport.ts';

type Accepts = (url: string) => boolean;

const LOADS_PAGES = new Set(['page', 'iframe']);

/**
 * Decides one session's certificate errors. Chrome reports a refused request as merely aborted. So a page of any other
 * host is left to Chrome, which shows its warning, and the other requests get their cause put back.
 */
class CertificateJudge {
  readonly #requests = new Map<string, { url: string; errorText?: string }>();
  /** The request of the page that is left to Chrome, until it is answered. */
  #leftToChrome: string | undefined;

  constructor(
    private readonly session: Address & { targetId: string },
    private readonly accepts: Accepts,
  ) {
    postIn(session, 'Security.enable');
    postIn(session, 'Security.setOverrideCertificateErrors', { override: true });
  }

  pass(message: Message): Message {
    const { method, params } = message as CdpEvent;
    if (method === 'Security.certificateError') this.#decide(params);
    if (
      method === 'Fetch.requestPaused' &&
      params.resourceType === 'Document' &&
      params.frameId === this.session.targetId
    ) {
      const isAnswered = params.responseStatusCode !== undefined || params.responseErrorReason !== undefined;
      this.#leave(isAnswered || this.accepts(params.request.url) ? undefined : params.networkId);
    }
    if (method === 'Network.requestWillBeSent' && params.type !== 'Document')
      this.#requests.set(params.requestId, { url: params.request.url });
    if (method !== 'Network.loadingFinished' && method !== 'Network.loadingFailed') return message;
    if (params.requestId === this.#leftToChrome) this.#leave(undefined);
    const errorText = this.#requests.get(params.requestId)?.errorText;
    this.#requests.delete(params.requestId);
    return errorText ? { ...message, params: { ...params, errorText, canceled: false } } : message;
  }

  #decide({ eventId, errorType, requestURL }: Protocol.Security.CertificateErrorEvent): void {
    const isAccepted = this.accepts(requestURL);
    postIn(this.session, 'Security.handleCertificateError', { eventId, action: isAccepted ? 'continue' : 'cancel' });
    if (isAccepted) return;
    for (const request of this.#requests.values())
      if (request.url === requestURL) request.errorText = `net::${errorType}`;
  }

  #leave(request: string | undefined): void {
    if (Boolean(request) !== Boolean(this.#leftToChrome))
      postIn(this.session, 'Security.setOverrideCertificateErrors', { override: !request });
    this.#leftToChrome = request;
  }
}

/** Lets the requests that `accepts` names go on past a certificate error, in the tabs that the engine works in. */
export function withCertificateExceptions(transport: Transport, accepts: Accepts): Transport {
  const judges = new Map<string | undefined, CertificateJudge>();

  function pass(message: Message): Message {
    const { method, params } = message as CdpEvent;
    if (method === 'Target.attachedToTarget' && LOADS_PAGES.has(params.targetInfo.type)) {
      const { sessionId, targetInfo } = params;
      judges.set(sessionId, new CertificateJudge({ transport, sessionId, targetId: targetInfo.targetId }, accepts));
    }
    if (method === 'Target.detachedFromTarget') judges.delete(params.sessionId);
    return judges.get(message.sessionId)?.pass(message) ?? message;
  }

  return { ...transport, messages: transport.messages.pipe(map(pass), share()) };
}
