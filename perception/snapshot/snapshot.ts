import type { FrameTree } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import type { CaptureOptions } from '../../core/capture-api.ts';
import type { Clock } from '../../core/clock.ts';
import { cut } from '../../core/text.ts';
import { originOf } from '../../core/url.ts';
import type { Capture, Control } from '../../core/view.ts';
import { escapeText, quote } from '../../policy/fence.ts';
import { resolveProbes } from './cdp-probes.ts';
import { type PlacedLine, place } from './placed-line.ts';

/** Of a page with very many frames, those acted in and the nearest are looked into. `find` and `read` reach them all. */
const MOST_FRAMES = 16;
export const FRAME_PATIENCE = 1_500;
const MOST_PROBES = 6;

/** All frames' captures as one page. */
export interface Snapshot extends Omit<Capture, 'lines' | 'groups' | 'gone' | 'invalid' | 'version'> {
  doc: string;
  lines: PlacedLine[];
  /** As `doc:node`. */
  gone: Set<string>;
  invalid: { control: Control; message: string; owner: PageFrame; doc: string }[];
  frames: PageFrame[];
}

interface SnapshotOptions {
  tree: FrameTree;
  clock: Clock;
  capture(frame: PageFrame): Promise<Capture & { doc: string }>;
  /** The ids of the frames that have taken input. */
  actedIn: ReadonlySet<string | undefined>;
}

export async function captureFrame(
  tree: FrameTree,
  frame: PageFrame,
  optionsFor: (doc: string) => Omit<CaptureOptions, 'probe'>,
): Promise<Capture & { doc: string }> {
  await tree.adoptChildren(frame);
  const { doc } = frame;
  const options = optionsFor(doc);
  for (let round = 0; ; round++) {
    const answer = await frame.call('capture', { ...options, probe: round < MOST_PROBES });
    if ('lines' in answer) return { ...answer, doc };
    await resolveProbes(frame, answer);
  }
}

/** The line that opens a frame. It names the origin where that changes. */
export function frameLine(marker: PlacedLine, child: PageFrame, remark = ''): PlacedLine {
  const [title] = marker.parts;
  const origin = originOf(child.url);
  const foreign = origin !== 'null' && origin !== originOf(marker.owner.url);
  const says = ['frame', typeof title === 'string' && title && quote(cut(title, 80)), foreign && escapeText(origin)]
    .filter(Boolean)
    .join(' ');
  return { ...marker, parts: [], run: undefined, says: `${says}:${remark}` };
}

async function merged(frame: PageFrame, options: SnapshotOptions, room: { frames: number }): Promise<Snapshot> {
  const { doc, groups, gone, invalid, ...capture } = await options.capture(frame);
  const own = place(capture.lines, frame, doc, groups);
  const rank = ({ frame, distance }: PlacedLine) => (options.actedIn.has(frame) ? -1 : distance);
  const markers = own.filter((line) => line.frame).sort((a, b) => rank(a) - rank(b));
  const visited = markers.slice(0, Math.max(0, room.frames));
  room.frames -= visited.length;
  const visit = async (marker: PlacedLine) => {
    const child = options.tree.get(marker.frame);
    if (!child || child.unreachable) return [marker, undefined] as const;
    const inner = await child
      .unlessSilent(options.clock, FRAME_PATIENCE, () => merged(child, options, room))
      .catch(() => undefined);
    return [marker, inner] as const;
  };
  const children = new Map(await Promise.all(visited.map(visit)));
  const inners = [...children.values()].filter((inner) => inner !== undefined);
  const lines = own.flatMap((line) => {
    const child = options.tree.get(line.frame);
    if (!child) return line.frame ? [] : [line];
    const inner = children.get(line);
    if (child.unreachable) return [frameLine(line, child, ' (did not load)')];
    if (!inner)
      return [frameLine(line, child, children.has(line) ? ' (does not answer)' : ' (not shown; use find or read)')];
    const inside = inner.lines.map((each) => ({
      ...each,
      distance: each.distance + line.distance,
      blocked: each.blocked || line.blocked,
      aside: each.aside || line.aside,
    }));
    const more =
      inner.below >= 0.5
        ? [{ ...line, node: -line.node, parts: [], says: '... more in this frame (scroll, find or read)' }]
        : [];
    return inside.length > 0 ? [frameLine(line, child), ...inside, ...more] : [];
  });
  return {
    ...capture,
    doc,
    lines,
    scrolled: capture.scrolled || inners.some((inner) => inner.scrolled),
    gone: new Set([...gone.map((node) => `${doc}:${node}`), ...inners.flatMap((inner) => [...inner.gone])]),
    transientText: [...capture.transientText, ...inners.flatMap((inner) => inner.transientText)],
    invalid: [...invalid.map((each) => ({ ...each, owner: frame, doc })), ...inners.flatMap((inner) => inner.invalid)],
    frames: [frame, ...inners.flatMap((inner) => inner.frames)],
  };
}

export function takeSnapshot(options: SnapshotOptions): Promise<Snapshot> {
  return merged(options.tree.main, options, { frames: MOST_FRAMES });
}
