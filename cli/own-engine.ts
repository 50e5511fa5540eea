import { callsThatWait } from '../agent/loop/human.ts';
import type { ToolName } from '../core/requests.ts';
import type { Settings } from '../core/settings.ts';
import type { Engine } from '../engine/contract.ts';
import { type AttendedOptions, openAttendedEngine } from './attended-engine.ts';
import { stopSignal } from './signals.ts';
import { askHere } from './terminal-handoff.ts';

/** Gives `work` an engine, and closes it at the end or at Ctrl-C. Resolves to the exit code. */
export async function withEngine(options: AttendedOptions, work: (engine: Engine) => Promise<number>): Promise<number> {
  const engine = await openAttendedEngine(options);
  try {
    return await Promise.race([work(engine), stopSignal()]);
  } finally {
    await engine.close();
  }
}

/** At a terminal, or with a command that reaches them, a call waits for its human. Else it ends at a handoff. */
export function attended(engine: Engine, { onHandoff }: Settings): Engine['call'] {
  if (!process.stdin.isTTY) return onHandoff ? callsThatWait({ engine }) : engine.call;
  return callsThatWait({ engine, onHandoff: askHere(engine.handoffControl) });
}

/** A call, with its time and the engine's estimate of its reply's tokens. */
export async function measuredCall(engine: Engine, tool: ToolName, args: object) {
  let tokens = 0;
  const watching = engine.activity$.subscribe((activity) => {
    if (activity.type === 'reply') tokens = activity.tokens;
  });
  const started = performance.now();
  const reply = await engine.call(tool, args);
  watching.unsubscribe();
  return { reply, tokens, ms: Math.round(performance.now() - started) };
}
