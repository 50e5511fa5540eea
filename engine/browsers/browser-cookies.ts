import type { Protocol } from 'devtools-protocol';
import { request } from '../../cdp/transports/request.ts';
import type { Transport } from '../../cdp/transports/transport.ts';
import type { Cookie } from './storage-state.ts';

function fromChrome(cookie: Protocol.Network.Cookie): Cookie {
  const { name, value, domain, path, expires, httpOnly, secure, sameSite = 'Lax', partitionKey } = cookie;
  const partition = partitionKey && {
    partitionKey: partitionKey.topLevelSite,
    _crHasCrossSiteAncestor: partitionKey.hasCrossSiteAncestor,
  };
  return { name, value, domain, path, expires, httpOnly, secure, sameSite, ...partition };
}

function forChrome(cookie: Cookie): Protocol.Network.CookieParam {
  const { name, value, domain, path, expires, httpOnly, secure, sameSite } = cookie;
  const { partitionKey: topLevelSite, _crHasCrossSiteAncestor: hasCrossSiteAncestor = true } = cookie;
  return {
    ...{ name, value, domain, path, expires, httpOnly, secure },
    // Other browsers save `None` for a cookie that says nothing, and Chrome drops that unless it is secure.
    sameSite: sameSite === 'None' && !secure ? undefined : sameSite,
    partitionKey: topLevelSite ? { topLevelSite, hasCrossSiteAncestor } : undefined,
  };
}

/** A cookie of a sandboxed frame's partition has no key by which it could be set again. */
export async function readCookies(browser: Transport): Promise<Cookie[]> {
  const { cookies } = await request(browser, 'Storage.getCookies', {});
  return cookies.filter(({ partitionKeyOpaque }) => !partitionKeyOpaque).map(fromChrome);
}

/** Gives those that Chrome refuses. One such cookie fails a whole command, so each is set by itself. */
export async function setCookies(browser: Transport, cookies: Cookie[]): Promise<Cookie[]> {
  const outcomes = await Promise.allSettled(
    cookies.map((cookie) => request(browser, 'Storage.setCookies', { cookies: [forChrome(cookie)] })),
  );
  return cookies.filter((_, at) => outcomes[at]?.status === 'rejected');
}
