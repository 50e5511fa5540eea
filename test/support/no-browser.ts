import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Set-up of the quick tests. Their Chrome, in child processes too, is a script that only notes that it was started.
// The note fails the file even where a test takes the failed launch for the error that it expected.
const folder = mkdtempSync(join(tmpdir(), 'reins-no-browser-'));
const note = join(folder, 'started');
process.env.CHROME_PATH = join(folder, 'chrome');
writeFileSync(process.env.CHROME_PATH, `#!/bin/sh\n: > '${note}'\nexit 1\n`, { mode: 0o755 });

afterAll(() => {
  const wasStarted = existsSync(note);
  rmSync(folder, { recursive: true });
  if (wasStarted) throw new Error('A quick test started a browser. Name its file *.browser.test.ts.');
});
