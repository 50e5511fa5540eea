import { setTimeout as sleep } from 'node:timers/promises';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { byDeadline } from '../../cdp/remote/deadline.ts';
import { Inbox } from '../../cdp/transports/inbox.ts';
import { isHousekeeping, request } from '../../cdp/transports/request.ts';

/** The launched browsers that no engine has. They outlast a test file, and end as their worker's pipe closes. */
const spare = [];

const tabsOf = async (browser) =>
  (await request(browser, 'Target.getTargets', { filter: [{ type: 'page' }] })).targetInfos;

/** Leaves one new blank tab and no cookies. Other storage goes by origin, and each test's site has a port of its own. */
async function tidy(browser, sessionId) {
  await request(browser, 'Target.detachFromTarget', { sessionId });
  const used = await tabsOf(browser);
  await request(browser, 'Target.createTarget', { url: 'about:blank' });
  await Promise.allSettled(used.map(({ targetId }) => request(browser, 'Target.closeTarget', { targetId })));
  while ((await tabsOf(browser)).length > 1) await sleep(10);
  await request(browser, 'Storage.clearCookies', {});
}

/**
 * A connector to a headless Chrome that an earlier engine may have used: a launch costs as much as five page loads.
 * The engine has it alone, through a session of its own, with which all that it has set in the browser ends.
 */
export async function borrowChrome() {
  const link = spare.pop() ?? (await launchChrome({ headless: true }));
  const browser = link.transport;
  const { sessionId: own } = await request(browser, 'Target.attachToBrowserTarget');
  const inbox = new Inbox();
  const subscription = browser.messages.subscribe((message) => {
    if (message.sessionId === undefined || isHousekeeping(message)) return;
    inbox.receive(message.sessionId === own ? { ...message, sessionId: undefined } : message);
  });
  browser.closed.then((reason) => inbox.end(reason));
  const transport = inbox.transport({
    write: (command) => browser.send({ ...command, sessionId: command.sessionId ?? own }),
    release() {
      subscription.unsubscribe();
      return byDeadline(tidy(browser, own)).then(() => spare.push(link), browser.close);
    },
  });
  return { ...link, transport };
}
