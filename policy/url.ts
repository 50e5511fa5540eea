import { type Failure, failure } from '../core/failure.ts';

/** `localhost:3000` looks like a scheme and is none. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

export const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

export const isWeb = (url: URL): boolean => url.protocol === 'http:' || url.protocol === 'https:';

export const namesFile = (text: string): boolean =>
  /^(file:|\.{1,2}[\\/]|~[\\/]|\/(?!\/)|[a-z]:[\\/])/i.test(text.trim());

function withScheme(address: string): URL | undefined {
  // The URL parser would take the first folder of a path for a host.
  if (/^([.~\\]|\/(?!\/[^/]))/.test(address)) return undefined;
  const secure = parseUrl(`https://${address}`);
  return secure && LOOPBACK.test(secure.hostname) ? parseUrl(`http://${address}`) : secure;
}

/** Reads an address as a person would type it, and returns the full URL. */
export function parseAddress(text: string): string | Failure {
  // The URL parser drops tabs and line breaks, even inside a scheme.
  const address = text.replace(/[\t\r\n]/g, '').trim();
  const url = SCHEME.test(address) ? parseUrl(address) : withScheme(address);
  if (!url) return failure('bad-url', 'That is not a web address. Give one like https://example.com/path.');
  return isWeb(url) ? url.href : failure('bad-url', 'Only http and https pages open. Give a web address.');
}
