import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { type Machine, thisMachine } from '../../host/machine.ts';
import { byDeadline } from '../remote/deadline.ts';
import { request } from '../transports/request.ts';
import type { Link } from '../transports/transport.ts';
import { commonFlags, type FlagSettings, localFlags } from './chrome-flags.ts';
import { ChromeProcess } from './chrome-process.ts';
import { findChrome } from './find-chrome.ts';
import { flushCookies, keepSessionCookies } from './kept-logins.ts';
import { openProfile, sweepProfiles, temporaryFolderFor } from './profile.ts';
import { assertUnlocked } from './profile-lock.ts';
import { outlastingWindows } from './session-cookies.ts';
import { startFailure } from './start-failure.ts';
import { fitFirstWindow, viewportFor } from './viewport.ts';

export interface LaunchOptions extends FlagSettings, Pick<Settings, 'chrome' | 'profile' | 'state'> {
  /** More flags for Chrome. */
  flags?: string[];
  /** Starts with no tab, for a browser whose tabs all belong to contexts made later. */
  empty?: boolean;
  onSpawn?(): void;
}

export interface LaunchedLink extends Link {
  pid: number;
  profile: string;
}

export function hasDisplay({ platform, env }: Machine = thisMachine()): boolean {
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Starts a Chrome that lives as long as the link does, with one blank tab. */
export async function launchChrome(options: LaunchOptions): Promise<LaunchedLink> {
  const executable = await findChrome(options.chrome);
  const headless = options.headless ?? !hasDisplay();
  const viewport = viewportFor({ headless, viewport: options.viewport });
  const common = commonFlags({ ...options, headless, viewport });
  const temporaryFolder = await temporaryFolderFor(executable);
  const profile = await openProfile(options.profile, temporaryFolder);
  await assertUnlocked(profile.path);
  if (!profile.temporary) await keepSessionCookies(profile.path, common);

  const keepsLogins = !options.empty && Boolean(options.profile || options.state);
  // A Chrome that starts with no window outlives its last one, and can then be given its session cookies back.
  const opensWindowLater = keepsLogins && !headless;

  // Of a switch that is given twice Chrome takes the last, so the user's own come after Reins'.
  const flags = [
    ...localFlags({ profile, root: process.getuid?.() === 0 }),
    ...common,
    ...(options.flags ?? []),
    options.empty || opensWindowLater ? '--no-startup-window' : 'about:blank',
  ];
  const chrome = new ChromeProcess({ executable, flags, profile });
  const { transport, pid } = chrome;
  options.onSpawn?.();
  void sweepProfiles(temporaryFolder);

  try {
    if (opensWindowLater) await byDeadline(request(transport, 'Target.createTarget', { url: 'about:blank' }));
    await byDeadline(fitFirstWindow(transport, viewport));
  } catch (error) {
    await transport.close();
    // Another browser may have taken the profile since it was checked.
    await assertUnlocked(profile.path);
    // Chrome's last words are then about whatever else a machine with no desktop lacks, such as D-Bus.
    if (!headless && !hasDisplay())
      throw new ReinsError('no-browser', 'A window cannot open, as there is no display: use --headless.');
    const { cause = messageOf(error), advice } = startFailure(chrome.log, options);
    throw new ReinsError('no-browser', `${executable} did not start (${cause}). ${advice}`);
  }
  if (keepsLogins && !profile.temporary) flushCookies(transport);
  return {
    transport: keepsLogins ? outlastingWindows(transport) : transport,
    owned: true,
    local: true,
    visible: !headless,
    pid,
    profile: profile.path,
  };
}
