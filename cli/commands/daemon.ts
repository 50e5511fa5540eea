import { once } from 'node:events';
import { z } from 'zod';
import { idleTimer } from '../../agent/idle-timer.ts';
import { ReinsError } from '../../core/failure.ts';
import { refsIn } from '../../core/target.ts';
import type { Engine } from '../../engine/contract.ts';
import type { Peer } from '../../host/peer.ts';
import { listenPrivately } from '../../host/private-socket.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import type { CommandParser } from '../command-table.ts';
import { complaint, EXIT, type Printout } from '../printout.ts';
import { DEFAULT_NAME, isTool, socketName, WORKING } from '../shell/daemon-client.ts';
import { forgetSession, keepSession, keptSession, type ShellSession, sessionSchema } from '../shell/kept-session.ts';
import { replyPrintout } from '../shell/reply-printout.ts';
import { settingsCheck } from '../shell/same-settings.ts';
import { toolArguments } from '../shell/tool-commands.ts';
import { stopSignal } from '../signals.ts';

const lineSchema = z.object({ argv: z.array(z.string()), cwd: z.string(), stdin: z.string().optional() });

const NOT_KEPT = 'reins: No browser started, so no settings are kept. Give them all again with the next command.\n';

/** Tells the command that started this process how the start went. */
const report = (outcome: Printout) => new Promise((sent) => process.send?.(outcome, sent));

/** Returns whether the engine has tried for a browser, and never had one. */
function watchStart({ actor }: Engine): () => boolean {
  const seen = new Set<string>();
  const state = () => ['disconnected', 'connecting', 'ready'].find((name) => actor.getSnapshot().matches(name)) ?? '';
  actor.subscribe({ next: () => seen.add(state()), error() {} });
  return () => seen.has('connecting') && !seen.has('ready') && state() !== 'connecting';
}

/** Keeps one engine for shell commands, until `stop`, an idle time or a failed start. Ends if the name is taken. */
async function serve(session: ShellSession, parse: CommandParser): Promise<void> {
  const { name, idleMs, settings, privatePaths } = session;
  let { refsGiven } = session;
  let stderr = '';
  const isResumed = keptSession(name) !== undefined;
  const checkSettings = settingsCheck(session);
  const engine = await openAttendedEngine(
    { name: name === DEFAULT_NAME ? 'Shell' : `Shell: ${name}`, settings, privatePaths, refsGiven },
    (text) => {
      stderr += `reins: ${text}\n`;
    },
  );
  const startFailed = watchStart(engine);

  async function answer(message: unknown, peer: Peer): Promise<Printout | null> {
    const line = lineSchema.parse(message);
    const parsed = parse(line);
    if ('code' in parsed) return parsed;
    const { invocation } = parsed;
    const [tool = ''] = invocation.line.argv;
    if (!isTool(tool) || (invocation.values.name ?? DEFAULT_NAME) !== name) return null;
    checkSettings(invocation);
    const args = toolArguments(tool, invocation);

    // Ctrl-C cancels the call. Leaving after the reply must not, or it would withdraw a pending approval.
    const cancel = new AbortController();
    let replied = false;
    void peer.closed.then(() => replied || cancel.abort());
    const reply = await engine.call(tool, args, { signal: cancel.signal });
    replied = true;
    const highest = Math.max(...refsIn(reply.text).map((ref) => Number(ref.slice(1))));
    if (highest > refsGiven) {
      refsGiven = highest;
      keepSession({ ...session, refsGiven });
    }
    return replyPrintout(reply, invocation, settings.downloads);
  }

  let stop = () => {};
  const stopping = new Promise<void>((resolve) => {
    stop = resolve;
  });
  const idle = idleTimer(idleMs, stop);
  const listener = await listenPrivately(socketName(name), (peer) =>
    peer.listen(async (message) => {
      if (message === 'stop') return stop();
      const beating = setInterval(() => peer.send(WORKING), 1_000);
      const printout = await idle.during(answer(message, peer).catch(complaint));
      clearInterval(beating);
      if (!printout || !startFailed()) return peer.send(printout);
      // The engine closes first, so that the socket goes with the reply and the next command starts afresh.
      await engine.close();
      if (!isResumed) forgetSession(name);
      peer.send({ ...printout, stderr: (printout.stderr ?? '') + (isResumed ? '' : NOT_KEPT) });
      stop();
    }),
  );
  try {
    if (listener) keepSession(session);
    await report({ code: EXIT.ok, stderr });
    if (listener) await Promise.race([stopping, stopSignal()]);
  } finally {
    idle.stop();
    await engine.close();
    // The socket goes last: `reins stop` returns when it does, and by then the profile must be free.
    await listener?.close();
  }
}

/** Its options come over IPC, since they may hold keys that a process list would show. */
export async function daemon(parse: CommandParser): Promise<number> {
  if (!process.send) throw new ReinsError('bad-arguments', 'The daemon starts by itself. Run `reins navigate URL`.');
  const [options] = await once(process, 'message');
  try {
    await serve(sessionSchema.parse(options), parse);
    return EXIT.ok;
  } catch (error) {
    await report(complaint(error));
    return EXIT.failed;
  }
}
