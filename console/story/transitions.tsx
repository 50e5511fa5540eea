import { useMemo, useState } from 'react';
import { activeLeaves, type ChartState } from '../charts/chart.ts';
import { ChartView } from '../charts/chart-view.tsx';
import { shortName, timelineLabel } from '../charts/history.ts';
import { Timeline } from '../charts/timeline.tsx';
import { Modal } from '../ui/modal.tsx';
import type { Move } from './shown-story.ts';

function rowOf({ actor, event, from = {}, to }: Move) {
  const before = activeLeaves(from);
  const entered = activeLeaves(to).filter((state) => !before.includes(state));
  return { actor: shortName(actor.split('/').at(-1) ?? ''), event: timelineLabel(event), entered };
}

interface TransitionsProps {
  title: string;
  moves: Move[];
  charts: Record<string, ChartState>;
  onClose(): void;
}

/** One call's changes of state, each in the part of its machine's chart that the call went through. */
export function Transitions({ title, moves, charts, onClose }: TransitionsProps) {
  const rows = useMemo(() => moves.map(rowOf), [moves]);
  const [position, setPosition] = useState(0);
  const move = moves[position];
  const chart = charts[move?.machine ?? ''];
  const visited = moves.flatMap(({ actor, from = {}, to }) =>
    actor === move?.actor ? [from, to].flatMap(activeLeaves) : [],
  );
  return (
    <Modal title={title} className="transitions" onClose={onClose}>
      <div className="modal-body">
        <Timeline rows={rows} position={position} onSeek={setPosition} />
        {move && chart && (
          <ChartView chart={chart} value={move.to} visited={visited} entered={rows[position]?.entered.at(-1)} />
        )}
      </div>
    </Modal>
  );
}
