/** Masked pictures that are for a person, and never reach the model. */
import { sleep, within } from '../../core/clock.ts';
import { cut } from '../../core/text.ts';
import { isShooting, type Shot, screenshot } from '../../perception/queries/screenshot.ts';
import type { KernelContext } from './context.ts';
import type { Input } from './io.ts';
import type { TabRuntime } from './tab-runtime.ts';

const PATIENCE = 3_000;
const RETRY = 50;
const TITLE_PATIENCE = 300;
const LONGEST_TITLE = 200;

const isFrozen = ({ dialog, gate, isCrashed, hung }: TabRuntime) =>
  dialog || gate.holdsPage || isCrashed || hung.size > 0;

/** The picture's name. It is dropped if input or a new document may have brought a secret after the covering. */
async function take(tab: TabRuntime, shot: Shot): Promise<string | undefined> {
  const { kernel, tree } = tab;
  if (isFrozen(tab) || tab.humanIsHere) return undefined;
  const name = kernel.nextId('p');
  const scene = () => [tab.work.round, tab.humanIsHere, ...tree.all.map(({ doc }) => doc)].join();
  const before = scene();
  const capture: Shot['capture'] = async (params) => {
    await kernel.ports.host('takePicture', { session: tree.main.session.id, name, params });
    return { data: name };
  };
  const taken = await within(tab.clock, PATIENCE, screenshot(tab, { ...shot, capture })).catch(() => undefined);
  return scene() === before ? taken?.data : undefined;
}

/** A page that does not answer goes by the title that it last had. */
export async function pageOf(tab: TabRuntime): Promise<{ title: string; url: string }> {
  const { main } = tab.tree;
  const asking = main.knownWorld && !isFrozen(tab) ? within(tab.clock, TITLE_PATIENCE, main.call('title')) : undefined;
  const title = (await asking?.catch(() => undefined)) ?? tab.perceiver.titleOf(main.doc);
  return { title: cut(title, LONGEST_TITLE), url: main.url };
}

/** Answers a person's wish to see a tab. It never makes the agent wait. */
export async function showTab(
  kernel: KernelContext,
  tab: TabRuntime | undefined,
  { ask, whole }: Extract<Input, { kind: 'picture' }>,
): Promise<void> {
  if (!tab?.session) return kernel.ports.emit({ kind: 'picture', ask });
  const shot = whole ? { full: true, marks: tab.heldElement && [{ ...tab.heldElement, ref: '' }] } : { asShown: true };
  const isBusy = () => tab.work.phase === 'input' || isShooting(tab);
  // The next live picture is due in a second, but the whole page is asked for only once.
  for (let waited = 0; whole && isBusy() && waited < PATIENCE; waited += RETRY) await sleep(tab.clock, RETRY);
  const name = isBusy() ? undefined : await take(tab, shot);
  const text = whole && !name ? tab.perceiver.lastRead : undefined;
  kernel.ports.emit({ kind: 'picture', ask, name, page: { ...(await pageOf(tab)), text } });
}

/** Gives the trace a picture of what a step has led to, if it keeps them. */
export async function pictureStep(tab: TabRuntime): Promise<void> {
  const name = await take(tab, { asShown: true });
  if (name) tab.kernel.ports.emit({ kind: 'picture', name, page: { title: '', url: tab.tree.main.url } });
}
