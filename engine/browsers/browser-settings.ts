import { accessSync, constants, mkdirSync } from 'node:fs';
import { checkChromeArgs } from '../../cdp/launch/chrome-args.ts';
import { parseProxy } from '../../cdp/launch/proxy.ts';
import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { isOriginPattern } from '../../policy/origins.ts';
import { type SourceName, sourceOf } from './connector.ts';

const FLAGS = {
  state: '--state',
  insecure: '--insecure',
  proxy: '--proxy',
  chromeArgs: '--chrome-arg',
  downloads: '--downloads',
} satisfies Partial<Record<keyof Settings, string>>;
type Reasons = Partial<Record<keyof typeof FLAGS, string>>;

const RUNNING = {
  chromeArgs: 'that browser is already running. Start it with the switch',
  downloads: 'that browser saves files where it is set to, and the reply gives the path. Leave it out',
} satisfies Reasons;
const PERSONAL = {
  ...RUNNING,
  state: 'your own browser keeps its logins, and Reins copies none to or from a file. Leave one of them out',
  proxy: 'your own browser has its own proxy settings. Set it there',
} satisfies Reasons;

/** What each source of browsers cannot do, why, and what to do instead. */
const REFUSED: Record<SourceName | 'page', Reasons> = {
  cdp: RUNNING,
  attach: PERSONAL,
  extension: { ...PERSONAL, insecure: 'Chrome lets no extension accept a certificate. Accept it once in that browser' },
  grid: { downloads: "files stay on the Grid's machine. Leave it out" },
  page: {
    state: "its context is yours. Give the file to Playwright's newContext as storageState",
    proxy: "its context is yours. Give the proxy to Playwright's newContext",
    chromeArgs: "that browser is already running. Give the switch to Playwright's launch",
    downloads: "Playwright decides where files go. Give downloadsPath to Playwright's launch",
  },
};

function checkSource(settings: Settings, source: keyof typeof REFUSED): void {
  for (const [setting, why] of Object.entries(REFUSED[source]) as [keyof Reasons, string][]) {
    if (!settings[setting]?.length) continue;
    const [what, where] = source === 'page' ? [setting, 'a Playwright page'] : [FLAGS[setting], `--${source}`];
    throw new ReinsError('bad-arguments', `${what} does not work with ${where}: ${why}.`);
  }
}

function checkInsecureHosts(hosts: string[]): void {
  if (hosts.every((host) => isOriginPattern(host) && !/^http:/i.test(host))) return;
  throw new ReinsError(
    'bad-arguments',
    '--insecure takes hosts with no path, such as localhost, dev.example:8443, *.test or https://dev.example.',
  );
}

function makeDownloadFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK | constants.X_OK);
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === 'EEXIST' ? 'it is a file' : messageOf(error);
    throw new ReinsError(
      'bad-file',
      `Downloads cannot be saved in ${folder} (${why}). Give --downloads another folder.`,
    );
  }
}

/** Stops the start at a setting that is wrong, or that its browser would ignore. */
export function checkBrowserSettings(
  settings: Settings,
  source: keyof typeof REFUSED | undefined = sourceOf(settings),
): void {
  const { state, profile, insecure = [], proxy, downloads } = settings;
  if (source) checkSource(settings, source);
  if (state && profile) {
    const advice = "--state and --profile each keep logins, and a profile's are never copied to a file. Give one.";
    throw new ReinsError('bad-arguments', advice);
  }
  checkInsecureHosts(insecure);
  if (proxy) parseProxy(proxy);
  checkChromeArgs(settings);
  if (downloads) makeDownloadFolder(downloads);
}
