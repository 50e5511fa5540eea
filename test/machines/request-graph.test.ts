import { expect, test } from 'vitest';
import { enqueueActions, transition } from 'xstate';
import { adjacencyMapToArray, getAdjacencyMap } from 'xstate/graph';
import { approveRequests, holdOfRequests } from '../../machines/tab/actions/requests.ts';
import { tabMachine } from '../../machines/tab/machine.ts';
import { tabSetup } from '../../machines/tab/setup.ts';

const origin = 'https://shop.example';
const request = (id, method, path) => ({
  id,
  contentId: id,
  method,
  url: origin + path,
  origin,
  type: 'XHR',
  fields: [],
});

const REQUESTS = [
  request('save', 'POST', '/notes/7'),
  request('deletion', 'DELETE', '/boats/7'),
  request('second deletion', 'DELETE', '/boats/8'),
  request('payment', 'POST', '/transfers'),
  { ...request('unreadable', 'POST', '/notes'), fields: 7 },
];
const facts = { verb: 'click', origin, control: { role: 'button', name: 'Delete', row: 'Boat 7' } };
const CAUSES = { plain: {}, approved: { facts, approval: { kinds: ['delete'], facts, shown: 'Delete Boat 7' } } };

const EVENTS = [
  ...REQUESTS.map((each) => ({ type: 'request.paused', request: each })),
  ...Object.values(CAUSES).map((cause) => ({ type: 'batch.acted', cause })),
  ...['approved', 'refused', 'task.ended'].map((type) => ({ type })),
];

/** The tab's own region, with the two things that a handoff can do to it. */
const regionUnder = (writes) =>
  tabSetup.createMachine({
    ...tabMachine.config.states.requests,
    context: { rules: { allow: [], origins: {}, writes }, cause: {}, held: [], passes: [], isTurnedDown: false },
    on: {
      ...tabMachine.config.states.requests.on,
      refused: { actions: 'dropRequests' },
      approved: {
        guard: ({ context }) => context.held.length > 0,
        actions: enqueueActions(({ context, enqueue }) => enqueue(approveRequests(holdOfRequests(context), ''))),
      },
    },
  });

const ids = (requests = []) => [...new Set(requests.map(({ id }) => id))].toSorted();

function edgesUnder(writes) {
  const machine = regionUnder(writes);
  const map = getAdjacencyMap(machine, {
    // Two requests at a time show every way in which one can bear on another.
    events: ({ context }) =>
      EVENTS.filter(
        ({ request }) =>
          !request || context.held.length + context.passes.length < 2 || context.passes.includes(request.id),
      ),
    serializeState: ({
      context: {
        held,
        passes,
        isTurnedDown,
        cause: { approval },
      },
    }) =>
      JSON.stringify([
        ids(held),
        passes.toSorted(),
        isTurnedDown,
        approval && [[...new Set(approval.kinds)].toSorted(), ids(approval.requests), ids(approval.sent)],
      ]),
  });
  return adjacencyMapToArray(map).map((edge) => ({
    ...edge,
    effects: transition(machine, edge.state, edge.event)[1].map(({ type }) => type),
  }));
}

const edges = edgesUnder(undefined);
const sending = edges.filter(({ effects }) => effects.includes('sendRequest'));
const distinct = (list) => [...new Set(list)].toSorted();

test('in the whole tab, one transition lets a request leave, under its guard', () => {
  const nodesOf = (node) => [node, ...Object.values(node.states).flatMap(nodesOf)];
  const letting = nodesOf(tabMachine.root)
    .flatMap((node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])])
    .filter(({ actions }) => actions.some(({ type }) => type === 'letLeave'));
  expect(letting.map(({ source, eventType, guard }) => [source.key, eventType, guard])).toEqual([
    ['requests', 'request.paused', 'mayLeave'],
  ]);
});

test('no path sends a deed but with a pass, or as the request of an approved deed of its kind', () => {
  const grounds = sending.map(({ state: { context }, event: { request } }) => {
    if (request.id === 'save') return 'allowed';
    if (context.passes.includes(request.id)) return 'passed';
    const { kinds = [], sent = [] } = context.cause.approval ?? {};
    const isFirst = !sent.some(
      ({ method, url }) => method === request.method && url.slice(0, -1) === request.url.slice(0, -1),
    );
    return isFirst && kinds.includes(request.id === 'payment' ? 'payment' : 'delete') && request.id !== 'unreadable'
      ? 'covered'
      : request.id;
  });
  expect(distinct(grounds)).toEqual(['allowed', 'covered', 'passed']);
});

test('a pass comes only from the human, is for a request that was held, and is used up', () => {
  const gains = edges.flatMap(({ state, event, nextState }) =>
    nextState.context.passes
      .filter((pass) => !state.context.passes.includes(pass))
      .map((pass) => `${event.type} ${ids(state.context.held).includes(pass)}`),
  );
  expect(distinct(gains)).toEqual(['approved true']);
  expect(sending.filter(({ event, nextState }) => nextState.context.passes.includes(event.request.id))).toEqual([]);
});

test('each paused request is sent, blocked or parked, and a parked one is sent again only on approval', () => {
  const fates = edges.map(({ event, effects }) => `${event.type}: ${distinct(effects)}`);
  expect(distinct(fates)).toEqual([
    ...['approved: ', 'approved: resendRequest', 'batch.acted: ', 'refused: ', 'refused: dropRequest'],
    ...['request.paused: blockRequest', 'request.paused: parkRequest', 'request.paused: sendRequest', 'task.ended: '],
  ]);
});

test('where writes are denied, no path sends or parks one', () => {
  expect(distinct(edgesUnder('deny').flatMap(({ effects }) => effects))).toEqual(['blockRequest']);
});
