import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';

// A Chrome that set-up downloaded lies in the real home, so it is looked for before the home is swapped.
process.env.CHROME_PATH ??= await findChrome().catch(() => '');
const home = mkdtempSync(join(tmpdir(), 'reins-home-'));
process.env.REINS_HOME = home;
// A handoff or --inspect would otherwise open the developer's own browser.
process.env.BROWSER = 'none';
afterAll(() => {
  // The worker goes on to another file.
  vi.restoreAllMocks();
  rmSync(home, { recursive: true, force: true });
});
