import { execFileSync } from 'node:child_process';
import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('dist/types');
const TSC = 'node_modules/typescript/bin/tsc';

/** Leaves in a folder only the files that are wanted. */
function prune(folder: string, wanted: Set<string>): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) prune(path, wanted);
    else if (!wanted.has(path)) rmSync(path);
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** The declarations that index.d.ts reaches. The compiler writes one for every module behind it too. */
export function buildTypes(): void {
  execFileSync(process.execPath, [TSC, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
  const list = [TSC, '--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', join(FOLDER, 'index.d.ts')];
  const reached = execFileSync(process.execPath, list, { encoding: 'utf8' });
  prune(FOLDER, new Set(reached.split(/\r?\n/).map((path) => resolve(path))));
}
