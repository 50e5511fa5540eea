import type { LaunchOptions } from '../../cdp/launch/launch.ts';
import type { HostLine } from '../../cdp/transports/extension-transport.ts';
import type { Connector, Link } from '../../cdp/transports/transport.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';

interface ConnectorOptions extends Pick<LaunchOptions, 'empty'> {
  /** Gets each connection to the extension, for the side panel's channel. */
  onPanel?(line: HostLine): void;
}

interface Source {
  /** The setting that chooses this source, and its flag. */
  setting: keyof Settings;
  connect(settings: Settings, onPanel?: ConnectorOptions['onPanel']): Promise<Link>;
}

/** Where a browser can come from, other than being launched. Each loads its code only when chosen. */
const SOURCES: Source[] = [
  {
    setting: 'cdp',
    connect: async ({ cdp = '', headers }) =>
      (await import('../../cdp/remote/endpoint.ts')).connectEndpoint({ url: cdp, headers }),
  },
  {
    setting: 'attach',
    connect: async ({ profile }) => (await import('../../cdp/remote/attach.ts')).attachToChrome(profile),
  },
  {
    setting: 'grid',
    connect: async ({ grid = '', headers, headless, viewport }) =>
      (await import('../../cdp/remote/grid.ts')).connectGrid({ url: grid, headers, headless, viewport }),
  },
  {
    setting: 'extension',
    connect: async (_settings, onPanel) => (await import('../panel/panel-link.ts')).connectExtension(onPanel),
  },
];

/** Connects to the browser that the settings name, and launches one when they name none. Throws at two. */
export function connectorFor(settings: Settings, { onPanel, ...launch }: ConnectorOptions = {}): Connector {
  const [source, rival] = SOURCES.filter(({ setting }) => settings[setting]);
  if (source && rival) {
    throw new ReinsError('bad-arguments', `--${source.setting} and --${rival.setting} each name a browser. Give one.`);
  }
  return async () => {
    if (source) return source.connect(settings, onPanel);
    return (await import('../../cdp/launch/launch.ts')).launchChrome({ ...settings, ...launch });
  };
}
