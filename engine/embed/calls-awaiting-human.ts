import type { Answer, Handoff } from '../../core/handoff.ts';
import type { Reply } from '../../core/reply.ts';
import type { Backend, CallOptions } from '../contract.ts';

export interface CallsAwaitingHuman extends Pick<Backend, 'call' | 'query'> {
  /** Like `call`, but waits for as long as the human is being asked. A program has no host that gives up on it. */
  finish: Backend['call'];
}

/** A backend's calls, with each handoff put to the human once, however many calls wait for it. */
export function callsAwaitingHuman(backend: Backend, askHuman: CallOptions['onHandoff']): CallsAwaitingHuman {
  const asking = new Map<string, Promise<Answer>>();

  function onHandoff(handoff: Handoff, ended: AbortSignal): Promise<Answer> {
    if (!askHuman) return Promise.resolve({ outcome: 'pass' });
    const answer = asking.get(handoff.id) ?? askHuman(handoff, ended).finally(() => asking.delete(handoff.id));
    asking.set(handoff.id, answer);
    return answer;
  }

  const call: Backend['call'] = (tool, args, options) => backend.call(tool, args, { ...options, onHandoff });
  return {
    call,
    query: (request, options) => backend.query(request, options),
    async finish(tool, args, options) {
      let reply: Reply = await call(tool, args, options);
      while (reply.status === 'handoff' && reply.handoff && asking.has(reply.handoff.id)) {
        reply = await call('ask', { handoff: reply.handoff.id }, options);
      }
      return reply;
    },
  };
}
