import type { StateValue } from 'xstate';

export interface InspectedState {
  status: string;
  value: StateValue;
}

/** The parts of Stately's inspection protocol that Reins reads. A message also has the protocol's other fields. */
export type InspectionMessage = { sessionId: string; createdAt: string } & (
  | { type: '@xstate.actor'; name: string; parentId?: string; definition: string; snapshot: InspectedState }
  | { type: '@xstate.event'; event: { type: string } }
  | { type: '@xstate.snapshot'; event: { type: string }; snapshot: InspectedState }
);

export type ActorMessage = Extract<InspectionMessage, { type: '@xstate.actor' }>;

/** Applies a message to the actors, each kept as its announcement with its latest state. */
export function foldMessage(actors: Map<string, ActorMessage>, message: InspectionMessage): void {
  if (message.type === '@xstate.actor') actors.set(message.sessionId, message);
  const actor = actors.get(message.sessionId);
  if (actor && message.type === '@xstate.snapshot')
    actors.set(actor.sessionId, { ...actor, snapshot: message.snapshot });
}

/** How many messages the page keeps, and the relay of a replay: some thousand steps. */
export const MOST_STEPPED = 100_000;

interface InspectionLog {
  add(message: InspectionMessage): void;
  /** The actors that were alive when the oldest kept message came, parents first, then the kept messages. */
  read(): InspectionMessage[];
}

/** Keeps the latest messages, and never forgets the definition or the state of an actor that is alive. */
export function createInspectionLog(capacity = 10_000): InspectionLog {
  const earlier = new Map<string, ActorMessage>();
  const kept: InspectionMessage[] = [];

  function forgetEnded() {
    for (const { sessionId, parentId, snapshot } of earlier.values()) {
      const orphaned = parentId !== undefined && !earlier.has(parentId);
      if (orphaned || snapshot.status !== 'active') earlier.delete(sessionId);
    }
  }

  return {
    add(message) {
      if (kept.push(message) <= capacity) return;
      for (const old of kept.splice(0, Math.ceil(capacity / 10))) foldMessage(earlier, old);
      forgetEnded();
    },
    read: () => [...earlier.values(), ...kept],
  };
}
