import { failure } from '../../core/failure.ts';
import { withEvent } from '../effect.ts';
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
    isTaskNew: true,
    handoffs: {},
  }),
  initial: 'disconnected',
  invoke: { id: 'targets', src: 'targets' },
  on: {
    'call.received': [{ guard: 'isDone', actions: withEvent('endTask') }, { actions: withEvent('admitCall') }],
    'call.stopped': { actions: withEvent('stopCall') },
    'call.finished': { actions: withEvent('finishCall') },
    'call.returned': { actions: withEvent('takeBackCall') },
    'target.found': { actions: withEvent('addTab') },
    'target.changed': { actions: withEvent('updateTab') },
    'target.gone': { actions: withEvent('removeTab') },
    'tab.ended': { actions: withEvent('retireTab') },
    'handoff.*': { actions: withEvent('keepHandoff') },
    'gate.lifted': { actions: withEvent('keepGrant') },
    'note.left': { actions: withEvent('keepNote') },
    'human.answered': { actions: withEvent('passToTabs') },
    'human.halted': { actions: withEvent('passToTabs') },
    'human.intervened': { actions: withEvent('passToCurrentTab') },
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
        onDone: { target: 'ready', actions: withEvent('keepLink') },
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
            onDone: { target: 'routing', actions: withEvent('useNewTab') },
            onError: { target: 'routing', actions: refuse },
          },
          after: { openCap: { target: 'routing', actions: { type: 'refuseWaiting', params: NO_TAB } } },
        },
      },
    },
    closing: {
      always: { guard: 'hasWaiting', actions: { type: 'refuseWaiting', params: CLOSED } },
      on: { 'link.lost': {}, 'browser.dismissed': {} },
      invoke: { id: 'disconnect', src: 'disconnect', onDone: 'closed', onError: 'closed' },
    },
    closed: { type: 'final' },
  },
});
