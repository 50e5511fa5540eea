import { ReinsError } from '../../core/failure.ts';
import type { Holder } from '../../host/handshake.ts';
import { connectOrSweep, listPrivateSockets } from '../../host/private-socket.ts';
import { commandLineOf, PROCESSES } from '../../host/processes.ts';
import { Silence } from '../../host/silence.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, print } from '../printout.ts';
import { askDaemon, DEFAULT_NAME, SOCKET_PREFIX, socketName, stopCommand } from '../shell/daemon-client.ts';
import { forgetSession, keptNames } from '../shell/kept-session.ts';

/** Whether there was a daemon. It hangs up once its browser is closed. */
async function askToStop(name: string): Promise<boolean> {
  const daemon = await connectOrSweep(socketName(name));
  if (daemon) await askDaemon(daemon, name, 'stop');
  return daemon !== undefined;
}

/** A process id may come from another container that shares the home, and mean another process here. */
async function signalDaemon({ pid, program }: Holder, signal: NodeJS.Signals): Promise<void> {
  if ((await commandLineOf(pid))?.endsWith(`${program} daemon`)) return void process.kill(pid, signal);
  const advice = `The daemon does not answer, and cannot be found from here as process ${pid}. End it where it was started.`;
  throw new ReinsError('unresponsive', advice);
}

/** A daemon that does not answer is woken, so that it can close its browser, and failing that is killed. */
async function stopDaemon(name: string, [signal, ...harder] = PROCESSES.rousing): Promise<boolean> {
  try {
    return await askToStop(name);
  } catch (error) {
    if (!(error instanceof Silence && error.holder && signal)) throw error;
    await signalDaemon(error.holder, signal);
    await stopDaemon(name, harder);
    return true;
  }
}

/** Whether there was anything to stop. */
async function stopSession(name: string): Promise<boolean> {
  const wasRunning = await stopDaemon(name);
  return forgetSession(name) || wasRunning;
}

async function hintAt(socket: string): Promise<string> {
  // One that does not answer is running too.
  const isRunning = await connectOrSweep(socket, { seconds: 1 }).then(
    (daemon) => {
      daemon?.close();
      return daemon !== undefined;
    },
    () => true,
  );
  const name = socket.slice(SOCKET_PREFIX.length);
  return isRunning ? `${name} is still running: \`${stopCommand(name)}\` closes it\n` : '';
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
