import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { commonFlags, type FlagSettings } from '../launch/chrome-flags.ts';
import { outlastingWindows } from '../launch/session-cookies.ts';
import { fitFirstWindow, type Viewport, viewportFor } from '../launch/viewport.ts';
import { withHeartbeat } from '../transports/heartbeat.ts';
import type { Link, Transport } from '../transports/transport.ts';
import { openWebSocketTransport } from '../transports/websocket-transport.ts';
import { byDeadline } from './deadline.ts';
import { causeOf, fetchFrom, parseRemote, type Remote, type RemoteOptions, socketOf } from './remote.ts';

const REQUEST_MS = 10_000;

const sessionSchema = z.object({ sessionId: z.string(), capabilities: z.object({ 'se:cdp': z.url().optional() }) });
const answerSchema = z.object({ value: z.union([sessionSchema, z.object({ message: z.string() })]) });
type Session = z.infer<typeof sessionSchema>;

interface GridOptions extends RemoteOptions, FlagSettings, Pick<Settings, 'state'> {}

/** Takes a Chrome from a Selenium Grid 4, and gives it back when the link ends, however it ends. */
export async function connectGrid({
  headless = true,
  viewport: asked,
  proxy,
  chromeArgs,
  state,
  ...address
}: GridOptions): Promise<Link> {
  const grid = parseRemote(address, { flag: '--grid', schemes: ['http', 'https'] });
  const viewport = viewportFor({ headless, viewport: asked });
  const granted = newSession(grid, commonFlags({ headless, viewport, proxy, chromeArgs }));
  try {
    const transport = await borrow(grid, await byDeadline(granted), viewport);
    return { transport: state ? outlastingWindows(transport) : transport, owned: true, local: false, visible: false };
  } catch (error) {
    // A full Grid queues the request, and may grant it after we have stopped waiting.
    granted.then((session) => giveBack(grid, session)).catch(() => {});
    throw new ReinsError(
      'no-browser',
      `The Grid at ${grid.url.host} gave no browser (${causeOf(error)}). ` +
        'Check the --grid address, and that a node has a free Chrome slot.',
    );
  }
}

async function newSession(grid: Remote, args: string[]): Promise<Session> {
  // The driver would otherwise dismiss a dialog that the agent has yet to answer.
  const alwaysMatch = { browserName: 'chrome', unhandledPromptBehavior: 'ignore', 'goog:chromeOptions': { args } };
  const response = await fetchFrom(grid, '/session', {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8' },
    body: JSON.stringify({ capabilities: { alwaysMatch } }),
  });
  const value = answerSchema.safeParse(await response.json().catch(() => undefined)).data?.value;
  if (!value) throw new Error(`HTTP ${response.status}, and no WebDriver answer`);
  if ('message' in value) throw new Error(value.message.split('\n')[0]?.trim());
  return value;
}

async function borrow(grid: Remote, session: Session, viewport: Viewport | undefined): Promise<Transport> {
  const advertised = session.capabilities['se:cdp'];
  if (!advertised) throw new Error('its session offers no DevTools address');
  const socket = await openWebSocketTransport({ url: socketOf(grid, advertised), headers: grid.headers });
  await byDeadline(fitFirstWindow(socket, viewport)).catch(async (error: unknown) => {
    await socket.close();
    throw error;
  });
  // A Grid leaves the socket open when its browser dies, and ends a session that has been idle for five minutes.
  const transport = withHeartbeat(socket);
  const returned = transport.closed.then(() => giveBack(grid, session));
  return { ...transport, close: () => transport.close().then(() => returned) };
}

/** Never rejects: a Grid that cannot be reached ends the session by its own timeout. */
async function giveBack(grid: Remote, { sessionId }: Session): Promise<void> {
  await fetchFrom(grid, `/session/${sessionId}`, { method: 'DELETE', signal: AbortSignal.timeout(REQUEST_MS) })
    .then((response) => response.arrayBuffer())
    .catch(() => {});
}
