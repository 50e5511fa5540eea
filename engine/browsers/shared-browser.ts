import type { Connector, Link } from '../../cdp/transports/transport.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { connectorFor } from './connector.ts';
import { contextsOf } from './own-context.ts';

interface SharedBrowser {
  /** For one engine. Each link that it opens has cookies, tabs and downloads of its own. */
  connector(): Connector;
  close(): Promise<void>;
}

/** One browser for many engines. It starts with the first link, and again with the next after it is lost. */
export function shareBrowser(settings: Settings): SharedBrowser {
  const connect = connectorFor(settings, { empty: true });
  const links = new Set<Promise<Link>>();
  let running: Promise<Connector> | undefined;
  let closed = false;

  function trackedLink(): Promise<Link> {
    const link = connect();
    links.add(link);
    const forget = () => links.delete(link);
    link.then(({ transport }) => transport.closed.then(() => transport.close())).then(forget, forget);
    return link;
  }

  /** Starts the browser, and gives what opens a context in it. */
  async function start(): Promise<Connector> {
    try {
      const link = await trackedLink();
      link.transport.closed.then(() => {
        running = undefined;
      });
      // A launched browser has its proxy from its switches.
      return contextsOf(link, { viewport: settings.viewport, proxy: link.owned ? undefined : settings.proxy });
    } catch (error) {
      running = undefined;
      throw error;
    }
  }

  async function openLink(): Promise<Link> {
    if (closed) throw new ReinsError('browser-closed', 'The shared browser has been closed.');
    // A Grid gives each client a whole browser, and the extension cannot make contexts.
    if (settings.grid || settings.extension) return trackedLink();
    running ??= start();
    return (await running)();
  }

  return {
    connector: () => openLink,
    async close() {
      closed = true;
      await Promise.allSettled([...links].map(async (link) => (await link).transport.close()));
    },
  };
}
