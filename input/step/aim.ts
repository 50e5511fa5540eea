import { type ActionInput, type Aimed, GONE, type Obstacle, retryable } from '../../core/action.ts';
import { isFailure } from '../../core/failure.ts';
import { type InputTab, withOperation } from '../context.ts';
import { aimAt } from '../pointer/hit-target.ts';
import { METHODS } from './dispatch.ts';
import { aimOptions } from './prepare.ts';

/** The point at which a planned action's input is to go, if it needs one. */
export async function aim(
  tab: InputTab,
  input: ActionInput,
  stopped: AbortSignal,
): Promise<Aimed | Obstacle | undefined> {
  const { plan, attempts, lastAttempt } = input;
  if (!plan?.element || plan.aimed || !METHODS[plan.method].aims) return plan?.aimed;
  const { element, method } = plan;
  const aimed = await withOperation(tab, { element, stopped }, (context) =>
    aimAt(context, element, aimOptions(method, input)),
  );
  if (isFailure(aimed) || !aimed.scrolled) return aimed;
  await tab.rebaseAfterScroll();
  // Scrolling may have recycled the row, so the target is found again.
  return !lastAttempt && attempts < 2 ? { ...retryable(GONE), retryNow: true } : aimed;
}
