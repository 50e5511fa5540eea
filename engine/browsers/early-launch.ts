import { hasDisplay } from '../../cdp/launch/launch.ts';
import type { Connector, Link } from '../../cdp/transports/transport.ts';
import type { Settings } from '../../core/settings.ts';
import { connectorFor } from './connector.ts';

export function launchesHeadless({ cdp, attach, extension, grid, headless }: Settings): boolean {
  return !(cdp || attach || extension || grid) && (headless ?? !hasDisplay());
}

export interface EarlyLaunch {
  /** Gives the early browser first, if it is alive, and new ones after that. */
  connector: Connector;
  /** Ends the early browser, unless an engine took it. */
  discard(): Promise<void>;
}

/**
 * Starts Chrome while the rest of the program loads, where nobody can tell: no window opens, no profile is locked
 * and no other machine is called. Undefined for any other settings.
 */
export function launchEarly(settings: Settings): EarlyLaunch | undefined {
  if (!launchesHeadless(settings) || settings.profile) return undefined;
  const connect = connectorFor(settings);
  // A failure is told to the first call, which tries again.
  let early: Promise<Link | undefined> | undefined = connect().catch(() => undefined);
  const take = () => {
    const taken = early;
    early = undefined;
    return taken;
  };
  void early.then(async (link) => {
    await link?.transport.closed;
    early = undefined;
  });
  return {
    connector: async () => (await take()) ?? connect(),
    discard: async () => (await take())?.transport.close(),
  };
}
