import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

test('a dialog on one site under a public suffix is not blamed for a slow script on another', async () => {
  const chrome = join(process.env.REINS_HOME, 'chrome-on-loopback');
  const script = `#!/bin/sh\nexec '${await findChrome()}' '--host-resolver-rules=MAP * 127.0.0.1' "$@"\n`;
  writeFileSync(chrome, script, { mode: 0o755 });
  const page = await open(
    `<button onclick="confirm('Sure?')">Ask</button>
    <button onclick="for (const end = Date.now() + 2500; Date.now() < end; ); this.append(' done')">Sum</button>`,
    { chrome },
  );
  const on = (host) => page.site.origin.replace('localhost', host);
  await page.go(on('one.co.uk'));
  expect(await page.act(click('"Ask"'))).toContain('Sure?');
  await page.call('navigate', { url: on('two.co.uk'), tab: 'new' });
  expect(await page.act(click('"Sum"'))).toContain('Sum done');
});
