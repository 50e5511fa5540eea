import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Moment } from './history.ts';

interface TimelineProps {
  rows: Omit<Moment, 'message'>[];
  position: number;
  onSeek(position: number): void;
  /** Further controls. */
  children?: ReactNode;
}

/** How many rows are drawn on each side of the current one. The slider reaches the rest. */
const REACH = 150;
const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export function Timeline({ rows, position, onSeek, children }: TimelineProps) {
  const first = Math.max(0, position - REACH);
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    const row = list.current?.children[position - first]?.querySelector('button');
    row?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [position, first]);

  function seek(index: number) {
    if (rows[index]) onSeek(index);
  }

  function stepByKey(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    seek(position + step);
  }

  return (
    <section className="pane timeline" aria-label="Timeline">
      <div className="actions">
        <button type="button" className="button" disabled={position <= 0} onClick={() => seek(position - 1)}>
          Back
        </button>
        <button
          type="button"
          className="button"
          disabled={position >= rows.length - 1}
          onClick={() => seek(position + 1)}
        >
          Next
        </button>
        <output>{`${position + 1} of ${rows.length}`}</output>
      </div>
      <input
        type="range"
        aria-label="Position"
        max={Math.max(0, rows.length - 1)}
        value={position}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
      {children}
      <ol ref={list} onKeyDown={stepByKey}>
        {rows.slice(first, position + REACH).map((row, offset) => {
          const index = first + offset;
          return (
            <li key={index}>
              <button
                type="button"
                className="row"
                aria-current={index === position}
                tabIndex={index === position ? 0 : -1}
                onClick={() => seek(index)}
              >
                <b>{row.actor}</b> {row.event} {row.entered.length > 0 && <span>→&nbsp;{row.entered.join(', ')}</span>}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
