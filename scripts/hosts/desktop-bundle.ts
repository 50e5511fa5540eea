import { ok } from 'node:assert/strict';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMcpConfigForManifest, type McpbManifestAny, packExtension, unpackExtension } from '@anthropic-ai/mcpb';
import { transform } from 'esbuild';
import { TOOLS } from '../../core/tools.ts';
import manifest from '../../package.json' with { type: 'json' };
import { ABOUT, writeContents } from './contents.ts';
import { inScratchFolder, tryServer } from './try-server.ts';

const CHOICES = {
  files: {
    type: 'directory',
    title: 'Working folder',
    description:
      'Claude may upload from here without asking, and saves tables here. With none, each upload waits for you.',
  },
  downloads: {
    type: 'directory',
    title: 'Download folder',
    description: 'By default, Reins in your Downloads folder.',
  },
  profile: {
    type: 'directory',
    title: 'Browser profile',
    description: 'An empty folder in which to keep sign-ins. With none, the browser starts signed out each time.',
  },
  headless: { type: 'boolean', title: 'Hide the window', description: 'Run the browser unseen.', default: false },
} as const;

const MANIFEST: McpbManifestAny = {
  manifest_version: '0.3',
  ...ABOUT,
  display_name: 'Reins',
  icon: 'icon.png',
  server: {
    type: 'node',
    entry_point: 'server.js',
    mcp_config: {
      command: 'node',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the host fills it in
      args: ['${__dirname}/server.js'],
      env: Object.fromEntries(
        Object.keys(CHOICES).map((name) => [`REINS_DESKTOP_${name.toUpperCase()}`, `\${user_config.${name}}`]),
      ),
    },
  },
  tools: Object.keys(TOOLS).map((name) => ({ name })),
  user_config: CHOICES,
  compatibility: { runtimes: { node: manifest.engines.node } },
};

/** An MCP bundle, which Claude Desktop installs when it is opened. Packing checks the manifest against its schema. */
export function buildDesktopBundle(outputPath: string): Promise<void> {
  return inScratchFolder(async (folder) => {
    const entry = await transform(await readFile(new URL('desktop-entry.ts', import.meta.url)), { loader: 'ts' });
    await writeContents(folder, { 'manifest.json': MANIFEST, 'server.js': entry.code });
    await cp('extension/icon.png', join(folder, 'icon.png'));
    ok(await packExtension({ extensionPath: folder, outputPath, silent: true }), 'The bundle could not be packed.');
  });
}

export function checkDesktopBundle(mcpbPath: string): Promise<void> {
  return inScratchFolder(async (folder) => {
    const extensionPath = join(folder, 'the bundle');
    ok(await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true }), 'The bundle does not unpack.');
    const server = await getMcpConfigForManifest({
      manifest: JSON.parse(await readFile(join(extensionPath, 'manifest.json'), 'utf8')),
      extensionPath,
      systemDirs: {},
      userConfig: { headless: true, downloads: join(folder, 'downloads') },
      pathSeparator: '/',
    });
    ok(server, 'The manifest names no server.');
    await tryServer(server, folder);
  });
}
