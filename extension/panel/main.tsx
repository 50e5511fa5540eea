import { createRoot } from 'react-dom/client';
import { AgentSection } from '../../console/ui/agent-section.tsx';
import { CardQueue } from '../../console/ui/card-queue.tsx';
import { type Order, withDistinctNames } from '../../core/supervision.ts';
import type { PanelState } from '../panel-protocol.ts';
import { TabList } from './tab-list.tsx';
import { TaskBox } from './task-box.tsx';
import { useWorker } from './use-worker.ts';

function connectionInWords({ host, agents }: PanelState): string {
  if (host.status !== 'ready') return host.status === 'lost' ? 'Not connected' : 'Connecting';
  if (agents.length === 0) return 'Ready, no agent yet';
  return agents.length === 1 ? 'Agent connected' : `${agents.length} agents connected`;
}

function Panel() {
  const [state, send] = useWorker();
  const { host, tabs, task } = state;
  const agents = withDistinctNames(state.agents);
  const showTab = (agent: number) => send({ type: 'show', agent });

  function order(agent: number, given: Order) {
    send({ type: 'order', agent, order: given });
    if (given.type === 'take-over' || given.type === 'pick') showTab(agent);
  }

  return (
    <main>
      <h1 className="connection" data-status={host.status}>
        <span role="status">{connectionInWords(state)}</span>
      </h1>
      {host.status === 'lost' && (
        <section role="alert">
          <p>{host.reason}</p>
          <div className="actions">
            <button type="button" className="button" onClick={() => send({ type: 'reconnect' })}>
              Try again
            </button>
          </div>
        </section>
      )}
      <CardQueue agents={agents} isConnected onOrder={order} onShowTab={showTab} />
      {agents.map((agent) => (
        <AgentSection
          key={agent.agent}
          agent={agent}
          isConnected
          canPick
          onOrder={(given) => order(agent.agent, given)}
        />
      ))}
      <TabList tabs={tabs} send={send} />
      {host.status === 'ready' && <TaskBox task={task} send={send} />}
    </main>
  );
}

const root = document.getElementById('root');
if (root) createRoot(root).render(<Panel />);
