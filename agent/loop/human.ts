import { filter, firstValueFrom, fromEvent, NEVER, takeUntil } from 'rxjs';
import type { Reply } from '../../core/reply.ts';
import type { Backend, CallOptions, Engine } from '../../engine/contract.ts';
import { callsAwaitingHuman } from '../../engine/embed/calls-awaiting-human.ts';
import { PROMPTS } from './prompts.ts';

export interface HumanOptions extends Pick<CallOptions, 'onHandoff'> {
  /** A handoff that `onHandoff` does not answer is waited for on `handoffControl`, where there is one. */
  engine: Backend & Partial<Pick<Engine, 'handoffControl' | 'supervisor'>>;
}

/** Returns a `call` that waits for the human. The model is not asked meanwhile, so waiting costs no tokens. */
export function callsThatWait({ engine, onHandoff }: HumanOptions): Backend['call'] {
  const { finish } = callsAwaitingHuman(engine, onHandoff);
  if (!engine.handoffControl) return finish;
  const { handoffs$ } = engine.handoffControl;

  async function outcomeOf(id: string, { signal }: CallOptions = {}): Promise<Reply> {
    const settled$ = handoffs$.pipe(
      filter((open) => open.every((handoff) => handoff.id !== id)),
      takeUntil(signal ? fromEvent(signal, 'abort') : NEVER),
    );
    if (!signal?.aborted) await firstValueFrom(settled$, { defaultValue: [] });
    signal?.throwIfAborted();
    return call('ask', { handoff: id }, { signal });
  }

  async function call(tool: string, args: unknown, options?: CallOptions): Promise<Reply> {
    if (tool !== 'done') await engine.supervisor?.whilePaused(options?.signal);
    const reply = await finish(tool, args, options);
    if (reply.status === 'handoff' && reply.handoff) return outcomeOf(reply.handoff.id, options);
    if (reply.code !== 'human-in-control') return reply;
    const takeover = (await firstValueFrom(handoffs$, { defaultValue: [] })).find(({ takenOver }) => takenOver);
    if (!takeover) return reply;
    return { ...reply, text: `${PROMPTS.handedBack}\n${(await outcomeOf(takeover.id, options)).text}` };
  }

  return call;
}
