import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const PAGES = {
  '/never': () => {},
  '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
  '/empty': (_, response) => response.writeHead(204).end(),
  '/advert': `Advert<script>(function spin() { setTimeout(spin, 50) })()</script>`,
};
const withButton = (script, more = '') => ({
  ...PAGES,
  '/': `<button>Mark</button><p></p><div>0</div>
    <script>$('button').onclick = () => { $('p').append('Marked'); ${script} }; ${more}</script>`,
});

const ENDLESS = {
  'an interval': `setInterval(() => $('div').textContent = Date.now(), 40)`,
  'a timer that re-arms itself': `(function tick() { $('div').textContent = Date.now(); setTimeout(tick, 100) })()`,
  'a loop that sleeps': `(async () => { for (;;) await new Promise((go) => setTimeout(go, 250)) })()`,
  'an interval that sets timers': `setInterval(() => setTimeout(() => {}, 300), 100)`,
  'a change on every frame': `(function draw() { $('div').textContent = Date.now(); requestAnimationFrame(draw) })()`,
  'an endless animation': `$('div').animate({ width: ['0', '90px'] }, { duration: 300, iterations: Infinity })`,
  'an animation that starts itself again': `(function slide() { $('div').animate({ width: ['0', '90px'] }, 300).onfinish = slide })()`,
  'an event stream': `new EventSource('/events')`,
  'a beacon': `navigator.sendBeacon('/never')`,
  'a poll with a counter': `let n = 0; (function poll() { fetch('/wait?ms=60&n=' + n++).then(poll) })()`,
  'a poll by interval': `setInterval(() => fetch('/wait?ms=250&at=' + Math.random()), 100)`,
};

test.each(Object.entries(ENDLESS))('%s that a click starts is not waited out', async (_, script) => {
  const page = await open(withButton(script));
  const reply = await page.act(click('button "Mark"'));
  expect(reply).toContain('Marked');
  expect(reply).not.toContain('still loading');
});

test('a clock that ticks each second from another place does not keep a page loading', async () => {
  const page = await open({
    '/': '<a href=/posted>Post</a>',
    '/posted': `Posted now<script>const update = () => setTimeout(() => update(), 1000); setTimeout(() => update(), 1000)</script>`,
  });
  expect(await page.act(click('"Post"'))).not.toContain('still loading');
});

const EARLIER = {
  'a long poll that is renewed': `(function poll(first) { fetch('/held?' + first).then(() => poll()) })(true)`,
  'an interval whose request hangs': `setInterval(() => window.asked && (asked = false, fetch('/never')), 50)`,
  'a timer of long standing': `setInterval(() => window.asked && (asked = false, setTimeout(() => fetch('/never'), 100)), 50)`,
  'a frame that loads again': `setInterval(() => window.asked && (asked = false, $('iframe').src = '/never'), 50);
    document.body.insertAdjacentHTML('beforeend', '<iframe src=/advert></iframe>')`,
};

test.each(Object.entries(EARLIER))('%s, begun before a click, does not hold up its reply', async (_, script) => {
  let held;
  const page = await open({
    ...withButton(
      `fetch('/slow'); setTimeout(() => asked = true, 100)`,
      `setTimeout(() => { ${script}; did('begun') }, 1100)`,
    ),
    '/held': (_, response) => (held ??= response),
    '/slow': (_, response) => {
      setTimeout(() => held?.end(), 150);
      setTimeout(() => response.end(), 500);
    },
  });
  await page.saw('begun');
  expect(await page.act(click('button "Mark"'))).not.toContain('still loading');
});

test('a save that answers 204 ends the wait, as a request and as a form', async () => {
  const page = await open({
    ...PAGES,
    '/': `<button onclick="fetch('/empty', { method: 'PUT' })">Keep</button>
      <form method=post action=/empty><button>Store</button></form>`,
  });
  expect(await page.act(click('button "Keep"'))).toBe('ok\n<page untrusted>\n! sent: PUT /empty 204\n</page>');
  expect(await page.act(click('button "Store"'))).toMatch(/^ok\n<page.*HTTP 204/s);
});

test('a clock does not fill the deltas', async () => {
  const page = await open(
    withButton(
      '',
      // The first outline must show the clock, or its words would be news.
      `const tick = () => $('div').textContent = 'Time ' + Date.now(); tick(); setInterval(tick, 30); setTimeout(did, 1100, 'ticked')`,
    ),
  );
  await page.saw('ticked');
  expect(await page.act(click('button "Mark"'))).not.toContain('Time');
});

test.each([
  ['picture', '<img src=/never>'],
  ['frame', '<iframe src=THERE/never></iframe>'],
  ['script at its end', '<script src=/never></script>'],
])('a page whose %s never comes is shown as still loading, and works', async (_, markup) => {
  const page = await open({ ...PAGES, '/': `<button onclick="this.append('ed')">Mark</button>${markup}` });
  expect(page.last.text).toMatch(/^ok\nstill loading\n.*button "Mark"/s);
  const reply = await page.act(click('button "Mark"'));
  expect(reply).toContain('Marked');
  expect(reply).not.toContain('still loading');
});

test('a page sees its timers as they are without Reins', async () => {
  const page = await open(`<button onclick="
    const id = setTimeout(() => did('cancelled'), 10); clearInterval(id);
    setTimeout(function (a, b) { did([this === window, a, b, typeof id, setTimeout.name, setTimeout.length]) }, 20, 1, 2);
    try { setTimeout.call({}, () => {}) } catch (error) { did(error.name) }">Go</button>`);
  await page.act(click('button "Go"'));
  await page.saw('TypeError', 'true,1,2,number,setTimeout,1');
});
