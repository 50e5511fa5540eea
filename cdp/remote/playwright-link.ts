import { randomUUID } from 'node:crypto';
import type { Download, Page } from 'playwright-core';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { request } from '../transports/request.ts';
import type { Link } from '../transports/transport.ts';
import { type Scope, scopeToPage } from './playwright-scope.ts';
import { openTunnel } from './playwright-tunnel.ts';

async function targetOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  const { targetInfo } = await session.send('Target.getTargetInfo');
  void session.detach().catch(() => {});
  return targetInfo;
}

async function reportDownload(scope: Scope, frameId: string, download: Download): Promise<void> {
  const guid = randomUUID();
  const start = { frameId, guid, url: download.url(), suggestedFilename: download.suggestedFilename() };
  scope.emit({ method: 'Browser.downloadWillBegin', params: start });
  // A browser on another machine has no path to give.
  const filePath = await download.path().catch(() => undefined);
  const failure = await download.failure().catch(messageOf);
  const end = { guid, totalBytes: 0, receivedBytes: 0, state: failure ? 'canceled' : 'completed', filePath };
  scope.emit({ method: 'Browser.downloadProgress', params: end });
}

/** Takes over a page's dialogs and hears of its downloads, until the link ends. */
function adopt(scope: Scope, page: Page, targetId: string): void {
  // Playwright dismisses every dialog that nobody listens for, before the gate could see it.
  const leaveOpen = () => {};
  const report = (download: Download) => void reportDownload(scope, targetId, download);
  page.on('dialog', leaveOpen).on('download', report);
  void scope.closed.then(() => page.off('dialog', leaveOpen).off('download', report));
}

async function open(page: Page): Promise<Link> {
  const context = page.context();
  const browser = context.browser();
  if (!browser) throw new Error('its context has no browser');
  const { targetId, browserContextId } = await targetOf(page);
  const tunnel = await openTunnel(browser);
  const { browserContextIds } = await request(tunnel, 'Target.getBrowserContexts');
  // Chrome takes the default context only by leaving its id out.
  const named = browserContextIds.find((id) => id === browserContextId);
  const scope = scopeToPage(tunnel, { targetId, browserContextId: named });

  const consider = async (opened: Page) => {
    // A page that closes at once needs nothing.
    const target = await targetOf(opened).catch(() => undefined);
    if (target && scope.holds(target.targetId)) adopt(scope, opened, target.targetId);
  };
  adopt(scope, page, targetId);
  context.on('page', consider);
  void scope.closed.then(() => context.off('page', consider));
  return { transport: scope, owned: false, local: true, visible: false, scripted: true };
}

/** A link to the caller's Playwright page and its popups. Closing it leaves them open. */
export async function linkToPlaywright(page: Page): Promise<Link> {
  try {
    return await open(page);
  } catch (cause) {
    const advice = `The Playwright page cannot be driven (${messageOf(cause)}). Pass an open page of a Chromium browser.`;
    throw new ReinsError('no-browser', advice, { cause });
  }
}
