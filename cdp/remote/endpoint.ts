import { lookup } from 'node:dns/promises';
import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import { isLoopback } from '../../core/url.ts';
import { request } from '../transports/request.ts';
import type { Link, Transport } from '../transports/transport.ts';
import { openWebSocketTransport } from '../transports/websocket-transport.ts';
import { byDeadline, CONNECT_MS } from './deadline.ts';
import { causeOf, fetchFrom, parseRemote, type Remote, type RemoteOptions, socketOf } from './remote.ts';

const versionSchema = z.object({ webSocketDebuggerUrl: z.url() });

/** Links to a browser that somebody else runs, by its http or ws address. */
export async function connectEndpoint(options: RemoteOptions): Promise<Link> {
  const remote = parseRemote(options, { flag: '--cdp', schemes: ['http', 'https', 'ws', 'wss'] });
  let transport: Transport | undefined;
  try {
    transport = await openSocket(remote).catch(async (error: unknown) => {
      if (!(await refusesName(remote, error))) throw error;
      return openSocket(await byAddress(remote));
    });
    const { userAgent } = await byDeadline(request(transport, 'Browser.getVersion'));
    const local = isLoopback(remote.url.hostname);
    return { transport, owned: false, local, visible: local && !userAgent.includes('Headless') };
  } catch (error) {
    await transport?.close();
    throw new ReinsError(
      'no-browser',
      `No browser answers at ${remote.url.host} (${causeOf(error)}). Check the --cdp address and its headers.`,
    );
  }
}

async function openSocket(remote: Remote): Promise<Transport> {
  const url = remote.url.protocol.startsWith('ws') ? remote.url.href : await socketBehind(remote);
  return openWebSocketTransport({ url, headers: remote.headers });
}

/** Chrome itself answers only to an IP address or localhost. A certificate is for the name, so TLS has no way round. */
async function refusesName({ url, headers }: Remote, error: unknown): Promise<boolean> {
  if (!['http:', 'ws:'].includes(url.protocol) || !/\b500$/.test(causeOf(error))) return false;
  const root = { url: new URL(`http://${url.host}`), headers };
  const response = await fetchFrom(root, '/json/version', { signal: AbortSignal.timeout(CONNECT_MS) });
  return (await response.text()).includes('not an IP address or localhost');
}

async function byAddress(remote: Remote): Promise<Remote> {
  const url = new URL(remote.url);
  const { address, family } = await lookup(url.hostname, { order: 'ipv4first' });
  url.hostname = family === 6 ? `[${address}]` : address;
  return { ...remote, url };
}

async function socketBehind(remote: Remote): Promise<string> {
  const response = await fetchFrom(remote, '/json/version', { signal: AbortSignal.timeout(CONNECT_MS) });
  const version = versionSchema.safeParse(await response.json().catch(() => undefined));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  if (!version.success) throw new Error('it is not a DevTools endpoint');
  return socketOf(remote, version.data.webSocketDebuggerUrl);
}
