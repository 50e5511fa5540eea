import type { AnyStateNode, AnyTransitionDefinition, StateValue } from 'xstate';

export interface ChartState {
  /** The keys from the root down, joined by dots. The root's is empty. */
  path: string;
  key: string;
  type: AnyStateNode['type'];
  /** The effects that run while it is active. */
  invokes: string[];
  children: ChartState[];
  /** The arrows that are drawn inside it, between its children. */
  arrows: Arrow[];
}

/** The ends of an arrow that are not states: where a parent starts, and any one of its children. */
export const START = '(start)';
export const ANY = '(any)';

export interface Arrow {
  from: string;
  to: string;
  labels: string[];
}

const SYSTEM_EVENTS: [pattern: RegExp, label: string][] = [
  [/^xstate\.after\.([^.]+).*/, 'after $1'],
  [/^xstate\.done\..*/, 'done'],
  [/^xstate\.error\b.*/, 'error'],
  [/^xstate\.init$/, 'start'],
  [/^xstate\.stop$/, 'stop'],
];

export function eventLabel(type: string): string {
  const rule = SYSTEM_EVENTS.find(([pattern]) => pattern.test(type));
  return rule ? type.replace(...rule) : type;
}

function labelOf({ eventType, guard }: AnyTransitionDefinition): string {
  const name = typeof guard === 'function' ? guard.name : typeof guard === 'object' ? guard.type : guard;
  return [eventLabel(eventType), name && `[${name}]`].filter(Boolean).join(' ');
}

function isInside(node: AnyStateNode, ancestor: AnyStateNode): boolean {
  return node.parent !== undefined && (node.parent === ancestor || isInside(node.parent, ancestor));
}

function descendants(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values(node.states).flatMap(descendants)];
}

/** The innermost state that holds both ends, where the arrow is drawn. */
function homeOf(source: AnyStateNode, target: AnyStateNode): AnyStateNode {
  return isInside(target, source) || !source.parent ? source : homeOf(source.parent, target);
}

/** An arrow joins two children of one state. Where its true ends lie deeper, its label names them. */
function arrowsOf(home: AnyStateNode): Arrow[] {
  const arrows = new Map<string, Arrow>();
  if (home.type === 'compound') {
    for (const { key } of home.initial.target) arrows.set(START, { from: START, to: key, labels: [] });
  }
  for (const source of descendants(home)) {
    for (const transition of [...[...source.transitions.values()].flat(), ...(source.always ?? [])]) {
      for (const target of transition.target ?? []) {
        if (homeOf(source, target) !== home) continue;
        const [from = ANY, ...fromInner] = source.path.slice(home.path.length);
        const [to = ANY, ...toInner] = target.path.slice(home.path.length);
        const origin = fromInner.length > 0 && `(from ${fromInner.join('.')})`;
        const goal = toInner.length > 0 && `(to ${toInner.join('.')})`;
        const label = [labelOf(transition), origin, goal].filter(Boolean).join(' ');
        const arrow = arrows.get(`${from} ${to}`) ?? { from, to, labels: [] };
        if (label && !arrow.labels.includes(label)) arrow.labels.push(label);
        arrows.set(`${from} ${to}`, arrow);
      }
    }
  }
  return [...arrows.values()];
}

/** A machine's states and transitions as plain data, for the console's drawing and for the docs. */
export function chartOf(node: AnyStateNode): ChartState {
  return {
    path: node.path.join('.'),
    key: node.key,
    type: node.type,
    invokes: node.invoke.flatMap(({ src }) => (typeof src === 'string' ? [src] : [])),
    children: Object.values(node.states).map(chartOf),
    arrows: arrowsOf(node),
  };
}

/** A chart with only these innermost states, those around them, and the arrows between them. Only active ones are drawn open. */
export function partOf(state: ChartState, leaves: string[], active: string[]): ChartState {
  const within = ({ path }: ChartState, all = leaves) => all.filter((leaf) => `${leaf}.`.startsWith(`${path}.`));
  if (state.path !== '' && within(state, active).length === 0) return { ...state, children: [], arrows: [] };
  const visited = state.children.filter((child) => within(child).length > 0);
  // A region that has stayed in one state only takes room.
  const moved = state.type === 'parallel' ? visited.filter((child) => within(child).length > 1) : [];
  const children = moved.length > 0 ? moved : visited;
  const isKept = (key: string) => key === START || children.some((child) => child.key === key);
  const direct = state.arrows.filter(({ from, to }) => isKept(from) && isKept(to));
  const fromAny = state.arrows.filter(
    ({ from, to }) => from === ANY && isKept(to) && direct.every((arrow) => arrow.to !== to),
  );
  return {
    ...state,
    children: children.map((child) => partOf(child, leaves, active)),
    arrows: [...direct, ...fromAny],
  };
}

/** The paths of the innermost active states. */
export function activeLeaves(value: StateValue): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value).flatMap(([key, inner = {}]) => {
    const leaves = activeLeaves(inner);
    return leaves.length > 0 ? leaves.map((leaf) => `${key}.${leaf}`) : [key];
  });
}
