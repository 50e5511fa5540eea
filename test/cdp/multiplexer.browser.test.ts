import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { Multiplexer } from '../../cdp/sharing/multiplexer.ts';
import { request } from '../../cdp/transports/request.ts';
import { PATIENCE, scratchFolder, servePages, wire } from './wire.ts';

vi.setConfig({ testTimeout: 30_000, hookTimeout: 30_000 });

let browser;
let multiplexer;
let site;
beforeAll(async () => {
  site = await servePages();
  browser = (await launchChrome({ headless: true, empty: true })).transport;
  multiplexer = new Multiplexer({ browser, viewport: { width: 400, height: 300 } });
});
afterAll(() => Promise.all([browser.close(), site.close()]));

/** A client that starts as the engine does. */
async function client() {
  const transport = await multiplexer.open();
  onTestFinished(() => transport.close());
  const cdp = wire(transport);
  await cdp.send('Target.setDiscoverTargets', { discover: true });
  await cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  const { sessionId, targetInfo } = await cdp.event('Target.attachedToTarget');
  await cdp.send('Runtime.runIfWaitingForDebugger', {}, sessionId);
  return { ...cdp, transport, sessionId, targetId: targetInfo.targetId };
}

it('gives each client one blank tab with one session, at the viewport', async () => {
  for (const one of await Promise.all([client(), client(), client()])) {
    expect((await one.tabs()).map(({ url }) => url)).toEqual(['about:blank']);
    expect(one.events('Target.targetCreated')).toHaveLength(1);
    expect(one.events('Target.attachedToTarget')).toHaveLength(1);
    await expect.poll(() => one.evaluate(one.sessionId, '[innerWidth, innerHeight]'), PATIENCE).toEqual([400, 300]);
  }
});

it("holds a popup for its own client, and tells no other of that client's pages", async () => {
  const [a, b] = await Promise.all([client(), client()]);
  await a.load(a.sessionId, site.page('private'));
  void a.exchange('Runtime.evaluate', { expression: 'open("/?html=private")' }, a.sessionId);
  const popup = await a.event('Target.attachedToTarget', ({ targetInfo }) => targetInfo.openerId === a.targetId);
  expect(popup.waitingForDebugger).toBe(true);
  await b.send('Browser.getVersion');
  expect(JSON.stringify(b.received)).not.toMatch(new RegExp(`private|${a.targetId}|${a.sessionId}`));
});

it("refuses a client another's tab and session, and whatever concerns the whole browser", async () => {
  const [a, b] = await Promise.all([client(), client()]);
  await expect(b.attach(a.targetId)).rejects.toThrow('No target');
  await expect(b.send('Target.closeTarget', { targetId: a.targetId })).rejects.toThrow('No target');
  await expect(b.send('Target.detachFromTarget', { sessionId: a.sessionId })).rejects.toThrow('No session');
  await expect(b.evaluate(a.sessionId, '1')).rejects.toThrow('not found');
  await expect(b.send('Browser.close')).rejects.toThrow('not available');
  expect(await a.evaluate(a.sessionId, '1 + 1')).toBe(2);
});

it("saves a download in its client's folder and tells only that client, from whichever frame", async () => {
  const [a, b] = await Promise.all([client(), client()]);
  const folders = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  for (const [index, one] of [a, b].entries()) {
    await one.send('Browser.setDownloadBehavior', {
      behavior: 'allowAndName',
      downloadPath: folders[index],
      eventsEnabled: true,
    });
  }
  await a.load(a.sessionId, site.page('<iframe src="/"></iframe>'));
  const finished = () => a.events('Browser.downloadProgress').filter(({ params }) => params.state === 'completed');
  for (const [index, frame] of ['window', 'frames[0]'].entries()) {
    await a.evaluate(a.sessionId, `${frame}.location = "/file"`);
    await expect.poll(finished, PATIENCE).toHaveLength(index + 1);
  }
  expect(folders.map((folder) => readdirSync(folder).length)).toEqual([2, 0]);
  expect(b.received.filter(({ method }) => method?.startsWith('Browser.download'))).toEqual([]);
});

it('disposes of the context of a client that leaves, and of no other', async () => {
  const [a, b] = await Promise.all([client(), client()]);
  await a.transport.close();
  expect((await request(browser, 'Target.getBrowserContexts')).browserContextIds).toHaveLength(1);
  expect(await b.evaluate(b.sessionId, '1 + 1')).toBe(2);
});

it('lets a client open a tab after it has closed its last', async () => {
  const a = await client();
  await a.send('Target.closeTarget', { targetId: a.targetId });
  await a.event('Target.targetDestroyed');
  const { targetId } = await a.send('Target.createTarget', { url: 'about:blank' });
  expect((await a.tabs()).map((tab) => tab.targetId)).toEqual([targetId]);
});
