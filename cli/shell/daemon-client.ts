import { ReinsError } from '../../core/failure.ts';
import type { ToolName } from '../../core/requests.ts';
import type { Holder } from '../../host/handshake.ts';
import type { Peer } from '../../host/peer.ts';
import { connectPrivately, holderOf } from '../../host/private-socket.ts';
import { PATIENCE_SECONDS, Silence, watchSilence } from '../../host/silence.ts';
import type { CommandLine } from '../command-table.ts';
import type { Printout } from '../printout.ts';

export const DEFAULT_NAME = 'default';
export const SOCKET_PREFIX = 'shell-';

/** A record, so that the compiler holds it complete without the schemas being loaded. */
const IS_TOOL: Record<ToolName, true> = {
  navigate: true,
  act: true,
  find: true,
  read: true,
  screenshot: true,
  ask: true,
  done: true,
};

export const isTool = (word: string) => Object.hasOwn(IS_TOOL, word);

export function socketName(name: string): string {
  if (/^[\w-]{1,32}$/.test(name)) return SOCKET_PREFIX + name;
  throw new ReinsError('bad-arguments', '--name takes up to 32 letters, digits, dashes and underscores.');
}

export const stopCommand = (name: string) => (name === DEFAULT_NAME ? 'reins stop' : `reins stop --name ${name}`);

/** A daemon says this every second while it works on a command, however long that takes. */
export const WORKING = 'working';

function silentDaemon(name: string, fate: string, holder?: Holder): Silence {
  const advice = `The daemon has not answered for ${PATIENCE_SECONDS} s, and may be suspended. ${fate} Try again, or end it with \`${stopCommand(name)}\`.`;
  return new Silence(advice, holder);
}

/** Undefined when none runs. */
export function connectDaemon(name: string): Promise<Peer | undefined> {
  return connectPrivately(socketName(name)).catch((error) => {
    throw error instanceof Silence ? silentDaemon(name, 'Nothing was run.') : error;
  });
}

/** The daemon's printout, or null when the line is not meant for it and nothing was run. `stop` gets none. */
export function askDaemon(daemon: Peer, name: string, line: CommandLine | 'stop'): Promise<Printout | null> {
  const fate = 'The step may have run: check before you repeat it.';
  return new Promise((resolve, reject) => {
    const watch = watchSilence(() => {
      reject(silentDaemon(name, fate, holderOf(socketName(name))));
      daemon.close();
    });
    daemon.listen((answer) => {
      if (answer === WORKING) return watch.heard();
      watch.stop();
      resolve(answer as Printout | null);
    });
    void daemon.closed.then(() => {
      watch.stop();
      if (line === 'stop') resolve(null);
      else reject(new ReinsError('browser-closed', `The browser was closed before it answered. ${fate}`));
    });
    daemon.send(line);
  });
}

/** A guess is enough: a daemon turns away a line that names another. */
function guessName(argv: string[]): string {
  const at = argv.findLastIndex((word) => /^--name(=|$)/.test(word));
  const name = at < 0 ? undefined : (argv[at]?.split('=')[1] ?? argv[at + 1]);
  return name && /^[\w-]{1,32}$/.test(name) ? name : DEFAULT_NAME;
}

/** Behind leading flags, the command cannot be told from a value without parsing them. */
export const mayBeTool = (argv: string[], isMeant = isTool) =>
  (argv[0]?.startsWith('--') ? argv : argv.slice(0, 1)).some(isMeant);

/** Null when the line is no tool's, or no daemon runs for it. */
export async function askWarmDaemon(argv: string[], stdin?: string): Promise<Printout | null> {
  if (!mayBeTool(argv)) return null;
  const name = guessName(argv);
  const daemon = await connectDaemon(name);
  return daemon ? askDaemon(daemon, name, { argv, cwd: process.cwd(), stdin }) : null;
}
