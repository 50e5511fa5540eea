import { failure, PageError } from '../../core/failure.ts';
import { CANCELLED } from '../../machines/tab/failures.ts';

const ORIGIN = 'https://shop.example';
const MISS = failure('not-found', 'Nothing matches.');
const CLICK = { do: 'click', target: 'e1' };
const GOTO = { do: 'goto', text: ORIGIN };

const breaks = () => new PageError('The page has gone.');
const plan = (method) => () => ({ method, gesture: { verb: 'click' } });
const button = (name, more) => () => ({
  facts: { verb: 'click', origin: ORIGIN, control: { role: 'button', name, ...more } },
});

function findTarget(world, openerId?) {
  const targetId = world.nextId('target');
  world.send({ type: 'target.found', target: { targetId, url: ORIGIN, title: '', openerId }, held: false });
  return targetId;
}

function handoffFor(world, { tab, reason }) {
  const kind = { step: reason.hold?.kind, request: reason.hold?.kind, auth: 'password' }[reason.for] ?? reason.for;
  const takenOver = reason.byHuman === true && kind === 'takeover';
  const about = { httpAuth: reason.for === 'auth', request: reason.hold?.requests?.[0].url };
  return { id: world.nextId('h'), kind, tab, origin: ORIGIN, message: '', takenOver, ...about };
}

/** How each effect can end. The first way is the usual one. */
const OUTCOMES = {
  connect: { done: () => ({ owned: true }), breaks },
  openTab: { done: (world) => findTarget(world), breaks },
  disconnect: { done: () => null, breaks },
  attach: { done() {}, breaks },
  clearWay: { done: () => ({ notes: [] }), fails: () => ({ notes: [], failure: MISS }), breaks },
  navigate: { done() {}, fails: () => MISS, breaks },
  probe: { quiet: () => true, busy: () => false, breaks },
  probeStart: { started: () => false, starting: () => true, breaks },
  look: { done: () => ({ lines: [], remarks: [] }), breaks },
  prepareHandoff: { done: handoffFor, breaks },
  pick: { done: () => ({ text: 'Picked.' }), breaks },
  locate: {
    click: plan('click'),
    fill: plan('fill'),
    expands: () => [CLICK, CLICK],
    waits: () => ({ ...MISS, retryable: true }),
    fails: () => MISS,
  },
  aim: { done() {}, breaks },
  inspect: { harmless: button('Next'), payment: button('Pay now'), submit: button('Save', { submits: 'form' }) },
  dispatch: {
    done: () => ({ notes: [] }),
    slips: () => ({ ...MISS, retryable: true, swallowed: 'release' }),
    fails: () => MISS,
    breaksOff: () => ({ ...MISS, wasSent: true }),
    breaks,
  },
  verify: { done() {}, fails: () => MISS },
  checkArrival: { done() {}, fails: () => MISS },
  query: { done: () => [{ shown: 'Nuts' }], waits: () => ({ ...MISS, retryable: true }), fails: () => MISS, breaks },
};

export function outcomesOf({ name }) {
  if (!OUTCOMES[name]) throw new Error(`Add the ways in which the effect ${name} can end to OUTCOMES.`);
  return OUTCOMES[name];
}

/** The tab that is at work, else the oldest. */
export function tabOf(world) {
  const tabs = world.alive('tab');
  return (tabs.find(({ context }) => context.call ?? context.steps ?? context.handoff) ?? tabs[0])?.context;
}

// Each of these gives what to do, or nothing if it cannot happen in the world as it is.

const always = (deed) => (world) => () => deed(world);
const call = (request, options?) => (world) => world.unanswered.length < 3 && (() => world.call(request, options));

function told(name, eventFor) {
  return (world) => {
    const tab = tabOf(world);
    const listener = [...world.sources].find((source) => source.name === name && source.tab === tab?.tab);
    const event = tab && listener && eventFor(tab);
    return event && (() => listener.sendBack(event));
  };
}
const fact = (type, more?) => told('facts', () => ({ type, ...more }));
const frameFact = (type) => told('facts', ({ targetId }) => ({ type: 'frame.told', fact: { type, frame: targetId } }));
const paused = (type) => (world) =>
  told('facts', () => {
    const request = { method: 'DELETE', url: `${ORIGIN}/boats/7`, origin: ORIGIN, type, fields: [], contentId: type };
    return { type: 'request.paused', request: { ...request, id: `r${world.requests.length}` } };
  })(world);
const onTab = (deed) => (world) => tabOf(world) && (() => deed(world, tabOf(world)));
const onHandoff = (deed) => (world) => tabOf(world)?.handoff && (() => deed(world, tabOf(world).handoff));
const answer = (outcome, fits = (_) => true) => {
  const send = onHandoff((world, { id }) => world.send({ type: 'human.answered', id, answer: { outcome, handle: 1 } }));
  return (world) => send(world) && fits(tabOf(world).handoff) && send(world);
};

/** What may strike in any state. */
export const FAULTS = {
  crash: fact('renderer.crashed'),
  detach: fact('session.detached'),
  dialog: fact('dialog.opened', { dialog: { type: 'confirm', message: 'Go on?', origin: ORIGIN } }),
  cancellation: (world) =>
    world.unanswered.length > 0 &&
    (() => world.send({ type: 'call.stopped', id: world.unanswered[0], failure: CANCELLED })),
  'closed tab': onTab((world, { targetId }) => world.send({ type: 'target.gone', targetId })),
  'lost browser': always((world) => world.send({ type: 'link.lost', reason: 'killed' })),
  close: always((world) => world.send({ type: 'browser.dismissed' })),
};

const FRAME_FACTS = `navigation.requested navigation.started navigation.committed navigation.abandoned content.loaded
  load.finished frame.swapped`.split(/\s+/);

/** All else that a caller, a page or a human can do. */
export const HAPPENINGS = {
  navigate: call({ tool: 'navigate', url: ORIGIN }),
  'new tab': call({ tool: 'navigate', url: ORIGIN }, { tab: 'new' }),
  act: call({ tool: 'act', actions: [CLICK, { do: 'click', target: '"Next"' }] }),
  'attended act': call({ tool: 'act', actions: [CLICK] }, { attended: true }),
  'act without submit': call({ tool: 'act', actions: [CLICK] }, { maySubmit: false }),
  'go, act and read': call({ tool: 'act', actions: [GOTO, CLICK, { do: 'read' }] }),
  'act and go': call({ tool: 'act', actions: [CLICK, GOTO, { do: 'accept' }] }, { attended: true }),
  find: call({ tool: 'find', query: 'nut' }),
  'ask to pick': call({ tool: 'ask', mode: 'pick' }),
  'ask to take over': call({ tool: 'ask', mode: 'takeover' }, { attended: true }),
  'ask for the outcome': onHandoff((world, { id }) => world.call({ tool: 'ask', handoff: id })),
  done: call({ tool: 'done', status: 'success' }),
  ...Object.fromEntries(FRAME_FACTS.map((type) => [type, frameFact(type)])),
  ...Object.fromEntries(['work.started', 'work.answered', 'work.ended'].map((type) => [type, fact(type, { id: 'r' })])),
  'child frame loads': fact('frame.told', { fact: { type: 'navigation.committed', frame: 'child' } }),
  'child frame goes': fact('frame.told', { fact: { type: 'frame.detached', frame: 'child' } }),
  'dialog closes': told('facts', ({ dialog }) => dialog && { type: 'dialog.closed' }),
  challenge: fact('auth.challenged', { origin: ORIGIN }),
  spinning: told('watchdog', () => ({ type: 'renderer.stuck', failure: failure('unresponsive', 'A script runs.') })),
  popup: onTab((world, { targetId }) => findTarget(world, targetId)),
  'a deletion is sent': paused('XHR'),
  'a deletion is loaded': paused('Document'),
  approve: answer('approve', ({ kind }) => kind === 'payment' || kind === 'delete'),
  allow: answer('allow', ({ kind }) => kind === 'delete'),
  credentials: answer('credentials', ({ httpAuth }) => httpAuth),
  refuse: answer('refuse'),
  'take over': answer('takeover'),
  'hand back': answer('done'),
  pass: answer('pass'),
  'step in': onTab((world) => world.send({ type: 'human.intervened', to: 'takeover' })),
  'point at something': onTab((world) => world.send({ type: 'human.intervened', to: 'pick' })),
  timer: (world) => world.timers.size > 0 && (() => world.fireTimer()),
};
