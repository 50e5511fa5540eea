import { afterAll, expect, onTestFinished, test } from 'vitest';
import { click, drive, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { pageMethodOf, tapped } from '../support/wire-tap.ts';

/** The world of each capture since the list was last emptied. */
const captured = [];
let onCapture;
const connector = tapped((command, send) => {
  send(command);
  if (pageMethodOf(command) !== 'capture') return;
  captured.push(command.params.uniqueContextId);
  onCapture?.();
});
const engine = await startEngine({ allow: ['password'] }, { connector });
afterAll(() => engine.close());

async function open(pages) {
  const site = await serveSite(pages);
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.go();
  return page;
}

async function framesCapturedBy(page, step) {
  captured.length = 0;
  await page.act(step);
  return new Set(captured).size;
}

/** A page whose frame has been seen, and has said that it is clean. */
async function withFrame(inner, { src = '/inner', script = '' } = {}) {
  const page = await open({
    '/': `<button>Rest</button> <button onclick="${script}">Change</button> <input aria-label="Key" type="password">
      <iframe src="${src}"></iframe>`,
    '/inner': inner,
  });
  await page.act(click('"Rest"'));
  return page;
}

test.each(['/inner', 'THERE/inner'])('a frame at %s that the stream calls clean is not captured', async (src) => {
  const page = await withFrame('<p>A note</p> <a href="/more">More</a>', { src });
  const link = page.ref('link "More"');
  expect(await framesCapturedBy(page, click('"Rest"'))).toBe(1);
  expect(page.last.text).toBe('ok\nno change');
  captured.length = 0;
  expect((await page.call('navigate', {})).text).toMatch(new RegExp(`A note\\n.*\\[${link}\\] link "More"`));
  expect(new Set(captured).size).toBe(1);
});

test('the frame that is acted in is always captured', async () => {
  const page = await withFrame('<button>Inner</button>');
  await page.act(click('"Inner"'));
  expect(await framesCapturedBy(page, click('"Inner"'))).toBe(2);
});

test.each([
  ['a mutation', '<p>Old</p>', "frames[0].document.querySelector('p').append(' and new')", 'Old and new'],
  [
    'a new style rule',
    '<style>b { display: none }</style><p>Old</p><p><b>New</b></p>',
    'frames[0].document.styleSheets[0].deleteRule(0)',
    'New',
  ],
  [
    'a value that a timer sets',
    '<input aria-label="Sum" value="1">',
    "setTimeout(() => frames[0].document.querySelector('input').value = 2, 100)",
    '"Sum" = "2"',
  ],
  [
    'a late message',
    "<p>Old</p><script>onmessage = () => setTimeout(() => $('p').append(' and new'), 100)</script>",
    'setTimeout(() => frames[0].postMessage(0), 60)',
    'Old and new',
  ],
])('%s in a frame that was clean is told', async (_, inner, script, told) => {
  const page = await withFrame(inner, { script });
  expect(await page.act(click('"Change"'))).toContain(told);
});

test('a clean frame is read again once there is a new secret to hide in it', async () => {
  const page = await withFrame('<p>Issued: plum-7-harbour</p>');
  await page.act(type('textbox "Key"', 'plum-7-harbour'));
  expect((await page.call('navigate', {})).text).toContain('Issued: [secret]');
});

test('what a look that is abandoned has captured is told by the next', async () => {
  const page = await open({
    '/': `<form><input aria-label="Town" required> <button onclick="toast()">Check</button></form> <p role="status"></p>
      <script>const toast = () => { $('p').append('Draft kept'); setTimeout(() => $('p').replaceChildren(), 200) }</script>`,
  });
  const cancel = new AbortController();
  onCapture = () => cancel.abort();
  const reply = await page.call('act', { actions: [click('"Check"')] }, { signal: cancel.signal });
  onCapture = undefined;
  expect(reply.text).not.toContain('Draft kept');
  const { text } = await page.call('navigate', {});
  expect(text).toContain('! came and went: Draft kept');
  expect(text).toMatch(/! \[e\d+\] textbox "Town": Please fill/);
  expect((await page.call('navigate', {})).text).not.toContain('!');
});
