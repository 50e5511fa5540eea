import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchWithPort, PATIENCE, wire } from '../cdp/wire.ts';
import { click, drive, shortenScriptLimit, startEngine } from '../support/harness.ts';
import { GO, holding, withApi } from '../support/requests.ts';
import { serveSite } from '../support/site.ts';

let chrome;
let owner;
beforeAll(async () => {
  chrome = await launchWithPort();
  owner = wire(chrome.transport);
});
afterAll(() => chrome.transport.close());

/** A tab that a person has opened and the agent has read once, and the person's own hands in it. */
async function humansTab(markup, settings = {}) {
  const site = await serveSite(withApi({ '/': markup, '/calm': '<h1>Calm</h1>' }));
  const { targetId } = await owner.send('Target.createTarget', { url: site.origin });
  const { sessionId } = await owner.send('Target.attachToTarget', { targetId, flatten: true });
  await owner.send('Page.enable', {}, sessionId);
  const page = drive(await startEngine({ cdp: chrome.http, ...settings }), site);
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
    async clicks(x, y) {
      for (const type of ['mousePressed', 'mouseReleased'])
        await owner.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 }, sessionId);
    },
    opens: (url) => owner.send('Page.navigate', { url }, sessionId),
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

test.each([
  ['a click', ({ human }) => human.clicks(20, 20), 'DELETE /api/boats/7'],
  ['an address', ({ human, page }) => human.opens(`${page.site.origin}/api/delete?id=7`), 'GET /api/delete?id=7'],
])("what a person sends by %s is never held, and the agent's next step is", async (_, send, sent) => {
  const tab = await humansTab(`${GO(`fetch('/api/boats/7', { method: 'DELETE' })`)}<button>Idle</button>`, {
    writes: 'ask',
  });
  const { page } = tab;
  await page.act(click('"Idle"'));
  await send(tab);
  await expect.poll(() => page.site.api, PATIENCE).toEqual([sent]);
  page.site.api.length = 0;
  await page.go();
  await holding(page, click('"Go on"'));
});
