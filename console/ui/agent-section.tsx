import { type ReactNode, useId } from 'react';
import { type AgentView, isOpen, type Order } from '../../core/supervision.ts';
import { plural } from '../../core/text.ts';
import { Scroller } from './scroller.tsx';

const AT_REST = ['idle', 'disconnected', 'ready', 'closed', 'crashed'];

const isTakenOver = ({ cards }: AgentView) => cards.some((card) => isOpen(card) && card.handoff.takenOver);

function stateInWords(agent: AgentView): string {
  if (agent.mode !== 'running') return agent.mode;
  if (isTakenOver(agent)) return 'you have the tab';
  if (agent.cards.some(isOpen)) return 'waiting for you';
  return AT_REST.includes(agent.state) ? 'idle' : 'working';
}

interface AgentSectionProps {
  agent: AgentView;
  isConnected: boolean;
  canPick?: boolean;
  onOrder(order: Order): void;
  /** Its picture. */
  children?: ReactNode;
}

/** One agent: its state, its controls, and its steps, the newest first. */
export function AgentSection({ agent, isConnected, canPick, onOrder, children }: AgentSectionProps) {
  const { name, folder, mode, state, feed, tokens, writes } = agent;
  const titleId = useId();
  const isOutOfReach = mode === 'stopped' || state === 'disconnected' || isTakenOver(agent);
  const buttons = [
    mode === 'running' ? ({ label: 'Pause', type: 'pause' } as const) : ({ label: 'Resume', type: 'resume' } as const),
    { label: 'Take over', type: 'take-over', isOff: isOutOfReach } as const,
    ...(canPick ? [{ label: 'Pick', type: 'pick', isOff: isOutOfReach } as const] : []),
    { label: 'Stop', type: 'stop', isOff: mode === 'stopped' } as const,
  ];
  return (
    <section className="agent" aria-labelledby={titleId}>
      <header className="line">
        <h2 id={titleId}>
          <bdi>{name}</bdi>
        </h2>
        <span className="badge" data-state={stateInWords(agent)}>
          {stateInWords(agent)}
        </span>
      </header>
      {children}
      <div className="actions controls">
        {buttons.map((button) => (
          <button
            key={button.type === 'resume' ? 'pause' : button.type}
            type="button"
            className={`button ${button.type}`}
            disabled={!isConnected || ('isOff' in button && button.isOff)}
            onClick={() => onOrder({ type: button.type })}
          >
            {button.label}
          </button>
        ))}
      </div>
      <Scroller label={`Steps of ${name}, newest first`} className="feed">
        {feed.length === 0 && <p className="hint">No step yet</p>}
        <ol className="rows">
          {feed.toReversed().map(({ id, text, tone, tokens }) => (
            <li key={id} data-tone={tone}>
              <bdi>{text}</bdi>
              {tokens !== undefined && <span className="hint cost">{tokens.toLocaleString('en')} tokens</span>}
            </li>
          ))}
        </ol>
      </Scroller>
      <p className="hint">
        {[plural(writes, 'write'), `${tokens.toLocaleString('en')} tokens of replies`, folder && `in ${folder}`]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </section>
  );
}
