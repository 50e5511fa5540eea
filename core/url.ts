/** Files under `--files` are shown at this origin. Nothing listens there: the tab's interceptor answers. */
export const LOCAL_ORIGIN = 'http://files.reins.localhost';

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'null';
}

/** An address, shortened to its path where it stays on the page's site. */
export const fromOrigin = (url: string, origin: string): string =>
  url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;

export const isLoopback = (hostname: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/i.test(hostname);
