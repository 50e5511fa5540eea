import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { PATIENCE } from '../cdp/wire.ts';
import { click } from '../support/harness.ts';
import { useWatchedPage } from './watched-page.ts';

const open = useWatchedPage();

const FILL = 'position:fixed;left:0;top:0;width:300px;height:200px;border:0;margin:0';
const EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const SPY = `<script>for (const type of ${JSON.stringify(EVENTS)}) addEventListener(type, () => did(type), true)</script>`;
const BUTTON = `<button style="${FILL}"><b style="${FILL}">Blue mug</b></button>`;
const frame = (src) => `<iframe src="${src}" style="${FILL}"></iframe>`;
const PAGES = { '/inner': SPY + BUTTON, '/middle': SPY + frame('HERE/inner') };

/** A person's click: the button stays down for longer than the engine takes to hear of it. */
async function clickAsHuman({ human }) {
  const send = (type, x = 40) =>
    human.send('Input.dispatchMouseEvent', {
      type,
      x,
      y: 40,
      button: type === 'mouseMoved' ? 'none' : 'left',
      clickCount: 1,
    });
  // Chrome sends input to a cross-site frame only once that frame has been drawn.
  await human.send('Page.captureScreenshot');
  await send('mouseMoved', 30);
  await send('mouseMoved');
  await send('mousePressed');
  await sleep(150);
  await send('mouseReleased');
}

/** The reply to `ask`, once the human has clicked. `meanwhile` runs while the picker is on. */
async function pick(page, meanwhile) {
  const { handoff } = await page.call('ask', { question: 'Which one?', mode: 'pick' });
  await meanwhile?.();
  // This answer comes after Chrome has turned the picker on in every frame.
  await page.call('find', { query: 'mug' });
  await clickAsHuman(page);
  return page.call('ask', { handoff: handoff.id });
}

it.each([
  ['the page', BUTTON],
  ['a frame', frame('/inner')],
  ['a cross-site frame', frame('THERE/inner')],
  ['a frame in a cross-site frame', frame('THERE/middle')],
  [
    'a closed shadow root',
    `<div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '${BUTTON}'</script>`,
  ],
])('gives the model a working ref for a button in %s, and the page sees no part of the click', async (_, markup) => {
  const page = await open({ ...PAGES, '/': SPY + markup });
  const reply = await pick(page);
  const [, ref] = /picked: \[(e\d+)\] button "Blue mug"/.exec(reply.text) ?? [];
  expect(ref, reply.text).toBeDefined();
  expect(reply.image).toBeUndefined();
  await page.saw();
  await page.act(click(ref));
  await page.saw(...EVENTS);
});

it('picks in a cross-site frame that loads after the question', async () => {
  const page = await open({ ...PAGES, '/': SPY });
  const reply = await pick(page, async () => {
    const markup = frame(`${page.site.other}/inner`);
    await page.human.evaluate(`document.body.insertAdjacentHTML('beforeend', '${markup}')`);
    await vi.waitUntil(async () => (await page.call('read', {})).text.includes('Blue mug'), PATIENCE);
  });
  expect(reply.text).toMatch(/picked: \[e\d+\] button "Blue mug"/);
  await page.saw();
});

it('picks plain text, which the model can then read', async () => {
  const page = await open(`<p style="${FILL}">A blue mug, 300 ml</p><p style="margin-top:220px">A red bowl</p>`);
  const { text } = await pick(page);
  const [, ref] = /picked: \[(e\d+)\].*A blue mug/.exec(text) ?? [];
  expect(ref, text).toBeDefined();
  const read = await page.call('read', { target: ref });
  expect(read.text).toContain('300 ml');
  expect(read.text).not.toContain('bowl');
});

it('gives the page its clicks back when the human cancels', async () => {
  const page = await open(SPY + BUTTON);
  const { handoff } = await page.call('ask', { question: 'Which one?', mode: 'pick' });
  page.engine.handoffControl.answer(handoff.id, { outcome: 'refuse' });
  expect((await page.call('ask', { handoff: handoff.id })).status).toBe('denied');
  await clickAsHuman(page);
  await page.saw(...EVENTS);
});
