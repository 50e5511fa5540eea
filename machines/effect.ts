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

type Params = ParameterizedObject['params'];

/** XState does not export the type of this argument, and a declaration file needs a name for it. */
export type Collect<
  C extends MachineContext,
  E extends EventObject,
  P extends Params,
  A extends ProvidedActor,
  O extends ParameterizedObject,
  G extends ParameterizedObject,
> = (args: Parameters<Parameters<typeof enqueueActions<C, E, P, E, A, O, G>>[0]>[0], params: P) => void;

/** Makes a machine's actions outside its `setup()`, which cannot type one named action that enqueues another. */
export function actionsFor<
  Context extends MachineContext,
  Event extends EventObject,
  Child extends ProvidedActor,
  Outlet extends ParameterizedObject,
  Guard extends ParameterizedObject = never,
>() {
  return {
    action: <P extends Params = undefined>(collect: Collect<Context, Event, P, Child, Outlet, Guard>) =>
      enqueueActions(collect),
    /** An action that only changes the context. */
    update: <P extends Params = undefined>(change: (context: Context, params: P) => Partial<Context>) =>
      assign<Context, Event, P, Event, Child>(({ context }, params) => change(context, params)),
  };
}

/** Names an action whose params are the event, so that the compiler holds the two against each other. */
export function withEvent<Name extends string>(type: Name) {
  return { type, params: <Event>({ event }: { event: Event }) => event };
}
