import { setTimeout as delay } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import type { CdpEvent } from '../connection.ts';
import { byDeadline } from '../remote/deadline.ts';
import { cookieChanges } from '../transports/cookie-changes.ts';
import { request } from '../transports/request.ts';
import type { Command, Transport } from '../transports/transport.ts';

/** Chrome deletes them a moment after the window has gone, and on macOS never. */
const DELETION = { looks: 40, ms: 25 };
const RESTORING_MS = 5_000;
/** A cookie may be newer than the last look at them. */
const CLOSING = ['Target.closeTarget', 'Page.close'];

async function sessionCookies(browser: Transport): Promise<Protocol.Network.CookieParam[]> {
  const { cookies } = await request(browser, 'Storage.getCookies', {});
  return cookies.filter(({ session, partitionKeyOpaque }) => session && !partitionKeyOpaque);
}

async function putBack(browser: Transport, cookies: Protocol.Network.CookieParam[]): Promise<void> {
  for (let look = 0; look < DELETION.looks; look++) {
    if ((await sessionCookies(browser)).length === 0)
      return void (await request(browser, 'Storage.setCookies', { cookies }));
    await delay(DELETION.ms);
  }
}

/**
 * Chrome deletes its session cookies as its last window closes, which would pass for a sign-out. They are put back from
 * memory, and every command waits for that.
 */
export function outlastingWindows(browser: Transport): Transport {
  const tabs = new Set<string>();
  let known: Protocol.Network.CookieParam[] = [];
  let restoring: Promise<void> | undefined;
  const waiting: Command[] = [];

  async function remember(): Promise<void> {
    const cookies = await sessionCookies(browser).catch(() => known);
    if (tabs.size > 0 && !restoring) known = cookies;
  }

  async function restore(): Promise<void> {
    await byDeadline(putBack(browser, known), RESTORING_MS).catch(() => {});
    restoring = undefined;
    for (const command of waiting.splice(0)) browser.send(command);
  }

  cookieChanges(browser).subscribe(remember);
  browser.messages.subscribe((message) => {
    const { method, params } = message as CdpEvent;
    if (method === 'Target.targetCreated' && params.targetInfo.type === 'page') tabs.add(params.targetInfo.targetId);
    if (method === 'Target.targetDestroyed' && tabs.delete(params.targetId) && tabs.size === 0 && known.length > 0)
      restoring ??= restore();
  });

  return {
    ...browser,
    send(command) {
      if (restoring) waiting.push(command);
      else if (CLOSING.includes(command.method)) void remember().then(() => browser.send(command));
      else browser.send(command);
    },
    close: () => Promise.resolve(restoring).then(browser.close),
  };
}
