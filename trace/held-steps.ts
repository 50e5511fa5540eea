import { GATE_KINDS, type GateKind } from '../core/gate.ts';
import type { Line } from './read-trace.ts';

/** A step that the gate held. `control` is a page's text. */
export interface HeldStep {
  line: number;
  kind: GateKind;
  origin: string;
  control: string;
  outcome?: unknown;
}

const RAN: readonly unknown[] = ['approved', 'answered', 'done'];

/** Takes a trace's events one at a time, and follows what became of its held steps. */
export function followHeldSteps() {
  const held = new Map<unknown, HeldStep>();
  let answered: HeldStep | undefined;
  return {
    add({ event_type, data: { id, origin, control, outcome, ...data }, line }: Line): void {
      const kind = GATE_KINDS.find((each) => each === data.kind);
      if (event_type === 'handoff' && kind && typeof control === 'string' && data.request === undefined)
        held.set(id, { line, kind, origin: String(origin), control });
      const step = event_type === 'handoff_end' ? held.get(id) : undefined;
      if (!step) return;
      step.outcome = outcome;
      answered = outcome === 'answered' ? step : undefined;
    },
    /** The step whose secret a human has just given, once. */
    takeAnswered(): HeldStep | undefined {
      const step = answered;
      answered = undefined;
      return step;
    },
    /** Those that never ran have no event of their own, so no rerun can make them. */
    leftOut: (): string[] =>
      [...held.values()]
        .filter(({ outcome }) => !RAN.includes(outcome))
        .map(({ line, kind, control, outcome }) => {
          const fate = outcome === 'refused' ? 'refused' : 'never answered';
          return `Left out: ${control} (line ${line}), which was held as ${kind} and ${fate}.`;
        }),
  };
}
