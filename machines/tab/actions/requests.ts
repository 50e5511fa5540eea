import { failed } from '../../../core/call.ts';
import type { Approval, Cause, GateRules, Hold } from '../../../core/gate.ts';
import type { PageRequest } from '../../../core/page-request.ts';
import { coversRequest } from '../../../policy/approval.ts';
import { decideRequest } from '../../../policy/decide.ts';
import type { BatchEvent } from '../../batch/types.ts';
import { NOT_RESENT } from '../failures.ts';
import { action, BATCH, type TabContext, update } from '../types.ts';

const MOST_SENT = 1_000;

type Paused = { request: PageRequest };

/** The gate on requests. Anything short of an allow or an approval that covers it, an error included, keeps it back. */
export function mayLeave({ cause, rules, passes }: TabContext, request: PageRequest): boolean {
  const { held, blocked } = decideRequest(request, cause, rules);
  if (blocked) return false;
  if (held.length === 0 || passes.includes(request.contentId)) return true;
  return cause.approval !== undefined && coversRequest(cause.approval, request, held);
}

/** Nobody is asked where the settings say no, or where the page only tries again what was turned down. */
export const isBlocked = ({ cause, rules, isTurnedDown }: TabContext, request: PageRequest): boolean =>
  isTurnedDown || decideRequest(request, cause, rules).blocked;

/** A page that tries again while it waits has still only one deed in mind, and listens to its latest try. */
const latestOf = (requests: PageRequest[]) => [...new Map(requests.map((each) => [each.contentId, each])).values()];

export function holdOfRequests({ held, cause, rules }: TabContext): Hold {
  const requests = latestOf(held);
  const found = requests.flatMap((request) =>
    decideRequest(request, cause, rules).held.map((finding) => ({ words: '', ...finding, origin: request.origin })),
  );
  // The human may have lifted the gate from another tab since it was parked.
  const lapsed = { kind: 'write', rule: 'it was held', words: '', origin: requests[0]?.origin ?? '' } as const;
  const first =
    found.find(({ kind }) => kind === 'payment') ?? found.find(({ kind }) => kind !== 'write') ?? found[0] ?? lapsed;
  const kinds = [...new Set([first, ...found].map(({ kind }) => kind))];
  return { ...first, kinds, facts: cause.facts, requests };
}

/** The batch keeps its own account of the gate, since its guard may read only its own context. */
const tellBatch = action(({ context: { steps, rules, cause, held }, enqueue }) => {
  const event: BatchEvent = { type: 'gate.changed', rules, standing: cause.approval, awaitsRequest: held.length > 0 };
  if (steps) enqueue.sendTo(BATCH, event);
});

export const dropRequests = action(({ context: { tab, held }, enqueue }) => {
  if (held.length === 0) return;
  for (const request of held) enqueue({ type: 'dropRequest', params: { tab, request, isTold: true } });
  enqueue.assign({ held: [], passes: [], isTurnedDown: true });
  enqueue(tellBatch);
});

/**
 * Each request comes before the guard once more. Those that the human saw have a pass by then, and any that was parked
 * after the card was made is judged anew.
 */
export const approveRequests = (hold: Hold, shown: string) =>
  action(({ context: { tab, held, cause }, enqueue }) => {
    const { kinds, facts, requests = [] } = hold;
    const earlier = cause.approval?.isWaiting ? undefined : cause.approval;
    const approval: Approval = { ...earlier, kinds: [...kinds, ...(earlier?.kinds ?? [])], facts, shown, requests };
    const latest = latestOf(held);
    enqueue.assign({
      held: [],
      passes: requests.map(({ contentId }) => contentId),
      cause: cause.facts === facts ? { facts, approval } : cause,
    });
    for (const request of held) {
      if (latest.includes(request)) enqueue({ type: 'resendRequest', params: { tab, request } });
      else enqueue({ type: 'dropRequest', params: { tab, request, isTold: false } });
    }
    enqueue(tellBatch);
  });

/** The actions by which a tab lets the agent's requests go, or keeps them back. */
export const REQUEST_ACTIONS = {
  keepCause: action(({ enqueue }, { cause }: { cause: Cause }) => {
    enqueue.assign({ cause, isTurnedDown: false, hasWritten: false });
    enqueue(tellBatch);
  }),
  letLeave: action(({ context: { tab, cause, rules, passes, hasWritten }, enqueue }, { request }: Paused) => {
    const verdict = decideRequest(request, cause, rules);
    const { nature, held } = verdict;
    const { approval } = cause;
    const spent = approval &&
      held.length > 0 && { ...approval, sent: [...(approval.sent ?? []), request].slice(-MOST_SENT) };
    enqueue.assign({
      passes: passes.filter((pass) => pass !== request.contentId),
      hasWritten: hasWritten || nature === 'write',
    });
    enqueue({ type: 'sendRequest', params: { tab, request, verdict } });
    if (!spent) return;
    enqueue.assign({ cause: { ...cause, approval: spent } });
    enqueue(tellBatch);
  }),
  block: action(({ context: { tab, cause, rules }, enqueue }, { request }: Paused) => {
    const { nature, blocked } = decideRequest(request, cause, rules);
    enqueue({ type: 'blockRequest', params: { tab, request, isTold: blocked && nature === 'write' } });
  }),
  park: action(({ context: { tab, held }, enqueue }, { request }: Paused) => {
    enqueue.assign({ held: [...held, request] });
    enqueue({ type: 'parkRequest', params: { tab, request } });
    enqueue(tellBatch);
  }),
  dropRequests,
  /** The page has given up on an approved request. Its pass stays, for the step that is made again. */
  tellLapse: action(({ context: { steps, hasWritten }, enqueue }) => {
    if (steps)
      enqueue.sendTo(BATCH, {
        type: 'request.lapsed',
        failure: NOT_RESENT,
        mayRepeat: !hasWritten,
      } satisfies BatchEvent);
    else enqueue.assign({ result: failed(NOT_RESENT), isDeferred: false });
  }),
  keepRules: action(({ enqueue }, { rules }: { rules: GateRules }) => {
    enqueue.assign({ rules });
    enqueue(tellBatch);
  }),
  forgetApprovals: update(({ cause: { facts } }) => ({ cause: { facts }, passes: [] })),
};
