import { expect, onTestFinished, test } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { WAITS } from '../../core/limits.ts';
import { openEngine } from '../../engine/open-engine.ts';
import { click, drive } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const HOST = 'shop.example.com';

/** A page that Chrome takes for one on the internet, with a button that asks a server on this computer. */
async function openShop({ answer = (response) => response.end('Printer ready'), owned = true, flags = [] }) {
  const local = await serveSite({
    '/': (_, response) => answer(response.setHeader('access-control-allow-origin', '*')),
  });
  const site = await serveSite({
    '/': `<button onclick="fetch('${local.other}').then((r) => r.text()).then((text) => this.after(text), () => {})">Print</button>`,
  });
  const address = new URL(site.other).host;
  const chromeArgs = [
    `--host-resolver-rules=MAP ${HOST}:80 ${address}, MAP ${HOST} ${address}`,
    ...flags.map((flag) => flag.replace('ADDRESS', address)),
  ];
  const connector = async () => ({ ...(await launchChrome({ headless: true, chromeArgs })), owned });
  const page = drive(openEngine({ settings: {}, connector }), site);
  onTestFinished(() => Promise.all([page.engine.close(), site.close(), local.close()]));
  await page.go(`http://${HOST}/`);
  return page;
}

test('a public page reaches this computer only once a human has granted that', async () => {
  const page = await openShop({
    flags: ['--ip-address-space-overrides=ADDRESS=public', `--unsafely-treat-insecure-origin-as-secure=http://${HOST}`],
  });
  expect(await page.act(click('"Print"'))).toContain('asked for local-network-access, which was denied');
  const asked = [];
  const { text } = await page.call(
    'act',
    { actions: [{ do: 'set', target: 'permission', text: 'local-network-access' }, click('"Print"')] },
    { onHandoff: async ({ kind }) => asked.push(kind) && { outcome: 'approve' } },
  );
  expect(asked).toEqual(['account']);
  expect(text).toContain('Printer ready');
});

test("in a person's browser, such a request that stays unanswered may be waiting for them", async () => {
  const page = await openShop({ owned: false, answer: () => {} });
  const { afterAction } = WAITS;
  WAITS.afterAction = 500;
  onTestFinished(() => void Object.assign(WAITS, { afterAction }));
  expect((await page.attempt(click('"Print"'))).text).toContain("Chrome may be asking the browser's owner");
});

test('a site with no HTTPS that Chrome asks about is told as that', async () => {
  const page = await openShop({ flags: ['--enable-features=HttpsFirstBalancedMode,HttpsFirstBalancedModeAutoEnable'] });
  expect(page.last.text).toMatch(/^failed 1: unreachable.*no HTTPS.*takeover/);
});
