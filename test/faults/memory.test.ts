import { queryObjects } from 'node:v8';
import { expect, onTestFinished, test } from 'vitest';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { TabRuntime } from '../../engine/kernel/tab-runtime.ts';
import { openEngine } from '../../engine/open-engine.ts';
import { click, drive, useBrowser } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const open = useBrowser();
const PAGES = { '/': `<button onclick="window.open('/help')">Help</button>`, '/help': '<h1>Help desk</h1>' };
const ROUNDS = 4;

/** Counts after a full collection. */
const tabsInMemory = () => queryObjects(TabRuntime, { format: 'count' });

/** The first round makes whatever is kept only as the latest of its kind. */
async function tabsKeptBy(round) {
  await round();
  const before = tabsInMemory();
  for (let done = 0; done < ROUNDS; done++) await round();
  return tabsInMemory() - before;
}

test('a closed tab is not kept in memory', async () => {
  const page = await open(PAGES);
  const kept = await tabsKeptBy(async () => {
    expect(await page.act(click('"Help"'))).toContain('# Help desk');
    expect((await page.call('navigate', { tab: page.last.tab, close: true })).status).toBe('ok');
  });
  expect(kept).toBeLessThanOrEqual(0);
});

test('a shared browser does not keep the tabs of a client that has left', async () => {
  const shared = shareBrowser({ headless: true });
  const site = await serveSite(PAGES);
  onTestFinished(() => Promise.all([shared.close(), site.close()]));
  const kept = await tabsKeptBy(async () => {
    const engine = openEngine({ settings: { headless: true }, connector: shared.connector() });
    expect((await drive(engine, site).go()).text).toContain('button "Help"');
    await engine.close();
  });
  expect(kept).toBeLessThanOrEqual(0);
});
