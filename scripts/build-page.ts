import { writeFile } from 'node:fs/promises';
import { bundleText } from './bundle.ts';

/** Bundles the code that runs inside pages into strings that the engine can inject. */
export async function buildPageScripts(): Promise<void> {
  const scripts = {
    agent: await bundleText('page/main.ts', 'chrome120'),
    hook: await bundleText('page/hooks.ts', 'chrome120'),
    reader: await bundleText('page/scripts/reader.ts', 'chrome120'),
    printer: await bundleText('page/scripts/to-json.ts', 'chrome120', 'printer'),
  };
  await writeFile('page/scripts.generated.ts', `export const PAGE_SCRIPTS = ${JSON.stringify(scripts)};\n`);
}
