import { hasDisplay, launchChrome } from '../../cdp/launch/launch.ts';
import type { Link } from '../../cdp/transports/transport.ts';
import type { Settings } from '../../core/settings.ts';
import { connectorFor } from './connector.ts';

export function launchesHeadless({ cdp, attach, extension, grid, headless }: Settings): boolean {
  return !(cdp || attach || extension || grid) && (headless ?? !hasDisplay());
}

/**
 * Starts Chrome while the rest of the program loads, where nobody can tell: no window opens, no profile is locked
 * and no other machine is called. Undefined for any other settings. It resolves once Chrome has been spawned, since
 * loading the program holds up the file checks that come before that.
 */
export async function launchEarly(settings: Settings) {
  if (!launchesHeadless(settings) || settings.profile) return undefined;
  let early: Promise<Link | undefined> | undefined;
  await new Promise<void>((onSpawn) => {
    // A failure is told to the first call, which tries again.
    early = launchChrome({ ...settings, onSpawn }).catch(() => void onSpawn());
  });
  const take = () => {
    const taken = early;
    early = undefined;
    return taken;
  };
  void early?.then(async (link) => {
    await link?.transport.closed;
    early = undefined;
  });
  return {
    /** Gives the early browser first, if it is alive, and new ones after that. */
    connector: async () => (await take()) ?? connectorFor(settings)(),
    /** Ends the early browser, unless an engine took it. */
    discard: async () => (await take())?.transport.close(),
  };
}
