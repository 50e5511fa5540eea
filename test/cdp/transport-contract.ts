import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Transport } from '../../cdp/transports/transport.ts';
import { servePages, wire } from './wire.ts';

interface ContractSubject {
  transport: Transport;
  /** Releases whatever else was started for the transport. */
  dispose?: () => Promise<unknown>;
}

/** What the engine assumes of every transport, checked in real Chrome. `open` is called once. */
export function transportContract(name: string, open: () => Promise<ContractSubject>): void {
  describe(`the transport contract, for ${name}`, { timeout: 30_000 }, () => {
    let subject;
    let site;
    let cdp;
    let tab;

    beforeAll(async () => {
      site = await servePages();
      subject = await open();
      cdp = wire(subject.transport);
      tab = await cdp.openTab(site.page('<title>First</title>'));
    }, 60_000);

    afterAll(async () => {
      await subject?.transport.close();
      await subject?.dispose?.();
      await site?.close();
    }, 30_000);

    it('answers a command under its id, and only after send has returned', async () => {
      const before = cdp.received.length;
      const answer = cdp.exchange('Browser.getVersion');
      expect(cdp.received.length).toBe(before);
      expect((await answer).result.product).toMatch(/\/\d+/);
    });

    it('answers an unknown method with an error', async () => {
      expect((await cdp.exchange('Nothing.here')).error.message).toBeTruthy();
      expect((await cdp.exchange('Nothing.here', {}, tab.sessionId)).error.message).toBeTruthy();
    });

    it('answers a command for an unknown session or tab with an error', async () => {
      const missing = 'F'.repeat(32);
      expect((await cdp.exchange('Runtime.enable', {}, missing)).error.message).toBeTruthy();
      const attach = await cdp.exchange('Target.attachToTarget', { targetId: missing, flatten: true });
      expect(attach.error.message).toBeTruthy();
    });

    it('announces the tabs that exist when discovery starts', async () => {
      await cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
      const { targetInfo } = await cdp.event('Target.targetCreated', (p) => p.targetInfo.targetId === tab.targetId);
      expect(targetInfo).toMatchObject({ type: 'page', url: site.page('<title>First</title>') });
    });

    it('runs pipelined commands in the order sent', async () => {
      await cdp.evaluate(tab.sessionId, 'globalThis.order = []; 0');
      const numbers = Array.from({ length: 50 }, (_, n) => n);
      await Promise.all(numbers.map((n) => cdp.evaluate(tab.sessionId, `order.push(${n})`)));
      expect(await cdp.evaluate(tab.sessionId, 'order')).toEqual(numbers);
    });

    it('carries megabytes of any text both ways', async () => {
      const text = 'é😀\0\n"\u2028'.repeat(150_000);
      expect((await cdp.evaluate(tab.sessionId, JSON.stringify(text))) === text).toBe(true);
    });

    it("marks an event with its session, and keeps it ahead of its command's answer", async () => {
      await cdp.send('Runtime.enable', {}, tab.sessionId);
      const answer = await cdp.exchange('Runtime.evaluate', { expression: 'console.log("mark")' }, tab.sessionId);
      const earlier = cdp.received.slice(0, cdp.received.indexOf(answer));
      expect(earlier.find(({ method }) => method === 'Runtime.consoleAPICalled')?.sessionId).toBe(tab.sessionId);
    });

    it('gives a cross-site frame a flat session of its own', async () => {
      const inner = site.page('<title>Inner</title>', site.otherSite);
      const autoAttach = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true };
      await cdp.send('Target.setAutoAttach', autoAttach, tab.sessionId);
      await cdp.load(tab.sessionId, site.page(`<iframe src="${inner}"></iframe>`));
      const isFrame = (params, from) => from === tab.sessionId && params.targetInfo.type === 'iframe';
      const { sessionId } = await cdp.event('Target.attachedToTarget', isFrame);
      expect(await cdp.evaluate(sessionId, 'document.title')).toBe('Inner');
    });

    it('tells when a tab changes its address', async () => {
      const url = site.page('moved');
      await cdp.load(tab.sessionId, url);
      const { targetInfo } = await cdp.event('Target.targetInfoChanged', (params) => params.targetInfo.url === url);
      expect(targetInfo.targetId).toBe(tab.targetId);
    });

    it('announces a popup with its opener, and its end', async () => {
      await cdp.evaluate(tab.sessionId, `void window.open(${JSON.stringify(site.page('popup'))})`);
      const { targetInfo } = await cdp.event('Target.targetCreated', (p) => p.targetInfo.openerId === tab.targetId);
      await cdp.send('Target.closeTarget', { targetId: targetInfo.targetId });
      await cdp.event('Target.targetDestroyed', ({ targetId }) => targetId === targetInfo.targetId);
    });

    it('ends a session on request, and when its tab closes', async () => {
      const { targetId, sessionId } = await cdp.openTab();
      await cdp.send('Target.activateTarget', { targetId });
      await cdp.send('Target.detachFromTarget', { sessionId });
      await cdp.event('Target.detachedFromTarget', (params) => params.sessionId === sessionId);
      const again = await cdp.attach(targetId);
      await cdp.send('Target.closeTarget', { targetId });
      await cdp.event('Target.detachedFromTarget', (params) => params.sessionId === again);
    });

    it('closes with a reason, then drops commands and may be closed again', async () => {
      const { transport } = subject;
      await transport.close();
      expect(await transport.closed).toMatch(/\w+ \w+/);
      const before = cdp.received.length;
      transport.send({ id: 1_000_000, method: 'Browser.getVersion' });
      await transport.close();
      expect(cdp.received.length).toBe(before);
    });
  });
}
