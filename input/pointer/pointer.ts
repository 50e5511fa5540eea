import { resolveNode } from '../../cdp/frame-tree.ts';
import { type Dispatched, GONE, type Obstacle } from '../../core/action.ts';
import { type Failure, failure, notApplied } from '../../core/failure.ts';
import type { LostText, PageApi } from '../../core/page-api.ts';
import type { ClickVerb } from '../../core/steps.ts';
import { isClick } from '../../core/steps.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { clickModifiers, holding } from '../keyboard/keyboard.ts';
import type { Button } from './mouse.ts';
import { click, moveMouse } from './mouse.ts';

const BUTTONS: Record<ClickVerb, Button> = { click: 'left', dblclick: 'left', rightclick: 'right' };
export const NOTHING_MORE: Dispatched = { notes: [] };

const MISSED: Obstacle = {
  ...failure(
    'covered',
    'Something else came under the mouse just before the press, so the press was held back. Try again.',
  ),
  retryable: true,
  swallowed: 'press',
};
const SLIPPED: Obstacle = {
  ...failure('moving', 'The element moved away during the click, so it was not clicked. Try again.'),
  retryable: true,
  swallowed: 'release',
};
const STRAYED = { text: 'The element moved away between the press and the release, so only the press reached it.' };
const CHANGED = notApplied(
  'The first click arrived and put another control under the mouse, so the second was held back.',
);

/** Chrome takes input for a page and drops it while one of its own prompts is open, of which CDP tells nothing. */
export const NOT_DELIVERED: Obstacle = {
  ...notApplied(
    "The input did not reach the page. One of Chrome's own prompts may be open, as for a passkey or to open a program: " +
      'ask {mode: "takeover"} lets the human answer it, and navigating away closes it.',
  ),
  swallowed: 'all',
};

/** Why a press that the page was armed for did not reach its element, if it did not. */
export function missedPress(outcome: ReturnType<PageApi['disarm']>): Obstacle | undefined {
  return outcome === 'missed' ? MISSED : outcome === 'nothing' ? NOT_DELIVERED : undefined;
}

const RETYPE = 'Type it in the form that the field takes, or select from its list.';

/** `ran` tells whether this step's own input went through. */
export function blurFailure({ name, value }: LostText, ran: boolean): Obstacle {
  const cause = notApplied(
    ran
      ? `This step ran, but a field that was typed in before changed its text as it was left. ${RETYPE}`
      : `A field changed its text as it was left, so this step's input was held back. ${RETYPE} ` +
          'If it is right as it is, go on from this step.',
    `${name || 'the field'} now holds: ${value || '(nothing)'}`,
  );
  return ran ? cause : { ...cause, swallowed: 'all' };
}

/** Chrome makes a double click of any click that counts as the second. So one approval need not click twice. */
function clickCounts({ action, standing }: GatedAction): number[] {
  if (action.do !== 'dblclick') return [1];
  return standing && !standing.isWaiting ? [2] : [1, 2];
}

/**
 * Clicks, and has the page confirm that the press arrived at the element. One that would land elsewhere is swallowed.
 * What `alongside` asks of the page goes out with that question.
 */
export async function clickOn(context: InputContext, gated: GatedAction, alongside?: () => void): Promise<Sent> {
  const { action, plan, aimed, inspection } = gated;
  const { operation } = context;
  const { frame, node } = resolveNode(context, plan.element);
  if (!aimed) return GONE;
  const { lineage } = frame;
  const disarm = () => Promise.all(lineage.map((each) => each.call('disarm').catch(() => undefined)));
  // From here on the guard is this click's to end.
  context.memory.isArmed = false;
  try {
    if (!aimed.inspected)
      await Promise.all(
        lineage.map((each) => each.call('armPointer', each === frame ? node : null, action.do === 'dblclick')),
      );
    operation.signal.throwIfAborted();
    const button = isClick(action.do) ? BUTTONS[action.do] : 'left';
    const keys = clickModifiers(plan.gesture.modifiers ?? [], inspection.mac === true);
    const send = (modifiers: number) => click(context, aimed.point, clickCounts(gated), { button, modifiers });
    await operation.race(holding(context, keys, send));
  } catch (error) {
    void disarm();
    throw error;
  }
  const disarming = disarm();
  alongside?.();
  // A frame that can no longer answer was navigated by the click.
  const [own = 'reached', ...outer] = (await operation.race(disarming)) ?? [];
  const outcomes: Record<typeof own, () => Dispatched | Obstacle | Promise<Failure>> = {
    reached: () => NOTHING_MORE,
    strayed: () => ({ notes: [STRAYED] }),
    slipped: () => SLIPPED,
    changed: () => CHANGED,
    missed: () => MISSED,
    'changed-on-blur': async () => blurFailure(await frame.call('lostText'), false),
    nothing: () => (outer.includes('missed') ? MISSED : NOT_DELIVERED),
  };
  return outcomes[own]();
}

export async function hover(context: InputContext, { aimed }: GatedAction): Promise<Sent> {
  if (!aimed) return GONE;
  await moveMouse(context, aimed.point);
  return NOTHING_MORE;
}
