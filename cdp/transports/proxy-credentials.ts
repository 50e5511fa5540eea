import { filter, share } from 'rxjs';
import type { CdpEvent } from '../connection.ts';
import type { ProxyServer } from '../launch/proxy.ts';
import { postIn } from './request.ts';
import type { Message, Transport } from './transport.ts';

const MOST_TRIED = 1_000;

/** Answers the proxy's own challenges, which no client then sees. A site's challenge never gets these credentials. */
export function withProxyCredentials(transport: Transport, { server, credentials }: ProxyServer): Transport {
  /** A request that is challenged again has had its credentials refused. */
  const tried = new Set<string>();

  function isAnswered(message: Message): boolean {
    const { method, params, sessionId } = message as CdpEvent;
    if (method !== 'Fetch.authRequired') return false;
    const { requestId, authChallenge } = params;
    if (authChallenge.source !== 'Proxy' || URL.parse(authChallenge.origin)?.origin !== new URL(server).origin)
      return false;
    postIn({ transport, sessionId }, 'Fetch.continueWithAuth', {
      requestId,
      authChallengeResponse: tried.has(requestId)
        ? { response: 'CancelAuth' }
        : { response: 'ProvideCredentials', ...credentials },
    });
    if (tried.size >= MOST_TRIED) tried.clear();
    tried.add(requestId);
    return true;
  }

  return {
    ...transport,
    messages: transport.messages.pipe(
      filter((message) => !isAnswered(message)),
      share(),
    ),
  };
}
