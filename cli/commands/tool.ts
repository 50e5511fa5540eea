import { fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ReinsError } from '../../core/failure.ts';
import type { ToolName } from '../../core/requests.ts';
import type { Invocation } from '../command-table.ts';
import { complaint, EXIT, type Printout, print } from '../printout.ts';
import { askDaemon, connectDaemon, DEFAULT_NAME, stopCommand } from '../shell/daemon-client.ts';
import { keptSession, type ShellSession } from '../shell/kept-session.ts';
import { toolArguments } from '../shell/tool-commands.ts';
import { idleTime } from '../whole-number.ts';

const noDaemon = () =>
  new ReinsError('no-browser', 'The background process that keeps the browser ended at once. Run `reins doctor`.');

/** Resolves once a daemon listens, or with its complaint. */
function spawnDaemon(options: ShellSession): Promise<Printout> {
  // Holding this command's stdout would keep whoever reads it waiting for as long as the daemon lives.
  const child = fork(process.argv[1] ?? '', ['daemon'], { detached: true, stdio: 'ignore', cwd: options.cwd });
  return new Promise((resolve, reject) => {
    child.once('message', (outcome) => resolve(outcome as Printout));
    child.once('disconnect', () => reject(noDaemon())).once('error', reject);
    child.send(options);
  });
}

/** Starts the daemon of a session whose last one went idle or died. */
async function resume(kept: ShellSession): Promise<Printout> {
  const gone = new ReinsError('bad-file', `The folder in which the first command ran is gone: ${kept.cwd}.`);
  const outcome = existsSync(kept.cwd) ? await spawnDaemon(kept) : complaint(gone);
  const told =
    outcome.code === EXIT.ok
      ? 'The browser had closed. This is a new one with the same settings; earlier tabs and refs are gone.'
      : `The settings of the first command still hold, until \`${stopCommand(kept.name)}\`.`;
  return { ...outcome, stderr: `${outcome.stderr ?? ''}reins: ${told}\n` };
}

/** Runs one of the seven tools in the named daemon, which it starts if need be. */
export async function tool(toolName: ToolName, invocation: Invocation): Promise<number> {
  const { values, settings, privatePaths, line } = invocation;
  const { name = DEFAULT_NAME } = values;
  const idleMs = idleTime(values.idle);
  toolArguments(toolName, invocation);

  let daemon = await connectDaemon(name);
  if (!daemon) {
    const kept = keptSession(name);
    const session = kept ?? { name, idleMs, settings, privatePaths, cwd: line.cwd, refsGiven: 0 };
    const code = await print(kept ? await resume(kept) : await spawnDaemon(session));
    if (code !== EXIT.ok) return code;
    daemon = await connectDaemon(name);
  }
  const answer = daemon && (await askDaemon(daemon, name, line));
  if (!answer) throw noDaemon();
  return print(answer);
}
