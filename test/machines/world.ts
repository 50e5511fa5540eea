import { setImmediate as macrotask } from 'node:timers/promises';
import { createActor, fromCallback, fromPromise, isMachineSnapshot, StateMachine } from 'xstate';
import { activeLeaves } from '../../console/charts/chart.ts';
import { browserMachine } from '../../machines/browser/machine.ts';
import { source } from '../../machines/effect.ts';

const MOST_EVENTS = 5_000;

/** The world whose machines are running. Only one is at a time, so the stand-ins are provided once. */
let world: World;

const standInEffect = (name) =>
  fromPromise(
    ({ input, signal }) =>
      new Promise((resolve, reject) => {
        const { effects } = world;
        const effect = { name, input, resolve, reject };
        effects.add(effect);
        signal.addEventListener('abort', () => effects.delete(effect));
      }),
  );

const standInSource = (name) =>
  fromCallback(({ input, sendBack }) => {
    const { sources } = world;
    const subscription = { name, tab: input?.tab, sendBack };
    sources.add(subscription);
    return () => sources.delete(subscription);
  });

/** Replaces whatever the engine would provide, in a machine and in those that it spawns. */
function withStandIns(machine) {
  const isSource = (logic) => String(logic.start) === String(source().start);
  const actors = Object.entries(machine.implementations.actors).map(([name, logic]) => [
    name,
    logic instanceof StateMachine ? withStandIns(logic) : isSource(logic) ? standInSource(name) : standInEffect(name),
  ]);
  const outlets = Object.entries(machine.implementations.actions)
    .filter(([, action]) => action.name === 'unprovided')
    .map(([name]) => [name, (_, params) => world.note(name, params)]);
  return machine.provide({ actors: Object.fromEntries(actors), actions: Object.fromEntries(outlets) });
}
const LOGIC = withStandIns(browserMachine);

/** The real machines on a virtual clock. Their effects end only when the test ends them. */
export class World {
  effects = new Set();
  sources = new Set();
  timers = new Map();
  /** When each call was made. Its id is its place here, from 1. */
  calls = [];
  replies = [];
  /** What was done with each request, and how each handoff about one ended, in order. */
  requests = [];
  /** Every state that any machine has been in, as `machine.path`. */
  visited = new Set();
  faults = [];
  actors = new Set();
  now = 0;
  #count = 0;
  #events = 0;

  constructor() {
    world = this;
    const clock = {
      setTimeout: (callback, ms) => {
        this.timers.set(++this.#count, { callback, due: this.now + ms });
        return this.#count;
      },
      clearTimeout: (id) => this.timers.delete(id),
    };
    const inspect = ({ type, actorRef, snapshot }) => {
      // The effect of a state that is left at once is created, and never started.
      if (type === '@xstate.snapshot') this.actors.add(actorRef);
      if (++this.#events === MOST_EVENTS) this.#breakCircle();
      if (!isMachineSnapshot(snapshot) || snapshot.status === 'error') return;
      for (const leaf of activeLeaves(snapshot.value)) this.visited.add(`${snapshot.machine.id}.${leaf}`);
    };
    this.browser = createActor(LOGIC, { input: { rules: { allow: [], origins: {} } }, clock, inspect });
    this.browser.subscribe({ error: (error) => this.faults.push(error) });
    this.browser.start();
  }

  get isOver() {
    return this.browser.getSnapshot().status !== 'active';
  }

  /** The snapshots of the machines with this id that are alive. */
  alive(id) {
    const snapshots = [...this.actors].map((actor) => actor.getSnapshot());
    return snapshots.filter(({ status, machine }) => status === 'active' && (!id || machine?.id === id));
  }

  get unanswered() {
    return this.calls.map((_, index) => index + 1).filter((id) => !this.replies.some(({ call }) => call.id === id));
  }

  note(outlet, params) {
    if (outlet === 'send') this.replies.push({ ...params, at: this.now });
    if (params?.request) this.requests.push({ outlet, id: params.request.id, tab: params.tab });
    if (outlet === 'concludeHandoff' && params.handoff.request) this.requests.push({ outlet, outcome: params.outcome });
  }

  nextId(prefix) {
    return `${prefix}${++this.#count}`;
  }

  send(event) {
    if (!this.isOver) this.browser.send(event);
  }

  call(request, { tab, attended = false, maySubmit = true } = {}) {
    const call = { id: this.calls.push(this.now), request, tab, attended, maySubmit, from: 0, notes: [] };
    this.send({ type: 'call.received', call });
  }

  async end(effect, outcome) {
    this.effects.delete(effect);
    const result = outcome(this, effect.input);
    if (result instanceof Error) effect.reject(result);
    else effect.resolve(result);
    await macrotask();
  }

  /** Machines that pass an event back and forth would otherwise hang the test. */
  #breakCircle() {
    this.faults.push('the machines go round in a circle');
    for (const actor of this.actors) actor.mailbox.enqueue = () => {};
  }

  fireTimer() {
    const [id, { callback, due }] = [...this.timers].reduce((a, b) => (b[1].due < a[1].due ? b : a));
    this.timers.delete(id);
    this.now = due;
    callback();
  }
}
