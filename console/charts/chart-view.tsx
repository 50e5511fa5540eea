import { useEffect, useMemo, useRef, useState } from 'react';
import type { StateValue } from 'xstate';
import { Scroller } from '../ui/scroller.tsx';
import { activeLeaves, type ChartState, partOf, START } from './chart.ts';
import { type Box, LINE, layOut, type Point, type Route } from './layout.ts';

/** Straight to the middle of each stretch, and round each bend. */
function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x},${y}`;
      return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
    })
    .join(' ');
}

function RouteLabels({ route: { labels, at } }: { route: Route }) {
  return labels.map((label, index) => (
    <text key={label} className="arrow-label" x={at.x} y={at.y + (index - (labels.length - 1) / 2) * LINE}>
      {label}
    </text>
  ));
}

const isActive = ({ state }: Box, leaves: string[]) =>
  state && leaves.some((leaf) => `${leaf}.`.startsWith(`${state.path}.`));

function StateBox({ box, leaves, labelled }: { box: Box; leaves: string[]; labelled: boolean }) {
  const { state, x, y, width, height } = box;
  if (box.key === START) return <circle className="start" cx={x + width / 2} cy={y + height / 2} r={width / 2} />;
  const litKeys = box.boxes.filter((child) => isActive(child, leaves)).map(({ key }) => key);
  const textX = box.boxes.length > 0 ? 14 : width / 2;
  return (
    <g
      className={`state ${state?.type === 'compound' && box.boxes.length === 0 ? 'atomic' : (state?.type ?? 'any')}`}
      transform={`translate(${x} ${y})`}
      data-state={state?.path}
      data-active={isActive(box, leaves)}
    >
      <rect width={width} height={height} rx={state ? 8 : height / 2} />
      <text className="state-name" x={textX} y={state ? 16 : height / 2}>
        {state?.key ?? 'any state'}
      </text>
      {state?.invokes.map((name, index) => (
        <text key={name} className="state-effect" x={textX} y={17 + (index + 1) * LINE}>
          {name}
        </text>
      ))}
      {box.routes.map(({ from, to, points, labels }) => (
        <g key={`${from} ${to}`} className="arrow" data-open={litKeys.includes(from)}>
          <title>{[`${from} → ${to}`, ...labels].join('\n')}</title>
          <path className="arrow-reach" d={curve(points)} />
          <path d={curve(points)} markerEnd="url(#arrowhead)" />
        </g>
      ))}
      {labelled && box.routes.map((route) => <RouteLabels key={`${route.from} ${route.to}`} route={route} />)}
      {box.boxes.map((child) => (
        <StateBox key={child.key} box={child} leaves={leaves} labelled={labelled} />
      ))}
    </g>
  );
}

/** Any smaller and the names cannot be read, so the chart scrolls instead. */
const SMALLEST = 0.85;

interface ChartViewProps {
  chart: ChartState;
  value: StateValue;
  /** The innermost states that are drawn, unless the whole chart is asked for. */
  visited: string[];
  /** The state to keep in view. */
  entered?: string;
}

/** A statechart, with the active states and their ways out lit. */
export function ChartView({ chart, value, visited, entered }: ChartViewProps) {
  const [isWhole, setWhole] = useState(false);
  const stage = useRef<HTMLElement>(null);
  const leaves = activeLeaves(value);
  const active = isWhole ? '' : leaves.join(' ');
  const drawn = isWhole ? undefined : [...new Set(visited)].sort().join(' ');
  const root = useMemo(
    () =>
      drawn === undefined
        ? layOut(chart)
        : layOut(partOf(chart, drawn.split(' '), active.split(' ')), { labelled: false }),
    [chart, drawn, active],
  );
  const [width, height] = [root.width + 2, root.height + 2];
  const smallest = isWhole ? 1 : SMALLEST;

  useEffect(() => {
    const box = root && stage.current?.querySelector(`[data-state="${CSS.escape(entered ?? '')}"]`);
    box?.scrollIntoView({ block: isWhole ? 'center' : 'nearest', inline: isWhole ? 'center' : 'nearest' });
  }, [entered, root, isWhole]);

  return (
    <div className="chart-view">
      <label className="hint">
        <input type="checkbox" checked={isWhole} onChange={(event) => setWhole(event.target.checked)} /> The whole
        chart, with labels, and not only the states that were visited
      </label>
      <Scroller label="Chart" className="stage" ref={stage}>
        <svg
          className="chart"
          viewBox={`-1 -1 ${width} ${height}`}
          width={width}
          height={height}
          style={{ minWidth: width * smallest, minHeight: height * smallest }}
          role="img"
        >
          <title>{`Statechart of ${root.key}, in ${leaves.join(' and ')}`}</title>
          <marker
            id="arrowhead"
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerUnits="userSpaceOnUse"
            markerWidth="7"
            markerHeight="7"
            orient="auto"
          >
            <path d="M0,0 L8,4 L0,8 Z" />
          </marker>
          <StateBox box={root} leaves={leaves} labelled={isWhole} />
        </svg>
      </Scroller>
    </div>
  );
}
