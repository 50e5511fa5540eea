import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openEngine } from '../../engine/open-engine.ts';
import { connectExtension } from '../../engine/panel/panel-link.ts';
import { transportContract } from '../cdp/transport-contract.ts';
import { PATIENCE, servePages, wire } from '../cdp/wire.ts';
import { type } from '../support/harness.ts';
import { openHumanBrowser, PANEL_URL } from './human-browser.ts';
import { installPasswordManager } from './password-manager.ts';

let human;
let panel;
let site;
const links = [];

beforeAll(async () => {
  [human, site] = await Promise.all([openHumanBrowser(), servePages()]);
  panel = await human.openPanel();
}, 60_000);

afterAll(() => Promise.all([human?.close(), site?.close()]));

async function connect() {
  const { transport } = await connectExtension();
  links.push(transport);
  const agent = wire(transport);
  await agent.send('Target.setDiscoverTargets', { discover: true });
  const sees = (targetId) =>
    agent.events('Target.targetCreated').some((e) => e.params.targetInfo.targetId === targetId);
  const lost = (targetId) => agent.event('Target.targetDestroyed', (params) => params.targetId === targetId);
  return { ...agent, transport, sees, lost };
}

const titled = (title) => site.page(`<title>${title}</title>`);

async function share(title) {
  const tab = await human.cdp.openTab(titled(title));
  await panel.press(`Share ${title}`);
  await panel.sees('Take back');
  await vi.waitUntil(async () => (await groupedTabs()) > 0, PATIENCE);
  return tab;
}

const groupedTabs = () =>
  panel.evaluate(`chrome.tabGroups.query({ title: 'Reins' })
    .then(([group]) => (group ? chrome.tabs.query({ groupId: group.id }) : [])).then((tabs) => tabs.length)`);

async function closeTabs() {
  await Promise.all(links.splice(0).map((transport) => transport.close()));
  await human.closeTabs(panel);
}

describe('the relay', { timeout: 40_000 }, () => {
  afterEach(closeTabs, 20_000);

  it('shows an agent the shared tab, in a named group, and no other', async () => {
    const unshared = await human.cdp.openTab(titled('Private'));
    const shared = await share('Shared');
    const agent = await connect();
    expect(agent.events('Target.targetCreated').map(({ params }) => params.targetInfo.targetId)).toEqual([
      shared.targetId,
    ]);
    expect(await groupedTabs()).toBe(1);
    for (const method of ['attachToTarget', 'activateTarget', 'closeTarget']) {
      await expect(agent.send(`Target.${method}`, { targetId: unshared.targetId })).rejects.toThrow('No target');
    }
  });

  it("gives a tab its main frame's id", async () => {
    const agent = await connect();
    const { targetId, sessionId } = await agent.openTab(titled('Mine'));
    expect((await agent.send('Page.getFrameTree', {}, sessionId)).frameTree.frame.id).toBe(targetId);
  });

  it('opens its tabs behind the one that the human is using', async () => {
    const front = await human.cdp.openTab(titled('Front'));
    await (await connect()).openTab(titled('Behind'));
    expect(await human.cdp.evaluate(front.sessionId, 'document.visibilityState')).toBe('visible');
  });

  it('says so when the human takes a tab back', async () => {
    const { targetId } = await share('Lent');
    const agent = await connect();
    const sessionId = await agent.attach(targetId);
    await panel.press('Take back Lent');
    expect((await agent.event('Target.detachedFromTarget')).reason).toBe('The human took this tab back.');
    await agent.lost(targetId);
    await expect(agent.evaluate(sessionId, '1')).rejects.toThrow('not found');
    expect(await groupedTabs()).toBe(0);
  });

  it('takes back a tab that leaves the group', async () => {
    const { targetId } = await share('Dragged');
    const agent = await connect();
    await panel.evaluate('chrome.tabs.query({ active: true }).then(([tab]) => chrome.tabs.ungroup(tab.id))');
    await agent.lost(targetId);
  });

  it('gives no reason for a tab that simply closes', async () => {
    const { targetId } = await share('Closing');
    const agent = await connect();
    await agent.attach(targetId);
    await human.cdp.send('Target.closeTarget', { targetId });
    expect(await agent.event('Target.detachedFromTarget')).not.toHaveProperty('reason');
  });

  it("keeps one agent's tab from another until it leaves", async () => {
    const first = await connect();
    const { targetId } = await first.openTab(titled('Busy'));
    const second = await connect();
    await expect(second.attach(targetId)).rejects.toThrow('No target');
    await first.transport.close();
    await vi.waitUntil(() => second.sees(targetId), PATIENCE);
    expect(await second.evaluate(await second.attach(targetId), 'document.title')).toBe('Busy');
  });

  it.each([PANEL_URL, 'chrome://version/', 'file:///', 'view-source:http://127.0.0.1/'])(
    'does not open %s',
    async (url) => {
      const agent = await connect();
      const { sessionId } = await agent.openTab(titled('Start'));
      await expect(agent.send('Target.createTarget', { url })).rejects.toThrow('only http and https');
      await expect(agent.send('Page.navigate', { url }, sessionId)).rejects.toThrow('only http and https');
    },
  );

  it('does not attach to the side panel, from the browser or from a tab', async () => {
    const { targetId } = await human.target(({ type, url }) => type === 'page' && url === PANEL_URL);
    const agent = await connect();
    const { sessionId } = await agent.openTab(titled('Start'));
    await expect(agent.attach(targetId)).rejects.toThrow('No target');
    await expect(agent.send('Target.attachToTarget', { targetId }, sessionId)).rejects.toThrow('does not relay');
    await expect(agent.send('Network.getAllCookies', {}, sessionId)).rejects.toThrow('does not relay');
  });

  it("lets go of a shared tab while it shows the panel's page, which is powerless there", async () => {
    const tab = await share('Wandering');
    const agent = await connect();
    await agent.attach(tab.targetId);
    await human.cdp.load(tab.sessionId, PANEL_URL);
    expect((await agent.event('Target.detachedFromTarget')).reason).toContain('only http and https');
    await expect(agent.attach(tab.targetId)).rejects.toThrow('No target');
    const heard = `new Promise((done) => {
      const port = chrome.runtime.connect();
      port.onMessage.addListener(() => done('state'));
      port.onDisconnect.addListener(() => done('refused'));
    })`;
    expect(await human.cdp.evaluate(tab.sessionId, heard)).toBe('refused');

    await human.cdp.load(tab.sessionId, titled('Home again'));
    const sessionId = await vi.waitFor(() => agent.attach(tab.targetId), PATIENCE);
    const { entries } = await agent.send('Page.getNavigationHistory', {}, sessionId);
    const entryId = entries.find(({ url }) => url === PANEL_URL).id;
    await expect(agent.send('Page.navigateToHistoryEntry', { entryId }, sessionId)).rejects.toThrow('only http');
  });

  it('attaches to a popup window when asked to attach to new pages', async () => {
    const agent = await connect();
    const opener = await agent.openTab(titled('Opener'));
    await agent.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
    await agent.evaluate(
      opener.sessionId,
      `void window.open('', '', 'width=300,height=300').document.write('Written')`,
    );
    const { sessionId } = await agent.event(
      'Target.attachedToTarget',
      (p) => p.targetInfo.openerId === opener.targetId,
    );
    expect(await agent.evaluate(sessionId, 'document.body.innerText')).toBe('Written');
    await agent.send('Page.close', {}, sessionId);
  });

  it.each([
    ['a link', `location.href = '/file?html=mine'`],
    ['a popup', `void window.open('/file?html=mine')`],
    [
      'a blob',
      `Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['mine'])), download: 'b.txt' }).click()`,
    ],
  ])("reports a download from %s with its path, and not the human's", async (_, script) => {
    const agent = await connect();
    const { sessionId } = await agent.openTab(titled('Files'));
    const own = await human.cdp.openTab(titled('Own'));
    await human.cdp.evaluate(own.sessionId, `location.href = '/file?html=theirs'`);
    await human.cdp.event(
      'Page.downloadProgress',
      ({ state }, from) => from === own.sessionId && state === 'completed',
    );
    await agent.evaluate(sessionId, script);
    const { guid, filePath } = await agent.event('Browser.downloadProgress', ({ state }) => state === 'completed');
    expect(filePath).toContain(human.downloads);
    expect(readFileSync(filePath, 'utf8')).toBe('mine');
    expect(agent.events('Browser.downloadWillBegin').map(({ params }) => params.guid)).toEqual([guid]);
  });

  it("fails a step with another extension's frame as the cause, and goes on once the frame is gone", async () => {
    await installPasswordManager(human);
    const engine = openEngine({ settings: { extension: true } });
    onTestFinished(() => engine.close());
    const url = site.page('<input name="user" aria-label="User"><input aria-label="Note">');
    await engine.call('navigate', { url });
    const cut = await engine.call('act', { actions: [type('"User"', 'ada'), { do: 'wait', text: 'Never shown' }] });
    expect(cut.text).toMatch(/^failed \d.*in part.*Another extension/s);
    await human.target((target) => target.url.endsWith('/menu.html'));
    expect((await engine.call('navigate', {})).text).toMatch(/^failed.*Another extension/s);

    const { targetId } = await human.target((target) => target.type === 'page' && target.url === url);
    await human.cdp.evaluate(await human.cdp.attach(targetId), 'document.querySelector("iframe").remove()');
    await expect.poll(async () => (await engine.call('navigate', {})).text, PATIENCE).toContain('textbox "User"');
    expect((await engine.call('act', { actions: [type('"Note"', 'Back')] })).text).toMatch(/^ok.*"Back"/s);
  });

  it('keeps the shared tabs through a restart of its worker', async () => {
    const { targetId } = await share('Lasting');
    const before = await connect();
    await before.attach(targetId);
    await human.stopWorker();
    expect(await before.transport.closed).toContain('restarted');
    const after = await connect();
    expect(await after.evaluate(await after.attach(targetId), 'document.title')).toBe('Lasting');
  });
});

transportContract('the extension', () => connectExtension());
