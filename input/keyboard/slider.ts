import { resolveNode } from '../../cdp/frame-tree.ts';
import type { GatedAction, InputContext } from '../context.ts';
import { pressKey } from './keyboard.ts';

const MOST_PRESSES = 2_000;
/** Keys that lower and raise the value, the long strides first. A slider need not know them all. */
const STRIDES = [
  ['PageDown', 'PageUp'],
  ['ArrowLeft', 'ArrowRight'],
  ['ArrowDown', 'ArrowUp'],
] as const;
/** Nearer than this, the arrow keys are quick enough. */
const LONG_WAY = 100;

/** Moves a custom slider by its keys, for as long as that brings it nearer. False if the goal is off its scale. */
export async function stepTo(context: InputContext, { plan }: GatedAction, goal: number): Promise<boolean> {
  const { frame, node } = resolveNode(context, plan.element);
  const scale = await frame.call('slider', node);
  if (!scale || !(goal >= scale.min && goal <= scale.max) || !(await frame.call('focus', node))) return false;
  let gap = goal - scale.now;
  let presses = 0;
  const read = async () => goal - ((await frame.call('slider', node))?.now ?? goal);
  const step = async (key: string) => {
    presses++;
    await pressKey(context, key);
    const next = await read();
    // Some sliders tell their value only as they are drawn.
    return next === gap ? frame.call('nextFrame').then(read) : next;
  };
  for (const [lower, raise] of STRIDES.slice(Math.abs(gap) > LONG_WAY ? 0 : 1)) {
    while (gap !== 0 && presses < MOST_PRESSES) {
      const [before, forth, back] = gap > 0 ? [gap, raise, lower] : [gap, lower, raise];
      gap = await step(forth);
      if (Math.abs(gap) < Math.abs(before)) continue;
      if (Math.abs(gap) > Math.abs(before)) gap = await step(back);
      break;
    }
  }
  return true;
}
