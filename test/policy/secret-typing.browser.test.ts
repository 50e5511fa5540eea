import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { drive, startEngine, type, useBrowser } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const SEED = 12;
/** No page, reply or message of Chrome's has any of these characters, so each one that turns up is a leak. */
const LETTERS = [...'ÞðħŋđŧŊĦ'];
const [SECRET] = fc
  .sample(fc.shuffledSubarray(LETTERS, { minLength: LETTERS.length }), { seed: SEED, numRuns: 1 })
  .map((letters) => letters.join(''));
const ANY_PART = new RegExp(LETTERS.flatMap((letter) => [letter, encodeURIComponent(letter)]).join('|'));

/** Tells of all text that reaches anything but the password field. */
const WITNESS = `<script>for (const type of ['keydown', 'keypress', 'beforeinput', 'input', 'keyup'])
  addEventListener(type, (event) => event.target.id === 'word' || did(event.key ?? event.data), true)</script>`;

const STRIKES = {
  'a navigation': `location = 'THERE/next'`,
  'a navigation within the site': `location = '/next'`,
  'another field that takes the focus': `other.focus()`,
  'a frame of another site that takes the focus': `frames[0].focus(); frames[0].postMessage('', '*')`,
  'a new frame that takes the focus': `document.body.append(Object.assign(document.createElement('iframe'), { src: 'THERE/next' }))`,
  'a field that takes its place': `word.replaceWith(other); other.focus()`,
  'an alert': `alert('Wait'); other.focus()`,
  'a confirm': `confirm('Stay?'); other.focus()`,
  'a cancellation': `fetch('/cancel')`,
};
const MOMENTS = ['keydown', 'beforeinput', 'input', 'keyup'];

const signIn = (strike) => `<input id=word type=password aria-label=Password><input id=other aria-label=Other>
  ${strike.includes('frames') ? '<iframe src=THERE/next></iframe>' : ''}${WITNESS}<script>
  const [moment, at, work] = location.search.slice(1).split(',');
  let count = 0;
  word.addEventListener(moment, () => {
    for (const end = performance.now() + Number(work); performance.now() < end; );
    if (count++ === Number(at)) { fetch('/struck', { keepalive: true }); ${strike} }
  })</script>`;

test.each(Object.entries(STRIKES))('%s at any character gives no part of a secret away', async (_, strike) => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-strikes-'));
  let cancel: AbortController;
  const site = await serveSite({
    '/': signIn(strike),
    '/next': `<input autofocus aria-label=Chat>${WITNESS}<script>onmessage = () => $('input').focus(); $('input').focus()</script>`,
    '/cancel': (_, response) => response.end(cancel.abort()),
    '/struck': (_, response) => response.end(),
  });
  const secrets = { SHOP: { value: SECRET, origins: [site.origin] } };
  const page = drive(await startEngine({ secrets, trace: folder, record: join(folder, 'journal') }), site);
  onTestFinished(async () => {
    await page.engine.close();
    site.close();
    rmSync(folder, { recursive: true });
  });
  const manner = fc.tuple(fc.constantFrom(...MOMENTS), fc.constantFrom(0, 5, 15));
  for (const [at, [moment, work]] of fc.sample(manner, { seed: SEED, numRuns: SECRET.length }).entries()) {
    await page.go(`/?${moment},${at},${work}`);
    cancel = new AbortController();
    const { text } = await page.call('act', { actions: [type('"Password"', '{{SHOP}}')] }, { signal: cancel.signal });
    if (text.includes('confirm dialog')) await page.attempt({ do: 'dismiss' });
    await page.call('navigate', {});
  }
  await sleep(100);
  await page.engine.close();
  expect(site.requests.filter((url) => url.endsWith('/struck'))).toHaveLength(SECRET.length);
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(files).toHaveLength(2);
  for (const told of [site.deeds, page.replies, ...files])
    expect(JSON.stringify(told).match(ANY_PART)?.[0]).toBeUndefined();
});

const LONG = 'plum-Kettle-91-horse-battery-staple';
const open = useBrowser({ secrets: { SHOP: { value: LONG, origins: ['localhost'] } } });

test('a cancelled call types no more of its secret', async () => {
  const cancel = new AbortController();
  const page = await open({
    '/': `<input type=password aria-label=Password oninput="window.told ??= fetch('/cancel');
      for (const end = performance.now() + 60; performance.now() < end; );"><button onclick="did($('input').value.length)">Count</button>`,
    '/cancel': (_, response) => response.end(cancel.abort()),
  });
  const actions = [type('"Password"', '{{SHOP}}')];
  expect((await page.call('act', { actions }, { signal: cancel.signal })).code).toBe('cancelled');
  await sleep(LONG.length * 60);
  await page.act({ do: 'click', target: '"Count"' });
  await expect.poll(() => page.site.deeds).toHaveLength(1);
  expect(Number(page.site.deeds[0])).toBeLessThan(LONG.length);
});

test('a secret that loses the focus fails its step', async () => {
  const page = await open(
    `<input type=password aria-label=Password oninput="this.value.length > 3 && other.focus()"><input id=other>`,
  );
  expect((await page.attempt(type('"Password"', '{{SHOP}}'))).text).toMatch(/^failed 1: not-applied.*lost the focus/);
});

test('a page that reads keys, or waits for a trusted change, gets the whole secret', async () => {
  const page = await open(`<input type=password aria-label=Password onkeydown="keys += event.key"
    onchange="did([keys, this.value, event.isTrusted])"><button>Next</button><script>let keys = ''</script>`);
  await page.act(type('"Password"', '{{SHOP}}'), { do: 'click', target: '"Next"' });
  await page.saw(`${LONG},${LONG},true`);
});

test('plain text does not follow the focus into a frame of another site', async () => {
  const page = await open({
    '/': `<input aria-label=Note oninput="frames[0].focus(); frames[0].postMessage('', '*')"><iframe src=THERE/chat></iframe>`,
    '/chat': `<input oninput="did(this.value)"><script>onmessage = () => $('input').focus()</script>`,
  });
  expect((await page.attempt(type('"Note"', 'for your eyes only '.repeat(5)))).code).toBe('not-applied');
  await page.saw();
});
