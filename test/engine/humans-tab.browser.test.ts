import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchWithPort, PATIENCE, wire } from '../cdp/wire.ts';
import { click, drive, shortenScriptLimit, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

let chrome;
let owner;
beforeAll(async () => {
  chrome = await launchWithPort();
  owner = wire(chrome.transport);
});
afterAll(() => chrome.transport.close());

/** A tab that a person has opened and the agent has read once, and the person's own hands in it. */
async function humansTab(markup) {
  const site = await serveSite({ '/': markup, '/calm': '<h1>Calm</h1>' });
  const { targetId } = await owner.send('Target.createTarget', { url: site.origin });
  const { sessionId } = await owner.send('Target.attachToTarget', { targetId, flatten: true });
  await owner.send('Page.enable', {}, sessionId);
  const page = drive(await startEngine({ cdp: chrome.http }), site);
  onTestFinished(async () => {
    await page.engine.close();
    await owner.send('Target.closeTarget', { targetId });
    site.close();
  });
  const row = new RegExp(`^(t\\d+) .*${site.origin}`, 'm');
  const listed = async () => row.exec((await page.call('navigate', { tab: 'list' })).text)?.[1];
  await expect.poll(listed, PATIENCE).toBeDefined();
  await page.call('navigate', { tab: await listed() });
  await page.call('read', {});
  const human = {
    runs: (code) => owner.send('Runtime.evaluate', { expression: `setTimeout(() => { ${code} })` }, sessionId),
    sees: (message) => owner.event('Page.javascriptDialogOpening', (params) => params.message === message),
    accepts: () => owner.send('Page.handleJavaScriptDialog', { accept: true }, sessionId),
  };
  return { page, human };
}

test.each(['alert', 'confirm', 'prompt'])(
  "a person's own %s is left to them, whatever the agent calls",
  async (kind) => {
    const { page, human } = await humansTab('<button>Go</button>');
    await human.runs(`${kind}('Your ${kind}'); did('answered')`);
    await human.sees(`Your ${kind}`);
    await sleep(100);
    expect((await page.call('navigate', {})).text).toMatch(new RegExp(`human's to answer.*Your ${kind}`, 's'));
    const calls = [
      ['read', {}],
      ['navigate', { url: 'reload' }],
      ['navigate', { close: true }],
      ['act', { actions: [{ do: 'dismiss' }] }],
    ];
    for (const [tool, args] of calls) expect((await page.call(tool, args)).code).toBe('dialog-open');
    await page.saw();
    await human.accepts();
    await page.saw('answered');
    await page.act(click('"Go"'));
  },
);

test("the dialogs of the agent's own step are the agent's there too", async () => {
  const { page } = await humansTab(`<button onclick="alert('Look'); did(confirm('Go on?'))">Go</button>`);
  expect(await page.act(click('"Go"'), { do: 'accept' })).toContain('alert dialog, closed: "Look"');
  await page.saw('true');
});

test("a person's long script is ended by no call", async () => {
  shortenScriptLimit();
  const { page, human } = await humansTab('<h1>Sums</h1>');
  let isOver = false;
  page.site.pages['/over'] = (_, response) => response.end(isOver ? 'yes' : '');
  await human.runs(`const isOver = () => { const ask = new XMLHttpRequest(); ask.open('GET', '/over', false); ask.send(); return ask.response };
    do for (const end = performance.now() + 400; performance.now() < end; ); while (!isOver()); did('finished')`);
  await sleep(100);
  expect((await page.call('read', {})).text).toMatch(/^failed 1: unresponsive.*cannot end it in this tab/);
  expect((await page.go('/calm')).code).toBe('unresponsive');
  isOver = true;
  await page.saw('finished');
  expect((await page.call('read', {})).text).toContain('# Sums');
});

test('in a tab that Reins opened there, navigate ends a script', async () => {
  shortenScriptLimit();
  const { page } = await humansTab('');
  page.site.pages['/spin'] = '<button onclick="for (;;);">Spin</button>';
  await page.call('navigate', { tab: 'new', url: `${page.site.other}/spin` });
  expect((await page.attempt(click('"Spin"'))).code).toBe('unresponsive');
  expect((await page.go(`${page.site.other}/calm`)).text).toContain('# Calm');
  await page.call('navigate', { close: true });
});
