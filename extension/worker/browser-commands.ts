import type { AgentBrowser } from './agent-browser.ts';
import { isReachable, OUT_OF_REACH } from './allowed-urls.ts';

export interface BrowserParams {
  targetId?: string;
  sessionId?: string;
  url?: string;
  discover?: boolean;
  autoAttach?: boolean;
}

type Handler = (browser: AgentBrowser, params: BrowserParams) => Promise<unknown>;

/** The new tab opens behind the human's, which keeps the focus. */
async function openTab(url: string): Promise<number | undefined> {
  const window = await chrome.windows.getLastFocused({ windowTypes: ['normal'] }).catch(() => undefined);
  if (window) return (await chrome.tabs.create({ url, windowId: window.id, active: false })).id;
  return (await chrome.windows.create({ url, focused: false }))?.tabs?.[0]?.id;
}

/** `chrome.debugger` has no browser target, so these stand in for one. */
export const BROWSER_COMMANDS: Readonly<Record<string, Handler>> = {
  'Browser.getVersion': async () => {
    const { userAgent } = navigator;
    const product = /\w*Chrome\/[\d.]+/.exec(userAgent)?.[0] ?? 'Chrome';
    return { protocolVersion: '1.3', product, revision: '', userAgent, jsVersion: '' };
  },
  // Downloads go where the human's settings say.
  'Browser.setDownloadBehavior': async () => undefined,
  'Target.setDiscoverTargets': (browser, { discover = false }) => browser.discover(discover),
  'Target.setAutoAttach': async (browser, { autoAttach = false }) => {
    browser.autoAttach = autoAttach;
  },
  'Target.createTarget': async (browser, { url }) => {
    if (url && !isReachable(url)) throw new Error(OUT_OF_REACH);
    const tabId = await openTab(url || 'about:blank');
    const tab = tabId === undefined ? undefined : await browser.adopt(tabId);
    if (!tab) throw new Error('The new tab closed at once.');
    return { targetId: tab.targetId };
  },
  'Target.attachToTarget': async (browser, { targetId }) => ({
    sessionId: (await browser.attach(browser.target(targetId))).id,
  }),
  'Target.detachFromTarget': (browser, { sessionId = '' }) => browser.letGo(browser.session(sessionId)),
  'Target.activateTarget': async (browser, { targetId }) =>
    void (await chrome.tabs.update(browser.target(targetId).tabId, { active: true })),
  'Target.closeTarget': async (browser, { targetId }) => {
    await chrome.tabs.remove(browser.target(targetId).tabId);
    return { success: true };
  },
};
