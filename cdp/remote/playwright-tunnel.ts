import type { Browser } from 'playwright-core';
import { messageOf } from '../../core/failure.ts';
import { Inbox } from '../transports/inbox.ts';
import type { Transport } from '../transports/transport.ts';

/**
 * A whole CDP connection to the browser, carried inside one of Playwright's sessions.
 *
 * Playwright drops the messages of flat sessions that it did not open, which rules out cross-site frames. A session
 * attached with `flatten: false` travels as text in its parent's events instead, and is the root of its own flat ones.
 */
export async function openTunnel(browser: Browser): Promise<Transport> {
  const carrier = await browser.newBrowserCDPSession();
  const { targetInfo } = await carrier.send('Target.getTargetInfo');
  const { sessionId } = await carrier.send('Target.attachToTarget', { targetId: targetInfo.targetId, flatten: false });
  const inbox = new Inbox();
  const lose = () => inbox.end("Playwright's browser was closed");
  browser.on('disconnected', lose);
  carrier.on('Target.receivedMessageFromTarget', ({ message }) => inbox.receiveText(message));

  return inbox.transport({
    write(command) {
      carrier.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify(command) }).catch((error) => {
        inbox.receive({ id: command.id, sessionId: command.sessionId, error: { message: messageOf(error) } });
      });
    },
    async release() {
      browser.off('disconnected', lose);
      // It fails only when the browser has gone already.
      await carrier.detach().catch(() => {});
    },
  });
}
