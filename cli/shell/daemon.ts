import { z } from 'zod';
import { idleTimer } from '../../agent/idle-timer.ts';
import type { Reply } from '../../core/reply.ts';
import { refsIn } from '../../core/target.ts';
import type { Engine } from '../../engine/contract.ts';
import { listenPrivately, type Peer } from '../../host/private-socket.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import type { CommandParser, Invocation } from '../command-table.ts';
import { complaint, type Printout } from '../printout.ts';
import { DEFAULT_NAME, socketName } from './daemon-client.ts';
import { forgetSession, keepSession, keptSession, type ShellSession } from './kept-session.ts';
import { replyPrintout } from './reply-printout.ts';
import { settingsCheck } from './same-settings.ts';
import { toolArguments } from './tool-commands.ts';

const lineSchema = z.object({ argv: z.array(z.string()), cwd: z.string() });

const NOT_KEPT = 'reins: No browser started, so no settings are kept. Give them all again with the next command.\n';

interface Served {
  name: string;
  engine: Engine;
  parse: CommandParser;
  checkSettings(invocation: Invocation): void;
  /** Hears of a reply before the caller does. */
  note(reply: Reply): void;
}

/** Returns whether the engine has tried for a browser, and never had one. */
function watchStart({ actor }: Engine): () => boolean {
  const seen = new Set<string>();
  const state = () => ['disconnected', 'connecting', 'ready'].find((name) => actor.getSnapshot().matches(name)) ?? '';
  actor.subscribe({ next: () => seen.add(state()), error() {} });
  return () => seen.has('connecting') && !seen.has('ready') && state() !== 'connecting';
}

async function answer(message: unknown, peer: Peer, served: Served): Promise<Printout | null> {
  const { name, engine, parse, checkSettings, note } = served;
  const line = lineSchema.parse(message);
  const parsed = parse(line);
  if ('code' in parsed) return parsed;
  const { invocation } = parsed;
  if ((invocation.values.name ?? DEFAULT_NAME) !== name) return null;
  checkSettings(invocation);
  const [tool = ''] = line.argv;
  const args = toolArguments(tool, invocation);

  // Ctrl-C cancels the call. Leaving after the reply must not, or it would withdraw a pending approval.
  const cancel = new AbortController();
  let replied = false;
  void peer.closed.then(() => replied || cancel.abort());
  const reply = await engine.call(tool, args, { signal: cancel.signal });
  replied = true;
  note(reply);
  return replyPrintout(reply, invocation);
}

/** Keeps one engine for shell commands, until `stop`, an idle time or a failed start. Undefined if the name is taken. */
export async function startDaemon(
  options: ShellSession,
  parse: CommandParser,
  tell: (text: string) => void,
): Promise<{ ended: Promise<void>; stop(): void } | undefined> {
  const { name, idleMs, settings, privatePaths } = options;
  let { refsGiven } = options;
  const isResumed = keptSession(name) !== undefined;
  const checkSettings = settingsCheck(options);
  const engine = await openAttendedEngine({ settings, privatePaths, refsGiven }, tell);
  const note = ({ text }: Reply) => {
    const highest = Math.max(...refsIn(text).map((ref) => Number(ref.slice(1))));
    if (highest <= refsGiven) return;
    refsGiven = highest;
    keepSession({ ...options, refsGiven });
  };
  const served = { name, engine, parse, checkSettings, note };
  const startFailed = watchStart(engine);
  let stop = () => {};
  const stopping = new Promise<void>((resolve) => {
    stop = resolve;
  });
  const idle = idleTimer(idleMs, stop);
  const listener = await listenPrivately(socketName(name), (peer) =>
    peer.listen(async (message) => {
      if (message === 'stop') return stop();
      const printout = await idle.during(answer(message, peer, served).catch(complaint));
      if (!printout || !startFailed()) return peer.send(printout);
      // The engine closes first, so that the socket goes with the reply and the next command starts afresh.
      await engine.close();
      if (!isResumed) forgetSession(name);
      peer.send({ ...printout, stderr: (printout.stderr ?? '') + (isResumed ? '' : NOT_KEPT) });
      stop();
    }),
  );
  // The socket goes last: `reins stop` returns when it does, and by then the profile must be free.
  const ended = stopping.then(async () => {
    idle.stop();
    await engine.close();
    await listener?.close();
  });
  let isServing = false;
  try {
    if (listener) keepSession(options);
    isServing = listener !== undefined;
  } finally {
    if (!isServing) {
      stop();
      await ended;
    }
  }
  return isServing ? { ended, stop } : undefined;
}
