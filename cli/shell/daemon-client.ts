import { ReinsError } from '../../core/failure.ts';
import type { ToolName } from '../../core/requests.ts';
import { connectPrivately, type Peer } from '../../host/private-socket.ts';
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

/** The daemon's printout, or null when the line is not meant for it and nothing was run. */
export function askDaemon(daemon: Peer, line: CommandLine): Promise<Printout | null> {
  return new Promise((resolve, reject) => {
    daemon.listen((answer) => resolve(answer as Printout | null));
    const advice = 'The browser was closed before it answered, so the step may have run. Check before you repeat it.';
    void daemon.closed.then(() => reject(new ReinsError('browser-closed', advice)));
    daemon.send(line);
  });
}

/** A guess is enough: a daemon turns away a line that names another. */
function guessName(argv: string[]): string {
  const at = argv.findLastIndex((word) => /^--name(=|$)/.test(word));
  const name = at < 0 ? undefined : (argv[at]?.split('=')[1] ?? argv[at + 1]);
  return name && /^[\w-]{1,32}$/.test(name) ? name : DEFAULT_NAME;
}

/** Null when the line is no tool's, or no daemon runs for it. */
export async function askWarmDaemon(argv: string[]): Promise<Printout | null> {
  if (!(argv[0]?.startsWith('--') ? argv : argv.slice(0, 1)).some(isTool)) return null;
  const daemon = await connectPrivately(socketName(guessName(argv)));
  return daemon ? askDaemon(daemon, { argv, cwd: process.cwd() }) : null;
}
