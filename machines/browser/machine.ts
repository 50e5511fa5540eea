import { failure } from '../../core/failure.ts';
import { browserFailure, browserSetup } from './setup.ts';

const CLOSED = failure('browser-closed', 'This browser has been closed. Start a new one.');
const NO_TAB = failure('no-browser', 'The browser did not open a tab in time. Try again.');

const refuse = {
  type: 'refuseWaiting',
  params: ({ event }: { event: { error: unknown } }) => browserFailure(event.error),
} as const;
const lostLink = ({ event }: { event: { reason: string } }) =>
  failure(
    'browser-closed',
    `The browser is gone (${event.reason.replace(/\.$/, '')}). Nothing was repeated; navigate starts again.`,
  );
const refuseAll = { guard: 'hasWaiting', actions: { type: 'refuseWaiting', params: CLOSED } } as const;

/** The connection and its tabs: it finds each call a tab, and sends each reply. */
export const browserMachine = browserSetup.createMachine({
  id: 'browser',
  context: ({ input }) => ({
    ...input,
    owned: false,
    tabs: [],
    tabCount: 0,
    waiting: [],
    running: [],
    notes: [],
    handoffs: {},
  }),
  initial: 'disconnected',
  invoke: { id: 'targets', src: 'targets' },
  on: {
    'call.received': [{ guard: 'isDone', actions: 'endTask' }, { actions: 'admitCall' }],
    'call.stopped': { actions: 'stopCall' },
    'call.finished': { actions: 'finishCall' },
    'call.returned': { actions: 'takeBackCall' },
    'target.found': { actions: 'addTab' },
    'target.changed': { actions: 'updateTab' },
    'target.gone': { actions: 'removeTab' },
    'tab.ended': { actions: 'retireTab' },
    'handoff.*': { actions: 'keepHandoff' },
    'note.left': { actions: 'keepNote' },
    'human.answered': { actions: { type: 'tellTabs', params: ({ event }) => event } },
    'human.intervened': { actions: 'passToCurrentTab' },
    'link.lost': {
      target: '.disconnected',
      actions: [
        { type: 'dropTabs', params: lostLink },
        { type: 'refuseWaiting', params: lostLink },
      ],
    },
    'browser.dismissed': { target: '.closing', actions: { type: 'dropTabs', params: CLOSED } },
  },
  states: {
    disconnected: { always: { guard: 'hasWaiting', target: 'connecting' }, on: { 'browser.wanted': 'connecting' } },
    connecting: {
      invoke: {
        id: 'connect',
        src: 'connect',
        onDone: { target: 'ready', actions: { type: 'keepLink', params: ({ event }) => event.output } },
        onError: { target: 'disconnected', actions: refuse },
      },
    },
    ready: {
      initial: 'routing',
      states: {
        routing: {
          always: [
            { guard: 'needsNewTab', target: 'openingTab' },
            { guard: 'hasWaiting', actions: 'routeCall' },
          ],
        },
        openingTab: {
          invoke: {
            id: 'openTab',
            src: 'openTab',
            onDone: { target: 'routing', actions: { type: 'useNewTab', params: ({ event }) => event.output } },
            onError: { target: 'routing', actions: refuse },
          },
          after: { openCap: { target: 'routing', actions: { type: 'refuseWaiting', params: NO_TAB } } },
        },
      },
    },
    closing: {
      always: refuseAll,
      on: { 'link.lost': {}, 'browser.dismissed': {} },
      invoke: { id: 'disconnect', src: 'disconnect', onDone: 'closed', onError: 'closed' },
    },
    closed: { type: 'final' },
  },
});
