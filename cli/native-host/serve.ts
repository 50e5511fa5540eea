import { once } from 'node:events';
import {
  EXTENSION_PROTOCOL,
  type FromAgent,
  type FromHost,
  HOST_SOCKET,
  type TaskOrder,
  type TaskView,
  type ToHost,
} from '../../core/extension-protocol.ts';
import { messageOf } from '../../core/failure.ts';
import type { Peer } from '../../host/peer.ts';
import { listenPrivately, type PrivateListener } from '../../host/private-socket.ts';
import { stopSignal } from '../signals.ts';
import { decodeFrames, encodeFrames } from './framing.ts';
import { runPanelTask } from './panel-task.ts';

const OUTDATED = 'Reins has changed since the browser loaded its extension. Reload it on the extensions page.';
const TAKEN = 'The Reins extension in another browser or profile is connected. Close that one, or turn it off there.';

function tell(message: FromHost): void {
  for (const frame of encodeFrames(message)) process.stdout.write(frame);
}

/** Joins the extension, on stdio, to the engines on the private socket, until the browser closes the port. */
export async function serveNativeHost({ config }: { config?: string }): Promise<void> {
  const agents = new Map<number, Peer>();
  /** The side panel runs one task at a time. */
  let running: { cancel: AbortController; ended: Promise<void> } | undefined;
  let joined = 0;
  let listener: PrivateListener | undefined;

  function welcome(peer: Peer): void {
    const agent = ++joined;
    agents.set(agent, peer);
    peer.listen((said) => tell({ type: 'agent', agent, said: said as FromAgent }));
    peer.closed.then(() => {
      agents.delete(agent);
      tell({ type: 'agent.left', agent });
    });
  }

  async function greet(protocol: number): Promise<FromHost> {
    if (protocol !== EXTENSION_PROTOCOL) return { type: 'refused', reason: OUTDATED };
    listener = await listenPrivately(HOST_SOCKET, welcome);
    return listener ? { type: 'listening' } : { type: 'refused', reason: TAKEN };
  }

  function startTask(order: TaskOrder): void {
    const cancel = new AbortController();
    const onText = (text: string) => tell({ type: 'task', task: { status: 'running', text } });
    onText('Working…');
    const ended = runPanelTask(order, { config, signal: cancel.signal, onText })
      .catch((error): TaskView => ({ status: 'failed', text: messageOf(error) }))
      .then((task) => {
        running = undefined;
        tell({ type: 'task', task });
      });
    running = { cancel, ended };
  }

  function hear(message: ToHost): void {
    if (message.type === 'agent') agents.get(message.agent)?.send(message.said);
    if (message.type === 'task.start' && !running) startTask(message.order);
    if (message.type === 'task.stop') running?.cancel.abort();
    if (message.type === 'hello') {
      greet(message.protocol).then(tell, (error) => tell({ type: 'refused', reason: messageOf(error) }));
    }
  }

  process.stdin.on(
    'data',
    decodeFrames((message) => hear(message as ToHost)),
  );
  process.stdout.on('error', () => process.stdin.destroy());
  await Promise.race([once(process.stdin, 'close'), stopSignal()]);
  running?.cancel.abort();
  await Promise.all([listener?.close(), running?.ended]);
}
