import type { LaunchOptions } from '../../cdp/launch/launch.ts';
import type { Connector, Link } from '../../cdp/transports/transport.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import type { HostLine } from '../panel/panel-link.ts';

interface ConnectorOptions extends Pick<LaunchOptions, 'empty'> {
  /** Gets each connection to the extension, for the side panel's channel. */
  onPanel?(line: HostLine): void;
}

type Source = (settings: Settings, onPanel?: ConnectorOptions['onPanel']) => Promise<Link>;

/** Where a browser can come from, other than being launched, by setting. Each loads its code only when chosen. */
const SOURCES = {
  cdp: async ({ cdp = '', headers }) =>
    (await import('../../cdp/remote/endpoint.ts')).connectEndpoint({ url: cdp, headers }),
  attach: async ({ profile }) => (await import('../../cdp/remote/attach.ts')).attachToChrome(profile),
  grid: async ({ grid = '', headers, headless, viewport }) =>
    (await import('../../cdp/remote/grid.ts')).connectGrid({ url: grid, headers, headless, viewport }),
  extension: async (_settings, onPanel) => (await import('../panel/panel-link.ts')).connectExtension(onPanel),
} satisfies Partial<Record<keyof Settings, Source>>;

/** Connects to the browser that the settings name, and launches one when they name none. Throws at two. */
export function connectorFor(settings: Settings, { onPanel, ...launch }: ConnectorOptions = {}): Connector {
  const [source, rival] = (Object.keys(SOURCES) as (keyof typeof SOURCES)[]).filter((name) => settings[name]);
  if (rival) throw new ReinsError('bad-arguments', `--${source} and --${rival} each name a browser. Give one.`);
  return async () => {
    if (source) return SOURCES[source](settings, onPanel);
    return (await import('../../cdp/launch/launch.ts')).launchChrome({ ...settings, ...launch });
  };
}
