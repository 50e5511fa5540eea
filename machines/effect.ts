import type { EventObject, MachineContext, ParameterizedObject, ProvidedActor } from 'xstate';
import { assign, enqueueActions, fromCallback, fromPromise } from 'xstate';

function unprovided(): never {
  throw new Error('The engine provides this effect.');
}

/** Declares an effect by its types. The engine provides the real one. */
export function effect<Output, Input>() {
  return fromPromise<Output, Input>(unprovided);
}

/** Declares a source of events. */
export function source<Input>() {
  return fromCallback<EventObject, Input>(unprovided);
}

/** Declares an action that tells the world something. */
export function outlet<Params>(): (_: unknown, params: Params) => void {
  return unprovided;
}

/** Makes a machine's actions outside its `setup()`, which cannot type one named action that enqueues another. */
export function actionsFor<
  Context extends MachineContext,
  Event extends EventObject,
  Child extends ProvidedActor,
  Outlet extends ParameterizedObject,
  Guard extends ParameterizedObject = never,
>() {
  type Params = ParameterizedObject['params'];
  type Collect<P extends Params> = Parameters<typeof enqueueActions<Context, Event, P, Event, Child, Outlet, Guard>>[0];
  return {
    action: <P extends Params = undefined>(collect: Collect<P>) => enqueueActions(collect),
    /** An action that only changes the context. */
    update: <P extends Params = undefined>(change: (context: Context, params: P) => Partial<Context>) =>
      assign<Context, Event, P, Event, Child>(({ context }, params) => change(context, params)),
  };
}

/** Names an action whose params are the event, so that the compiler holds the two against each other. */
export function withEvent<Name extends string>(type: Name) {
  return { type, params: <Event>({ event }: { event: Event }) => event };
}
