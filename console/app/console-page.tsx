import { useEffect, useState } from 'react';
import { isOpen, type Order } from '../../core/supervision.ts';
import { AgentSection } from '../ui/agent-section.tsx';
import { CardQueue } from '../ui/card-queue.tsx';
import { isLive } from '../ui/handoff-kinds.ts';
import { AgentPicture } from './agent-picture.tsx';
import { Shell } from './shell.tsx';
import { Takeover } from './takeover.tsx';
import { useAgents } from './use-agents.ts';
import type { Link } from './use-socket.ts';

const NOT_TAKEN = 'That handoff is no longer open, so your answer did nothing.';
const NOTICE_MS = 8_000;

const TROUBLE: Partial<Record<Link, string>> = {
  lost: 'The connection is lost, and is being tried again. What was open may still be waiting: "reins approve" tells.',
  closed: 'This console has ended with its process. For agents that still run, start "reins console".',
};

export function ConsolePage() {
  const { agents, link, channel } = useAgents();
  const { notices$, send } = channel;
  const [notice, setNotice] = useState('');
  /** The tab that the person has asked for, and whether they have put away the others. */
  const [chosen, setChosen] = useState<{ agent?: string; handoff?: string }>();
  const open = agents.flatMap(({ agent, name, cards }) =>
    cards.filter(isOpen).map(({ handoff }) => ({ agent, name, handoff })),
  );
  const live = open.find(({ agent, handoff }) =>
    chosen
      ? isLive(handoff) && agent === chosen.agent && handoff.id === (chosen.handoff ?? handoff.id)
      : handoff.takenOver,
  );
  const waiting = link === 'closed' ? 0 : open.length;
  const isAnyLive = open.some(({ handoff }) => isLive(handoff));

  useEffect(() => {
    document.title = waiting > 0 ? `(${waiting}) Reins` : 'Reins';
  }, [waiting]);

  useEffect(() => {
    if (!isAnyLive) setChosen(undefined);
  }, [isAnyLive]);

  useEffect(() => {
    const hearing = notices$.subscribe((heard) => {
      if (heard.type === 'complaint') setNotice(heard.text);
      if (heard.type === 'result' && heard.result === false) setNotice(NOT_TAKEN);
    });
    const fading = notice ? window.setTimeout(() => setNotice(''), NOTICE_MS) : undefined;
    return () => {
      hearing.unsubscribe();
      window.clearTimeout(fading);
    };
  }, [notices$, notice]);

  function order(agent: string, given: Order) {
    if (given.type === 'take-over') setChosen({ agent });
    send({ type: 'order', agent, order: given });
  }

  const alert = (
    <p className="notice" role="alert">
      {TROUBLE[link] ?? notice}
    </p>
  );
  return (
    <Shell name="Console" link={link}>
      <main className="console">
        <CardQueue
          agents={agents}
          isConnected={channel.isOpen}
          onOrder={order}
          onShowTab={(agent, handoff) => setChosen({ agent, handoff })}
        />
        <div className="agents">
          {agents.length === 0 && link === 'open' && (
            <p className="hint">No agent is running. One that starts appears here.</p>
          )}
          {agents.map((view) => (
            <AgentSection
              key={view.agent}
              agent={view}
              isConnected={channel.isOpen}
              onOrder={(given) => order(view.agent, given)}
            >
              <AgentPicture agent={view.agent} channel={channel} />
            </AgentSection>
          ))}
        </div>
      </main>
      {live ? (
        <Takeover key={`${live.agent} ${live.handoff.id}`} {...live} channel={channel} onClose={() => setChosen({})}>
          {alert}
        </Takeover>
      ) : (
        alert
      )}
    </Shell>
  );
}
