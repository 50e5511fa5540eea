import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { holderOf } from '../../cdp/launch/profile-lock.ts';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { launchWithPort, PATIENCE, scratchFolder, wire } from '../cdp/wire.ts';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

let site;
beforeAll(async () => {
  site = await serveSite({
    '/': '<title>Shop</title><a href="/who" target="_blank">Account</a> <a href="/file">Export</a>',
    '/login': '<script>document.cookie = "user=" + location.search.slice(1)</script>',
    '/who': '<p id="who"></p><script>who.textContent = document.cookie || "nobody"</script>',
    '/slow': `<button onclick="did('pressed'); fetch('/wait?ms=60000')">Go</button>`,
    '/file': (request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end(request.headers.cookie),
  });
});
afterAll(() => site.close());

async function open(settings, connector) {
  const engine = await startEngine(settings, { connector });
  onTestFinished(() => engine.close());
  return drive(engine, site);
}

describe('a launched browser', () => {
  it('is named when it is killed during a step, which is not repeated, and the next navigation works', async () => {
    let link;
    const page = await open({}, async () => {
      link = await launchChrome({ headless: true });
      return link;
    });
    await page.go('/slow');
    const acting = page.attempt(click('"Go"'), click('"Go"'));
    await page.saw('pressed');
    process.kill(link.pid, 'SIGKILL');
    expect((await acting).text).toMatch(/^failed.*browser-closed/);
    expect((await page.go('/slow')).text).toMatch(/^ok.*button "Go"/s);
    await page.saw('pressed');
  });

  it('is reported at each call while it is missing', async () => {
    const page = await open({ chrome: '/no/such/chrome' });
    for (const _ of [1, 2]) expect((await page.go()).text).toMatch(/^failed.*no-browser.*reins install-chrome/);
  });
});

describe("somebody else's browser", () => {
  let chrome;
  let owner;
  beforeAll(async () => {
    chrome = await launchWithPort(['--process-per-site']);
    owner = wire(chrome.transport);
  });
  afterAll(() => chrome.transport.close());

  it.each(['cdp', 'attach'])('keeps running, with its tabs, after an engine on --%s closes', async (flag) => {
    const page = await open(flag === 'cdp' ? { cdp: chrome.http } : { attach: true, profile: chrome.profile });
    expect((await page.go()).text).toMatch(/^ok.*"Shop"/s);
    const before = await owner.tabs();
    await page.engine.close();
    expect(await owner.tabs()).toHaveLength(before.length);
    await expect.poll(async () => (await owner.tabs()).filter((tab) => tab.attached), PATIENCE).toEqual([]);
  });

  it('is shared in contexts that leave nothing behind', async () => {
    const before = await owner.tabs();
    const shared = shareBrowser({ cdp: chrome.http });
    const page = await open({}, shared.connector());
    expect((await page.go('/who')).text).toContain('nobody');
    expect((await page.call('navigate', { tab: 'list' })).text).not.toContain('Shop');
    await shared.close();
    await expect.poll(() => owner.tabs(), PATIENCE).toHaveLength(before.length);
  });

  it('has 30 tabs listed without an attachment, and only the one in use attached', async () => {
    for (let n = 1; n <= 30; n++) {
      await owner.send('Target.createTarget', { url: `${site.origin}/who?tab=${n}`, background: true });
    }
    const loaded = async () => (await owner.tabs()).filter(({ url }) => url.includes('?tab='));
    await expect.poll(loaded, PATIENCE).toHaveLength(30);
    const attached = async () => (await owner.tabs()).filter((tab) => tab.attached).map(({ url }) => url);

    const page = await open({ attach: true, profile: chrome.profile });
    const { text } = await page.call('navigate', { tab: 'list' });
    expect(text.match(/\?tab=\d+/g)).toHaveLength(30);
    expect(await attached()).toEqual([]);

    const [, tab] = /\b(t\d+) .*\?tab=17\b/.exec(text);
    expect((await page.call('navigate', { tab })).text).toMatch(/^ok.*nobody/s);
    expect(await attached()).toEqual([`${site.origin}/who?tab=17`]);
  });
});

describe('a shared browser', () => {
  let shared;
  let profile;
  beforeAll(() => {
    const cleanUps = [];
    profile = scratchFolder((cleanUp) => cleanUps.push(cleanUp));
    shared = shareBrowser({ headless: true, profile });
    return () => shared.close().then(cleanUps[0]);
  });

  it("keeps two engines' cookies, popups and downloads apart", async () => {
    const users = ['ada', 'bob'];
    const pages = await Promise.all(users.map(() => open({}, shared.connector())));
    await Promise.all(pages.map((page, n) => page.go(`/login?${users[n]}`)));
    const work = pages.map(async (page, n) => {
      await page.go();
      const [, path] = /(\/\S*a[^/\s]*\.txt) \(8 bytes\)/.exec(await page.act(click('"Export"')));
      expect(readFileSync(path, 'utf8')).toBe(`user=${users[n]}`);
      expect(await page.act(click('"Account"'))).toContain(`user=${users[n]}`);
      expect((await page.call('navigate', { tab: 'list' })).text.match(/\bt\d+ /g)).toHaveLength(2);
      expect(page.replies.map(({ text }) => text).join()).not.toContain(users[1 - n]);
    });
    await Promise.all(work);
  });

  it('starts again for all its engines after it is killed', async () => {
    const holder = async () => (await holderOf(profile)).pid;
    const pages = await Promise.all([1, 2].map(() => open({}, shared.connector())));
    await Promise.all(pages.map((page) => page.go()));
    const first = await holder();
    process.kill(first, 'SIGKILL');
    const states = () => pages.map(({ engine }) => engine.actor.getSnapshot().value);
    await expect.poll(states, PATIENCE).toEqual(['disconnected', 'disconnected']);

    for (const reply of await Promise.all(pages.map((page) => page.go()))) expect(reply.text).toMatch(/^ok.*"Shop"/s);
    expect(await holder()).not.toBe(first);
  });

  it('opens nothing once it is closed', async () => {
    await shared.close();
    await expect(shared.connector()()).rejects.toMatchObject({ code: 'browser-closed' });
  });
});
