import { createWebSocketReceiver } from '@statelyai/inspect';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createMachine } from 'xstate';
import { chartOf } from '../../console/charts/chart.ts';
import { openInspector } from '../../console/inspector.ts';
import { replay } from '../../engine/journal/replay.ts';
import { launch } from '../../index.ts';
import { batchMachine } from '../../machines/batch/machine.ts';
import { browserMachine } from '../../machines/browser/machine.ts';
import { frameMachine } from '../../machines/frame.ts';
import { tabMachine } from '../../machines/tab/machine.ts';
import { installation } from '../cli/reins.ts';
import { expectAccessible, overhear, useHumanBrowser } from '../console/human.ts';
import { click } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { entriesOf, logOf, useFolder } from './journals.ts';

const visit = useHumanBrowser();
const { fresh, save } = useFolder();
const PATIENT = { timeout: 20_000 };

/** Stately's own receiver, on the relay at a page's address. */
function receive(address) {
  const messages = [];
  createWebSocketReceiver({ server: address.replace('http:', 'ws:') }).subscribe((message) => messages.push(message));
  return messages;
}

async function inspectedReplay(name) {
  const inspector = await openInspector();
  onTestFinished(inspector.close);
  await replay(save(logOf(name)), { inspect: inspector.inspect });
  return inspector.address;
}

/** The protocol sorts a definition's keys, so charts are compared as lists of their parts. */
const partsOf = ({ path, invokes, arrows, children }) => [
  `${path} ${invokes}`,
  ...arrows.flatMap(({ from, to, labels }) => ['', ...labels].map((label) => `${path}: ${from} ${to} ${label}`)),
  ...children.flatMap(partsOf),
];

const lit = (page) =>
  page
    .locator('.state:is(.atomic, .final)[data-active=true]')
    .evaluateAll((all) => all.map(({ dataset }) => dataset.state));

test("Stately's receiver, joining after a replay, gets all four machines whole, and each state of the batch", async () => {
  const messages = receive(await inspectedReplay('form'));
  await vi.waitUntil(() => messages.at(-1)?.snapshot?.value === 'closed', PATIENT);
  const actors = messages.filter(({ type }) => type === '@xstate.actor');
  for (const machine of [browserMachine, tabMachine, frameMachine, batchMachine]) {
    const definition = actors.map((actor) => JSON.parse(actor.definition)).find(({ id }) => id === machine.id);
    expect(partsOf(chartOf(createMachine(definition).root)).toSorted()).toEqual(
      partsOf(chartOf(machine.root)).toSorted(),
    );
  }
  const batches = actors.filter(({ name }) => name === 'batch').map(({ sessionId }) => sessionId);
  const told = messages.filter(({ type, sessionId }) => type === '@xstate.snapshot' && batches.includes(sessionId));
  // An actor is announced once it has started, and so after the states that it passes on the way.
  const journaled = entriesOf(logOf('form'))
    .filter(({ transition }) => transition?.actor.endsWith('/batch'))
    .filter(
      ({ transition }, at, all) => transition.event !== 'xstate.init' || all[at + 1].transition.event !== 'xstate.init',
    );
  const changes = (states) => states.filter((state, index) => state !== states[index - 1]);
  expect(changes(told.map(({ snapshot }) => snapshot.value))).toEqual(
    changes(journaled.map(({ transition }) => transition.state)),
  );
});

test('with the inspect option, the offline view lights the states of a live browser, and the run is recorded too', async () => {
  const site = await serveSite({ '/': '<button>Pay now</button>' });
  onTestFinished(site.close);
  const [stderr, record] = [overhear(), fresh()];
  const human = {};
  const browser = await launch({
    headless: true,
    inspect: true,
    record,
    onHandoff: () => new Promise((resolve) => Object.assign(human, { resolve })),
  });
  onTestFinished(browser.close);
  await browser.navigate({ url: site.origin });
  const address = await stderr.address();
  expect((await browser.navigate({ url: address })).code).toBe('blocked-origin');

  const page = await visit(address);
  const actor = (name) => page.getByRole('navigation').getByRole('button', { name });
  await actor(/^t1/).click();
  await expect.poll(() => lit(page), PATIENT).toContain('activity.idle');
  const paying = browser.act([click('button "Pay now"')]);
  await expect.poll(() => lit(page), PATIENT).toContain('activity.awaitingHuman.approval');
  await expectAccessible(page, 'inspector');
  await actor(/^batch/).click();
  await expect.poll(() => lit(page), PATIENT).toEqual(['handoff']);
  human.resolve(false);
  await expect.poll(() => lit(page), PATIENT).toEqual(['denied']);
  await paying;
  await browser.close();
  expect((await replay(record)).status).toBe('identical');
});

test('reins replay --inspect can be stepped through, and its page loads nothing from elsewhere', async () => {
  const reins = installation();
  const child = reins.start(['replay', save(logOf('handoff')), '--inspect']);
  onTestFinished(() => child.kill() && reins.remove());
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (said += chunk));
  await vi.waitUntil(() => said.includes('until Ctrl-C'), PATIENT);
  const address = /statecharts are at (\S+)/.exec(said)[1];
  const page = await visit(address);
  await page.getByRole('button', { name: 'Open Stately inspector' }).waitFor();
  await page
    .getByRole('list', { name: 'Calls' })
    .getByRole('button', { name: /handoff/ })
    .first()
    .click();
  await page.getByRole('button', { name: /transitions$/ }).click();
  const timeline = page.getByRole('region', { name: 'Timeline' });
  await timeline
    .getByRole('button', { name: /^batch .*gating$/ })
    .last()
    .click();
  expect(await lit(page)).toEqual(['gating']);
  await timeline.getByRole('button', { name: 'Next', exact: true }).click();
  expect(await lit(page)).toEqual(['handoff']);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin),
  );
  expect(loaded).toEqual([]);
});

test("one click hands the log to Stately's hosted inspector, for which a local page stands in", async () => {
  const page = await visit(await inspectedReplay('slow-request'));
  const body = `<script>got = []; onmessage = ({ data }) => got.push(data);
    opener.postMessage({ type: '@statelyai.connected' }, '*')</script>`;
  await page.context().route('https://stately.ai/**', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.getByText('Loads from stately.ai').waitFor();
  const [hosted] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByRole('button', { name: 'Open Stately inspector' }).click(),
  ]);
  await hosted.waitForFunction(() => globalThis.got?.at(-1)?.snapshot?.value === 'closed');
  expect(await hosted.evaluate(() => got[0])).toMatchObject({ type: '@xstate.actor', name: 'browser' });
});
