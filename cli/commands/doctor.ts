import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { browserVersion } from '../../engine/browsers/browser-version.ts';
import { openEngine } from '../../engine/open-engine.ts';
import type { Invocation } from '../command-table.ts';
import { faultOfHost } from '../native-host/check-host.ts';
import { extensionFolder, namesOf, registrations } from '../native-host/registration.ts';

interface Finding {
  status: 'ok' | 'skip' | 'FAIL';
  text: string;
}

const OLDEST_NODE = '20.20';
const TEST_PAGE = `<title>Reins doctor</title><button onclick="this.after(' It works.')">Test</button><input aria-label=Field>`;
/** Chrome starts with no fonts, and exits when it first lays out a field. */
const NO_FONTS =
  'The browser exited on the test page, as it does where no font is installed. Install one, such as fonts-liberation.';

async function checkNode(): Promise<Finding> {
  const recent = process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0;
  if (recent) return { status: 'ok', text: process.version };
  return { status: 'FAIL', text: `${process.version} is too old. Install Node ${OLDEST_NODE} or later.` };
}

async function checkHost({ profile, extension }: Settings): Promise<Finding> {
  const found = registrations(profile);
  const install = `Run \`reins extension install${profile ? ' --profile DIR' : ''}\`.`;
  if (found.length === 0) {
    return { status: extension ? 'FAIL' : 'skip', text: `Not registered; only --extension needs it. ${install}` };
  }
  for (const { manifest } of found) {
    const fault = await faultOfHost(manifest);
    if (fault) return { status: 'FAIL', text: `${fault}. ${install}` };
  }
  const next = extension ? '' : ' `reins doctor --extension` tries the extension too.';
  return { status: 'ok', text: `Starts for ${namesOf(found).join(', ')}.${next}` };
}

async function checkBrowser(settings: Settings): Promise<Finding> {
  const version = browserVersion(settings).then((text): Finding => ({ status: 'ok', text }));
  if (!settings.extension) return version;
  return version.catch(() => ({
    status: 'FAIL',
    text: `The extension does not answer. Open the browser; at chrome://extensions, reload Reins or load ${extensionFolder()} unpacked.`,
  }));
}

/** Opens a page of our own in a new tab, and clicks on it. */
async function checkRoundTrip(settings: Settings): Promise<Finding> {
  if (settings.cdp || settings.grid) return { status: 'skip', text: 'A remote browser cannot load a page from here.' };
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(TEST_PAGE));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const engine = openEngine({ settings });
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const opened = await engine.call('navigate', { url, tab: 'new' });
    const click = { actions: [{ do: 'click', target: 'button "Test"' }] };
    const reply = opened.status === 'ok' ? await engine.call('act', click) : opened;
    if (opened.tab) await engine.call('navigate', { tab: opened.tab, close: true });
    if (reply.text.includes('It works.')) return { status: 'ok', text: 'Opened a page, clicked, and saw the change.' };
    if (reply.code === 'browser-closed') return { status: 'FAIL', text: NO_FONTS };
    const [verdict] = reply.text.split('\n');
    return { status: 'FAIL', text: `${verdict} Check that no proxy or policy keeps the browser from 127.0.0.1.` };
  } finally {
    await engine.close();
    server.close();
  }
}

export async function doctor({ settings: given }: Invocation): Promise<number> {
  // Only the way to the browser counts: rules such as --origins would refuse the test page.
  const { chrome, profile, cdp, grid, headers, attach, extension, chromeArgs, proxy, headless = true } = given;
  const settings = { chrome, profile, cdp, grid, headers, attach, extension, chromeArgs, proxy, headless };

  async function passes(name: string, check: (settings: Settings) => Promise<Finding>): Promise<boolean> {
    const { status, text } = await check(settings).catch((error) => ({ status: 'FAIL', text: messageOf(error) }));
    console.log(`${status.padEnd(5)} ${name.padEnd(12)} ${text}`);
    return status !== 'FAIL';
  }

  const node = await passes('Node', checkNode);
  const host = await passes('Native host', checkHost);
  const browser = await passes('Browser', checkBrowser);
  const blocked = async (): Promise<Finding> => ({ status: 'skip', text: 'Mend "Browser" first.' });
  const roundTrip = await passes('Round trip', browser ? checkRoundTrip : blocked);
  return node && host && browser && roundTrip ? 0 : 1;
}
