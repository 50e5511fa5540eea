import { afterAll, expect, onTestFinished, test } from 'vitest';
import { faultyBrowser } from '../../fixtures/faulty-browser.ts';
import { FAULTY_PAGES } from '../../fixtures/faulty-pages.ts';
import { click, drive, shortenScriptLimit, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const browser = faultyBrowser();
const engine = await startEngine({}, { connector: browser.connector });
afterAll(() => engine.close());

async function open(markup, more = {}) {
  const site = await serveSite({ ...FAULTY_PAGES, '/': markup, '/never': () => {}, ...more });
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.go();
  return page;
}

async function expectRecovery(page) {
  expect((await page.go('/calm')).text).toMatch(/^ok.*# Calm/s);
  expect(await page.act(click('"Count"'))).toContain('Count 1');
}

test('a crash during a batch is named, nothing is repeated, and the calls behind it fail', async () => {
  const page = await open(`<button onclick="did('pressed'); fetch('/never')">Go</button>`);
  const calls = [page.attempt(click('"Go"'), click('"Go"')), page.attempt(click('"Go"')), page.call('read', {})];
  await page.saw('pressed');
  browser.crash();
  expect((await Promise.all(calls)).map(({ code }) => code)).toEqual(['crashed', 'crashed', 'crashed']);
  expect((await page.go('reload')).text).toContain('button "Go"');
  await page.saw('pressed');
  await expectRecovery(page);
});

test('a crashed tab can be closed', async () => {
  const page = await open('<h1>Start</h1>');
  const { tab } = await page.call('navigate', { tab: 'new', url: `${page.site.other}/calm` });
  browser.crash();
  await expect.poll(async () => (await page.call('read', {})).code, { timeout: 10_000 }).toBe('crashed');
  expect((await page.call('navigate', { close: true })).text).toMatch(new RegExp(`^ok\n${tab} closed`));
});

test('a crashed frame leaves the page around it usable', async () => {
  const page = await open(`${FAULTY_PAGES['/calm']}<iframe src=THERE/framed?1></iframe>`);
  const framed = page.ref('button "Frame 1"');
  browser.crash('iframe');
  await expect.poll(async () => (await page.call('read', {})).text, { timeout: 10_000 }).not.toContain('Frame 1');
  expect(await page.act(click('"Count"'))).toContain('Count 1');
  expect((await page.attempt(click(framed))).status).toBe('failed');
  expect((await page.call('screenshot', {})).status).toBe('ok');
});

test('a script that holds the page is reported and left to finish, and no later step runs', async () => {
  const page = await open(
    `${FAULTY_PAGES['/calm']}<button onclick="for (const end = Date.now() + 9000; Date.now() < end; ); did('saved')">Sum</button>`,
  );
  expect(await page.attempt(click('"Sum"'), click('"Count"'))).toMatchObject({ code: 'unresponsive', step: 1 });
  expect(await page.act(click('"Count"'))).toContain('Count 1');
  await page.saw('saved');
});

test('going back does not end a script that spins, and a reload does', async () => {
  shortenScriptLimit();
  const page = await open(FAULTY_PAGES['/spin']);
  expect((await page.attempt(click('"Spin"'))).code).toBe('unresponsive');
  expect((await page.go('back')).code).toBe('unresponsive');
  expect((await page.go('reload')).text).toMatch(/^ok.*was stopped/s);
  expect(await page.act(click('"Count"'))).toContain('Count 1');
});

test.each([
  ['as it loads', '<h1>Busy</h1><script>for (;;);</script>'],
  ['in promises', '<script>onload = async () => { for (;;) await 0 }</script>'],
  ['again and again', '<script>setInterval(() => { for (;;); })</script>'],
])('a page that spins %s is reported, and can be left', async (_, markup) => {
  shortenScriptLimit();
  const page = await open(markup);
  expect(page.last.text).toMatch(/^failed 1: unresponsive.*still running/);
  await expectRecovery(page);
});

test('a frame that spins beside the work fails no step and no screenshot', async () => {
  const page = await open(
    `<iframe src=THERE/advert></iframe><button onclick="window.told ||= !frames[0].postMessage(1, '*')">Go</button>`,
    {
      '/advert': 'Advert<script>onmessage = () => { for (;;); }</script>',
    },
  );
  const told = async () => page.act(click('"Go"'));
  await expect.poll(told, { timeout: 40_000 }).toContain('(does not answer)');
  expect((await page.call('screenshot', {})).image).toBeDefined();
});

test('slow key handlers are not taken for a spinning page', async () => {
  shortenScriptLimit();
  const page = await open(
    `<input aria-label=Note onkeydown="for (const end = performance.now() + 200; performance.now() < end;);">`,
  );
  expect(await page.act(type('textbox "Note"', 'abcde'.repeat(3)))).toContain('abcde'.repeat(3));
});

test('a page that waits on a synchronous request is not taken for a spinning one', async () => {
  shortenScriptLimit();
  const page = await open(`<button>Go</button><script>$('button').onclick = () => { const x = new XMLHttpRequest();
    x.open('GET', '/wait?ms=3000&say=Loaded', false); x.send(); $('button').textContent = x.responseText }</script>`);
  expect(await page.act(click('"Go"'))).toContain('Loaded');
});

test('a browser that is killed between calls is told of, and old refs act nowhere', async () => {
  const page = await open(FAULTY_PAGES['/calm']);
  const count = page.ref('button "Count"');
  browser.kill();
  await expect.poll(() => engine.actor.getSnapshot().value, { timeout: 10_000 }).toBe('disconnected');
  expect((await page.go('/calm')).text).toMatch(/^ok\nThe browser was lost/);
  expect((await page.attempt(click(count))).code).toBe('stale-ref');
});

test('a form whose server is slow is not taken for a script', async () => {
  shortenScriptLimit();
  const page = await open('<form method=post action="/wait?ms=3500&say=Kept"><button>Continue</button></form>');
  expect(await page.act(click('"Continue"'))).toContain('Kept');
});
