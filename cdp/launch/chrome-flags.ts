import type { Settings } from '../../core/settings.ts';
import { checkChromeArgs, withChromeArgs } from './chrome-args.ts';
import type { Profile } from './profile.ts';
import { parseProxy } from './proxy.ts';

/** The tab strip and toolbar on Linux, which a headless window has too. `fitWindow` corrects it elsewhere. */
const TOOLBAR_HEIGHT = 87;

const DISABLED_FEATURES = [
  // These call home at start-up.
  'AimEnabled',
  'AutofillServerCommunication',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  // These open bubbles that take the keyboard from the page.
  'PasswordLeakDetection',
  'Translate',
  // Each of these starts a renderer for the address bar, ahead of the first page.
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  // Input is dropped while the previous page's pixels are held.
  'PaintHolding',
  // On Windows, connections fail now and then with ERR_NO_BUFFER_SPACE.
  'TcpPortRandomizationWin',
  // Edge would demand a sign-in, and on macOS change which of its versions the system prefers.
  'msForceBrowserSignIn',
  'msEdgeUpdateLaunchServicesPreferredVersion',
];

/** For any browser that is started for Reins, here or on a Grid, whose platform is unknown. Each ignores the others' switches. */
const ALWAYS = [
  // No traffic that the agent did not ask for.
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-field-trial-config',
  '--disable-sync',
  '--metrics-recording-only',
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  '--enable-features=WebMCP',
  // Components that are fetched on demand ignore --disable-component-update.
  '--component-updater=url-source=about:blank',
  // Edge on macOS starts an updater of its own.
  '--disable-edgeupdater',
  '--disable-updater-scheduler',
  // On Windows, Edge and any browser that is started elevated would restart themselves, and lose the pipe.
  '--edge-skip-compat-layer-relaunch',
  '--do-not-de-elevate',
  // The profiler of Chrome for Testing crashes it on Windows.
  '--disable-stack-profiler',
  // No browser UI over the page.
  '--deny-permission-prompts',
  '--disable-default-apps',
  '--disable-hang-monitor',
  '--disable-infobars',
  '--disable-prompt-on-repost',
  '--disable-search-engine-choice-screen',
  '--hide-crash-restore-bubble',
  '--no-default-browser-check',
  '--no-first-run',
  // A background tab runs like the front one, and going back is an ordinary load.
  '--allow-pre-commit-input',
  '--disable-back-forward-cache',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-ipc-flooding-protection',
  '--disable-popup-blocking',
  '--disable-renderer-backgrounding',
];

/** A kept profile holds real logins, so it keeps the system's key store and its extensions. */
const TEMPORARY_PROFILE = [
  '--disable-component-extensions-with-background-pages',
  '--password-store=basic',
  '--use-mock-keychain',
  // No switch stops the browser from asking Google which accounts are signed in, so it is given nowhere to ask.
  `--gaia-config-contents=${JSON.stringify({ urls: { list_accounts_url: { url: 'about:blank' } } })}`,
];

/** Local storage is otherwise written five seconds after a change, or later. */
const KEPT_PROFILE = ['--enable-aggressive-domstorage-flushing'];

export type FlagSettings = Pick<Settings, 'headless' | 'viewport' | 'proxy' | 'chromeArgs'>;

function proxyFlags(address: string): string[] {
  const { server, bypass } = parseProxy(address);
  return [`--proxy-server=${server}`, ...(bypass ? [`--proxy-bypass-list=${bypass}`] : [])];
}

/** Throws a ReinsError for a proxy or an argument that cannot be used. */
export function commonFlags({ headless, viewport, proxy, chromeArgs = [] }: FlagSettings): string[] {
  checkChromeArgs({ chromeArgs, proxy });
  const size = viewport && { width: viewport.width, height: viewport.height + TOOLBAR_HEIGHT };
  const own = [
    ...ALWAYS,
    ...(proxy ? proxyFlags(proxy) : []),
    ...(headless ? ['--headless', '--mute-audio'] : []),
    ...(size ? [`--window-size=${size.width},${size.height}`] : []),
    // The default headless screen is 800x600, and pages and popups size themselves by it.
    ...(size && headless ? [`--screen-info={${Math.max(size.width, 1920)}x${Math.max(size.height, 1080)}}`] : []),
  ];
  return withChromeArgs(own, chromeArgs);
}

/** Chrome refuses to start its sandbox as root, and keeps it for everyone else. */
export function localFlags({ profile, root }: { profile: Profile; root: boolean }): string[] {
  return [
    '--remote-debugging-pipe',
    `--user-data-dir=${profile.path}`,
    ...(profile.temporary ? TEMPORARY_PROFILE : KEPT_PROFILE),
    ...(root ? ['--no-sandbox'] : []),
  ];
}
