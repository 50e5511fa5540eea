import fc from 'fast-check';
import { activeLeaves } from '../../console/charts/chart.ts';
import { FAULTS, HAPPENINGS, outcomesOf, tabOf } from './happenings.ts';
import { World } from './world.ts';

const WALK = 14;

const possible = (table) => (world) => Object.keys(table).filter((name) => table[name](world));
const endings = (world) => endingsIn(world).map(([name]) => name);
/** In half of a walk's steps an effect ends, and in one of twenty a fault strikes. */
const GROUPS = [...Array(10).fill(endings), ...Array(9).fill(possible(HAPPENINGS)), possible(FAULTS)];

function endingsIn(world) {
  return [...world.effects].flatMap((effect) =>
    Object.entries(outcomesOf(effect)).map(([way, outcome]) => [
      `${effect.name}: ${way}`,
      () => () => world.end(effect, outcome),
    ]),
  );
}

/** Makes the named thing happen. False if it cannot. */
export async function happen(world, name) {
  const plan = HAPPENINGS[name] ?? FAULTS[name] ?? endingsIn(world).find(([result]) => result === name)?.[1];
  const deed = !world.isOver && plan?.(world);
  if (deed) await deed();
  return Boolean(deed);
}

export async function follow(path) {
  const world = new World();
  for (const name of path) if (!(await happen(world, name))) throw new Error(`${name} cannot happen in ${path}.`);
  return world;
}

/** Where the machines wait, and what else decides who is owed a reply. */
function situationsOf(world) {
  const states = ({ value }) => activeLeaves(value.activity ?? value).join();
  const context = tabOf(world);
  const tab = world.alive('tab').find((snapshot) => snapshot.context === context);
  const state = [world.browser.getSnapshot(), tab, world.alive('batch')[0]].filter(Boolean).map(states).join(' ');
  const held = [tab?.value.handoff, tab?.value.dialog, ...['call', 'resumed'].filter((key) => context?.[key])];
  const frames = world.alive('frame').map((frame) => `frame ${states(frame)}`);
  return { states: [state, ...frames], situations: [[state, ...held].join(' '), ...frames] };
}

/**
 * Walks at random, each time from the nearest of the situations that have been left least often. Gives
 * every state that was visited, and the shortest path found to each combination of states in which the machines wait.
 */
export async function explore({ seed, isEnough, afterWalk }) {
  const starts = new Map([['disconnected', { path: [], left: 0 }]]);
  const paths = new Map();
  const visited = new Set();
  for (let walks = 0; !isEnough({ walks, visited }); walks++) {
    const dice = fc.sample(fc.noBias(fc.nat()), { seed: seed * 100_000 + walks, numRuns: WALK * 2 });
    const pick = (list) => list[dice.pop() % list.length];
    const start = [...starts.values()].reduce((a, b) =>
      (b.left - a.left || b.path.length - a.path.length) < 0 ? b : a,
    );
    start.left++;
    let { path } = start;
    const world = await follow(path);
    for (let step = 0; step < WALK && !world.isOver; step++) {
      const group = pick(GROUPS)(world);
      const name = pick(group.length > 0 ? group : possible(HAPPENINGS)(world));
      await happen(world, name);
      path = [...path, name];
      const isShorter = (known) => !known || path.length < known.length;
      const { states, situations } = situationsOf(world);
      for (const state of states) if (isShorter(paths.get(state))) paths.set(state, path);
      for (const key of situations)
        if (isShorter(starts.get(key)?.path)) starts.set(key, { left: 0, ...starts.get(key), path });
    }
    await afterWalk(world, path);
    for (const state of world.visited) visited.add(state);
  }
  return { paths, visited };
}
