import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Control, Line } from '../../core/view.ts';

/** A line of the merged page, with the frame and document that it came from. */
export interface PlacedLine extends Line {
  owner: PageFrame;
  doc: string;
  /** Printed in the engine's words, in place of the parts. */
  says?: string;
}

export function place(lines: Line[], owner: PageFrame, doc: string): PlacedLine[] {
  return lines.map((line) => ({ ...line, owner, doc }));
}

export function controlsOf(line: Line): Control[] {
  return line.parts.filter((part) => typeof part !== 'string');
}
