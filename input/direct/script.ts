/** The `eval` step. A script that only reads has run by the end of planning; any other goes through the gate. */
import type { PageFrame } from '../../cdp/page-frame.ts';
import type { ActionInput, NodeAddress } from '../../core/action.ts';
import { GONE, retryable } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { within } from '../../core/clock.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import type { PlacedScript, ScriptOutcome } from '../../core/script-api.ts';
import { originOf } from '../../core/url.ts';
import { locateTarget } from '../../perception/locate.ts';
import { pageOf } from '../../perception/queries/paging.ts';
import type { GatedAction, InputContext, InputTab, Planned, Planning, Sent } from '../context.ts';

const READ_ONLY = failure(
  'read-only',
  'Reins runs read-only, so a script may only read a document that holds no secret.',
);
const IS_CUT = 'The result is cut here. Ask for less of it.';

const ranTooLong = () =>
  failure(
    'script-error',
    `The script ran for ${WAITS.ownScript / 1_000} s without a pause, and was stopped. What it had done stands.`,
  );

async function placed(frame: PageFrame, element: NodeAddress | undefined, source = ''): Promise<PlacedScript> {
  return {
    session: frame.session.id,
    world: (await frame.world()).uniqueId,
    frame: frame.id,
    node: element?.node,
    source,
  };
}

function present(
  tab: InputTab,
  input: Omit<ActionInput, 'tab'>,
  outcome: ScriptOutcome,
  hasRun: boolean,
): Note[] | Failure {
  const what = input.action.do === 'call' ? 'The tool' : 'The script';
  if ('thrown' in outcome)
    return failure(
      'script-error',
      `${what} failed${hasRun ? ', and what it did before that stands' : ''}.`,
      outcome.thrown,
    );
  const { lines, remarks = [] } = pageOf(outcome.json, 0, tab.results.tokens(input));
  const isEmpty = hasRun && outcome.json === 'undefined';
  return isEmpty ? [] : tab.results.notes(input, { lines, remarks: remarks.length > 0 ? [IS_CUT] : [] }, hasRun);
}

export async function planScript(planning: Planning): Promise<Planned> {
  const { tab, action } = planning;
  const found = action.target ? await locateTarget(tab, action.target, { has: () => true }) : undefined;
  if (isFailure(found)) return found;
  const element = found && { frame: found.frame, doc: found.doc, node: found.node };
  const frame = element ? tab.tree.frameOf(element) : tab.tree.main;
  if (!frame) return retryable(GONE);
  const reading = await tab.host('readScript', await placed(frame, element, action.text));
  if (reading === null) return retryable(GONE);
  if (isFailure(reading)) return reading;
  if ('concern' in reading) {
    const direct = { does: 'script', source: action.text ?? '', concern: reading.concern } as const;
    const declared = { direct, origin: originOf(frame.url) };
    return tab.isReadOnly
      ? READ_ONLY
      : { method: 'runScript', gesture: { verb: 'eval' }, element, declared, document: frame.addressOf(0) };
  }
  const result = present(tab, planning, reading, false);
  return isFailure(result) ? result : { method: 'none', gesture: { verb: 'wait' }, element, result };
}

/** Starts the script. Its outcome is waited for only once the page has settled, as its requests may meet the gate. */
export async function runScript(context: InputContext, { action, plan }: GatedAction): Promise<Sent> {
  const { tree, host, clock, endScript, operation } = context;
  // The gate has judged this document's origin, and no later one's.
  const frame = plan.document && tree.frameOf(plan.document);
  if (!frame) return GONE;
  const script = await placed(frame, plan.element, action.text);
  operation.signal.throwIfAborted();
  operation.hasSent = true;
  const starting = host('startScript', { ...script, timeout: endScript ? undefined : WAITS.ownScript + 100 });
  const outcome = await within(clock, WAITS.ownScript, starting);
  // A dialog ends the operation, and its script must then be left to wait for the answer.
  if (outcome !== undefined || operation.signal.aborted) return { notes: [], outcome };
  endScript?.(frame);
  await starting;
  return ranTooLong();
}

/** What a script or a page's tool has given. */
export async function outcomeOf(tab: InputTab, input: ActionInput, handle: number): Promise<Note[] | Failure> {
  const patience = Math.max(0, WAITS.waitStep - tab.timeInCall());
  const outcome = await within(tab.clock, Math.max(patience, 500), tab.host('outcomeOf', { handle }));
  return outcome
    ? present(tab, input, outcome, true)
    : failure('timeout', 'It has given no result yet, and is still at work. Look again before you repeat it.');
}
