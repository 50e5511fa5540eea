import { readFileSync } from 'node:fs';
import { findChrome } from '../cdp/launch/find-chrome.ts';
import { installChrome } from '../cli/commands/install-chrome.ts';
import { messageOf } from '../core/failure.ts';
import { aptInstall, canUseApt } from './apt.ts';

/** Ubuntu's `chromium` only points to a snap, which does not run in a container. */
function aptHasChromium(): boolean {
  return canUseApt() && !/^ID(_LIKE)?=.*ubuntu/m.test(readFileSync('/etc/os-release', 'utf8'));
}

async function ensureBrowser(): Promise<void> {
  try {
    await findChrome();
  } catch (error) {
    // Installing another browser would not mend a wrong path.
    if (process.env.CHROME_PATH) throw error;
    console.error('No browser was found, so one is being installed.');
    if (aptHasChromium()) aptInstall(['chromium', 'fonts-liberation']);
    else await installChrome({});
  }
}

await ensureBrowser().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
