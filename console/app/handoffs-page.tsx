import { useEffect, useState } from 'react';
import type { DialogFacts } from '../../core/gate.ts';
import type { HumanInput } from '../../engine/contract.ts';
import { isLive } from '../handoff-kinds.ts';
import type { Frame, FromPage, Listed, ToPage } from '../protocol.ts';
import { HandoffCard } from '../ui/handoff-card.tsx';
import { LiveView } from './live-view.tsx';
import { PageDialog } from './page-dialog.tsx';
import { Shell } from './shell.tsx';
import { type Link, useSocket } from './use-socket.ts';

const EMPTY: Record<Link, [title: string, text: string]> = {
  connecting: ['', ''],
  open: ['Nothing waits for you', 'Leave this page open, and the next request appears here.'],
  closed: ['Reins has stopped', 'Nothing that was open will run. You can close this page.'],
};

export function HandoffsPage() {
  const [listed, setListed] = useState<Listed[]>([]);
  const [shot, setShot] = useState<{ key: string; frame: Frame }>();
  const [asked, setAsked] = useState<{ key: string; dialog?: DialogFacts }>();
  const [notice, setNotice] = useState('');
  const [takenKey, setTakenKey] = useState<string>();
  const { link, send } = useSocket<ToPage, FromPage>((message) => {
    if (message.type === 'handoffs') setListed(message.handoffs);
    else if (message.type === 'frame') setShot(message);
    else if (message.type === 'dialog') setAsked(message);
    else setNotice(message.text);
  });
  const open = link === 'open' ? listed : [];
  const lives = open.filter(({ handoff }) => isLive(handoff));
  const liveKey = (lives.find(({ key }) => key === takenKey) ?? lives[0])?.key;

  useEffect(() => {
    if (link === 'open') send({ type: 'watch', key: liveKey });
  }, [link, liveKey, send]);

  useEffect(() => {
    document.title = open.length > 0 ? `(${open.length}) Reins` : 'Reins';
  }, [open.length]);

  const cards = open.map(({ key, source, handoff }) => (
    <li key={key} aria-current={key === liveKey}>
      <HandoffCard
        handoff={handoff}
        source={source}
        onAnswer={(answer) => {
          setNotice('');
          if (answer.outcome === 'takeover') setTakenKey(key);
          send({ type: 'answer', key, answer });
        }}
      />
      {isLive(handoff) && key !== liveKey && (
        <button type="button" className="button" onClick={() => setTakenKey(key)}>
          Show this tab
        </button>
      )}
    </li>
  ));
  const onInput = (input: HumanInput) => send({ type: 'input', input });
  const [title, text] = EMPTY[link];

  return (
    <Shell name="Console" link={link}>
      <p className="notice" role="alert">
        {notice}
      </p>
      {cards.length === 0 ? (
        <main className="empty">
          <h2>{title}</h2>
          <p>{text}</p>
        </main>
      ) : (
        <main className="handoffs" data-live={liveKey !== undefined}>
          {liveKey && (
            <div className="tab-view">
              {shot?.key === liveKey ? (
                <LiveView frame={shot.frame} onInput={onInput} />
              ) : (
                <p className="empty">Waiting for the tab's picture</p>
              )}
              {asked?.key === liveKey && asked.dialog && <PageDialog dialog={asked.dialog} onInput={onInput} />}
            </div>
          )}
          <ul className="cards">{cards}</ul>
        </main>
      )}
    </Shell>
  );
}
