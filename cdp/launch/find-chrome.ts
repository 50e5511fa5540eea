import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import { reinsHome } from '../../host/home.ts';
import { type Machine, thisMachine } from '../../host/machine.ts';
import { usualPrograms } from './usual-places.ts';

/** The browser named by `--chrome` or CHROME_PATH, else an installed one, else the one that Reins downloaded. */
export async function findChrome(named?: string, machine: Machine = thisMachine()): Promise<string> {
  const chosen = named || machine.env.CHROME_PATH;
  if (chosen) {
    if (isProgram(chosen)) return resolve(chosen);
    throw new ReinsError(
      'no-browser',
      `${named ? '--chrome' : 'CHROME_PATH'} names ${chosen}, which is not a program. ` +
        'Correct the path, or leave it out and run `reins install-chrome`.',
    );
  }
  const found = usualPrograms(machine).find(isProgram) ?? (await downloadedChrome(machine));
  if (found) return found;
  throw new ReinsError(
    'no-browser',
    'No Chrome, Chromium, Edge or Brave was found. Run `reins install-chrome`, or name one with --chrome PATH.',
  );
}

async function downloadedChrome(machine: Machine): Promise<string | undefined> {
  const { Browser, getInstalledBrowsers } = await import('@puppeteer/browsers');
  return (await getInstalledBrowsers({ cacheDir: reinsHome(machine).browsers }))
    .filter(({ browser }) => browser === Browser.CHROME)
    .sort((a, b) => b.buildId.localeCompare(a.buildId, 'en', { numeric: true }))
    .map(({ executablePath }) => executablePath)
    .find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
