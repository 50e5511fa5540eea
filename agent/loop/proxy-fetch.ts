import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';

/** A fetch that goes through the proxy, except to the hosts in `NO_PROXY`. Node's own ignores both. */
export function fetchThrough(proxy: string): typeof globalThis.fetch {
  // Many proxies refuse to tunnel plain HTTP.
  const dispatcher = new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false });
  // undici declares its own copies of the standard's types.
  return (url, init) =>
    fetch(String(url), { ...(init as RequestInit), dispatcher }) as Promise<unknown> as Promise<Response>;
}
