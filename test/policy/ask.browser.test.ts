import { filter, firstValueFrom } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const filler = Array.from({ length: 12 }, (_, index) => `<h2>Chapter ${index}</h2>`).join('');
const LOGIN = `<input id=word type=password aria-label=Password autofocus
  onkeydown="if (event.key === 'Enter') { $('p').textContent = 'Welcome, ' + word.value; did('in') }">
  <p>Signed out</p><button onclick="did('help')">Help</button>${filler}`;
const KEY = 'made-up-key-7';
const vault = ({ headers }, response) =>
  headers.authorization === `Basic ${btoa(`ada:${KEY}`)}`
    ? response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1>Vault</h1><p>${headers.authorization}`)
    : response.writeHead(401, { 'www-authenticate': 'Basic realm="vault"' }).end();
const GUARDED = { '/': '<a href=/vault>Vault</a>', '/vault': vault };
const giving = (password) => ({ outcome: 'credentials', username: 'ada', password });

async function answer(page, given) {
  const { id } = page.last.handoff;
  expect(page.engine.handoffControl.answer(id, given)).toBe(true);
  return (await page.call('ask', { handoff: id })).text;
}

test("a question gets the human's answer, and a refusal is told as one", async () => {
  const page = await open('<p>Shoes');
  expect((await page.call('ask', { question: 'Which size?' })).text).toMatch(/^handoff h\d+: question/);
  expect(await answer(page, { outcome: 'text', text: '43' })).toMatch(/^ok\n.*"43"/);
  await page.call('ask', { question: 'Which colour?' });
  expect(await answer(page, { outcome: 'refuse' })).toMatch(/^denied/);
});

test('the answer to a question approves nothing', async () => {
  const page = await open(`<button onclick="did('paid')">Pay now</button>`);
  const { handoff } = await page.call('ask', { question: 'May I pay?' });
  expect(page.engine.handoffControl.answer(handoff.id, { outcome: 'approve' })).toBe(false);
  await answer(page, { outcome: 'text', text: 'yes' });
  expect((await page.attempt(click('"Pay now"'))).text).toMatch(/^handoff h\d+: payment/);
  await page.saw();
});

test('during a takeover the agent is kept out, and afterwards gets one delta without the secret', async () => {
  const page = await open(LOGIN);
  await page.act(click('"Password"'));
  const { handoffControl } = page.engine;
  const { handoff } = await page.call('ask', { mode: 'takeover', question: 'Please sign in' });
  handoffControl.answer(handoff.id, { outcome: 'takeover' });
  expect((await page.attempt(click('"Help"'))).status).toBe('failed');
  expect((await page.go()).status).toBe('failed');
  for (const key of [...'Lantern7', 'Enter'])
    handoffControl.watch(handoff.tab).send({ type: 'key', key, modifiers: [] });
  await page.saw('in');
  handoffControl.answer(handoff.id, { outcome: 'done' });
  const { text } = await page.call('ask', { handoff: handoff.id });
  expect(text).toMatch(/^ok.*Welcome/s);
  expect(text).not.toMatch(/Chapter|Lantern/);
  expect(await page.act({ do: 'hover', target: '"Help"' })).toContain('no change');
});

test('a cancelled request for a takeover is withdrawn', async () => {
  const page = await open('<p>Shoes');
  const cancel = new AbortController();
  const onHandoff = () => new Promise(() => cancel.abort());
  expect((await page.call('ask', { mode: 'takeover' }, { onHandoff, signal: cancel.signal })).code).toBe('cancelled');
  expect(page.engine.handoffControl.handoffs$.value).toEqual([]);
});

test('a held step that the human does themselves is not done again, and the batch goes on', async () => {
  const page = await open(`<button onclick="did('paid')">Pay now</button><button onclick="did('on')">On</button>`);
  const { handoff } = await page.attempt(click('"Pay now"'), click('"On"'));
  page.engine.handoffControl.answer(handoff.id, { outcome: 'takeover' });
  expect(await answer(page, { outcome: 'done' })).toMatch(/^ok/);
  await page.saw('on');
});

test('a human who takes over and then refuses ends the batch', async () => {
  const page = await open(`<button onclick="did('paid')">Pay now</button><button onclick="did('on')">On</button>`);
  const { handoff } = await page.attempt(click('"Pay now"'), click('"On"'));
  page.engine.handoffControl.answer(handoff.id, { outcome: 'takeover' });
  expect(await answer(page, { outcome: 'refuse' })).toMatch(/^denied/);
  await page.saw();
});

test('HTTP authentication names its origin, asks again after a wrong password, and shows neither', async () => {
  const page = await open(GUARDED);
  const { text } = await page.go('/vault');
  expect(text).toMatch(/^handoff h\d+: password\n.*HTTP authentication/);
  expect(text).toContain(`held: ${page.site.origin}`);
  expect(await answer(page, giving('not-the-key'))).toMatch(/^handoff/);
  expect(await answer(page, giving(KEY))).toContain('# Vault');
  expect(page.last.text).not.toContain('HTTP 401');
  await page.call('read', { what: 'network' });
  const shown = JSON.stringify(page.replies);
  for (const secret of [KEY, 'not-the-key', btoa(`ada:${KEY}`).slice(0, 12)]) expect(shown).not.toContain(secret);
});

test('a link into HTTP authentication is handed over too', async () => {
  const page = await open(GUARDED);
  expect((await page.attempt(click('link "Vault"'))).text).toMatch(/^handoff h\d+: password/);
  expect(await answer(page, giving(KEY))).toContain('# Vault');
  expect(page.last.text).not.toContain('HTTP 401');
});

test('credentials that come within the call leave no word of the refusal before them', async () => {
  const page = await open(GUARDED);
  const onHandoff = async () => giving(KEY);
  const { text } = await page.call('navigate', { url: `${page.site.origin}/vault` }, { onHandoff });
  expect(text).toContain('# Vault');
  expect(text).not.toContain('HTTP 401');
});

test('refused HTTP authentication leaves the tab usable', async () => {
  const page = await open(GUARDED);
  await page.go('/vault');
  expect(await answer(page, { outcome: 'refuse' })).toMatch(/^denied/);
  expect((await page.go()).text).toContain('link "Vault"');
});

test('an alert during a takeover waits for the human', async () => {
  const page = await open(`<input autofocus oninput="alert('1 attempt left'); did('read')">`);
  const { id, tab } = (await page.call('ask', { mode: 'takeover' })).handoff;
  const { handoffControl } = page.engine;
  handoffControl.answer(id, { outcome: 'takeover' });
  await vi.waitUntil(() => handoffControl.handoffs$.value[0].takenOver);
  const view = handoffControl.watch(tab);
  const shown = firstValueFrom(view.window$.pipe(filter(({ prompt }) => prompt)));
  view.send({ type: 'text', text: 'x' });
  expect((await shown).prompt).toMatchObject({ type: 'alert', message: '1 attempt left' });
  await page.saw();
  view.send({ type: 'prompt', accept: true });
  await page.saw('read');
  handoffControl.answer(id, { outcome: 'done' });
});
