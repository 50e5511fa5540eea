import { execFileSync } from 'node:child_process';
import { cp, rm, writeFile } from 'node:fs/promises';
import manifest from '../package.json' with { type: 'json' };
import { buildCommand } from './build-command.ts';
import { buildConsole } from './build-console.ts';
import { buildExtension } from './build-extension.ts';
import { buildPageScripts } from './build-page.ts';
import { bundle, bundledLicences } from './bundle.ts';

/** Large or with files of their own, and loaded only when used. The command bundles all else, to start sooner. */
const LEFT_OUT = ['ai', '@ai-sdk/*', 'unpdf', '@puppeteer/browsers', 'open'];

const common = {
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
} as const;
/** Lets the CommonJS packages in a bundle load Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const command = () => buildCommand({ ...common, external: LEFT_OUT, banner: { js: REQUIRE } });

async function buildPackage(): Promise<void> {
  await rm('dist', { recursive: true, force: true });
  await Promise.all([
    command(),
    buildExtension(),
    bundle({ ...common, entryPoints: { 'pdf/worker': 'engine/live/pdf-worker.ts' }, external: LEFT_OUT }),
    // They come with their own licence.
    cp('node_modules/pdfjs-dist/cmaps', 'dist/pdf/cmaps', { recursive: true }),
    bundle({
      ...common,
      entryPoints: ['index.ts'],
      external: Object.keys(manifest.dependencies),
      banner: { js: REQUIRE },
    }),
  ]);
  await writeFile('dist/BUNDLED-LICENSES.txt', bundledLicences());
  if (process.argv.includes('--no-types')) return;
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
}

// The engine and the console import what these two write.
await Promise.all([buildPageScripts(), buildConsole()]);
// The quick tests need only the command. The rest of dist/ stays, since a browser may have the extension loaded.
await (process.argv.includes('--quick') ? command() : buildPackage());
