import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../core/failure.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import { LIMITS } from '../core/limits.ts';
import type { Engine } from '../engine/contract.ts';
import { endProcessTree, PROCESSES } from '../host/processes.ts';
import { answerSchema } from './protocol.ts';
import { tellHuman } from './tell-human.ts';

const PASS: Answer = { outcome: 'pass' };

/** A word or a JSON answer. Anything else, such as a service's receipt, is none. */
function answerIn(printed: string): Answer {
  const text = printed.trim();
  try {
    return answerSchema.parse(text.startsWith('{') ? JSON.parse(text) : { outcome: text.toLowerCase() });
  } catch {
    return PASS;
  }
}

/** Its output is never repeated, since it may be a secret. */
async function run(command: string, input: object, ended: AbortSignal): Promise<Answer> {
  const env = { ...process.env, REINS_TOKEN: undefined };
  const detached = !PROCESSES.endTree;
  const child = spawn(command, { shell: true, detached, windowsHide: true, env, stdio: ['pipe', 'pipe', 'inherit'] });
  // With the shell go the programs that it has started.
  const stop = () => child.pid && endProcessTree(child.pid).catch(() => {});
  ended.addEventListener('abort', stop);
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    printed += chunk;
    if (printed.length > 2 * LIMITS.stepCharacters) child.stdout.destroy();
  });
  child.stdin.on('error', () => {}).end(`${JSON.stringify(input)}\n`);
  const [code, signal] = await once(child, 'close').finally(() => ended.removeEventListener('abort', stop));
  if (code !== 0) throw new Error(`it ended with ${signal ?? `exit code ${code}`}`);
  return answerIn(printed);
}

/** Gives each handoff to a command of the user's, once. A call waits while that runs, as it does for a host's form. */
export function withHandoffCommand(engine: Engine, command: string): Engine {
  const { handoffControl, supervisor } = engine;
  const running = new Map<string, { ended: AbortController; done: Promise<void> }>();

  async function ask({ picture: _, ...handoff }: Handoff, ended: AbortSignal): Promise<void> {
    const complain = (why: string) =>
      ended.aborted || tellHuman(`The --on-handoff command gave no answer to ${handoff.id}: ${why}. It stays open.`);
    try {
      const answer = await run(command, { agent: supervisor.view.name, ...handoff }, ended);
      if (answer !== PASS && !handoffControl.answer(handoff.id, answer))
        complain(`"${answer.outcome}" does not fit a handoff of the kind ${handoff.kind}`);
    } catch (error) {
      complain(messageOf(error));
    }
  }

  function follow(open: readonly Handoff[]): void {
    for (const [id, { ended }] of running)
      if (open.every((handoff) => handoff.id !== id) && running.delete(id)) ended.abort();
    // A human who has taken over, or is pointing of their own accord, is not away.
    const asked = open.filter(({ takenOver, kind, question }) => !takenOver && (kind !== 'pick' || question));
    for (const handoff of asked.filter(({ id }) => !running.has(id))) {
      const ended = new AbortController();
      running.set(handoff.id, { ended, done: ask(handoff, ended.signal) });
    }
  }

  handoffControl.handoffs$.subscribe({ next: follow, complete: () => follow([]) });
  const waitForCommand = async ({ id }: Handoff) => Promise.resolve(running.get(id)?.done).then(() => PASS);
  return {
    ...engine,
    call: (tool, args, options) =>
      engine.call(tool, args, { ...options, onHandoff: options?.onHandoff ?? waitForCommand }),
  };
}
