import { useId, useLayoutEffect, useRef, useState } from 'react';
import type { HandoffOutcome } from '../../core/handoff.ts';
import type { Card, Order } from '../../core/supervision.ts';
import { Address } from './address.tsx';
import { AnswerForm } from './answer-form.tsx';
import { askingOf, detailsOf, isLive, listLabel } from './handoff-kinds.ts';
import { jpeg } from './picture.tsx';
import { Steps, WholePage } from './whole-page.tsx';

export const OUTCOMES: Record<HandoffOutcome, string> = {
  approved: 'Approved',
  refused: 'Refused',
  done: 'Handed back',
  answered: 'Answered',
  withdrawn: 'Withdrawn',
  expired: 'Expired',
};

const STEPS_ON_CARD = 3;

export const timeOf = (at: number) => new Date(at).toLocaleTimeString([], { timeStyle: 'short' });

interface HandoffCardProps {
  card: Card;
  agentName: string;
  isConnected: boolean;
  onOrder(order: Order): void;
  /** Brings the tab before a human who has taken it over. */
  onShowTab(): void;
}

/** A card never shrinks, or those beneath it would move. */
function useKeptHeight() {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    let width = 0;
    const observer = new ResizeObserver(() => {
      if (width !== element.offsetWidth) element.style.minHeight = '';
      width = element.offsetWidth;
      element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return ref;
}

/** One handoff of any kind, with every way to answer it or, in their place, how it ended. */
export function HandoffCard({ card, agentName, isConnected, onOrder, onShowTab }: HandoffCardProps) {
  const { handoff, steps, outcome, openedAt } = card;
  const { id, kind, tab, origin, page, picture, list } = handoff;
  const asking = askingOf(handoff);
  const titleId = useId();
  const [isPageShown, setPageShown] = useState(false);
  const isOwnOrigin = page && `${page.url}/`.startsWith(`${origin}/`);

  function showPage() {
    if (isLive(handoff) && !outcome) return onShowTab();
    setPageShown(true);
    onOrder({ type: 'show-page', handoff: id });
  }

  return (
    <section
      ref={useKeptHeight()}
      className="card"
      data-need={asking.need}
      data-ended={outcome}
      aria-labelledby={titleId}
    >
      <header>
        <p className="card-meta">
          <bdi className="card-agent">{agentName}</bdi>
          <span className="badge card-kind">{outcome ?? kind}</span>
          <span>{[id, `tab ${tab}`, timeOf(openedAt)].join(' · ')}</span>
        </p>
        <h3 id={titleId}>{asking.title}</h3>
        <Address url={isOwnOrigin ? page.url : origin} />
      </header>
      <div className="card-body">
        <dl className="card-details">
          {detailsOf(handoff).map(({ label, text }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
          {list && (
            <div>
              <dt>{listLabel(list, list.rows.length)}</dt>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keys */}
              <dd className="card-rows" tabIndex={0}>
                {list.rows.join('\n')}
              </dd>
            </div>
          )}
        </dl>
        <div className="card-end">
          <AnswerForm
            key={asking.need}
            asking={asking}
            isOn={isConnected && !outcome}
            onAnswer={(answer) => onOrder({ type: 'answer', handoff: id, answer })}
          />
          {outcome && (
            <p className="card-outcome">
              <b>{OUTCOMES[outcome]}.</b> {outcome === 'withdrawn' && 'The agent has moved on, or ended.'}
            </p>
          )}
        </div>
        <div className="card-scene">
          {page?.title && <bdi className="card-title">{page.title}</bdi>}
          {page && !isOwnOrigin && <Address url={page.url} />}
          {picture && <img className="card-picture" src={jpeg(picture)} alt="The target on its page" />}
          <button type="button" className="button small" onClick={showPage}>
            {outcome ? 'See the steps' : isLive(handoff) ? 'Show the tab' : 'See the whole page'}
          </button>
          {steps.length > 0 && <h4>Steps that led here</h4>}
          {steps.length > 0 && <Steps steps={steps.slice(-STEPS_ON_CARD)} />}
        </div>
      </div>
      {isPageShown && <WholePage card={card} onClose={() => setPageShown(false)} />}
    </section>
  );
}
