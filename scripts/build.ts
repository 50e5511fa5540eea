import { cp, rm, writeFile } from 'node:fs/promises';
import { buildConsole } from './build-console.ts';
import { buildExtension } from './build-extension.ts';
import { buildNode } from './build-node.ts';
import { buildPageScripts } from './build-page.ts';
import { buildTypes } from './build-types.ts';
import { bundledLicences } from './bundle.ts';

async function buildPackage(): Promise<void> {
  await rm('dist', { recursive: true, force: true });
  await Promise.all([
    buildNode(),
    buildExtension(),
    // They come with their own licence.
    cp('node_modules/pdfjs-dist/cmaps', 'dist/pdf/cmaps', { recursive: true }),
    // `open` looks for it beside its own code.
    cp('node_modules/open/xdg-open', 'dist/chunks/xdg-open'),
  ]);
  await writeFile('dist/BUNDLED-LICENSES.txt', bundledLicences());
  if (!process.argv.includes('--no-types')) buildTypes();
}

// The engine and the console import what these two write.
await Promise.all([buildPageScripts(), buildConsole()]);
// The quick tests need only what Node runs. The rest of dist/ stays, since a browser may have the extension loaded.
await (process.argv.includes('--quick') ? buildNode() : buildPackage());
