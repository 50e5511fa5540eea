import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { replay } from '../../engine/journal/replay.ts';
import { installation } from '../cli/reins.ts';
import { click, drive, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { buttonIn, place } from './desk.ts';
import { colourAt, expectAccessible, isCover, pressByKeyboard, useHumanBrowser } from './human.ts';

const visit = useHumanBrowser();
const reins = installation();
const at = (name) => join(reins.folder, name);
const traceIn = (folder) => join(at(folder), readdirSync(at(folder))[0]);

const SECRET = 'made-up-Lantern-7';
const MARKUP = '</script><img id=planted src=x><!--<script>';
const PAGES = {
  '/': `<title>Stable</title><h1>Stable</h1><p>Only the page says this</p><p>${MARKUP.replaceAll('<', '&lt;')}</p>
    <input aria-label="Horse"><input type="password" aria-label="Password" ${place(100, 300)}>
    <button onclick="fetch('/horses', { method: 'POST' })">Keep</button>
    <p>Total: €9.00 <button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>`,
  '/horses': (_, response) => response.writeHead(422).end('The name is taken'),
  '/pay': '',
};

async function run(settings) {
  const site = await serveSite(PAGES);
  const engine = await startEngine({ ...settings, secrets: { KEY: { value: SECRET, origins: [site.origin] } } });
  const agent = drive(engine, site);
  await agent.go();
  await agent.act(type('"Horse"', MARKUP), type('"Password"', '{{KEY}}'));
  await agent.call('find', { query: 'Total' });
  await agent.act(click('"Keep"'));
  await agent.attempt(click('"Saddle"'));
  await agent.attempt(click('"Pay now"'));
  engine.handoffControl.answer('h1', { outcome: 'approve' });
  await agent.call('ask', { handoff: 'h1' });
  await agent.call(
    'ask',
    { question: 'Anything else?' },
    { onHandoff: async () => ({ outcome: 'text', text: 'My own words' }) },
  );
  await agent.call('done', { status: 'success', summary: 'Paid.' });
  await engine.close();
  site.close();
}

beforeAll(() =>
  Promise.all([run({ trace: at('plain') }), run({ trace: at('rich'), tracePictures: true, record: at('run.jsonl') })]),
);
afterAll(reins.remove);

async function view(path) {
  const child = reins.start(['view', path]);
  onTestFinished(() => void child.kill());
  const page = await visit(/http\S+/.exec(String(await once(child.stdout, 'data')))[0]);
  return { page, ...partsOf(page) };
}

const partsOf = (page) => ({
  rows: page.getByRole('list', { name: 'Calls' }).getByRole('button'),
  detail: page.getByRole('region', { name: /^Call \d/ }),
  button: buttonIn(page),
});

test('a journal of nine calls is nine rows, with search and a jump to the first failure', async () => {
  const { page, rows, detail, button } = await view(at('run.jsonl'));
  await rows.first().waitFor();
  expect(await rows.allInnerTexts()).toMatchObject([
    expect.stringMatching(/navigate http:.*ok.*\d m?s/s),
    expect.stringMatching(/act type textbox "Horse".*\{\{KEY\}\}/s),
    expect.stringMatching(/find Total/),
    expect.stringMatching(/act click button "Keep".*error.*1 write/s),
    expect.stringMatching(/act click "Saddle".*failed/s),
    expect.stringMatching(/act click button "Pay now".*handoff/s),
    expect.stringMatching(/ask h1 approved, click button "Pay now".*ok.*1 write/s),
    expect.stringMatching(/ask Anything else/),
    expect.stringMatching(/done success/),
  ]);
  expect(await detail.innerText()).toContain('Only the page says this');
  await pressByKeyboard(page, button('First failure'));
  expect(await detail.innerText()).toMatch(/^4\..*POST \S+\/horses 422 "The name is taken"/s);
  await expectAccessible(page, 'journal');
  await page.getByRole('searchbox').fill('LABEL SAYS');
  expect(await rows.count()).toBe(1);
  expect(await detail.innerText()).toMatch(/h1 payment.*its label says so/s);
  await page.getByRole('searchbox').fill('');
  await rows.nth(5).click();
  await page.keyboard.press('ArrowDown');
  expect(await detail.innerText()).toMatch(/h1 approved.*POST \S+\/pay 200/s);
});

test("a call opens into its transitions, and the tab's chart can be read at 1280x800", async () => {
  const { page, rows } = await view(at('run.jsonl'));
  for (const [call, state] of [
    [0, 'navigating.requesting'],
    [3, 'settling.probing'],
    [6, 'resuming'],
    [5, 'awaitingHuman.approval'],
  ]) {
    await page.keyboard.press('Escape');
    await rows.nth(call).click();
    await pressByKeyboard(page, page.getByRole('button', { name: /transitions$/ }));
    await page
      .getByRole('button', { name: new RegExp(`^t1 .*activity.${state}`) })
      .first()
      .click();
    await page.locator(`[data-state="activity.${state}"][data-active=true]`).waitFor();
    const sizes = await page.locator('.stage').evaluate((stage) => ({
      letters: 13 * stage.querySelector('.state-name').getScreenCTM().a,
      hidden: stage.scrollHeight - stage.clientHeight + stage.scrollWidth - stage.clientWidth,
    }));
    expect(sizes.letters).toBeGreaterThanOrEqual(11);
    expect(sizes.hidden, state).toBe(0);
  }
  await expectAccessible(page, 'transitions');
  await page.getByLabel('The whole chart').check();
  await page.locator('[data-state="activity.crashed"]').waitFor({ state: 'attached' });
});

test('a plain trace tells each call, and keeps no page text, picture or answer', async () => {
  const { rows, detail } = await view(traceIn('plain'));
  await rows.nth(4).click();
  expect(await rows.count()).toBe(9);
  expect(await detail.innerText()).toMatch(/failed 1: not-found/);
  expect(readFileSync(traceIn('plain'), 'utf8')).not.toMatch(/Only the page|"picture"|My own words/);
});

test('with pictures, each step has a masked one, and the saved file needs nothing else, keeps text as text and holds no secret', async () => {
  const { page: served } = await view(traceIn('rich'));
  const [download] = await Promise.all([
    served.waitForEvent('download'),
    served.getByRole('link', { name: 'Save as HTML' }).click(),
  ]);
  expect((await reins.run(['view', traceIn('rich'), '--save', 'run.html'])).stdout).toContain('Saved 9 calls');
  const html = readFileSync(at('run.html'), 'utf8');
  expect(readFileSync(await download.path(), 'utf8')).toBe(html);
  for (const hidden of [SECRET, 'My own words', new URL(served.url()).searchParams.get('token')])
    expect(html).not.toContain(hidden);

  const requests = [];
  const page = await visit(pathToFileURL(at('run.html')).href, (page) =>
    page.on('request', (request) => requests.push(request.url())),
  );
  const { rows, detail } = partsOf(page);
  await rows.first().click();
  expect(await detail.innerText()).toContain(MARKUP);
  await rows.nth(1).click();
  const pictures = await detail.getByRole('img').all();
  expect(await Promise.all(pictures.map(async (picture) => isCover(await colourAt(picture, 150, 320))))).toEqual([
    false,
    true,
  ]);
  expect(await page.locator('#planted').count()).toBe(0);
  expect(requests.filter((url) => !url.startsWith('data:'))).toHaveLength(1);
  await expectAccessible(page, 'trace');
  expect((await replay(at('run.jsonl'))).status).toBe('identical');
});

test('the samples of format 1 open, and other files are refused by name', async () => {
  for (const sample of ['trace-v1.jsonl', 'journal-v1.jsonl'])
    expect((await reins.run(['view', resolve('test/samples', sample), '--save', 'old.html'])).stdout).toMatch(
      /^Saved [1-9]/,
    );
  writeFileSync(at('notes.txt'), 'Oats');
  for (const [args, said] of [
    [['notes.txt'], 'holds no trace events'],
    [['none.jsonl'], 'cannot be read'],
    [['run.jsonl', '--save', 'notes.txt'], 'is no saved view'],
  ])
    expect(await reins.run(['view', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(said) });
  expect(readFileSync(at('notes.txt'), 'utf8')).toBe('Oats');
});
