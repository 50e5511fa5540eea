import { connectOrSweep, listPrivateSockets } from '../../host/private-socket.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, print } from '../printout.ts';
import { DEFAULT_NAME, SOCKET_PREFIX, socketName, stopCommand } from '../shell/daemon-client.ts';
import { forgetSession, keptNames } from '../shell/kept-session.ts';

/** Whether there was anything to stop. A daemon hangs up once its browser is closed. */
async function stopSession(name: string): Promise<boolean> {
  const daemon = await connectOrSweep(socketName(name));
  daemon?.listen(() => {});
  daemon?.send('stop');
  await daemon?.closed;
  return forgetSession(name) || daemon !== undefined;
}

async function hintAt(socket: string): Promise<string> {
  const daemon = await connectOrSweep(socket);
  daemon?.close();
  const name = socket.slice(SOCKET_PREFIX.length);
  return daemon ? `${name} is still running: \`${stopCommand(name)}\` closes it\n` : '';
}

export async function stop({ values: { name = DEFAULT_NAME }, switches: { all } }: Invocation): Promise<number> {
  const running = listPrivateSockets(SOCKET_PREFIX).map((socket) => socket.slice(SOCKET_PREFIX.length));
  const names = all ? [...new Set([...running, ...keptNames()])] : [name];
  const stopped = await Promise.all(names.map(stopSession));
  const lines = names.filter((_, at) => stopped[at]).map((each) => `stopped ${each}\n`);
  if (lines.length > 0) return print({ code: EXIT.ok, stdout: lines.join('') });
  const others = (await Promise.all(listPrivateSockets(SOCKET_PREFIX).map(hintAt))).join('');
  return print({ code: EXIT.ok, stdout: others ? `nothing named ${name} to stop\n${others}` : 'nothing to stop\n' });
}
