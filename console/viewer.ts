import type { WebSocket } from 'ws';
import { messageOf } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import { connectOrSweep, listPrivateSockets } from '../host/private-socket.ts';
import type { AgentHub } from './agent-hub.ts';
import { htmlOf } from './page-html.ts';
import { type PageServer, servePage } from './page-server.ts';
import { type Notice, type Request, requestSchema, SOCKET_PREFIX } from './protocol.ts';
import { CLOSED_FOR_GOOD, HEARTBEAT_MS } from './ui/link.ts';
import { type Line, serveWatcher } from './watcher.ts';

const UNREADABLE = `That was not sent. Text is limited to ${LIMITS.stepCharacters.toLocaleString('en')} characters.`;

function parse(data: unknown): Request | undefined {
  try {
    return requestSchema.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

/** Joins one open page to every process of this user's that has agents, those that start later too. */
function serveViewer(socket: WebSocket, own?: AgentHub): void {
  const tell = (notice: Notice) => socket.send(JSON.stringify(notice));
  /** By the name of its socket. */
  const sources = new Map<string, { line?: Line; agents: string[] }>();
  const allAgents = () => [...sources.values()].flatMap(({ agents }) => agents);

  async function join(name: string, connect: (hear: (notice: Notice) => void) => Promise<Line | undefined>) {
    const source: { line?: Line; agents: string[] } = { agents: [] };
    sources.set(name, source);
    source.line = await connect((notice) => {
      if (notice.type === 'agents') source.agents = notice.agents;
      else tell(notice);
    }).catch(() => undefined);
    if (!source.line) sources.delete(name);
    else if (socket.readyState === socket.OPEN) source.line.send({ type: 'present', isOpen: true });
    else source.line.close();
  }

  async function discover(): Promise<void> {
    for (const name of listPrivateSockets(SOCKET_PREFIX).filter((each) => !sources.has(each)))
      void join(name, async (hear) => {
        // A suspended process joins when it is resumed.
        const peer = await connectOrSweep(name, { seconds: Number.POSITIVE_INFINITY });
        // The other end has proved to be this user's, so it is as trusted as this one.
        peer?.listen((notice) => hear(notice as Notice));
        peer?.closed.then(() => sources.delete(name));
        return peer;
      });
  }

  if (own) void join(SOCKET_PREFIX + own.id, async (hear) => serveWatcher(own, hear));
  const look = () =>
    discover().catch((error) =>
      tell({ type: 'complaint', text: `Other agents cannot be listed: ${messageOf(error)}` }),
    );
  void look();
  const beating = setInterval(() => {
    tell({ type: 'agents', agents: allAgents() });
    void look();
  }, HEARTBEAT_MS);

  socket.on('message', (data) => {
    const request = parse(data);
    if (!request || !('agent' in request)) return tell({ type: 'complaint', text: UNREADABLE });
    const source = [...sources.values()].find(({ agents }) => agents.includes(request.agent));
    if (source) source.line?.send(request);
    else if (request.type === 'order') tell({ type: 'result', result: false });
  });
  socket.on('close', (code) => {
    clearInterval(beating);
    for (const { line } of sources.values()) {
      if (code !== CLOSED_FOR_GOOD) line?.send({ type: 'present', isOpen: false });
      line?.close();
    }
  });
}

/** Serves the console. `own` are this process's agents, which it reaches even where no socket can be made. */
export function serveConsole(own?: AgentHub): Promise<PageServer> {
  return servePage(htmlOf({ page: 'console' }), (socket) => serveViewer(socket, own));
}
