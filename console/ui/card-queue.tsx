import { useEffect, useReducer, useRef } from 'react';
import { type AgentView, type Card, isOpen, type Order } from '../../core/supervision.ts';
import { HandoffCard, OUTCOMES, timeOf } from './handoff-card.tsx';
import { askingOf, isLive } from './handoff-kinds.ts';

const MOST_FILED = 100;

type ListedAgent<Id> = AgentView & { agent: Id };

interface Item<Id> {
  agent: Id;
  name: string;
  card: Card;
  /** It has left the queue for the record beneath it. */
  isFiled: boolean;
  isAnsweredHere?: boolean;
}

/** Every card that this page has seen, in the order in which it first saw them. */
function useItems<Id>(agents: ListedAgent<Id>[]) {
  const { current: items } = useRef(new Map<string, Item<Id>>());
  const [, redraw] = useReducer((count) => count + 1, 0);
  const listed = new Map(
    agents
      .flatMap(({ agent, name, cards }) => cards.map((card) => ({ agent, name, card })))
      .toSorted((a, b) => a.card.openedAt - b.card.openedAt)
      .map((item) => [`${item.agent} ${item.card.handoff.id} ${item.card.openedAt}`, item]),
  );
  for (const [key, item] of listed)
    items.set(key, { ...items.get(key), ...item, isFiled: !isOpen(item.card) && items.get(key)?.isFiled !== false });
  for (const [key, item] of items) {
    if (!listed.has(key) && isOpen(item.card)) item.card = { ...item.card, outcome: 'withdrawn' };
    if (!listed.has(key) && item.isFiled && items.size > MOST_FILED) items.delete(key);
  }

  function fileEnded() {
    for (const item of items.values()) item.isFiled = !isOpen(item.card);
    redraw();
  }

  // With no click to come for any of them, they make room. One that was withdrawn may still have a click on its way.
  const queued = [...items.values()].filter(({ isFiled }) => !isFiled);
  if (queued.every(({ card, isAnsweredHere }) => !isOpen(card) && (isAnsweredHere || isLive(card.handoff))))
    for (const item of queued) item.isFiled = true;

  useEffect(() => {
    const onHidden = () => document.hidden && fileEnded();
    document.addEventListener('visibilitychange', onHidden);
    return () => document.removeEventListener('visibilitychange', onHidden);
  });
  return { items: [...items], fileEnded };
}

interface CardQueueProps<Id> {
  agents: ListedAgent<Id>[];
  isConnected: boolean;
  onOrder(agent: Id, order: Order): void;
  onShowTab(agent: Id, handoff: string): void;
}

/** The cards of all agents. A new one goes at the end, and one that has ended keeps its place while any other is in use. */
export function CardQueue<Id>({ agents, isConnected, onOrder, onShowTab }: CardQueueProps<Id>) {
  const { items, fileEnded } = useItems(agents);
  const queue = items.filter(([, { isFiled }]) => !isFiled);
  const filed = items.filter(([, { isFiled }]) => isFiled).toReversed();
  const waiting = queue.filter(([, { card }]) => isOpen(card)).length;
  const heading = useRef<HTMLHeadingElement>(null);

  const showWaiting = () =>
    heading.current?.closest('.queue')?.querySelector('.card:not([data-ended])')?.scrollIntoView();

  function order(item: Item<Id>, given: Order) {
    onOrder(item.agent, given);
    if (given.type !== 'answer') return;
    if (given.answer.outcome === 'takeover') return onShowTab(item.agent, given.handoff);
    item.isAnsweredHere = true;
    heading.current?.focus({ preventScroll: true });
  }

  return (
    <section className="queue" aria-label="Handoffs">
      <header className="line">
        <h2 ref={heading} tabIndex={-1} aria-live="polite">
          {waiting === 0 ? 'Nothing waits for you' : `${waiting} waiting`}
        </h2>
        {queue.length > waiting && (
          <div className="actions">
            {waiting > 0 && (
              <button type="button" className="button small" onClick={showWaiting}>
                Go there
              </button>
            )}
            <button type="button" className="button small" onClick={fileEnded}>
              Clear finished
            </button>
          </div>
        )}
      </header>
      {queue.map(([key, item]) => (
        <HandoffCard
          key={key}
          card={item.card}
          agentName={item.name}
          isConnected={isConnected}
          onOrder={(given) => order(item, given)}
          onShowTab={() => onShowTab(item.agent, item.card.handoff.id)}
        />
      ))}
      {filed.length > 0 && (
        <details className="record" open>
          <summary>Earlier</summary>
          <ol className="rows">
            {filed.map(([key, { name, card }]) => (
              <Record key={key} name={name} card={card} />
            ))}
          </ol>
        </details>
      )}
    </section>
  );
}

function Record({ name, card: { handoff, outcome = 'withdrawn', openedAt } }: { name: string; card: Card }) {
  const { control, request, question, details, origin } = handoff;
  const sum = details?.find(({ label }) => label === 'Sum')?.text;
  return (
    <li>
      <span>
        <b>{OUTCOMES[outcome]}:</b> <bdi>{control ?? request ?? question ?? askingOf(handoff).title}</bdi>
        <br />
        <span className="hint">{[sum, name, origin].filter(Boolean).join(' · ')}</span>
      </span>
      <span className="hint cost">{timeOf(openedAt)}</span>
    </li>
  );
}
