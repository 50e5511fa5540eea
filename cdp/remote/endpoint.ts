import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import { request } from '../transports/request.ts';
import type { Link, Transport } from '../transports/transport.ts';
import { openWebSocketTransport } from '../transports/websocket-transport.ts';
import { byDeadline, CONNECT_MS } from './deadline.ts';
import { causeOf, fetchFrom, parseRemote, type Remote, type RemoteOptions, socketOf } from './remote.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const versionSchema = z.object({ webSocketDebuggerUrl: z.url() });

/** Links to a browser that somebody else runs, by its http or ws address. */
export async function connectEndpoint(options: RemoteOptions): Promise<Link> {
  const remote = parseRemote(options, { flag: '--cdp', schemes: ['http', 'https', 'ws', 'wss'] });
  let transport: Transport | undefined;
  try {
    const url = remote.url.protocol.startsWith('ws') ? remote.url.href : await socketBehind(remote);
    transport = await openWebSocketTransport({ url, headers: remote.headers });
    const { userAgent } = await byDeadline(request(transport, 'Browser.getVersion'));
    const local = LOOPBACK.test(remote.url.hostname);
    return { transport, owned: false, local, visible: local && !userAgent.includes('Headless') };
  } catch (error) {
    await transport?.close();
    throw new ReinsError(
      'no-browser',
      `No browser answers at ${remote.url.host} (${causeOf(error)}). Check the --cdp address and its headers.`,
    );
  }
}

async function socketBehind(remote: Remote): Promise<string> {
  const response = await fetchFrom(remote, '/json/version', { signal: AbortSignal.timeout(CONNECT_MS) });
  const version = versionSchema.safeParse(await response.json().catch(() => undefined));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  if (!version.success) throw new Error('it is not a DevTools endpoint');
  return socketOf(remote, version.data.webSocketDebuggerUrl);
}
