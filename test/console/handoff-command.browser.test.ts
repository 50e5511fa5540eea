import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { withHandoffCommand } from '../../console/handoff-command.ts';
import { installation } from '../cli/reins.ts';
import { click, drive, type, useBrowser } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { overhear } from './human.ts';

const open = useBrowser();
const reins = installation();
const at = (name) => join(reins.folder, name);
afterAll(reins.remove);

const SHOP = `<input type="password" aria-label="Password" onchange="did(this.value)">
  <p>Total: €49.00 $(touch planted) <button onclick="did('paid')">Pay now</button>`;
const PAY = click('"Pay now"');

async function agentWith(command) {
  const { engine, site } = await open(SHOP, (site) => ({
    secrets: { KEY: { value: 'made-up-77', origins: [site.origin] } },
  }));
  return drive(withHandoffCommand(engine, command), site);
}

test('the command gets the handoff with no secret, and its word answers within the call', async () => {
  const agent = await agentWith(`cat > "${at('got.json')}"; printf ' Approve\\r\\n'`);
  expect((await agent.attempt(type('"Password"', '{{KEY}}'), PAY)).text).toMatch(/^ok\nThe human approved h1/);
  await agent.saw('made-up-77', 'paid');
  const got = readFileSync(at('got.json'), 'utf8');
  expect(JSON.parse(got)).toMatchObject({ id: 'h1', kind: 'payment', message: expect.stringContaining('€49.00') });
  expect(got).not.toMatch(/made-up|token|"picture"/);
});

test('it answers a question in JSON', async () => {
  const agent = await agentWith(`echo '{"outcome": "text", "text": "Size 43"}'`);
  expect((await agent.call('ask', { question: 'Which size?' })).data.answer).toBe('Size 43');
});

test.each([
  ['true', /^$/],
  [`echo '{"id": "sent"}'`, /^$/],
  ['echo do not approve', /^$/],
  ['echo approve; exit 3', /h1: it ended with exit code 3\. It stays open/],
  [`echo '{"outcome": "text", "text": "made-up"}'`, /"text" does not fit a handoff of the kind payment/],
])('%s leaves it open', async (command, said) => {
  const agent = await agentWith(command);
  const stderr = overhear();
  expect((await agent.attempt(PAY)).status).toBe('handoff');
  expect(stderr.text()).toMatch(said);
  await agent.saw();
});

test('what it has started ends once the handoff is answered elsewhere', async () => {
  const agent = await agentWith(
    `(trap 'touch "${at('ended')}"; exit' TERM; touch "${at('began')}"; sleep 50 & wait); echo approve`,
  );
  const paying = agent.attempt(PAY);
  await vi.waitUntil(() => existsSync(at('began')), 15_000);
  agent.engine.handoffControl.answer('h1', { outcome: 'refuse' });
  expect((await paying).status).toBe('denied');
  await vi.waitUntil(() => existsSync(at('ended')), 15_000);
});

test("the manual's recipe reaches a stand-in for the service, and brings its answer back", async () => {
  const [, recipe] = /```js\n(\/\/ ask-phone\.mjs.*?)```/s.exec(readFileSync('docs/console.md', 'utf8'));
  writeFileSync(at('ask-phone.mjs'), recipe);
  let published;
  const site = await serveSite({
    '/': SHOP,
    '/topic': async (request, response) => {
      const [, answers] = /Approve, (\S+),/.exec(request.headers.actions);
      site.pages[`${new URL(answers).pathname}/raw`] = (_, stream) => stream.write('\napprove\n');
      published = { body: await text(request), title: request.headers.title };
      response.end('{}');
    },
  });
  const host = await reins.stdio(['--on-handoff', `"${process.execPath}" ask-phone.mjs ${site.origin}/topic`]);
  onTestFinished(() => host.client.close().then(site.close));
  await host.call('navigate', { url: site.origin });
  expect((await host.act(PAY)).text).toMatch(/^ok/);
  expect(published).toMatchObject({ body: expect.stringMatching(/^host: .*€49\.00/), title: 'Reins: payment' });
  await expect.poll(() => site.deeds).toEqual(['paid']);
  expect(existsSync(at('planted'))).toBe(false);
});
