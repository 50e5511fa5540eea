import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { click, press, repeat, type, useBrowser } from '../support/harness.ts';

const SECRET = 'plum Kettle&91';
const LONG = `plum${'Kettle91'.repeat(30)}`;
const trace = mkdtempSync(path.join(tmpdir(), 'reins-secrets-'));
const named = (value) => ({ value, origins: ['localhost'] });
const open = useBrowser({ trace, secrets: { SHOP: named(SECRET), KEY: named(LONG), SHORT: named('e1') } });
afterAll(() => rmSync(trace, { recursive: true }));

const login = `<label>Password <input id=word type=password></label><button onclick="word.type = 'text'">Show</button>
  <button onclick="did(word.value)">Sign in</button>`;
const echoes = `<p></p><button onclick="
  $('p').textContent = document.title = 'Wrong: ' + word.value;
  history.pushState(0, '', '?' + new URLSearchParams({ word: word.value }));
  console.log(word.value); fetch('/missing?' + encodeURIComponent(word.value)); alert(word.value);
  throw new Error(word.value)">Echo</button>`;

/** Looks at the page in every way, and returns all that the model and the trace were told. */
async function allShown(page) {
  for (const what of ['text', 'outline', 'console', 'network']) await page.call('read', { what });
  await page.call('find', { query: 'Wrong' });
  await page.call('navigate', { tab: 'list' });
  await page.call('done', { status: 'success', summary: 'Looked' });
  const traces = readdirSync(trace).map((name) => readFileSync(path.join(trace, name), 'utf8'));
  return JSON.stringify([page.replies, traces]);
}

test('a password that the model makes up is held, typed or pressed', async () => {
  const page = await open(`${login}<script>oninput = () => did('typed')</script>`);
  for (const step of [type('"Password"', 'guess'), press('g', '"Password"'), press('Control+v', '"Password"')]) {
    expect((await page.attempt(step)).text).toMatch(/^handoff h\d+: password/);
  }
  await page.saw();
});

test('a named secret reaches its page and shows nowhere, though revealed and echoed', async () => {
  const page = await open(login + echoes);
  await page.act(type('"Password"', '{{SHOP}}'), click('"Sign in"'), click('"Show"'), click('"Echo"'));
  await page.saw(SECRET);
  const shown = await allShown(page);
  expect(shown).toContain('Wrong');
  expect(shown).not.toMatch(/plum|Kettle/);
});

test('a named secret is refused on another origin, and in its frame', async () => {
  const page = await open({ '/': '<iframe src="THERE/login"></iframe>', '/login': login });
  const steps = [type('"Password"', '{{SHOP}}'), click('"Sign in"')];
  expect((await page.attempt(...steps)).text).toMatch(/^failed 1: bad-secret/);
  await page.go(`${page.site.other}/login`);
  expect((await page.attempt(...steps)).text).toMatch(/^failed 1: bad-secret/);
  await page.saw();
});

test('a password that the human gives shows nowhere', async () => {
  const page = await open(login + echoes);
  const actions = [type('"Password"', 'anything'), click('"Sign in"'), click('"Show"'), click('"Echo"')];
  await page.call('act', { actions }, { onHandoff: async () => ({ outcome: 'text', text: 'pear-Lantern-7' }) });
  await page.saw('pear-Lantern-7');
  expect(await allShown(page)).not.toContain('Lantern');
});

test('a password that was there already shows nowhere', async () => {
  const page = await open(login.replace('type=password', 'type=password value=fig-Harbour-3') + echoes);
  await page.act(click('"Show"'), click('"Echo"'));
  expect(await allShown(page)).not.toContain('Harbour');
});

test('no part of a long secret in a plain field shows, where text is cut or a human is asked', async () => {
  const page = await open(`<form onsubmit="return false"><label>Key <input id=word oninput="
    $('p').textContent = $('a').textContent = 'Wrong: ' + word.value"></label><p></p><a href=/></a><button>Delete</button></form>`);
  const asked = [];
  const onHandoff = async ({ message }) => asked.push(message) && { outcome: 'refuse' };
  await page.call('act', { actions: [type('"Key"', '{{KEY}}'), click('"Delete"')] }, { onHandoff });
  expect(asked).toHaveLength(1);
  expect(asked + (await allShown(page))).not.toContain('Kettle');
});

test('a search tells nothing of a secret', async () => {
  const page = await open(login + echoes);
  await page.act(type('"Password"', '{{SHOP}}'), click('"Show"'), click('"Echo"'));
  const search = async (query) => (await page.call('find', { query })).text.replaceAll(query, '');
  expect(await search('plum Kett')).toBe(await search('zinc Zebr'));
});

test('a selector tells nothing of a password that the markup holds', async () => {
  const page = await open(login.replace('type=password', 'type=password value=fig-Harbour-3'));
  const probe = async (start) => (await page.call('read', { target: `css=[value^=${start}]` })).text;
  expect(await probe('fig')).toBe(await probe('zinc'));
});

test('a secret in a plain field can be neither edited nor copied in part', async () => {
  const page = await open('<input aria-label=Key>');
  await page.act(type('"Key"', '{{SHOP}}'));
  const edit = async (text) => (await page.attempt({ do: 'replace', target: '"Key"', text, to: '' })).code;
  expect([await edit('plum'), await edit('zinc')]).toEqual(['wrong-kind', 'wrong-kind']);
  expect((await page.attempt(press('Control+c', '"Key"'))).text).toMatch(/^handoff/);
});

test('a password that is too short fails its step, which does not tell its length', async () => {
  const page = await open(
    '<form><input type=password aria-label=Password minlength=20><button>Sign in</button></form>',
  );
  const { text } = await page.attempt(type('"Password"', '{{SHOP}}'), click('"Sign in"'));
  expect(text).toMatch(/^failed 1: not-applied/);
  expect(text).not.toMatch(new RegExp(`(?<![e\\d])${SECRET.length}\\b`));
});

test('a code that the human types into split boxes is hidden where the page echoes it whole', async () => {
  const boxes = '<input maxlength=1 oninput="this.nextElementSibling?.focus()">'.repeat(6);
  const page =
    await open(`<form oninput="$('p').textContent = 'Wrong: ' + [...this.elements].map((box) => box.value).join('');
    if (this.elements[5].value) did('typed')">Enter the verification code <div>${boxes}</div></form><p></p>`);
  await page.act(click('css=input:first-child'));
  const { id, tab } = (await page.call('ask', { mode: 'takeover' })).handoff;
  const { handoffControl } = page.engine;
  handoffControl.answer(id, { outcome: 'takeover' });
  for (const key of '481516') handoffControl.watch(tab).send({ type: 'key', key, modifiers: [] });
  await page.saw('typed');
  handoffControl.answer(id, { outcome: 'done' });
  expect((await page.call('ask', { handoff: id })).text).toContain('Wrong: [secret]');
});

test('a secret of two characters hides its echo and leaves the refs whole', async () => {
  const page = await open(`${login}${echoes}<p>Line1 of the notes</p>`, {});
  await page.act(type('"Password"', '{{SHORT}}'), click('"Echo"'));
  const { text } = await page.call('navigate', {});
  expect(text).toContain('[e1] textbox "Password"');
  expect(text).toContain('Line1 of the notes');
  expect(text).not.toContain('Wrong: e1');
});

test('screenshots differ neither by the value of a shown secret nor by its length', async () => {
  const page = await open(`${login}<p></p><button onclick="$('p').textContent = word.value">Echo</button>`);
  const pictures = [];
  for (const text of ['fig-Harbour-3', 'a much longer Harbour word']) {
    await page.go();
    await page.call('act', { actions: [type('"Password"', text), click('"Show"'), click('"Echo"')] }, { redact: true });
    pictures.push((await page.call('screenshot', {})).image);
  }
  expect(pictures[0]).toBeDefined();
  expect(pictures[0].data === pictures[1].data).toBe(true);
});

test.each([false, true])('a screenshot (full: %s) covers an undeclared token in a long list', async (full) => {
  const pictures = [];
  for (const token of ['a1b2c3d4e5', 'z9y8x7w6v5u4']) {
    const rows = repeat(300, (n) => `<li>Row ${n} ${n === (full ? 100 : 20) ? `Bearer ${token}` : ''}`);
    pictures.push((await (await open(`<ul>${rows}</ul>`)).call('screenshot', { full })).image.data);
  }
  expect(pictures[0] === pictures[1]).toBe(true);
});
