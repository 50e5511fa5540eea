import { parseProxy } from '../../cdp/launch/proxy.ts';
import { viewportFor } from '../../cdp/launch/viewport.ts';
import { byDeadline } from '../../cdp/remote/deadline.ts';
import { Multiplexer } from '../../cdp/sharing/multiplexer.ts';
import type { Connector, Link } from '../../cdp/transports/transport.ts';
import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';

type ContextSettings = Pick<Settings, 'proxy' | 'viewport'>;

/** Each link that it gives is a new browser context, with cookies, storage and tabs of its own. */
export function contextsOf({ transport: browser, owned, local, visible }: Link, settings: ContextSettings): Connector {
  const viewport = viewportFor({ headless: !visible, viewport: settings.viewport });
  const multiplexer = new Multiplexer({
    browser,
    viewport,
    proxy: settings.proxy ? parseProxy(settings.proxy) : undefined,
  });
  return async () => {
    const opening = multiplexer.open();
    try {
      return { owned, local, visible, transport: await byDeadline(opening) };
    } catch (error) {
      opening.then((late) => late.close()).catch(() => {});
      throw new ReinsError('no-browser', `The shared browser gave no context (${messageOf(error)}). Try again.`);
    }
  };
}

/** One such context, whose end lets go of the browser too. */
export async function inOwnContext(browser: Link, settings: ContextSettings): Promise<Link> {
  try {
    const link = await contextsOf(browser, settings)();
    const close = () => link.transport.close().then(browser.transport.close);
    return { ...link, transport: { ...link.transport, close } };
  } catch (error) {
    await browser.transport.close();
    throw error;
  }
}
