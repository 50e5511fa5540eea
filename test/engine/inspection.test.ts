import { expect, test } from 'vitest';
import { assign, createActor, createMachine, fromPromise, sendTo, spawnChild, stopChild } from 'xstate';
import { translateInspection } from '../../engine/inspector/inspection.ts';
import { createInspectionLog } from '../../engine/inspector/inspection-log.ts';

const MARKER = 'planted-marker';

const job = createMachine({
  id: 'job',
  context: ({ input }) => ({ input }),
  initial: 'waiting',
  states: {
    waiting: {
      on: {
        go: 'checking',
        fail: {
          actions() {
            throw new Error(MARKER);
          },
        },
      },
    },
    checking: { always: 'working' },
    working: { invoke: { src: fromPromise(async () => MARKER), input: () => MARKER, onDone: 'finished' } },
    finished: { type: 'final' },
  },
  output: () => MARKER,
});

const owner = createMachine({
  id: 'owner',
  initial: 'idle',
  states: { idle: { on: { work: 'busy' } }, busy: {} },
  on: {
    hire: { actions: [spawnChild(job, { id: 'j1', input: () => MARKER }), assign({ text: () => MARKER })] },
    tell: { actions: sendTo('j1', ({ event }) => ({ type: event.what, text: MARKER })) },
    fire: { actions: stopChild('j1') },
    'xstate.error.actor.*': {},
  },
});

function watch(send) {
  return createActor(owner, { input: MARKER, inspect: translateInspection(send) }).start();
}

async function runJob(what) {
  const messages = [];
  const actor = watch((message) => messages.push(message));
  actor.send({ type: 'hire', text: MARKER });
  actor.send({ type: 'tell', what });
  await new Promise(setImmediate);
  const [root, child, ...others] = messages.filter(({ type }) => type === '@xstate.actor');
  const states = messages.filter(({ type, sessionId }) => type === '@xstate.snapshot' && sessionId === child.sessionId);
  return { messages, root, child, others, states: states.map(({ snapshot }) => snapshot) };
}

test('machines are announced with their names and parents, and effects are not', async () => {
  const { root, child, others, messages } = await runJob('go');
  expect(root).toMatchObject({ name: 'owner', parentId: undefined, snapshot: { value: 'idle' } });
  expect(child).toMatchObject({ name: 'j1', parentId: root.sessionId, snapshot: { value: 'waiting' } });
  expect(others).toEqual([]);
  expect(new Set(messages.map(({ rootId }) => rootId))).toEqual(new Set([root.sessionId]));
});

test('a state that is left at once is reported too', async () => {
  const { states } = await runJob('go');
  expect(states.map(({ value }) => value)).toEqual(['waiting', 'checking', 'working', 'finished']);
});

test('an actor that fails is reported as failed', async () => {
  expect((await runJob('fail')).states.at(-1).status).toBe('error');
});

test.each(['go', 'fail'])(
  'no input, context, payload, output or error leaves when a job is told to %s',
  async (what) => {
    const { messages } = await runJob(what);
    const sent = JSON.stringify(messages);
    expect(sent).toContain(`"type":"${what}"`);
    expect(sent).not.toContain(MARKER);
  },
);

test('a full log still has the definition and the state of each living actor, and lets ended ones go', () => {
  const log = createInspectionLog(50);
  const actor = watch(log.add);
  actor.send({ type: 'work' });
  for (let round = 0; round < 200; round++) {
    actor.send({ type: 'hire' });
    actor.send({ type: 'fire' });
  }
  const messages = log.read();
  expect(messages.length).toBeLessThanOrEqual(52);
  expect(messages[0]).toMatchObject({ type: '@xstate.actor', name: 'owner', snapshot: { value: 'busy' } });
  expect(Object.keys(JSON.parse(messages[0].definition).states)).toEqual(['busy', 'idle']);
});
