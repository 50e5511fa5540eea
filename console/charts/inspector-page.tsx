import { useEffect, useMemo, useRef, useState } from 'react';
import { createInspectionLog, type InspectionMessage, MOST_STEPPED } from '../../engine/inspector/inspection-log.ts';
import { Shell } from '../app/shell.tsx';
import { useSocket } from '../app/use-socket.ts';
import { ActorTree } from './actor-tree.tsx';
import { ChartView } from './chart-view.tsx';
import { actorsAt, momentsOf } from './history.ts';
import { openHostedInspector } from './hosted-inspector.ts';
import { Timeline } from './timeline.tsx';

/** The log as state, redrawn once a frame however fast messages come. */
function useInspection() {
  const [log] = useState(() => createInspectionLog(MOST_STEPPED));
  const [messages, setMessages] = useState<InspectionMessage[]>([]);
  const postToHosted = useRef<(message: InspectionMessage) => void>(undefined);
  const frame = useRef(0);
  const { link } = useSocket<InspectionMessage, never>((message) => {
    log.add(message);
    postToHosted.current?.(message);
    frame.current ||= requestAnimationFrame(() => {
      frame.current = 0;
      setMessages(log.read());
    });
  });
  function openHosted() {
    postToHosted.current = openHostedInspector(log.read);
  }
  return { link, messages, openHosted };
}

export function InspectorPage() {
  const { link, messages, openHosted } = useInspection();
  const [pausedAt, setPausedAt] = useState<InspectionMessage>();
  const [chosenId, setChosenId] = useState<string>();
  const [detailed, setDetailed] = useState(false);
  const moments = useMemo(() => momentsOf(messages), [messages]);
  const actors = actorsAt(messages, pausedAt);
  const followedId = (pausedAt ?? moments.findLast(({ entered }) => entered.length > 0)?.message)?.sessionId;
  const byId = (id?: string) => actors.find(({ sessionId }) => sessionId === id);
  const shown = byId(chosenId) ?? byId(followedId) ?? actors[0];
  const stage = useRef<HTMLDivElement>(null);

  const past = pausedAt ? moments.slice(0, moments.findIndex(({ message }) => message === pausedAt) + 1) : moments;
  const lastEntered = past
    .findLast(({ message, entered }) => message.sessionId === shown?.sessionId && entered.length > 0)
    ?.entered.at(-1);

  useEffect(() => {
    if (!detailed || !lastEntered) return;
    const box = stage.current?.querySelector(`[data-state="${CSS.escape(lastEntered)}"]`);
    box?.scrollIntoView({ block: 'center', inline: 'center' });
  }, [lastEntered, detailed]);

  const tools = (
    <>
      <span className="hint">Loads from stately.ai, and is sent these charts and events</span>
      <button type="button" className="button" onClick={openHosted}>
        Open Stately inspector
      </button>
    </>
  );
  return (
    <Shell name="Statecharts" link={link} tools={tools}>
      {shown ? (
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
            <label className="hint">
              <input type="checkbox" checked={detailed} onChange={(event) => setDetailed(event.target.checked)} /> Full
              size, with labels
            </label>
            <ActorTree actors={actors} selectedId={shown.sessionId} onSelect={setChosenId} />
          </nav>
          <div className="stage" ref={stage} data-fit={!detailed}>
            <ChartView definition={shown.definition} value={shown.snapshot.value} labelled={detailed} />
          </div>
          <Timeline moments={moments} pausedAt={pausedAt} onSeek={setPausedAt} />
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
