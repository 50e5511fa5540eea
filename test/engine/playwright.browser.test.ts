import { readFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../index.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { serve, servePages } from '../cdp/wire.ts';

vi.setConfig({ testTimeout: 30_000 });

const [chrome, site] = await Promise.all([launchPlaywright(), servePages()]);
afterAll(() => Promise.all([chrome.close(), site.close()]));

async function drive(html, options = {}) {
  const context = await chrome.newContext();
  const other = await context.newPage();
  await other.goto(site.page('<title>Private</title>'));
  const page = await context.newPage();
  await page.goto(site.page(html));
  const browser = await connect({ page, ...options });
  onTestFinished(() => browser.close().then(() => context.close()));
  await browser.navigate();
  const click = (name) => browser.act([{ do: 'click', target: `"${name}"` }]);
  return { browser, page, other, click };
}

test('a click in a cross-site frame lands, and comes back as a delta', async () => {
  const inner = site.page('<button onclick="this.after(`Landed`)">Inside</button>', site.otherSite);
  const { click, page } = await drive(`<h1>Outer</h1><iframe src="${inner}"></iframe>`);
  expect((await click('Inside')).text).toMatch(/^ok.*Landed/s);
  expect(await page.frames()[1].textContent('body')).toContain('Landed');
});

test("popups and new tabs are in sight, and the caller's other pages are not", async () => {
  const { browser, click } = await drive(`<a target="_blank" href="${site.page('<title>Popup</title>')}">Open</a>`);
  expect((await click('Open')).text).toContain('Popup');
  await browser.navigate({ url: site.page('<title>Fresh</title>'), tab: 'new' });
  const { text } = await browser.navigate({ tab: 'list' });
  expect(text).toMatch(/Popup.*Fresh/s);
  expect(text).not.toContain('Private');
});

test('a confirm waits for its answer, and after close Playwright has the page as before', async () => {
  const { browser, page, click } = await drive('<button onclick="document.title = confirm(`Go on?`)">Ask</button>');
  expect((await click('Ask')).text).toContain('Go on?');
  await browser.act([{ do: 'accept' }]);
  expect(await page.title()).toBe('true');
  await browser.close();
  await page.click('button');
  expect(await page.title()).toBe('false');
});

test('a download is reported with its path', async () => {
  const { browser, page, click } = await drive('<a href="/file">Get</a>');
  const download = page.waitForEvent('download');
  const { text } = await click('Get');
  const path = await (await download).path();
  expect(text + (await browser.navigate()).text).toContain(path);
  expect(readFileSync(path, 'utf8')).toBe('content');
});

test("origins hold for a popup, and not for the caller's other pages", async () => {
  const seen = [];
  const elsewhere = await serve((request, response) => response.end(String(seen.push(request.url))));
  onTestFinished(elsewhere.close);
  const { click, page } = await drive(`<a target="_blank" href="${elsewhere.url}/popup">Open</a>`, {
    origins: [site.url],
  });
  await click('Open');
  await (await page.context().newPage()).goto(`${elsewhere.url}/own`);
  expect(seen.filter((url) => url !== '/favicon.ico')).toEqual(['/own']);
});

test('a closed page is refused with the cause', async () => {
  const page = await chrome.newPage();
  await page.close();
  await expect(connect({ page })).rejects.toMatchObject({
    code: 'no-browser',
    advice: expect.stringMatching(/open page/),
  });
});

test("an alert that Playwright's own click opens does not block it", async () => {
  const { page } = await drive('<button onclick="alert(1); document.title = `Past it`">Warn</button>');
  await page.click('button');
  expect(await page.title()).toBe('Past it');
});

test("a step's request is held, and Playwright's own between two calls is not", async () => {
  const { browser, page, click } = await drive(`<button>Idle</button><button id=go>Go on</button><script>
    remove = () => fetch('/boats/7', { method: 'DELETE' }).then(() => document.title = 'Sent', () => document.title = 'Kept');
    go.addEventListener('click', remove)</script>`);
  expect((await click('Go on')).handoff.request).toBe('DELETE /boats/7');
  await click('Idle');
  await expect.poll(() => page.title()).toBe('Kept');
  expect(await page.evaluate('remove()')).toBe('Sent');
  const { handoff } = await click('Go on');
  await page.evaluate('document.title = ""');
  await browser.close();
  expect(handoff.kind).toBe('delete');
  await expect.poll(() => page.title()).toBe('Kept');
});
