import { useMemo, useRef, useState } from 'react';
import { createMachine } from 'xstate';
import type { InspectionMessage } from '../../engine/inspector/inspection-log.ts';
import { Shell } from '../app/shell.tsx';
import { ActorTree } from './actor-tree.tsx';
import { activeLeaves, chartOf } from './chart.ts';
import { ChartView } from './chart-view.tsx';
import { actorsAt, momentsOf } from './history.ts';
import { useRelay } from './hosted-button.tsx';
import { Timeline } from './timeline.tsx';

/** The log as state, redrawn once a frame however fast messages come. */
function useInspection() {
  const [messages, setMessages] = useState<InspectionMessage[]>([]);
  const frame = useRef(0);
  const { link, log, button } = useRelay(() => {
    frame.current ||= requestAnimationFrame(() => {
      frame.current = 0;
      setMessages(log.read());
    });
  });
  return { link, messages, button };
}

export function InspectorPage() {
  const { link, messages, button } = useInspection();
  const [pausedAt, setPausedAt] = useState<InspectionMessage>();
  const [chosenId, setChosenId] = useState<string>();
  const [everything, setEverything] = useState(false);
  const moments = useMemo(() => momentsOf(messages), [messages]);
  const actors = actorsAt(messages, pausedAt);
  const followedId = (pausedAt ?? moments.findLast(({ entered }) => entered.length > 0)?.message)?.sessionId;
  const byId = (id?: string) => actors.find(({ sessionId }) => sessionId === id);
  const shown = byId(chosenId) ?? byId(followedId) ?? actors[0];
  const definition = shown?.definition;
  const chart = useMemo(() => definition && chartOf(createMachine(JSON.parse(definition)).root), [definition]);
  const visited = moments.flatMap(({ message, entered }) => (message.sessionId === shown?.sessionId ? entered : []));
  const rows = moments.filter(({ entered, message }) => everything || entered.length > 0 || message === pausedAt);
  const paused = rows.findIndex(({ message }) => message === pausedAt);

  const past = pausedAt ? moments.slice(0, moments.findIndex(({ message }) => message === pausedAt) + 1) : moments;
  const lastEntered = past
    .findLast(({ message, entered }) => message.sessionId === shown?.sessionId && entered.length > 0)
    ?.entered.at(-1);

  return (
    <Shell name="Statecharts" link={link} tools={button}>
      {shown && chart ? (
        <main className="inspector">
          <nav className="pane" aria-label="Actors">
            <label className="hint">
              <input
                type="checkbox"
                checked={!chosenId}
                onChange={(event) => setChosenId(event.target.checked ? undefined : shown.sessionId)}
              />{' '}
              Follow the timeline
            </label>
            <ActorTree actors={actors} selectedId={shown.sessionId} onSelect={setChosenId} />
          </nav>
          <ChartView
            chart={chart}
            value={shown.snapshot.value}
            visited={[...visited, ...activeLeaves(shown.snapshot.value)]}
            entered={lastEntered}
          />
          <Timeline
            rows={rows}
            position={paused < 0 ? rows.length - 1 : paused}
            onSeek={(at) => setPausedAt(rows[at]?.message)}
          >
            <button type="button" className="button" disabled={paused < 0} onClick={() => setPausedAt(undefined)}>
              Latest
            </button>
            <label className="hint">
              <input type="checkbox" checked={everything} onChange={(event) => setEverything(event.target.checked)} />{' '}
              Show events that change no state
            </label>
          </Timeline>
        </main>
      ) : (
        <main className="empty">
          <h2>No actors yet</h2>
          <p>They appear when the browser starts.</p>
        </main>
      )}
    </Shell>
  );
}
