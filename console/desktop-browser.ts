import { setTimeout as delay } from 'node:timers/promises';
import { CONSOLE_PATH } from '../core/handoff.ts';
import { listenOnLoopback } from '../host/loopback.ts';

/** How long a browser has to start and ask for the page. */
const DOOR_MS = 60_000;

function hasDesktop({ DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME }: NodeJS.ProcessEnv): boolean {
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
}

/**
 * Opens the address in the person's own browser: the one that `BROWSER` names, or the default one. `BROWSER=none`
 * opens nothing. Every user of a machine can read a command line, so it gets a link that redirects only once.
 */
export async function openOnDesktop(address: string, signal: AbortSignal): Promise<boolean> {
  const { BROWSER } = process.env;
  if (BROWSER === 'none' || !(BROWSER || hasDesktop(process.env))) return false;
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
  await open(`${door.origin}${CONSOLE_PATH}?token=${door.token}`, BROWSER ? { app: { name: BROWSER } } : {});
  return true;
}
