import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';

/** The folders of the packages whose code is in a bundle so far. */
const bundled = new Set<string>();

export async function bundle(options: BuildOptions): Promise<string> {
  const { metafile, outputFiles = [] } = await build({ ...options, bundle: true, metafile: true });
  for (const path of Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs))) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder) bundled.add(folder);
  }
  return outputFiles.map((file) => file.text).join('');
}

/** One entry's bundle as a string, for code that Reins sends to a browser. Its exports go in the variable `globalName`. */
export function bundleText(entry: string, target: string, globalName?: string): Promise<string> {
  return bundle({ entryPoints: [entry], target, globalName, minify: true, write: false });
}

/** The licences of the bundled packages, which ask to travel with their code. */
export function bundledLicences(): string {
  const notices = [...bundled].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
