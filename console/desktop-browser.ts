import { setTimeout as delay } from 'node:timers/promises';
import { CONSOLE_PATH } from '../core/handoff.ts';
import { listenOnLoopback } from '../host/loopback.ts';
import { type Machine, thisMachine } from '../host/machine.ts';

/** How long a browser has to start and ask for the page. */
const DOOR_MS = 60_000;

/** The person's own browser: the one that `BROWSER` names, or the default one. None with `BROWSER=none` or no desktop. */
export function desktopBrowser({ platform, env }: Machine): { app?: { name: string } } | undefined {
  if (env.BROWSER) return env.BROWSER === 'none' ? undefined : { app: { name: env.BROWSER } };
  return platform !== 'linux' || env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME ? {} : undefined;
}

/** Every user of a machine can read a command line, so the browser gets a link that redirects only once. */
export async function openOnDesktop(address: string, signal: AbortSignal): Promise<boolean> {
  const browser = desktopBrowser(thisMachine());
  if (!browser) return false;
  const { default: open } = await import('open');
  let used = false;
  const door = await listenOnLoopback({
    tokenInQuery: true,
    onRequest(_request, response) {
      if (used) return response.writeHead(410).end();
      used = true;
      return response.writeHead(303, { location: address, 'cache-control': 'no-store' }).end();
    },
  });
  delay(DOOR_MS, undefined, { signal }).then(door.close, door.close);
  await open(`${door.origin}${CONSOLE_PATH}?token=${door.token}`, browser);
  return true;
}
