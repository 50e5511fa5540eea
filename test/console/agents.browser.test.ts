import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveHandoffs } from '../../console/serve-handoffs.ts';
import { WAITS } from '../../core/limits.ts';
import { installation } from '../cli/reins.ts';
import { click, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { buttonIn, place, useConsole } from './desk.ts';
import { colourAt, expectAccessible, isCover, overhear, pressByKeyboard } from './human.ts';

const { agentOn, openConsole, visit, open } = useConsole();
const PATIENT = { timeout: 15_000 };

const NOTES = {
  '/': `<title>Notes</title><input aria-label="Note"><input type="password" aria-label="PIN" ${place(100, 300)}>
    <button onclick="did('saved'); document.body.style.background = 'navy'; fetch('/notes', { method: 'POST' })">Keep</button>
    <p>Total: €9.00 <button onclick="did('paid')">Pay now</button>`,
  '/notes': '',
};
const KEEP = click('"Keep"');

test("an agent's picture follows it with its secrets covered and takes no control, beside its steps, writes and tokens", async () => {
  const agent = await agentOn(NOTES, '<i id=planted>Cursor', (site) => ({
    secrets: { PIN: { value: 'made-up-77', origins: [site.origin] } },
  }));
  const { page } = await openConsole();
  const section = page.getByRole('region', { name: '<i id=planted>Cursor', exact: true });
  const picture = section.getByRole('img');
  await picture.waitFor();
  expect(await agent.act(type('"Note"', 'Oats'), type('"PIN"', '{{PIN}}'), KEEP)).toContain('"Note" = "Oats"');
  await expect.poll(async () => (await colourAt(picture, 600, 600).catch(() => []))[0], PATIENT).toBeLessThan(30);
  expect(isCover(await colourAt(picture, 150, 320))).toBe(true);
  expect(await section.innerText()).toMatch(
    /Sent POST \/notes: 200.*Clicked “Keep”.*Typed a secret.*“Oats”.*1 write · \d+ tokens/s,
  );
  expect(await page.content()).not.toContain('made-up-77');
  expect(await page.locator('#planted').count()).toBe(0);
  await picture.click();
  await expectAccessible(page, 'enlarged');
  await page
    .getByRole('dialog')
    .getByRole('img')
    .click({ position: { x: 200, y: 20 } });
  await agent.saw('saved');
  expect(await agent.act({ do: 'hover', target: '"Keep"' })).toContain('no change');
});

test('Pause ends the batch at its step, and later calls wait for Resume', async () => {
  const agent = await agentOn(NOTES);
  const { page, button } = await openConsole();
  const batch = agent.attempt({ do: 'wait', text: 'Never' }, KEEP);
  await page.getByText('working', { exact: true }).waitFor();
  await pressByKeyboard(page, button('Pause'));
  expect((await batch).text).toMatch(/^failed 1: human-in-control. The human has paused you/);

  const { human } = WAITS;
  onTestFinished(() => void Object.assign(WAITS, { human }));
  Object.assign(WAITS, { human: 100 });
  expect((await agent.go()).text).toMatch(/^failed 1: human-in-control.*nothing was run/);
  Object.assign(WAITS, { human });
  const keeping = agent.attempt(KEEP);
  await agent.saw();
  await pressByKeyboard(page, button('Resume'));
  expect((await keeping).status).toBe('ok');
  await agent.saw('saved');
});

test('Pause leaves a card to be answered, and Stop refuses it and every call', async () => {
  const agent = await agentOn(NOTES);
  const { page, button } = await openConsole();
  await agent.attempt(click('"Pay now"'));
  await button('Pause').click();
  await expect.poll(() => button('Approve').isEnabled(), PATIENT).toBe(true);
  await button('Stop').click();
  await page.getByText('Refused.').waitFor();
  expect((await agent.call('read', {})).text).toMatch(/^failed 1: human-in-control. The human stopped you/);
  await button('Resume').click();
  await page.getByText('idle', { exact: true }).waitFor();
  expect((await agent.call('ask', { handoff: 'h1' })).status).toBe('denied');
  await agent.saw();
});

test('Take over needs no handoff', async () => {
  const agent = await agentOn(NOTES);
  const { page, button } = await openConsole();
  await pressByKeyboard(page, button('Take over'));
  await page.getByLabel('Live view of the tab').waitFor();
  expect((await agent.attempt(KEEP)).code).toBe('human-in-control');
  await buttonIn(page.getByRole('dialog'))('Hand back').click();
  await page.getByText('Nothing waits for you').waitFor();
  await agent.act(KEEP);
});

test("no second console opens beside one that is open, until that one's process has gone", async () => {
  const agent = await open(NOTES, {});
  const stderr = overhear();
  onTestFinished(serveHandoffs(agent.engine).close);
  const { server, button } = await openConsole();
  await button('Pause').waitFor();
  await agent.attempt(click('"Pay now"'));
  await button('Approve').waitFor();
  expect(stderr.text()).toBe('');
  await server.close();
  await buttonIn(await visit(await stderr.address()))('Approve').click();
  await agent.saw('paid');
});

test('reins console lists the agents of other processes under their own names, those that start later too', async () => {
  const reins = installation();
  const site = await serveSite(NOTES);
  const opened = join(reins.folder, 'opened');
  writeFileSync(join(reins.folder, 'browser'), `#!/bin/sh\necho "$1" > "${opened}"`);
  chmodSync(join(reins.folder, 'browser'), 0o755);
  const host = await reins.stdio();
  const child = reins.start(['console'], { BROWSER: join(reins.folder, 'browser') });
  onTestFinished(async () => {
    child.kill();
    await Promise.all([host.client.close(), reins.run(['stop'])]);
    site.close();
    reins.remove();
  });
  expect(String(await once(child.stdout, 'data'))).not.toContain('token');
  const page = await visit(
    await vi.waitUntil(() => existsSync(opened) && readFileSync(opened, 'utf8').trim(), PATIENT),
  );
  await page.getByRole('heading', { name: 'host' }).waitFor();
  await reins.run(['navigate', site.origin, '--headless']);
  await reins.run(['act', 'click "Pay now"']);
  expect(await page.locator('.card').innerText()).toMatch(/^Shell/);
  await buttonIn(page)('Approve').click();
  await expect.poll(() => site.deeds, PATIENT).toEqual(['paid']);
  await host.client.close();
  await page.getByRole('heading', { name: 'host' }).waitFor({ state: 'detached' });

  const unseen = await reins.run(['console']);
  expect(unseen).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('only at a terminal') });
});
