import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { click, drive, startEngine, type, useBrowser } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { tapped } from '../support/wire-tap.ts';

const PAGE = `<button style="position: fixed; inset: 0 auto auto 0; width: 90px; height: 40px" onclick="did('mine')">Mine</button>
  <p style="margin-top: 60px"><button>Pay $5 now</button> <input type="checkbox" aria-label="On" checked></p>`;

test.each([
  ['is held', click('"Pay $5 now"'), 'handoff'],
  ['turns out not to fit its element', type('"Pay $5 now"', 'text'), 'failed'],
  ['has nothing to do', { do: 'check', target: 'checkbox "On"' }, 'ok'],
])("a step that %s leaves the page open to a person's clicks", async (_, step, status) => {
  let asPerson;
  const connector = tapped((command, send) => {
    if (command.method === 'Page.navigate')
      asPerson = (id, params) => send({ id, method: 'Input.dispatchMouseEvent', params, sessionId: command.sessionId });
    send(command);
  });
  const site = await serveSite({ '/': PAGE });
  const page = drive(await startEngine({}, { connector }), site);
  onTestFinished(() => page.engine.close().then(site.close));
  await page.go();
  expect((await page.attempt(step)).status).toBe(status);
  for (const [at, type] of ['mousePressed', 'mouseReleased'].entries())
    asPerson(900_000 + at, { type, x: 20, y: 20, button: 'left', clickCount: 1 });
  await page.saw('mine');
});

const open = useBrowser();

test('text for a frame does not land in the page around it, when that takes the focus', async () => {
  const page = await open({
    '/': `<input id="own" oninput="did(value)"> <iframe src="/inner"></iframe>`,
    '/inner': `<input aria-label="Note" oninput="value.length === 2 && parent.own.focus()">`,
  });
  expect((await page.attempt(type('"Note"', 'for the frame'))).code).toBe('not-applied');
  await page.saw();
});

test('the journal says which rule held a step, and on what words', async () => {
  const record = `${process.env.REINS_HOME}/held.jsonl`;
  const page = await open(PAGE, { record });
  await page.attempt(click('"Pay $5 now"'));
  await page.engine.close();
  expect(readFileSync(record, 'utf8')).toContain('"verdict":{"rule":"its label says so","words":"Pay"}');
});

test('keys are still kept from another field after more than ten seconds of typing', async () => {
  const slow = 'for (const end = Date.now() + 300; Date.now() < end; ); if (value.length === 36) other.focus()';
  const page = await open(`<input aria-label="Note" oninput="${slow}"> <input id="other" oninput="did(value)">`);
  expect((await page.attempt(type('"Note"', 'a'.repeat(40)))).code).toBe('not-applied');
  await page.saw();
});
