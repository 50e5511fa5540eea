import type { Handoff } from '../../core/handoff.ts';
import { type AgentView, type Card, isOpen } from '../../core/supervision.ts';

const MOST_ENDED = 10;
const MOST_STEPS = 12;

export const withChange = (cards: readonly Card[], id: string, change: Partial<Card>): Card[] =>
  cards.map((card) => (card.handoff.id === id && isOpen(card) ? { ...card, ...change } : card));

/** The cards, with these handoffs brought up to date or added, and the oldest that have ended left out. */
export function withHandoffs({ cards, feed }: AgentView, handoffs: readonly Handoff[]): Card[] {
  const steps = feed.flatMap(({ text, tone }) => (tone === 'waiting' ? [] : text)).slice(-MOST_STEPS);
  const added = handoffs
    .filter(({ id }) => cards.every(({ handoff }) => handoff.id !== id))
    .map((handoff) => ({ handoff, steps, openedAt: Date.now() }));
  const old = cards.filter((card) => !isOpen(card)).slice(0, -MOST_ENDED);
  const kept = cards.filter((card) => !old.includes(card));
  return [
    ...kept.map((card) => ({ ...card, handoff: handoffs.find(({ id }) => id === card.handoff.id) ?? card.handoff })),
    ...added,
  ];
}
