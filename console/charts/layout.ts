import { Graph, layout } from '@dagrejs/dagre';
import { ANY, type ChartState, START } from './chart.ts';

export interface Point {
  x: number;
  y: number;
}

/** Positions are relative to the parent's top left corner. */
export interface Box extends Point {
  key: string;
  /** Absent for the two ends of arrows that are not states. */
  state?: ChartState;
  width: number;
  height: number;
  boxes: Box[];
  routes: Route[];
}

export interface Route {
  from: string;
  to: string;
  points: Point[];
  labels: string[];
  /** The middle of the labels. */
  at: Point;
}

/** All text is set in a monospace face, so its size is known without measuring it. */
export const LINE = 14;
const NAME_CHARACTER = 7.9;
const LABEL_CHARACTER = 6.7;
const PADDING = 14;
const HEADER = 26;

const widest = (lines: string[]) => Math.max(0, ...lines.map((line) => line.length * LABEL_CHARACTER));
const mark = (key: string, width: number, height: number): Box => ({
  key,
  x: 0,
  y: 0,
  width,
  height,
  boxes: [],
  routes: [],
});

/** How far an arrow from a state to itself stands out, on the right. */
const LOOP = 22;

function loopOn({ x, y, width, height }: Box, labels: string[]): Pick<Route, 'points' | 'at'> {
  const [right, middle] = [x + width, y + height / 2];
  const corner = (out: number, down: number) => ({ x: right + out, y: middle + down });
  return {
    points: [corner(0, -8), corner(LOOP, -14), corner(LOOP, 14), corner(0, 8)],
    at: corner(LOOP + 4 + widest(labels) / 2, 0),
  };
}

/**
 * Lays out a state from the inside out: each level is one layered graph, whose nodes are the finished boxes.
 */
export function layOut(state: ChartState, { labelled } = { labelled: true }): Box {
  const width = Math.max(state.key.length * NAME_CHARACTER, widest(state.invokes)) + 2 * PADDING;
  const height = 32 + state.invokes.length * LINE;
  if (state.children.length === 0) return { ...mark(state.key, width, height), state };

  const ends = new Set(state.arrows.flatMap(({ from, to }) => [from, to]));
  const marks = [mark(START, 10, 10), mark(ANY, 84, 24)].filter(({ key }) => ends.has(key));
  const boxes = [...marks, ...state.children.map((child) => layOut(child, { labelled }))];
  const graph = new Graph();
  const spacing = labelled ? { nodesep: 22, edgesep: 12, ranksep: 26 } : { nodesep: 14, edgesep: 5, ranksep: 24 };
  // Within a region that runs downwards, a state's own children run across, so that a window holds both.
  const rankdir = !labelled && state.path.includes('.') ? 'LR' : 'TB';
  graph.setGraph({ ...spacing, rankdir, marginx: PADDING, marginy: PADDING });
  // The library misplaces an arrow from a node to itself, so it only keeps the room for one.
  const loopRoom = (key: string) => {
    const loop = state.arrows.find(({ from, to }) => from === key && to === key);
    return loop ? LOOP + (labelled ? widest(loop.labels) + 4 : 0) : 0;
  };
  for (const box of boxes) graph.setNode(box.key, { width: box.width, height: box.height });
  for (const { from, to, labels } of state.arrows) {
    const size = labelled ? { width: widest(labels), height: labels.length * LINE } : {};
    graph.setEdge(from, to, from === to ? { width: loopRoom(from) } : { ...size, labelpos: 'c' });
  }
  layout(graph);

  const top = HEADER + state.invokes.length * LINE - PADDING / 2;
  // The library's own bounds leave out the arrows that swing wide.
  const xs = state.arrows.flatMap(({ from, to }) =>
    from === to ? [] : graph.edge(from, to).points.map(({ x }: Point) => x),
  );
  const left = Math.max(0, ...xs.map((x) => PADDING / 2 - x));
  const right = Math.max(graph.graph().width, ...xs.map((x) => x + PADDING / 2));
  const lowered = ({ x, y }: Point) => ({ x: x + left, y: y + top });
  const placed = boxes.map((box) => {
    const middle = lowered(graph.node(box.key));
    return { ...box, x: middle.x - box.width / 2, y: middle.y - box.height / 2 };
  });
  return {
    ...mark(state.key, Math.max(width, left + right), graph.graph().height + top),
    state,
    boxes: placed,
    routes: state.arrows.map((arrow) => {
      const looped = arrow.from === arrow.to && placed.find(({ key }) => key === arrow.from);
      if (looped) return { ...arrow, ...loopOn(looped, arrow.labels) };
      const edge = graph.edge(arrow.from, arrow.to);
      return { ...arrow, points: edge.points.map(lowered), at: lowered(edge) };
    }),
  };
}
