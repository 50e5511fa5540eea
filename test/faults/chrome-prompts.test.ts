import { expect, test } from 'vitest';
import { click, press, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const PROMPTS = {
  'a passkey': `navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })`,
  'opening a program': `location = 'some-program://meeting/7'`,
};

test.each(Object.entries(PROMPTS))("input that is lost behind Chrome's prompt for %s is not ok", async (_, code) => {
  const page = await open(
    {
      '/': `<button onclick="${code}" onkeydown="did(event.key)">Start</button><input aria-label=Note>`,
      '/calm': '<input aria-label=Note>',
    },
    {},
  );
  await page.act(click('"Start"'));
  const lost = /^failed 1: not-applied. The input did not reach the page.*Chrome's own prompts/;
  await expect.poll(async () => (await page.attempt(press('Shift'))).text, { timeout: 10_000 }).toMatch(lost);
  for (const step of [
    press('a'),
    type('"Note"', 'a'),
    click('"Note"'),
    { do: 'click', x: 100, y: 100 },
    { do: 'drag', target: '"Start"', x: 50 },
  ])
    expect((await page.attempt(step)).text).toMatch(lost);
  expect(page.site.deeds).not.toContain('a');
  await page.go(`${page.site.other}/calm`);
  await page.act(type('"Note"', 'a'));
});
