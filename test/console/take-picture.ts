// Makes docs/console.png: npm run picture. It needs ImageMagick.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { serveHandoffs } from '../../console/serve-handoffs.ts';
import { serveConsole } from '../../console/viewer.ts';
import { openEngine } from '../../engine/open-engine.ts';
import { useScratchHome } from '../../fixtures/scratch-home.ts';
import { CHECKOUT } from '../support/checkout.ts';
import { serveSite } from '../support/site.ts';

await useScratchHome();
const site = await serveSite({ '/checkout': CHECKOUT });
const engine = openEngine({ settings: { headless: true }, name: 'Shopping agent' });
serveHandoffs(engine, { quiet: true });
const server = await serveConsole();
const browser = await chromium.launch({ executablePath: await findChrome() });
try {
  await engine.call('navigate', { url: `${site.origin}/checkout` });
  const note = { do: 'type', target: '"Note for the driver"', text: 'Leave it at the gate' };
  await engine.call('act', {
    actions: [note, ...['"Tuesday"', '"Pay now"'].map((target) => ({ do: 'click', target }))],
  });
  const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  await page.goto(server.address);
  await page.getByRole('button', { name: 'Approve' }).click({ trial: true });
  await page.locator('.thumbnail img').waitFor();
  const small = ['+dither', '-colors', '255', '-strip'];
  execFileSync('convert', ['-', ...small, 'PNG8:docs/console.png'], { input: await page.screenshot() });
} finally {
  await Promise.all([browser.close(), engine.close(), server.close()]);
  site.close();
}
