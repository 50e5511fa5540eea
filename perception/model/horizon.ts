import type { PlacedLine } from '../snapshot/placed-line.ts';

/** One capture's lines, and whether the page goes on beyond them. */
interface Extent {
  lines: PlacedLine[];
  isPartial: boolean;
}

/**
 * The lines of `own` that have no partner only because `other` stops short of them. A model is lazy far from the view,
 * so after a redraw such a line has neither gone nor come.
 */
export function beyondHorizon(
  own: PlacedLine[],
  other: Extent,
  partners: Map<PlacedLine, PlacedLine>,
): Set<PlacedLine> {
  const beyond = new Set<PlacedLine>();
  const counts = new Map(own.flatMap((line) => (line.skipped ? [[partners.get(line), line.skipped]] : [])));
  const endsAt = (partner: PlacedLine, step: number) => {
    const next = other.lines[other.lines.indexOf(partner) + step];
    if (next?.skipped) return next.skipped > (counts.get(next) ?? 0);
    return other.isPartial && partner.distance > (next?.distance ?? 0);
  };
  for (const step of [1, -1]) {
    let edge: PlacedLine | undefined;
    let isOpen: boolean | undefined;
    for (const line of step > 0 ? own : own.toReversed()) {
      if (partners.has(line)) [edge, isOpen] = [line, undefined];
      else if (edge && edge.doc === line.doc && edge.layer === line.layer) {
        const partner = partners.get(edge) as PlacedLine;
        isOpen ??= (partner.node !== edge.node || partner.doc !== edge.doc) && endsAt(partner, step);
        if (isOpen) beyond.add(line);
      }
    }
  }
  return beyond;
}
