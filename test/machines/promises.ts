import { activeLeaves } from '../../console/charts/chart.ts';
import { outcomesOf } from './happenings.ts';

/** These effects have deadlines of their own: a picture is given up after 2 s, and a browser that lingers is killed. */
const SELF_LIMITED = new Set(['prepareHandoff', 'disconnect', 'connect']);
/** The states that wait for nothing. A human who has taken a tab over keeps it for as long as they like. */
const AT_REST = /^(disconnected|ready\.routing|idle|crashed|awaitingHuman\.takeover)$/;

/** Lets all the time pass. A `silent` browser answers nothing, and any other answers everything at once. */
async function runOut(world, { silent }) {
  for (let round = 0; round < 500; round++) {
    const effect = [...world.effects].find(({ name }) => name !== 'pick' && (!silent || SELF_LIMITED.has(name)));
    if (effect) await world.end(effect, Object.values(outcomesOf(effect))[0]);
    else if (world.timers.size > 0) world.fireTimer();
    else return true;
  }
  return false;
}

function repliesAmiss({ calls, replies }) {
  return calls.flatMap((madeAt, index) => {
    const own = replies.filter(({ call }) => call.id === index + 1);
    if (own.length !== 1) return [`call ${index + 1} got ${own.length} replies`];
    return own[0].at - madeAt > 30_000 ? [`call ${index + 1} took ${own[0].at - madeAt} ms`] : [];
  });
}

/** A parked request is sent again only as its handoff is approved, and none is left waiting. */
function requestsAmiss(world) {
  const { requests } = world;
  const waiting = world.alive('tab').flatMap(({ context }) => (context.handoff ? [] : context.held));
  const unasked = requests.filter(
    ({ outlet }, at) =>
      outlet === 'resendRequest' &&
      requests.slice(0, at).findLast((each) => !each.id || each.outlet === 'parkRequest')?.outcome !== 'approved',
  );
  return [...waiting.map(({ id }) => `${id} stays parked`), ...unasked.map(({ id }) => `${id} was sent unasked`)];
}

function leftAtRest(world) {
  const states = [...world.alive('browser'), ...world.alive('tab')].map(({ value }) => value.activity ?? value);
  const takenOver = world.alive('tab').some(({ context }) => context.handoff?.takenOver);
  const tabs = world.alive('tab').map(({ context }) => context.tab);
  const isOwned = ({ name, tab }) => name === 'targets' || (name === 'facts' && tabs.includes(tab));
  return [
    ...states.flatMap(activeLeaves).flatMap((state) => (AT_REST.test(state) ? [] : `waits for ever in ${state}`)),
    ...(takenOver ? [] : world.alive('batch').map(() => 'a batch is left')),
    ...[...world.effects].map(({ name }) => `${name} still runs`),
    ...[...world.sources].filter((source) => !isOwned(source)).map(({ name }) => `${name} is still subscribed`),
  ];
}

async function leftAfterClose(world) {
  world.send({ type: 'browser.dismissed' });
  for (const effect of [...world.effects]) await world.end(effect, Object.values(outcomesOf(effect))[0]);
  const left = { actors: world.alive().length, timers: world.timers.size, subscriptions: world.sources.size };
  return Object.entries(left).flatMap(([what, count]) => (count > 0 ? `${count} ${what} outlive the browser` : []));
}

/** Runs the world to its end, and lists the promises that the machines broke on the way. */
export async function brokenPromises(world, { silent }) {
  const ended = await runOut(world, { silent });
  if (world.faults.length > 0) return world.faults.map(String);
  const broken = [
    ...(ended ? [] : ['it never comes to rest']),
    ...repliesAmiss(world),
    ...requestsAmiss(world),
    ...leftAtRest(world),
  ];
  const replies = world.replies.length;
  broken.push(...(await leftAfterClose(world)));
  return world.replies.length > replies ? [...broken, 'closing sent a reply'] : broken;
}
