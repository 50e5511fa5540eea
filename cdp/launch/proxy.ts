import { unescape as percentDecode } from 'node:querystring';
import { ReinsError } from '../../core/failure.ts';
import { isLoopback } from '../../core/url.ts';

export interface ProxyServer {
  /** As Chrome takes it, with no credentials. */
  server: string;
  bypass?: string;
  credentials?: { username: string; password: string };
}

/** Chrome always leaves the look-up of names to a SOCKS5 proxy, which curl writes as `socks5h`. */
const SCHEMES: Record<string, string> = {
  'http:': 'http',
  'https:': 'https',
  'socks4:': 'socks4',
  'socks5:': 'socks5',
  'socks5h:': 'socks5',
};

/** No error quotes the address, which may hold a password. */
export function parseProxy(address: string): ProxyServer {
  const url = URL.parse(address.includes('://') ? address : `http://${address}`);
  const scheme = url && SCHEMES[url.protocol];
  if (!scheme || !url.hostname || url.pathname.length > 1 || url.search || url.hash) {
    throw new ReinsError(
      'bad-arguments',
      '--proxy takes an address such as http://proxy.example:3128, with http, https, socks4 or socks5 and no path. ' +
        'In a name or password, percent-encode / ? and #.',
    );
  }
  const hasCredentials = Boolean(url.username || url.password);
  if (hasCredentials && scheme.startsWith('socks'))
    throw new ReinsError('bad-arguments', 'Chrome gives a SOCKS proxy no name or password. Give --proxy an HTTP one.');
  return {
    server: `${scheme}://${url.host}`,
    // Chrome keeps loopback from any proxy. One on this machine can reach it, and is mostly there to watch it.
    bypass: isLoopback(url.hostname) ? '<-loopback>' : undefined,
    credentials: hasCredentials
      ? { username: percentDecode(url.username), password: percentDecode(url.password) }
      : undefined,
  };
}
