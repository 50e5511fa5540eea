import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { filter, firstValueFrom } from 'rxjs';
import type { Message, Transport } from './transport.ts';

type Commands = ProtocolMapping.Commands;

export interface Address {
  transport: Transport;
  sessionId?: string;
}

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

/** One command of housekeeping in a session, whose outcome does not matter. */
export function postIn<Method extends keyof Commands>(
  { transport, sessionId }: Address,
  method: Method,
  ...[params]: Commands[Method]['paramsType']
): void {
  transport.send({ id: --lastId, method, params, sessionId });
}

/** One browser-level command of housekeeping, beneath any client and outside the journal. */
export function request<Method extends keyof Commands>(
  transport: Transport,
  method: Method,
  ...params: Commands[Method]['paramsType']
): Promise<Commands[Method]['returnType']> {
  return requestIn({ transport }, method, ...params);
}

/** The same in a session. Chrome never answers for one that has crashed. */
export async function requestIn<Method extends keyof Commands>(
  { transport, sessionId }: Address,
  method: Method,
  ...[params]: Commands[Method]['paramsType']
): Promise<Commands[Method]['returnType']> {
  const id = --lastId;
  const answer = firstValueFrom(transport.messages.pipe(filter((message) => message.id === id)), {
    defaultValue: undefined,
  });
  transport.send({ id, method, params, sessionId });
  const message = await answer;
  if (!message) throw new Error(await transport.closed);
  if (message.error) throw new Error(message.error.message);
  return message.result as Commands[Method]['returnType'];
}
