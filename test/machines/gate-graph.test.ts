import { expect, test } from 'vitest';
import { adjacencyMapToArray, getAdjacencyMap } from 'xstate/graph';
import { failure } from '../../core/failure.ts';
import { batchMachine } from '../../machines/batch/machine.ts';

const origin = 'https://shop.example';
const button = (name) => ({ verb: 'click', origin, control: { role: 'button', name } });
const accepting = (message) => ({ verb: 'accept', origin, dialog: { type: 'confirm', message } });

/** What the inspection may find. Only the first may go out unasked. */
const FACTS = {
  harmless: button('Next'),
  payment: button('Pay $5'),
  'dearer payment': button('Pay $500'),
  'confirm of the payment': accepting('Pay $5?'),
  'confirm of something else': accepting('Delete your account?'),
  unreadable: { verb: 'click', origin, control: { role: 'button', name: 7, labels: 7 } },
};
const nameOf = (facts) => Object.keys(FACTS).find((name) => FACTS[name] === facts);

const shownOf = (facts) => String(facts?.dialog?.message ?? facts?.control.name);

const MISS = failure('not-found', 'Nothing matches.');
const CLICK = { do: 'click', target: 'e1' };
const OUTPUTS = {
  locate: [{ method: 'click', gesture: { verb: 'click' } }, [CLICK], MISS, { ...MISS, retryable: true }],
  aim: [undefined, MISS],
  inspect: [MISS, ...Object.values(FACTS).map((facts) => ({ facts }))],
  dispatch: [{ notes: [] }, MISS, { ...MISS, retryable: true, swallowed: 'press' }, { ...MISS, wasSent: true }],
  verify: [undefined, MISS],
  checkArrival: [undefined, MISS],
  query: [[], MISS],
};
const PAYLOAD = {
  dialog: { type: 'confirm', message: '', origin },
  failure: MISS,
  handle: 1,
  why: 'refused',
};
const RULES = { allow: [], origins: {} };

/** Every event that the machine knows, in every state, and each effect's with each of its results. */
const EVENTS = batchMachine.events.flatMap((type) => {
  const effect = /^xstate\.done\.actor\.(.*)/.exec(type)?.[1];
  if (type === 'gate.changed') return [true, false].map((awaitsRequest) => ({ type, rules: RULES, awaitsRequest }));
  if (type === 'request.lapsed') return [true, false].map((mayRepeat) => ({ type, failure: MISS, mayRepeat }));
  return effect ? OUTPUTS[effect].map((output) => ({ type, output })) : [{ type, ...PAYLOAD, error: MISS }];
});

const withoutTab = batchMachine.provide({
  actions: { askHuman() {}, askTabToSettle() {}, tellCause() {}, report() {} },
});
const edges = adjacencyMapToArray(
  getAdjacencyMap(withoutTab, {
    input: { steps: [CLICK, CLICK], from: 0, rules: RULES, maySubmit: true },
    events: (state) =>
      EVENTS.filter((event) => state.status === 'active' && state.can(event)).map((event) => ({
        ...event,
        shown: shownOf(state.context.inspection?.facts),
      })),
    serializeState: ({ value, context: { index, remaining, inspection, approval, standing, awaitsRequest } }) =>
      JSON.stringify([
        [value, index, remaining.length, Boolean(awaitsRequest), standing?.confirmations?.length],
        [inspection, approval, standing].map((held) => nameOf(held?.facts)),
      ]),
  }),
);

const dispatches = edges.filter(
  ({ state, nextState }) => !state.matches('dispatching') && nextState.matches('dispatching'),
);
const gaining = (key) =>
  edges.filter(({ state, nextState }) => ![undefined, state.context[key]].includes(nextState.context[key]));
const distinct = (list) => [...new Set(list)].toSorted();

test('the one transition into dispatching comes from the gate, under its guard', () => {
  const nodes = [batchMachine.root, ...Object.values(batchMachine.root.states)];
  const incoming = nodes
    .flatMap((node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])])
    .filter(({ target }) => target?.some(({ key }) => key === 'dispatching'));
  expect(incoming.map(({ source, guard }) => [source.key, guard])).toEqual([['gating', 'permitted']]);
});

test('no path reaches dispatching without an allow or an approval of the same facts', () => {
  const grounds = dispatches.map(({ state: { value, context }, event }) => {
    const found = nameOf(event.output?.facts);
    if (found === 'harmless') return `${value}: allowed`;
    if (found && found === nameOf(context.approval?.facts)) return `${value}: approved`;
    return `${value}: ${found}, opened by an approved ${nameOf(context.standing?.facts)}`;
  });
  expect(distinct(grounds)).toEqual([
    'inspecting: allowed',
    'inspecting: approved',
    'inspecting: confirm of the payment, opened by an approved payment',
  ]);
});

test('an approval comes only from the human, is for what they were shown, and leads back to the search', () => {
  const origins = gaining('approval').map(({ state, event, nextState }) => {
    const isShown = nextState.context.approval.facts === state.context.inspection.facts;
    return `${state.value} ${event.type} ${nextState.value} ${isShown}`;
  });
  expect(distinct(origins)).toEqual([
    'handoff handoff.approved locating true',
    'handoff handoff.approved yielding true',
  ]);
});

test('an approval is used up by its dispatch, and never reaches the next step', () => {
  const onward = edges.filter(({ state, nextState }) => nextState.context.index > state.context.index);
  expect(onward.length).toBeGreaterThan(0);
  expect([...dispatches, ...onward].filter(({ nextState }) => nextState.context.approval)).toEqual([]);
});

test('an approval stands only after its own step, and until a step that is not its confirmation', () => {
  const grounds = dispatches
    .filter(({ nextState }) => nextState.context.standing)
    .map(({ state: { context }, event: { output }, nextState }) =>
      nextState.context.standing === context.approval && output.facts === context.approval.facts
        ? 'its own step'
        : `${nameOf(output.facts)} after ${nameOf(context.standing?.facts)}`,
    );
  expect(distinct(grounds)).toEqual(['confirm of the payment after payment', 'its own step']);
  expect(gaining('standing').filter(({ nextState }) => !nextState.matches('dispatching'))).toEqual([]);
});

test('no input goes out, and no batch ends well, while a request waits for the human', () => {
  const waiting = edges.filter(({ nextState }) => nextState.context.awaitsRequest);
  const entered = waiting.filter(({ state, nextState }) => state.value !== nextState.value);
  expect(distinct(entered.map(({ nextState }) => nextState.value))).toEqual([
    'awaitingPage',
    'denied',
    'failed',
    'moved',
    'retrying',
    'yielding',
  ]);
});
