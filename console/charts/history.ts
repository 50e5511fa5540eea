import { type ActorMessage, foldMessage, type InspectionMessage } from '../../engine/inspector/inspection-log.ts';
import { activeLeaves, eventLabel } from './chart.ts';

/** One row of the timeline: an actor took an event. */
export interface Moment {
  message: InspectionMessage;
  actor: string;
  event: string;
  /** Empty when the event left the actor where it was. */
  entered: string[];
}

/** A frame is known by Chrome's id for it, of which a few digits tell it from the others. */
export const shortName = (name: string) => name.replace(/^([\dA-F]{4})[\dA-F]{28}$/, 'frame $1');

export const actorLabel = ({ name }: ActorMessage) => shortName(name);

/** The active states, and the actor's status if it was stopped or has failed. */
export function stateLabels({ snapshot: { value, status } }: ActorMessage): string[] {
  return [...activeLeaves(value), ...(status === 'active' || status === 'done' ? [] : [`(${status})`])];
}

/** Away from the chart, `done` alone would not say which effect is done. */
export const timelineLabel = (type: string) => eventLabel(type.replace(/^xstate\.(done|error)\.actor\.(.+)/, '$2 $1'));

export function momentsOf(messages: readonly InspectionMessage[]): Moment[] {
  const actors = new Map<string, ActorMessage>();
  const states = new Map<string, string[]>();
  return messages.flatMap((message) => {
    foldMessage(actors, message);
    const actor = actors.get(message.sessionId);
    if (!actor || message.type !== '@xstate.snapshot') return [];
    const [before, now] = [states.get(actor.sessionId), stateLabels(actor)];
    states.set(actor.sessionId, now);
    const entered = now.filter((state) => !before?.includes(state));
    return [{ message, actor: actorLabel(actor), event: timelineLabel(message.event.type), entered }];
  });
}

/** The actors as they were just after `last`, or as they are now. */
export function actorsAt(messages: readonly InspectionMessage[], last?: InspectionMessage): ActorMessage[] {
  const actors = new Map<string, ActorMessage>();
  for (const message of messages) {
    foldMessage(actors, message);
    if (message === last) break;
  }
  return [...actors.values()];
}
