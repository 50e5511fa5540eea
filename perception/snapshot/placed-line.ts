import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Control, GroupRecord, Line } from '../../core/view.ts';

/** An element that holds lines: a region, a section, a list, a row. */
export interface Group {
  node: number;
  /** Like siblings share it. */
  kind: number;
  key: number;
  parent?: Group;
}

/** A line of the merged page, with the frame and document that it came from. */
export interface PlacedLine extends Line {
  owner: PageFrame;
  doc: string;
  /** The block that holds it. Only a capture's lines have one. */
  group?: Group;
  /** Printed in the engine's words, in place of the parts. */
  says?: string;
}

export function place(lines: Line[], owner: PageFrame, doc: string, records: GroupRecord[] = []): PlacedLine[] {
  const groups = new Map<number, Group>();
  for (const [node, parent, kind, key] of records) groups.set(node, { node, kind, key, parent: groups.get(parent) });
  return lines.map((line) => ({ ...line, owner, doc, group: groups.get(line.node) }));
}

export function controlsOf(line: Line): Control[] {
  return line.parts.filter((part) => typeof part !== 'string');
}
