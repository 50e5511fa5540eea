import { chmod } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { bundle } from './bundle.ts';

/** Code that a dependency would bring along, and that Reins never runs. */
const UNUSED: [file: RegExp, instead: string][] = [
  // Messages in some fifty languages, which `import { z }` keeps alive.
  [/zod.v4.locales.index\.js$/, "export { default as en } from './en.js';"],
  // Ajv, for the SDK's `elicitInput`. agent/mcp/elicitation.ts checks the forms itself.
  [
    /server.dist.shimsNode\.mjs$/,
    "export class DefaultJsonSchemaValidator {} export { default as process } from 'node:process';",
  ],
  // The downloader's own command line.
  [/puppeteer.browsers.lib.CLI\.js$/, 'export class CLI {}'],
  // A JavaScript engine in WebAssembly, for a proxy address that begins with `pac+`.
  [
    /node_modules.pac-proxy-agent.dist.index\.js$/,
    "throw new Error('a pac+ proxy is not supported; name the proxy itself');",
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

const OPTIONS = {
  format: 'esm',
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  minifyWhitespace: true,
  minifySyntax: true,
  // Node prints the line at which an uncaught error was thrown.
  lineLimit: 200,
} satisfies BuildOptions;

/** Lets the CommonJS packages in a bundle load Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/**
 * Builds the library, the command and the chunks that they share, with every package that they run inside. What few
 * calls need, such as the model providers, is in chunks of its own and is loaded then.
 */
export async function buildNode(): Promise<void> {
  // RxJS gives Node its CommonJS build, from which no unused operator can be dropped.
  const rxjs = join(dirname(createRequire(import.meta.url).resolve('rxjs/package.json')), 'dist/esm/index.js');
  await Promise.all([
    bundle({
      ...OPTIONS,
      entryPoints: { index: 'index.ts', 'chunks/program': 'cli/program.ts', 'pdf/worker': 'engine/live/pdf-worker.ts' },
      splitting: true,
      chunkNames: 'chunks/[name]-[hash]',
      banner: { js: REQUIRE },
      alias: { rxjs },
      plugins: [dropUnused],
    }),
    // All that a shell command on a warm daemon loads.
    bundle({
      ...OPTIONS,
      entryPoints: { reins: 'cli/main.ts' },
      banner: { js: '#!/usr/bin/env node' },
      plugins: [standAlone],
    }),
  ]);
  await chmod('dist/reins.js', 0o755);
}
