import { beforeAll, expect, test, vi } from 'vitest';
import { batchMachine } from '../../machines/batch/machine.ts';
import { browserMachine } from '../../machines/browser/machine.ts';
import { frameMachine } from '../../machines/frame.ts';
import { tabMachine } from '../../machines/tab/machine.ts';
import { explore, follow, happen } from './explore.ts';
import { FAULTS } from './happenings.ts';
import { brokenPromises } from './promises.ts';

const leavesOf = (node) =>
  Object.keys(node.states).length > 0
    ? Object.values(node.states).flatMap(leavesOf)
    : [[node.machine.id, ...node.path].join('.')];
const STATES = [browserMachine, tabMachine, frameMachine, batchMachine].flatMap(({ root }) => leavesOf(root));

// XState's development build warns when a tab's word crosses with the end of its batch.
vi.spyOn(console, 'warn').mockReturnValue();

/** After these, no effect of the tab is left to answer. */
const ENDS_THE_TAB = new Set(['crash', 'detach', 'closed tab', 'lost browser', 'close']);

let model;
const brokenOnWalks = [];

beforeAll(async () => {
  let count = 0;
  model = await explore({
    seed: 6,
    isEnough: ({ walks, visited }) => walks >= 2_000 || (walks >= 200 && STATES.every((state) => visited.has(state))),
    async afterWalk(world, path) {
      const broken = await brokenPromises(world, { silent: count++ % 2 === 0 });
      if (broken.length > 0) brokenOnWalks.push(`${path.join(', ')} => ${broken.join(', ')}`);
    },
  });
}, 240_000);

/** The promises that are broken when `fault` strikes in each state in which the machines can wait. */
async function brokenBy(fault, silences) {
  const broken = [];
  let struck = 0;
  for (const [state, path] of model.paths) {
    for (const silent of silences) {
      const world = await follow(path);
      if (fault && !(await happen(world, fault))) continue;
      struck++;
      for (const promise of await brokenPromises(world, { silent }))
        broken.push(`in ${state}, after ${path.join(', ')}${silent ? ', with no answers' : ''}: ${promise}`);
    }
  }
  expect(struck).toBeGreaterThan(25);
  return broken;
}

test('every state of every machine is reachable', () => {
  expect(STATES.filter((state) => !model.visited.has(state))).toEqual([]);
});

test('every waiting state has a deadline, or an owner with one', async () => {
  expect(await brokenBy(undefined, [true])).toEqual([]);
});

test.each(Object.keys(FAULTS))(
  'a %s in any state gives each call one reply, and leaves no actor, timer or subscription behind',
  async (fault) => expect(await brokenBy(fault, ENDS_THE_TAB.has(fault) ? [true] : [false, true])).toEqual([]),
);

test('so does any order of calls, page events, answers, timers and faults', () => {
  expect(brokenOnWalks).toEqual([]);
});

test('a call that asks for a takeover, and runs out of time before it opens, does not wait for the human', async () => {
  const world = await follow(['ask to take over', 'connect: done', 'openTab: done', 'attach: done', 'timer']);
  expect(await brokenPromises(world, { silent: true })).toEqual([]);
});

test('a human who takes over while pointing leaves the picker', async () => {
  const opened = ['connect: done', 'openTab: done', 'attach: done', 'prepareHandoff: done', 'look: done'];
  const world = await follow(['ask to pick', ...opened, 'step in']);
  expect(world.alive('tab')[0].value.activity).toEqual({ awaitingHuman: 'takeover' });
});

test('a call that is past its deadline when its tab closes is answered at once', async () => {
  const world = await follow(['act', 'connect: done', 'openTab: done', 'attach: done', 'timer', 'timer', 'new tab']);
  expect(world.unanswered).toContain(1);
  await happen(world, 'closed tab');
  expect(world.replies).toMatchObject([{ call: { id: 1 }, result: { failure: { code: 'deadline' } } }]);
});

test('a tab that the human has taken unasked stays theirs, however long they need', async () => {
  const opened = ['connect: done', 'openTab: done', 'attach: done', 'look: done'];
  const world = await follow(['find', ...opened, 'step in', 'prepareHandoff: done']);
  while (world.timers.size > 0) world.fireTimer();
  expect(world.alive('tab')[0].value.activity).toEqual({ awaitingHuman: 'takeover' });
});
