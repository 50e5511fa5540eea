import type { NodeAddress } from '../../core/action.ts';
import { within } from '../../core/clock.ts';
import type { OpenDialog } from '../../core/facts.ts';
import type { Handoff } from '../../core/handoff.ts';
import { cut } from '../../core/text.ts';
import { originOf } from '../../core/url.ts';
import type { HandoffReason } from '../../machines/tab/types.ts';
import { screenshot } from '../../perception/queries/screenshot.ts';
import { quote } from '../../policy/fence.ts';
import { describeHold } from '../../policy/hold-words.ts';
import type { TabRuntime } from './tab-runtime.ts';

const PICTURE_PATIENCE = 2_000;
const PICTURE_MARGIN = 160;

const REQUESTS = {
  question: 'The agent asks',
  takeover: 'The agent asks you to take over',
  pick: 'The agent asks you to point at an element',
};

async function pictureOf(tab: TabRuntime, element: NodeAddress | undefined): Promise<string | undefined> {
  const taking = screenshot(tab, { element, margin: PICTURE_MARGIN, outlined: true });
  return (await within(tab.clock, PICTURE_PATIENCE, taking).catch(() => undefined))?.data;
}

/** What the human is shown. */
export async function prepareHandoff(
  tab: TabRuntime,
  reason: HandoffReason | undefined,
  dialog: OpenDialog | undefined,
): Promise<Handoff> {
  if (!reason) throw new Error('Nothing waits for a human.');
  const common = { id: tab.kernel.nextId('h'), tab: tab.id, origin: originOf(tab.tree.main.url) };
  if (reason.for === 'step') {
    const { kind, facts, element } = reason;
    // A page that a dialog blocks cannot be pictured.
    const picture = dialog ? undefined : await pictureOf(tab, element);
    return { ...common, kind, origin: facts.origin, ...describeHold(kind, facts, reason.rule), picture };
  }
  if (reason.for === 'auth') {
    const message = `${reason.origin} asks for a user name and password.`;
    return { ...common, kind: 'password', origin: reason.origin, httpAuth: true, message };
  }
  const { for: kind, byHuman } = reason;
  if (byHuman) {
    const message = kind === 'pick' ? 'Point at an element.' : 'You have taken over this tab.';
    return { ...common, kind, takenOver: kind === 'takeover', message };
  }
  const question = reason.question && cut(reason.question, 2_000);
  const where = common.origin === 'null' ? '' : ` (on ${common.origin})`;
  return { ...common, kind, question, message: `${REQUESTS[kind]}${where}${question ? `: ${quote(question)}` : '.'}` };
}
