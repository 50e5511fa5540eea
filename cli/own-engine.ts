import type { ToolName } from '../core/requests.ts';
import type { Engine } from '../engine/contract.ts';
import { type AttendedOptions, openAttendedEngine } from './attended-engine.ts';
import { stopSignal } from './signals.ts';

/** Gives `work` an engine, and closes it at the end or at Ctrl-C. Resolves to the exit code. */
export async function withEngine(options: AttendedOptions, work: (engine: Engine) => Promise<number>): Promise<number> {
  const engine = await openAttendedEngine(options);
  try {
    return await Promise.race([work(engine), stopSignal()]);
  } finally {
    await engine.close();
  }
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
