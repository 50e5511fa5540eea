import { type EndReason, isEndReason } from '../core/end-reasons.ts';
import type { FailureCode } from '../core/failure.ts';
import type { TraceEventBody } from './events.ts';
import { isVerb } from './step-events.ts';

/** What stands in a task's way at present. */
export interface Obstacles {
  bot?: EndReason;
  login?: EndReason;
  /** The last call's trouble, which the next step or page clears. */
  latest?: EndReason;
}

const FAILURE_REASONS: Partial<Record<FailureCode, EndReason>> = {
  'no-browser': 'browser_lost',
  'browser-closed': 'browser_lost',
  crashed: 'browser_lost',
  unreachable: 'navigation_failed',
  'bad-url': 'navigation_failed',
  'blocked-origin': 'policy_blocked',
  'read-only': 'policy_blocked',
  'not-granted': 'policy_blocked',
  'not-found': 'target_not_found',
  'unknown-ref': 'target_not_found',
  'stale-ref': 'target_not_found',
  cancelled: 'cancelled',
};

export function obstaclesAfter(before: Obstacles, { event_type, data }: TraceEventBody): Obstacles {
  switch (event_type) {
    case 'antibot_detected': {
      const reason = `antibot_blocked_${data.vendor}`;
      return isEndReason(reason) ? { ...before, bot: before.bot ?? reason } : before;
    }
    case 'login_failed':
      return { ...before, login: `login_failed_${data.reason}` };
    case 'login_success':
      return {};
    case 'nav':
      return { login: before.login };
    case 'handoff':
      return { ...before, latest: 'human_unanswered' };
    case 'handoff_end':
      if (data.outcome === 'expired' || data.outcome === 'withdrawn') return before;
      return { ...before, latest: data.outcome === 'refused' ? 'human_refused' : undefined };
    case 'error':
      return { ...before, latest: FAILURE_REASONS[data.code] };
    default:
      return isVerb(event_type) ? { ...before, latest: undefined } : before;
  }
}

/** The cause that lies deepest: a target is not found because a challenge or a login page is shown instead. */
export function mainObstacle({ bot, login, latest }: Obstacles): EndReason | undefined {
  return login ?? bot ?? latest;
}
