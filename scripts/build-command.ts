import { chmod } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { bundle } from './bundle.ts';

/** Code that a dependency would load at every start, and that the command never runs. */
const UNUSED: [file: RegExp, instead: string][] = [
  // Messages in some fifty languages, which `import { z }` keeps alive.
  [/zod.v4.locales.index\.js$/, "export { default as en } from './en.js';"],
  // Ajv, for the SDK's `elicitInput`. agent/mcp/elicitation.ts checks the forms itself.
  [
    /server.dist.shimsNode\.mjs$/,
    "export class DefaultJsonSchemaValidator {} export { default as process } from 'node:process';",
  ],
];

const dropUnused: Plugin = {
  name: 'drop-unused',
  setup({ onLoad }) {
    for (const [filter, contents] of UNUSED) onLoad({ filter }, () => ({ contents }));
  },
};

/** Keeps the first file apart from the rest of the program, and quick to load. */
const standAlone: Plugin = {
  name: 'stand-alone',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/program\.ts$/ }, () => ({ path: './chunks/program.js', external: true }));
    // Importing one of Node's modules runs all its lazy getters, which load streams, promises and terminals.
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'builtin' }));
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/**
 * Builds dist/reins.js, which is all that a shell command on a warm daemon loads, and the chunks behind it.
 * `options` hold what the command has in common with the library.
 */
export async function buildCommand(options: BuildOptions): Promise<void> {
  // RxJS gives Node its CommonJS build, from which no unused operator can be dropped.
  const rxjs = join(dirname(createRequire(import.meta.url).resolve('rxjs/package.json')), 'dist/esm/index.js');
  const small = { ...options, minifyWhitespace: true, minifySyntax: true };
  await Promise.all([
    bundle({ ...small, entryPoints: { 'chunks/program': 'cli/program.ts' }, alias: { rxjs }, plugins: [dropUnused] }),
    bundle({
      ...small,
      entryPoints: { reins: 'cli/main.ts' },
      splitting: false,
      banner: { js: '#!/usr/bin/env node' },
      plugins: [standAlone],
    }),
  ]);
  await chmod('dist/reins.js', 0o755);
}
