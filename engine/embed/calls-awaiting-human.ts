import type { Answer, Handoff } from '../../core/handoff.ts';
import type { Backend, CallOptions } from '../contract.ts';

/** A backend's calls, with each handoff put to the human once, however many calls wait for it. */
export function callsAwaitingHuman(backend: Backend, askHuman: CallOptions['onHandoff']) {
  const asking = new Map<string, Promise<Answer>>();

  function onHandoff(handoff: Handoff, ended: AbortSignal): Promise<Answer> {
    if (!askHuman) return Promise.resolve({ outcome: 'pass' });
    const answer = asking.get(handoff.id) ?? askHuman(handoff, ended).finally(() => asking.delete(handoff.id));
    asking.set(handoff.id, answer);
    return answer;
  }

  const call: Backend['call'] = (tool, args, options) => backend.call(tool, args, { ...options, onHandoff });

  /** Like `call`, but waits for as long as the human is being asked. A program has no host that gives up on it. */
  const finish: Backend['call'] = async (tool, args, options) => {
    let reply = await call(tool, args, options);
    while (reply.status === 'handoff' && reply.handoff && asking.has(reply.handoff.id)) {
      reply = await call('ask', { handoff: reply.handoff.id }, options);
    }
    return reply;
  };
  return { call, finish };
}
