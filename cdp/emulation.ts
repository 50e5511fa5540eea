import type { OverrideName, Overrides } from '../core/overrides.ts';
import type { Session } from './connection.ts';

/** About a poor mobile connection, in milliseconds and bytes a second. */
const SLOW = { latency: 400, downloadThroughput: 50_000, uploadThroughput: 50_000 };
const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

interface Command {
  /** The overrides that it carries. */
  of: OverrideName[];
  /** Chrome takes it only from the tab's own session, and passes it on to the frames. */
  isTabWide?: boolean;
  send(session: Session, overrides: Overrides): Promise<unknown>;
}

const COMMANDS: Command[] = [
  {
    of: ['viewport', 'device'],
    isTabWide: true,
    send(session, { device, viewport = device }) {
      if (!viewport) return session.send('Emulation.clearDeviceMetricsOverride');
      const { width, height } = viewport;
      const screen = { screenWidth: width, screenHeight: height };
      const kind = device ? { ...screen, deviceScaleFactor: device.pixelRatio } : { deviceScaleFactor: 0 };
      return session.send('Emulation.setDeviceMetricsOverride', { width, height, mobile: Boolean(device), ...kind });
    },
  },
  {
    of: ['device'],
    send: (session, { device }) => session.send('Emulation.setTouchEmulationEnabled', { enabled: Boolean(device) }),
  },
  {
    of: ['device', 'locale'],
    send: (session, { device, locale }) =>
      session.send('Emulation.setUserAgentOverride', {
        userAgent: device?.userAgent ?? '',
        acceptLanguage: locale,
        ...(device?.platform === 'Android' && {
          userAgentMetadata: { platform: 'Android', platformVersion: '', architecture: '', model: '', mobile: true },
        }),
      }),
  },
  {
    of: ['scheme', 'motion'],
    send: (session, { scheme = '', motion = '' }) =>
      session.send('Emulation.setEmulatedMedia', {
        features: [
          { name: 'prefers-color-scheme', value: scheme },
          { name: 'prefers-reduced-motion', value: motion },
        ],
      }),
  },
  { of: ['locale'], send: (session, { locale }) => session.send('Emulation.setLocaleOverride', { locale }) },
  {
    of: ['timezone'],
    send: (session, { timezone = '' }) => session.send('Emulation.setTimezoneOverride', { timezoneId: timezone }),
  },
  {
    of: ['location', 'permission'],
    isTabWide: true,
    // With no coordinates the position is unavailable, so a grant alone never tells where this computer is.
    send: (session, { location, permission = [] }) =>
      location || permission.some(({ name }) => name === 'geolocation')
        ? session.send('Emulation.setGeolocationOverride', location ? { ...location, accuracy: 10 } : {})
        : session.send('Emulation.clearGeolocationOverride'),
  },
  {
    of: ['network'],
    send: (session, { network }) =>
      session.send('Network.emulateNetworkConditions', {
        offline: network === 'offline',
        ...(network === 'slow' ? SLOW : UNTHROTTLED),
      }),
  },
];

/** Brings one session in line with the overrides of these names. */
export function emulate(
  session: Session,
  overrides: Overrides,
  names: readonly string[],
  isTab: boolean,
): Promise<unknown> {
  const due = COMMANDS.filter(({ of, isTabWide }) => (isTab || !isTabWide) && of.some((name) => names.includes(name)));
  return Promise.all(due.map(({ send }) => send(session, overrides)));
}
