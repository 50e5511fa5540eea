import { createInspector } from '@statelyai/inspect';
import { type ActorRefLike, type AnyMachineSnapshot, type InspectionEvent, isMachineSnapshot } from 'xstate';
import type { InspectionMessage } from './inspection-log.ts';

type Actor = ActorRefLike & { id?: string; _parent?: Actor };

/** Deep enough for any machine's definition, which the default of 10 cuts off. */
const DEFINITION_DEPTH = 50;

/** Context, input, output and errors may hold what was typed or what a page said, so only the state leaves. */
function stateOf({ status, value }: AnyMachineSnapshot) {
  return { status, value, context: {} };
}

/**
 * Turns XState's raw inspection events into messages of the Stately inspection protocol. Only machines are reported,
 * and of their events only the type.
 *
 * The inspector's own observer is not used: it serialises whole snapshots, and does so a timer later.
 */
export function translateInspection(send: (message: InspectionMessage) => void): (event: InspectionEvent) => void {
  const announced = new WeakSet<Actor>();
  /** The state last reported, and whether the event in hand has been. */
  const told = new WeakMap<Actor, { state: string; midway: boolean }>();
  // The inspector's direct methods leave these two fields out.
  let about: { rootId: string; name?: string };
  const inspector = createInspector(
    { send: (message) => send({ ...message, ...about } as InspectionMessage) },
    { serializationDepthLimit: DEFINITION_DEPTH },
  );

  /** XState announces an actor before it has a state, so the announcement waits for its first event. */
  function announce(actor: Actor, rootId: string): boolean {
    if (announced.has(actor)) return true;
    const snapshot = actor.getSnapshot();
    if (!isMachineSnapshot(snapshot)) return false;
    if (actor._parent) announce(actor._parent, rootId);
    announced.add(actor);
    about = { rootId, name: actor.id === actor.sessionId ? snapshot.machine.id : actor.id };
    inspector.actor(actor, stateOf(snapshot));
    return true;
  }

  function report(actor: Actor, snapshot: unknown, type: string) {
    if (isMachineSnapshot(snapshot)) inspector.snapshot(actor, stateOf(snapshot), { event: { type } });
  }

  return (raw) => {
    const { actorRef: actor, rootId } = raw;
    const known = raw.type === '@xstate.event' ? announce(actor, rootId) : announced.has(actor);
    if (!known) return;
    about = { rootId };
    if (raw.type === '@xstate.event') {
      const source = raw.sourceRef && announced.has(raw.sourceRef) ? raw.sourceRef : undefined;
      // An actor that fails has no last snapshot of its own: only its parent hears of it.
      if (source && raw.event.type.startsWith('xstate.error.actor'))
        report(source, source.getSnapshot(), 'xstate.error');
      inspector.event(actor, { type: raw.event.type }, { source });
    } else if (
      (raw.type === '@xstate.microstep' || raw.type === '@xstate.snapshot') &&
      isMachineSnapshot(raw.snapshot)
    ) {
      // A snapshot lacks the states that are left at once, such as the gate, and comes after all that its event set off.
      const state = JSON.stringify(stateOf(raw.snapshot));
      const last = told.get(actor);
      const ends = raw.type === '@xstate.snapshot';
      const reports = state !== last?.state || (ends && !last.midway);
      if (reports) report(actor, raw.snapshot, raw.event.type);
      if (reports || ends) told.set(actor, { state, midway: !ends });
    }
  };
}
