import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { request } from '../../cdp/transports/request.ts';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { launchWithPort } from '../cdp/wire.ts';
import { click } from '../support/harness.ts';
import {
  agent,
  SESSION,
  SIGNED_IN,
  SIGNED_OUT,
  scratch,
  serveSignIn,
  stateIn,
  TOKEN,
  valuesIn,
} from './sign-in-site.ts';

const WAIT = { timeout: 10_000 };

function signedInFile(site, more = []) {
  const state = join(scratch(), 'auth.json');
  const origins = [{ origin: site.origin, localStorage: [{ name: 'token', value: TOKEN }] }];
  writeFileSync(
    state,
    JSON.stringify({ cookies: [...more, { name: 'sid', value: SESSION, domain: 'localhost' }], origins }),
  );
  return state;
}

test('a sign-in outlasts the browser, loads with no request, stays out of every record, and ends with a sign-out', async () => {
  const site = await serveSignIn({ '/form': '<input type=file aria-label=File>' });
  const folder = scratch();
  const state = join(folder, 'new', 'auth.json');
  const records = (name) => ({ state, files: folder, record: join(folder, name), trace: join(folder, 'traces') });
  const first = agent(site, records('1.jsonl'));
  await first.go('/in');
  await first.call('done', { status: 'success' });
  expect(valuesIn(state)).toEqual([SESSION, TOKEN]);
  expect(stateIn(state).cookies[0]).toMatchObject({ expires: -1, httpOnly: true });
  expect(statSync(state).mode & 0o777).toBe(0o600);
  await first.engine.close();

  site.requests.length = 0;
  const inspected = [];
  const second = agent(site, records('2.jsonl'), { inspect: ({ event }) => inspected.push(event) });
  await second.engine.start();
  expect(site.requests).toEqual([]);
  expect((await second.go()).text).toContain(SIGNED_IN);
  expect((await second.call('navigate', { tab: 'list' })).text).not.toContain('t2');
  await second.go('/form');
  expect((await second.attempt({ do: 'upload', target: 'css=input', text: 'new/auth.json' })).text).toContain(
    'never uploaded',
  );
  await second.go('/out');
  expect((await second.go()).text).toContain(SIGNED_OUT);
  await second.engine.close();
  expect(stateIn(state)).toEqual({ cookies: [], origins: [] });
  expect(readdirSync(join(folder, 'new'))).toEqual(['auth.json']);

  const traces = readdirSync(join(folder, 'traces')).map((name) => join('traces', name));
  const kept = ['1.jsonl', '2.jsonl', ...traces].map((name) => readFileSync(join(folder, name), 'utf8'));
  const all = [
    ...kept,
    JSON.stringify([first.replies, second.replies]),
    inspect(inspected, { depth: 6, maxArrayLength: null }),
  ].join();
  expect(all).toContain(SIGNED_IN);
  expect(all).not.toMatch(new RegExp(`${SESSION}|${TOKEN}`));
});

test('changes are saved as they happen, and a lost browser is followed by one that has them', async () => {
  const site = await serveSignIn({
    '/script': `<button onclick="document.cookie = 'theme=dark'">Dark</button>
      <script>onpagehide = () => localStorage.setItem('getItem', 'left \\uFFFD')</script>`,
    '/wipe': (_, response) => response.writeHead(302, { 'clear-site-data': '"storage"', location: site.other }).end(),
  });
  const state = join(scratch(), 'auth.json');
  let link;
  const page = agent(site, { state }, { connector: async () => (link = await launchChrome({ headless: true })) });
  await page.go('/in');
  await page.go('/script');
  await page.act(click('button "Dark"'));
  await page.go(site.other);
  await expect.poll(() => valuesIn(state).sort(), WAIT).toEqual(['dark', 'left \uFFFD', TOKEN, SESSION]);
  process.kill(-link.pid, 'SIGKILL');
  await expect.poll(async () => (await page.go()).text, WAIT).toContain(SIGNED_IN);
  await page.go(site.other);
  await page.go('/wipe');
  await expect.poll(() => stateIn(state).origins, WAIT).toEqual([]);
});

test('Reins reads what Playwright saves, and Playwright what Reins saves', async () => {
  const site = await serveSignIn({
    '/more': `<script>localStorage.more = 'yes'; document.cookie = 'later=1; Max-Age=999'</script>`,
    '/chips': (request, response) => response.end(`chip ${request.headers.cookie.includes('chip=7')}`),
  });
  const state = join(scratch(), 'auth.json');
  const playwright = await launchPlaywright();
  onTestFinished(() => playwright.close());
  const theirs = await playwright.newPage();
  await theirs.goto(`${site.origin}/in`);
  await theirs.evaluate(`document.cookie = 'chip=7; Secure; Partitioned; SameSite=None';
    new Promise((done) => Object.assign(indexedDB.open('mail'), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore('drafts').put('Dear Ada', 1), onsuccess: done }))`);
  const saved = await theirs.context().storageState({ path: state, indexedDB: true });
  expect(saved.cookies.find(({ name }) => name === 'chip').partitionKey).toBe('http://localhost');

  const page = agent(site, { state });
  expect((await page.go()).text).toContain(SIGNED_IN);
  expect((await page.go('/chips')).text).toContain('chip true');
  await page.go('/more');
  await page.engine.close();
  expect(stateIn(state).cookies).toEqual([...saved.cookies, expect.objectContaining({ name: 'later' })]);
  expect(stateIn(state).origins[0].indexedDB).toEqual(saved.origins[0].indexedDB);

  const again = await playwright.newPage({ storageState: state });
  await again.goto(site.origin);
  expect(await again.innerText('body')).toBe(SIGNED_IN);
  expect(await again.evaluate('[localStorage.more, document.cookie.includes("later=1")]')).toEqual(['yes', true]);
});

test('clients of one browser are each seeded, and none overwrites what another changed', async () => {
  const site = await serveSignIn({
    '/set': `<script>const name = location.search.slice(1); localStorage[name] = name; document.cookie = name + '=' + name</script>`,
  });
  const state = signedInFile(site);
  const shared = shareBrowser({ headless: true });
  onTestFinished(() => shared.close());
  const [ada, bob] = [1, 2].map(() => agent(site, { state }, { connector: shared.connector() }));
  for (const { text } of await Promise.all([ada.go(), bob.go()])) expect(text).toContain(SIGNED_IN);
  await Promise.all([ada.go('/set?a'), bob.go('/set?b')]);
  await ada.go('/out');
  await ada.engine.close();
  expect((await bob.go()).text).toContain(SIGNED_IN);
  await bob.engine.close();
  expect(valuesIn(state).sort()).toEqual(['a', 'a', 'b', 'b']);
});

test("over --cdp, the browser's own cookies are neither read nor changed", async () => {
  const site = await serveSignIn();
  const state = signedInFile(site);
  const chrome = await launchWithPort();
  onTestFinished(() => chrome.transport.close());
  await request(chrome.transport, 'Storage.setCookies', {
    cookies: [{ name: 'own', value: 'private', url: site.origin }],
  });
  const page = agent(site, { state, cdp: chrome.http });
  expect((await page.go()).text).toContain(SIGNED_IN);
  expect((await request(chrome.transport, 'Storage.getCookies', {})).cookies.map(({ name }) => name)).toEqual(['own']);
  await page.go('/out');
  await page.engine.close();
  expect(valuesIn(state)).toEqual([]);
  expect((await request(chrome.transport, 'Target.getBrowserContexts')).browserContextIds).toEqual([]);
});

test('a cookie that Chrome refuses is told of and kept; a file that breaks meanwhile is left alone until it is mended', async () => {
  const warnings = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warnings.mockRestore());
  const site = await serveSignIn();
  const state = signedInFile(site, [{ name: 'a;b', value: 'odd', domain: 'shop.example' }]);
  const good = readFileSync(state);
  const page = agent(site, { state });
  expect((await page.go()).text).toContain(SIGNED_IN);
  expect(warnings.mock.calls[0][0]).toContain('refuses a cookie of shop.example');
  writeFileSync(state, '{"cookies": [');
  await page.go('/out');
  expect((await page.call('done', { status: 'success' })).text).toMatch(/state was not saved.*not valid JSON/);
  expect(readFileSync(state, 'utf8')).toBe('{"cookies": [');
  writeFileSync(state, good);
  await page.engine.close();
  expect(valuesIn(state)).toEqual(['odd']);
});

test("a site's service worker is not woken to read its storage", async () => {
  const site = await serveSignIn({
    '/worker.js': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end('onfetch = (event) => event.respondWith(fetch(event.request))'),
    '/app': `<script>navigator.serviceWorker.register('/worker.js');
      navigator.serviceWorker.ready.then(() => { localStorage.ready = 'yes'; did('ready') })</script>`,
  });
  const state = join(scratch(), 'auth.json');
  const page = agent(site, { state });
  await page.go('/app');
  await page.saw('ready');
  await page.engine.close();
  expect(valuesIn(state)).toEqual(['yes']);
  expect(site.requests).not.toContain(`${site.origin}/`);
});

test('a profile keeps a fresh sign-in through a kill and a stop, in no plain cookie, and reopens no tab', async () => {
  const site = await serveSignIn();
  const profile = scratch();
  let link;
  const first = agent(site, {}, { connector: async () => (link = await launchChrome({ headless: true, profile })) });
  await first.go('/in');
  const holding = (text) =>
    readdirSync(profile, { recursive: true })
      .filter((name) => /Cookies$|Local Storage.*\.log$/.test(name))
      .some((name) => readFileSync(join(profile, name)).includes(text));
  await expect.poll(() => holding('localhostsid') && holding(TOKEN), WAIT).toBe(true);
  expect(holding(SESSION)).toBe(false);
  process.kill(-link.pid, 'SIGKILL');
  await first.engine.close();

  for (const _ of ['after the kill', 'after a stop']) {
    site.requests.length = 0;
    const next = agent(site, { profile });
    expect((await next.go()).text).toContain(SIGNED_IN);
    expect((await next.call('navigate', { tab: 'list' })).text).not.toContain('t2');
    expect(site.requests).toEqual([`${site.origin}/`]);
    await next.engine.close();
  }
});

test.each(['state', 'profile'])('with %s, closing the last tab is no sign-out', async (setting) => {
  const site = await serveSignIn();
  const settings = { [setting]: join(scratch(), 'kept') };
  const first = agent(site, settings);
  await first.go('/in');
  await first.call('navigate', { tab: 't1', close: true });
  expect((await first.go()).text).toContain(SIGNED_IN);
  await first.call('navigate', { tab: 't2', close: true });
  await first.engine.close();
  expect((await agent(site, settings).go()).text).toContain(SIGNED_IN);
});

test('a session cookie that a script has only just set outlasts the last tab', async () => {
  const site = await serveSignIn({ '/script': `<script>document.cookie = 'sid=${SESSION}'</script>In` });
  const first = agent(site, { state: join(scratch(), 'kept') });
  await first.go('/script');
  await first.call('navigate', { tab: 't1', close: true });
  expect((await first.go()).text).toContain('cookie true');
});
