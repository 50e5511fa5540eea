import type { Protocol } from 'devtools-protocol';
import type { PageFrame } from '../../cdp/page-frame.ts';
import type { NodeAddress } from '../../core/action.ts';
import { PageError } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { type PanePart, type Rect, SECRET_MARK, type Viewport } from '../../core/page-api.ts';
import type { Page } from '../snapshot/each-frame.ts';
import { FRAME_PATIENCE } from '../snapshot/snapshot.ts';

/** A full-page picture is cut here, in page widths: any longer and its text is too small to read. */
const TALLEST = 2.5;

export interface Shot {
  /** The element to picture; else the viewport, or with `full` the page from the viewport down. */
  element?: NodeAddress;
  /** Room around the element. */
  margin?: number;
  /** Draws a line around the element. */
  outlined?: boolean;
  full?: boolean;
  marks?: (NodeAddress & { ref: string })[];
  /** The viewport as it is, cursor and all. To clip or scale it, Chrome resizes the page for a moment. */
  asShown?: boolean;
  capture?(params: Protocol.Page.CaptureScreenshotRequest): Promise<{ data: string }>;
}

/** The picture that is being taken of each page. There is one layer of covers, so an earlier one gives way. */
const shooting = new WeakMap<Page['tree'], Shot>();

export const isShooting = ({ tree }: Page): boolean => shooting.has(tree);

type Framing = { area: Rect; viewport: Viewport };

/** Image pixels for each CSS pixel. */
export function imageScale({ width, height }: Pick<Rect, 'width' | 'height'>): number {
  return Math.min(1, LIMITS.imageSide / Math.max(width, height));
}

/** An element's box in the tab's viewport. */
async function boxInTab(frame: PageFrame, node: number): Promise<Rect | null> {
  let box = await frame.call('boxOf', node);
  for (let child = frame; box && child.parent; child = child.parent) {
    const outer = await child.parent.call('frameBox', child.id);
    const { x, y, width, height }: Rect = box;
    box = outer && {
      x: outer.x + x * outer.scale,
      y: outer.y + y * outer.scale,
      width: width * outer.scale,
      height: height * outer.scale,
    };
  }
  return box;
}

async function areaOf({ tree }: Page, { element, margin = 0, full }: Shot): Promise<Framing> {
  const frame = element && tree.frameOf(element);
  if (element && frame && margin === 0)
    await frame.call('reveal', element.node).then(() => tree.main.call('nextFrame'));
  const [viewport, box] = await Promise.all([
    tree.main.call('viewport'),
    element && frame ? boxInTab(frame, element.node) : null,
  ]);
  const { width, height, pageHeight, scrollY } = viewport;
  if (box && margin === 0 && box.height > height && box.width >= 1 && pageHeight > height) {
    const y = Math.max(-scrollY, box.y);
    const tall = Math.min(box.y + box.height - y, pageHeight - scrollY - y, width * TALLEST);
    const x = Math.max(0, box.x);
    return { area: { x, y, width: Math.max(1, Math.min(width - x, box.width)), height: tall }, viewport };
  }
  if (box) {
    const [x, y] = [Math.max(0, box.x - margin * 1.5), Math.max(0, box.y - margin)];
    const area = {
      x,
      y,
      width: Math.min(width, box.x + box.width + margin * 1.5) - x,
      height: Math.min(height, box.y + box.height + margin) - y,
    };
    if (area.width >= 1 && area.height >= 1) return { area, viewport };
  }
  if (!full) return { area: { x: 0, y: 0, width, height }, viewport };
  const tall = Math.min(Math.max(pageHeight, height), width * TALLEST);
  return {
    area: { x: 0, y: Math.max(0, Math.min(scrollY, pageHeight - tall)) - scrollY, width, height: tall },
    viewport,
  };
}

async function coverFrame(
  frame: PageFrame,
  { element, outlined, ...shot }: Shot,
  beyond: boolean,
  checkTurn: () => void,
): Promise<true> {
  const marks = outlined && element ? [{ ...element, ref: '' }] : (shot.marks ?? []);
  const texts = await frame.call('texts', beyond ? 'page' : 'viewport');
  checkTurn();
  await frame.call('cover', {
    keepsCursor: shot.asShown,
    texts: texts.flatMap((text, index) => (text.includes(SECRET_MARK) ? index : [])),
    marks: marks.filter(({ doc }) => doc === frame.doc).map(({ node, ref }) => ({ node, label: ref })),
  });
  if (frame.parent && frame.session !== frame.parent.session) await frame.call('nextFrame');
  return true;
}

/** Says what a picture of the whole page, or of an element, leaves out because a pane or a frame scrolls by itself. */
export async function paneRemarks({ tree, clock }: Page, { element, full }: Shot): Promise<string[]> {
  const inView = async (frame: PageFrame): Promise<PanePart | null | undefined> => {
    const own = await frame.call('mainPane', null);
    if (own) return own;
    await tree.adoptChildren(frame);
    const { width, height } = await frame.call('viewport');
    const middle = await frame.call('elementAt', { x: width / 2, y: height / 2 });
    const child = middle && 'frame' in middle ? tree.get(middle.frame) : undefined;
    return child?.unlessSilent(clock, FRAME_PATIENCE, () => inView(child));
  };
  const pane = await (element ? tree.frameOf(element)?.call('mainPane', element.node) : full && inView(tree.main));
  if (!pane) return [];
  const part = `${pane.top} to ${pane.top + pane.height} of its ${pane.whole} px`;
  return [`This is not the whole: a pane scrolls by itself, and shows ${part}. Scroll it and ask again for more.`];
}

async function clipOf({ tree }: Page, { area, viewport }: Framing): Promise<Protocol.Page.Viewport> {
  // The clip is in pixels before zoom, and the image comes out multiplied by the device's own scale.
  const { zoom = 1 } = (await tree.main.session.send('Page.getLayoutMetrics')).cssVisualViewport;
  return {
    x: (viewport.scrollX + area.x) * zoom,
    y: (viewport.scrollY + area.y) * zoom,
    width: area.width * zoom,
    height: area.height * zoom,
    scale: imageScale(area) / viewport.pixelRatio,
  };
}

/** A JPEG with every secret covered. A frame that does not answer is covered whole. */
export async function screenshot(page: Page, shot: Shot): Promise<Framing & { data: string }> {
  const { tree, clock } = page;
  const { capture = (params) => tree.main.session.send('Page.captureScreenshot', params) } = shot;
  shooting.set(tree, shot);
  function checkTurn() {
    if (shooting.get(tree) !== shot) throw new PageError('A later picture has taken its covers away.');
  }
  const reachable = () => tree.all.filter((frame) => frame.knownWorld && !frame.unreachable);
  try {
    const framing = await areaOf(page, shot);
    const beyond = framing.area.height > framing.viewport.height;
    const frames = reachable();
    checkTurn();
    const cover = (frame: PageFrame) => coverFrame(frame, shot, beyond, checkTurn);
    const covered = await Promise.all(
      frames.map((frame) => frame.unlessSilent(clock, FRAME_PATIENCE * 3, () => cover(frame))),
    );
    const silent = frames.filter((_, at) => !covered[at]);
    for (const { id, parent } of silent.filter((frame) => !frame.parent || !silent.includes(frame.parent))) {
      if (parent) await tree.adoptChildren(parent);
      if (!(await parent?.call('coverFrame', id)))
        throw new PageError('The page does not answer, so its secrets cannot be covered.');
    }
    const clip = shot.asShown ? undefined : await clipOf(page, framing);
    checkTurn();
    const { data } = await capture({ format: 'jpeg', quality: clip ? 80 : 60, clip, captureBeyondViewport: beyond });
    checkTurn();
    return { data, ...framing };
  } finally {
    if (shooting.get(tree) === shot && shooting.delete(tree)) for (const frame of reachable()) frame.tell('uncover');
  }
}
