import { type FrameTree, resolveNode } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Aimed, GONE, type NodeAddress, type Obstacle } from '../../core/action.ts';
import { failure } from '../../core/failure.ts';
import type { Aim, AimOptions, Miss } from '../../core/page-api.ts';
import type { Point } from '../../core/view.ts';
import type { InputContext } from '../context.ts';
import type { Sender } from '../operation.ts';
import { moveMouse } from './mouse.ts';

/** Where the mouse is put to be out of the way. */
const CORNER = { x: 0, y: 0 };

const MISSES: Record<Miss['miss'], Obstacle> = {
  gone: GONE,
  hidden: failure('hidden', 'The element is not visible. Open the menu, tab or section that holds it first.'),
  disabled: failure('disabled', 'The element is disabled. Do first what enables it, such as filling a required field.'),
  moving: failure('moving', 'The element keeps moving. Try again.'),
  outside: failure('hidden', 'That point lies outside the element, or cannot be scrolled into view.'),
  covered: failure(
    'covered',
    'Something covers the element, so nothing was sent. Close or answer that first; Escape may do.',
  ),
};

export function obstacleFor(miss: Miss): Obstacle {
  return { ...MISSES[miss.miss], retryable: true, ...('by' in miss && { evidence: `covered by ${miss.by}` }) };
}

async function aimOnce(frame: PageFrame, node: number, options: AimOptions): Promise<Aim & { local?: Point }> {
  const own = await frame.call('aim', node, options);
  if ('miss' in own) return own;
  let { point, scrolled } = own;
  for (let child = frame; child.parent; child = child.parent) {
    const outer = await child.parent.call('aimThrough', { frame: child.id, point, blind: options.blind });
    if ('miss' in outer) return outer;
    point = outer.point;
    scrolled ||= outer.scrolled;
  }
  return { point, scrolled, local: own.point, reveals: own.reveals };
}

/** Chrome routes input to another process by what was last painted, so the mouse must be seen to arrive. */
async function arrives(sender: Sender, frame: PageFrame, point: Point): Promise<boolean> {
  for (let attempt = 0; attempt < 5; attempt++) {
    await moveMouse(sender, point);
    if (await frame.call('hovered')) return true;
  }
  return false;
}

/** A point of the tab's viewport at which input reaches the element, scrolling as need be. */
export async function aimAt(
  context: InputContext,
  element: NodeAddress,
  options: AimOptions,
): Promise<(Aimed & { scrolled: boolean }) | Obstacle> {
  const { tree } = context;
  const { frame, node } = resolveNode(context, element);
  let scrolled = false;
  for (let attempt = 0; attempt < 5; attempt++) {
    const aim = await aimOnce(frame, node, options);
    if ('hovering' in aim && aim.hovering && !options.lenient) await moveMouse(context, CORNER);
    if ('miss' in aim) return obstacleFor(aim);
    scrolled ||= aim.scrolled;
    // Scrolling moves sticky bars, recycles rows and spreads to other processes, all by the next frame.
    if (aim.reveals && !aim.scrolled) await moveMouse(context, aim.point);
    if (aim.scrolled || aim.reveals) await tree.main.call('nextFrame');
    else if (frame.session === tree.main.session || options.lenient || (await arrives(context, frame, aim.point))) {
      return { point: aim.point, local: aim.local ?? aim.point, scrolled };
    }
  }
  return obstacleFor({ miss: 'moving' });
}

/** The element at a point of the tab's viewport, through frames. */
export async function elementAt(
  tree: FrameTree,
  local: Point,
  frame = tree.main,
): Promise<{ element: NodeAddress; local: Point } | undefined> {
  await tree.adoptChildren(frame);
  const found = await frame.call('elementAt', local);
  if (!found) return undefined;
  if ('node' in found) return { element: frame.addressOf(found.node), local };
  const child = tree.get(found.frame);
  return child && elementAt(tree, found.point, child);
}

export async function focusedElement(tree: FrameTree, frame = tree.main): Promise<NodeAddress | undefined> {
  await tree.adoptChildren(frame);
  const found = await frame.call('focused');
  if ('node' in found) return frame.addressOf(found.node);
  const child = tree.get(found.frame);
  return child && focusedElement(tree, child);
}
