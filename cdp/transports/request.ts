import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { filter, firstValueFrom } from 'rxjs';
import type { Message, Transport } from './transport.ts';

type Commands = ProtocolMapping.Commands;

/** Clients count up from 1, so ids that count down never meet theirs. */
let lastId = 0;

export function isHousekeeping({ id }: Message): boolean {
  return id !== undefined && id < 0;
}

/** Auto-attach holds every new tab. This lets go of one that no client wants. */
export function releaseTarget(browser: Transport, attached: Message): void {
  const { sessionId, waitingForDebugger } = attached.params as Protocol.Target.AttachedToTargetEvent;
  if (waitingForDebugger) browser.send({ id: --lastId, method: 'Runtime.runIfWaitingForDebugger', sessionId });
  browser.send({ id: --lastId, method: 'Target.detachFromTarget', params: { sessionId } });
}

/** One browser-level command of housekeeping, beneath any client and outside the journal. */
export async function request<Method extends keyof Commands>(
  transport: Transport,
  method: Method,
  ...[params]: Commands[Method]['paramsType']
): Promise<Commands[Method]['returnType']> {
  const id = --lastId;
  const answer = firstValueFrom(transport.messages.pipe(filter((message) => message.id === id)), {
    defaultValue: undefined,
  });
  transport.send({ id, method, params });
  const message = await answer;
  if (!message) throw new Error(await transport.closed);
  if (message.error) throw new Error(message.error.message);
  return message.result as Commands[Method]['returnType'];
}
