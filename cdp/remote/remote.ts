import { validateHeaderName, validateHeaderValue } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import { messageOf, ReinsError } from '../../core/failure.ts';

export interface RemoteOptions {
  url: string;
  headers?: Record<string, string> | undefined;
}

/** An address that the user gave, with the headers that go to it and nowhere else. */
export interface Remote {
  url: URL;
  headers: Record<string, string>;
}

/** No error repeats the address or a header's value, since hosted browsers keep their keys there. */
export function parseRemote(options: RemoteOptions, { flag, schemes }: { flag: string; schemes: string[] }): Remote {
  const url = URL.parse(options.url);
  if (!url || !schemes.includes(url.protocol.slice(0, -1))) {
    const starts = schemes.map((scheme) => `${scheme}://`).join(' or ');
    throw new ReinsError('bad-arguments', `${flag} takes a URL that starts with ${starts}.`);
  }
  const headers = { ...basicAuthorization(url), ...checkedHeaders(options.headers ?? {}) };
  url.username = '';
  url.password = '';
  url.hash = '';
  return { url, headers };
}

/** A request below the remote's own path. A redirect would carry the headers elsewhere, so none is followed. */
export function fetchFrom({ url, headers }: Remote, path: string, init: RequestInit): Promise<Response> {
  const address = new URL(url);
  address.pathname = url.pathname.replace(/\/$/, '') + path;
  return fetch(address, { ...init, headers: { ...headers, ...init.headers }, redirect: 'manual' });
}

/** A browser in a container or behind a tunnel advertises a host that only it can reach, so only the path is taken. */
export function socketOf({ url }: Remote, advertised: string): string {
  const { pathname, search } = new URL(advertised);
  return `${url.protocol.replace('http', 'ws')}//${url.host}${pathname}${search || url.search}`;
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}` };
}

function checkedHeaders(headers: Record<string, string>): Record<string, string> {
  const checked = Object.entries(headers).map(([name, value], index) => {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new ReinsError('bad-arguments', `Header ${index + 1} holds a character that HTTP forbids. Remove it.`);
    }
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(checked);
}
