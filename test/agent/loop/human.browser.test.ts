import { filter, firstValueFrom } from 'rxjs';
import { expect, test } from 'vitest';
import { PROMPTS } from '../../../agent/loop/prompts.ts';
import { runLoop } from '../../../agent/loop/run-loop.ts';
import { click, useBrowser } from '../../support/harness.ts';
import { act, call, DIALECTS, done, standIn } from './stand-ins/stand-in.ts';

const open = useBrowser();
const SHOP = `<p>Total $12</p><button onclick="did('paid')">Pay now</button><button onclick="did('more')">More</button>`;

/** Starts a task. `replied` resolves once the engine has given a reply that `matches`. */
async function start({ engine }, moves, options) {
  const { requests, options: model } = await standIn(DIALECTS.chat, moves);
  const replied = (matches) => firstValueFrom(engine.activity$.pipe(filter(({ reply }) => reply && matches(reply))));
  return { requests, replied, ended: runLoop({ engine, task: 'Pay.', ...model, ...options }) };
}

const held = ({ status }) => status === 'handoff';

test.each([
  ['approve', /^ok/, ['paid']],
  ['refuse', /^denied/, []],
])('the model hears only the outcome when the human answers %s', async (outcome, heard, deeds) => {
  const page = await open(SHOP);
  const { requests, replied, ended } = await start(page, [act(click('"Pay now"')), done()]);
  const { reply } = await replied(held);
  page.engine.handoffControl.answer(reply.handoff.id, { outcome });
  expect((await ended).steps).toBe(2);
  expect(requests[1].last).toMatch(heard);
  await page.saw(...deeds);
});

test('the answer to a question reaches the model', async () => {
  const onHandoff = async () => ({ outcome: 'text', text: 'The blue one' });
  const { requests, ended } = await start(await open(SHOP), [call('ask', { question: 'Which?' }), done()], {
    onHandoff,
  });
  await ended;
  expect(requests[1].last).toContain('The blue one');
});

test('a payment cannot be approved after its task was cancelled', async () => {
  const [page, stop] = [await open(SHOP), new AbortController()];
  const { replied, ended } = await start(page, [act(click('"Pay now"'))], { signal: stop.signal });
  const { reply } = await replied(held);
  await new Promise(setImmediate);
  stop.abort();
  expect((await ended).reason).toBe('cancelled');
  expect(page.engine.handoffControl.answer(reply.handoff.id, { outcome: 'approve' })).toBe(false);
  await page.saw();
});

test('the model is not asked while the human has the tab', async () => {
  const page = await open(SHOP);
  const { handoffControl } = page.engine;
  const takenOver = () => firstValueFrom(handoffControl.handoffs$.pipe(filter(([handoff]) => handoff?.takenOver)));
  async function clickTooLate() {
    handoffControl.takeOver();
    await takenOver();
    return act(click('"More"'));
  }
  const { requests, replied, ended } = await start(page, [clickTooLate, done()]);
  await replied(({ code }) => code === 'human-in-control');
  await page.saw();
  expect(requests).toHaveLength(1);
  handoffControl.answer((await takenOver())[0].id, { outcome: 'done' });
  await ended;
  expect(requests[1].last).toContain(PROMPTS.handedBack);
});
