import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PROMPTS } from '../../../agent/loop/prompts.ts';
import { serveFixtures } from '../../../fixtures/serve.ts';
import { launch, runAgent } from '../../../index.ts';
import { click, select, type } from '../../support/harness.ts';
import { serveSite } from '../../support/site.ts';
import { act, call, DIALECTS, done, standIn } from './stand-ins/stand-in.ts';

const { chat } = DIALECTS;
const secrets = { SHOP: { value: 'named-secret-9', origins: ['https://shop.example'] } };
let browser;
let fixtures;

beforeAll(async () => {
  [browser, fixtures] = await Promise.all([launch({ headless: true, secrets }), serveFixtures()]);
});
afterAll(async () => {
  fixtures.close();
  await browser.close();
});

async function run(dialect, moves, options = { browser }) {
  const server = await standIn(dialect, moves);
  const result = await runAgent({ task: 'Save a profile for Ada.', ...server.options, ...options });
  return { ...server, result };
}

async function shop() {
  const site = await serveSite({ '/': `<p>Total $12</p><button onclick="did('paid')">Pay now</button>` });
  onTestFinished(site.close);
  return { site, pay: [call('navigate', { url: site.origin }), act(click('"Pay now"'))] };
}

const refOf = (outline, label) => new RegExp(`\\[(e\\d+)\\] ${label}`).exec(outline)[1];

test.each(Object.keys(DIALECTS))('the form task is done in Chrome through %s', async (name) => {
  const { result, requests } = await run(DIALECTS[name], [
    { text: 'I will open the form.', ...call('navigate', { url: `${fixtures.origin}/form` }) },
    ({ last }) => ({
      calls: [
        ['screenshot', {}],
        ['act', { actions: [type(refOf(last, 'textbox "Name"'), 'Ada'), select(refOf(last, 'combobox'), 'Peru')] }],
      ],
    }),
    act(click('button "Save"')),
    ({ last }) => done(/Saved \w+/.exec(last)[0]),
  ]);

  expect(result).toMatchObject({ status: 'success', reason: 'completed', summary: 'Saved Ada', steps: 4 });
  expect((await browser.read()).text).toContain('Saved Ada');
  expect(requests[0].tools).toEqual(['navigate', 'act', 'find', 'read', 'screenshot', 'ask', 'done']);
  expect(requests.map(({ images }) => images.length)).toEqual([0, 0, 1, 1]);
  expect(requests[2].texts.join()).not.toContain(requests[2].images[0].slice(0, 40));
  // Every request but the last is read back from the cache in full.
  const inputs = requests.map(({ usage }) => usage.input);
  const sum = (counts) => counts.reduce((total, count) => total + count);
  expect(result.usage).toEqual({ input: sum(inputs), cached: sum(inputs.slice(0, -1)), output: 80 });
});

test('a task in a given browser starts on its page, and its trace names the task, less its secrets', async () => {
  await browser.navigate({ url: `${fixtures.origin}/form` });
  await browser.done({ status: 'success' });
  const events = [];
  const subscription = browser.events$.subscribe((event) => events.push(event));
  const { requests } = await run(chat, [done()], { browser, task: 'Sign in with named-secret-9.' });
  subscription.unsubscribe();
  expect(requests[0].last).toContain('textbox "Name"');
  expect(events.map(({ data }) => data)).toMatchObject([
    { task: 'Sign in with [secret].', model: 'openai/qwen/qwen3:8b' },
    { status: 'success', reason: 'completed' },
  ]);
});

test('after twenty screenshots the history is compacted, and the refs of the outline that follows work', async () => {
  await browser.navigate({ url: `${fixtures.origin}/form` });
  const shot = (at) => [
    ['act', { actions: [type('"City"', `c${at}`)] }],
    ['screenshot', { target: 'textbox "City"' }],
  ];
  const { result, requests } = await run(
    chat,
    [
      { calls: Array.from({ length: 20 }, (_, at) => shot(at)).flat() },
      { text: 'Only saving is left.' },
      ({ last }) => act(click(refOf(last, 'button "Save"'))),
      done(),
    ],
    { browser, context: 1_000_000 },
  );
  expect(requests.map(({ images }) => images.length)).toEqual([0, 20, 0, 0]);
  expect(requests[1].last).toBe(PROMPTS.takeNotes);
  expect(requests[2].last).toContain('textbox "City" = "c19"');
  expect(requests[3].last).toContain('Saved');
  expect(result.status).toBe('success');
});

test('a model that goes round in a circle ends as agent_loop', async () => {
  const round = [
    call('navigate', { url: `${fixtures.origin}/form` }),
    ({ last }) => act(type(refOf(last, 'textbox "Name"'), 'Ada')),
  ];
  const { result } = await run(chat, Array(6).fill(round).flat());
  expect(result.reason).toBe('agent_loop');
});

test('with nobody to ask, a payment ends the task and is not made', async () => {
  const { site, pay } = await shop();
  const { result } = await run(chat, pay);
  expect(result).toMatchObject({ reason: 'human_unanswered', summary: expect.stringContaining('payment') });
  expect(site.deeds).toEqual([]);
});

test('a browser of its own takes the options of launch, and its human is asked once', async () => {
  const { site, pay } = await shop();
  const asked = [];
  const onHandoff = ({ kind }) => asked.push(kind) > 0;
  const { result, requests } = await run(chat, [...pay, done()], { headless: true, onHandoff });
  expect(result.status).toBe('success');
  expect(requests[2].last).toMatch(/^ok/);
  expect(asked).toEqual(['payment']);
  await expect.poll(() => site.deeds).toEqual(['paid']);
});

test('a limit that a given browser would not obey is refused', async () => {
  await expect(run(chat, [], { browser, readOnly: true })).rejects.toThrow('give readOnly to launch()');
});
