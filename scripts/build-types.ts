import { execFileSync } from 'node:child_process';
import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('dist/types');

const tsc = (...args: string[]) =>
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { encoding: 'utf8' });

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
  tsc('-p', 'tsconfig.types.json');
  const reached = tsc('--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', join(FOLDER, 'index.d.ts'));
  prune(FOLDER, new Set(reached.split(/\r?\n/).map((path) => resolve(path))));
}
