import type { NodeAddress } from '../../core/action.ts';
import { within } from '../../core/clock.ts';
import type { Hold } from '../../core/gate.ts';
import type { Handoff } from '../../core/handoff.ts';
import { cut } from '../../core/text.ts';
import { originOf } from '../../core/url.ts';
import type { HandoffInput } from '../../machines/tab/types.ts';
import { describeHold } from '../../perception/format/card.ts';
import { screenshot } from '../../perception/queries/screenshot.ts';
import { deedOf } from '../../policy/deed.ts';
import { quote } from '../../policy/fence.ts';
import { mayGrant } from '../../policy/origins.ts';
import { pageOf } from './pictures.ts';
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

/** A step's stakes are read only where its control tells of a deed, so those of a request are read now. */
async function withStakes(tab: TabRuntime, hold: Hold): Promise<Hold> {
  const { facts, kind } = hold;
  if (!facts || (facts.stakes && kind !== 'payment')) return hold;
  const reading = (tab.work.frame ?? tab.tree.main).call('stakes', null, kind === 'payment');
  const stakes = await within(tab.clock, PICTURE_PATIENCE, reading).catch(() => undefined);
  return { ...hold, facts: { ...facts, stakes: stakes ?? facts.stakes } };
}

/** What the human is shown. */
export async function prepareHandoff(tab: TabRuntime, { reason, dialog, rules }: HandoffInput): Promise<Handoff> {
  if (!reason) throw new Error('Nothing waits for a human.');
  const common = {
    id: tab.kernel.nextId('h'),
    tab: tab.id,
    origin: originOf(tab.tree.main.url),
    page: await pageOf(tab),
  };
  tab.heldElement = reason.for === 'step' ? reason.element : undefined;
  tab.heldDeed = undefined;
  if (reason.for === 'step' || reason.for === 'request') {
    const { kind, origin } = reason.hold;
    // A page that a dialog blocks, or whose next document waits, can be neither read nor masked for a picture.
    const isOpen = !dialog && !tab.gate.holdsPage;
    const [hold, picture] = await Promise.all([
      isOpen && reason.for === 'request' ? withStakes(tab, reason.hold) : reason.hold,
      isOpen ? pictureOf(tab, tab.heldElement) : undefined,
    ]);
    tab.heldDeed = deedOf(hold);
    return {
      ...common,
      kind,
      origin,
      ...describeHold({ ...hold, mocked: tab.mocks.withBodies }),
      mayAllow: mayGrant(kind, origin, rules),
      picture,
    };
  }
  if (reason.for === 'auth') {
    const asks = tab.hasRefusedCredentials
      ? 'did not accept that user name and password'
      : 'asks for a user name and password';
    return { ...common, kind: 'password', origin: reason.origin, httpAuth: true, message: `${reason.origin} ${asks}.` };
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
