import type { LaunchOptions } from '../../cdp/launch/launch.ts';
import type { Connector, Link } from '../../cdp/transports/transport.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import type { HostLine } from '../panel/panel-link.ts';

interface ConnectorOptions extends Pick<LaunchOptions, 'empty'> {
  /** Gets each connection to the extension, for the side panel's channel. */
  onPanel?(line: HostLine): void;
}

type Source = (settings: Settings, options: ConnectorOptions) => Promise<Link>;

/** Where a browser can come from, other than being launched, by setting. Each loads its code only when chosen. */
const SOURCES = {
  async cdp({ cdp = '', headers, state, proxy, viewport }, { empty }) {
    const link = await (await import('../../cdp/remote/endpoint.ts')).connectEndpoint({ url: cdp, headers });
    // The browser may be a person's own, whose cookies and proxy are none of Reins' business.
    if (empty || !(state || proxy)) return link;
    return (await import('./own-context.ts')).inOwnContext(link, { proxy, viewport });
  },
  attach: async ({ profile }) => (await import('../../cdp/remote/attach.ts')).attachToChrome(profile),
  grid: async ({ grid = '', headers, headless, viewport, proxy, chromeArgs, state }) =>
    (await import('../../cdp/remote/grid.ts')).connectGrid({
      url: grid,
      ...{ headers, headless, viewport, proxy, chromeArgs, state },
    }),
  extension: async (_settings, { onPanel }) => (await import('../panel/panel-link.ts')).connectExtension(onPanel),
} satisfies Partial<Record<keyof Settings, Source>>;

export type SourceName = keyof typeof SOURCES;

/** Undefined where a browser is launched. Throws at two. */
export function sourceOf(settings: Settings): SourceName | undefined {
  const [source, rival] = (Object.keys(SOURCES) as SourceName[]).filter((name) => settings[name]);
  if (rival) throw new ReinsError('bad-arguments', `--${source} and --${rival} each name a browser. Give one.`);
  return source;
}

/** Connects to the browser that the settings name, and launches one when they name none. Throws at two. */
export function connectorFor(settings: Settings, options: ConnectorOptions = {}): Connector {
  const source = sourceOf(settings);
  return async () => {
    if (source) return SOURCES[source](settings, options);
    return (await import('../../cdp/launch/launch.ts')).launchChrome({ ...settings, empty: options.empty });
  };
}
