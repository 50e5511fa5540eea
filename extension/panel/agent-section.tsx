import { useId } from 'react';
import type { HandoffOrder } from '../../core/extension-protocol.ts';
import type { ListedAgent } from '../panel-protocol.ts';
import type { Send } from './use-worker.ts';

function stateInWords({ stopped, handoffs, state }: ListedAgent): string {
  if (stopped) return 'stopped';
  if (handoffs.some(({ takenOver, kind }) => takenOver && kind !== 'pick')) return 'paused';
  return state === 'awaitingHuman' ? 'waiting for you' : state;
}

function Controls({ agent, send }: { agent: ListedAgent; send: Send }) {
  const order = (type: Exclude<HandoffOrder['type'], 'answer'>) =>
    send({ type: 'desk', agent: agent.agent, order: { type } });
  const inFront = (type: 'pause' | 'pick') => {
    order(type);
    send({ type: 'show', agent: agent.agent });
  };
  const halted = ['stopped', 'paused'].includes(stateInWords(agent));
  const buttons = [
    { key: 'run', label: halted ? 'Resume' : 'Pause', press: () => order(halted ? 'resume' : 'pause') },
    { key: 'take', label: 'Take over', press: () => inFront('pause'), off: halted },
    { key: 'pick', label: 'Pick', press: () => inFront('pick'), off: halted },
    { key: 'stop', label: 'Stop', press: () => order('stop'), off: agent.stopped },
  ];
  return (
    <div className="actions controls">
      {buttons.map(({ key, label, press, off }) => (
        <button key={key} type="button" className={`button ${key}`} disabled={off} onClick={press}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** One connected engine: its state, its controls and its steps, the newest first. */
export function AgentSection({ agent, send }: { agent: ListedAgent; send: Send }) {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId}>
      <header className="line">
        <h2 id={titleId}>{agent.name}</h2>
        <span className="badge">{stateInWords(agent)}</span>
      </header>
      <Controls agent={agent} send={send} />
      <ol className="rows feed" aria-label="Steps, newest first">
        {agent.feed.toReversed().map(({ id, text, tone, tokens }) => (
          <li key={id} data-tone={tone}>
            <bdi>{text}</bdi>
            {tokens !== undefined && <span className="hint cost">{tokens.toLocaleString('en')} tokens</span>}
          </li>
        ))}
      </ol>
      <p className="hint">{agent.tokens.toLocaleString('en')} tokens of replies so far</p>
    </section>
  );
}
