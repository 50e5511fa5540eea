import type { FromAgent, FromHost, TaskView, ToAgent } from '../../core/extension-protocol.ts';
import { type AgentView, BLANK_VIEW } from '../../core/supervision.ts';
import type { PanelOrder, PanelState } from '../panel-protocol.ts';
import { NativePort } from './native-port.ts';
import { Panels } from './panels.ts';
import { Relay } from './relay.ts';

const views = new Map<number, AgentView>();
let host: PanelState['host'] = { status: 'connecting' };
let task: TaskView | undefined;

const port = new NativePort({ onMessage: hearHost, onLost: loseHost });
const tell = (agent: number, said: ToAgent) => port.send({ type: 'agent', agent, said });
const relay = new Relay({ tell, onTabsChanged: () => panels.update() });
const panels = new Panels({
  onOrder: obey,
  onOpenOrClose() {
    for (const agent of views.keys()) tellOfPanel(agent);
  },
  state: () => ({
    host,
    task,
    agents: [...views].map(([agent, view]) => ({ agent, ...view })),
    tabs: relay.tabs.all.map(({ tabId, title, url }) => ({ tabId, title, url })),
  }),
});

function tellOfPanel(agent: number): void {
  tell(agent, { type: 'panel', open: panels.anyIsOpen });
}

function hearAgent(agent: number, said: FromAgent): void {
  if (said.type === 'cdp') {
    relay.run(agent, said.command);
    return;
  }
  if (!views.has(agent)) tellOfPanel(agent);
  views.set(agent, { ...BLANK_VIEW, ...views.get(agent), ...said.view });
  panels.update();
}

function hearHost(message: FromHost): void {
  if (message.type === 'agent') {
    hearAgent(message.agent, message.said);
    return;
  }
  if (message.type === 'listening') host = { status: 'ready' };
  if (message.type === 'task') task = message.task;
  if (message.type === 'agent.left') {
    views.delete(message.agent);
    relay.leave(message.agent);
  }
  panels.update();
}

function loseHost(reason: string): void {
  const wasReady = host.status === 'ready';
  host = { status: 'lost', reason };
  if (task?.status === 'running') task = { status: 'failed', text: 'The native host ended in the middle of the task.' };
  views.clear();
  relay.leaveAll();
  panels.update();
  if (wasReady) port.connect();
}

function obey(order: PanelOrder): unknown {
  switch (order.type) {
    case 'share':
      return relay.tabs.add(order.tabId);
    case 'take-back':
      return relay.takeBack(order.tabId);
    case 'show-tab':
      return relay.showTab(order.tabId);
    case 'show':
      return relay.show(order.agent);
    case 'order':
      if (order.order.type === 'stop') return relay.stop(order.agent);
      return tell(order.agent, { type: 'order', order: order.order });
    case 'reconnect':
      return port.connect();
    default:
      return port.send(order);
  }
}

// Chrome starts the worker for an event only if it has a listener for it.
chrome.runtime.onStartup.addListener(() => port.connect());
chrome.alarms.onAlarm.addListener(() => port.connect());
void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
port.connect();
