import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { order, serveShop } from '../cli/shop.ts';
import { connectHost } from '../support/mcp-clients.ts';
import { copyCheckout, installInto, npm, run } from './install.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-package-')));
const checkout = join(folder, 'checkout');
const shop = await serveShop();
const INSTALLING_MS = 480_000;
const SOURCES = {
  'npm pack': async () => join(checkout, (await npm(['pack', '--silent'], checkout)).trim()),
  'a git URL': async () => `git+${pathToFileURL(checkout)}`,
};
const projectOf = (source) => join(folder, `from ${source}`);
const packageOf = (source) => join(projectOf(source), 'node_modules', manifest.name);

beforeAll(async () => {
  await copyCheckout(checkout);
  await Promise.all(
    Object.entries(SOURCES).map(async ([name, source]) => installInto(projectOf(name), await source())),
  );
}, INSTALLING_MS);
afterAll(() => {
  shop.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const cwd = projectOf(source);
  const command = join(cwd, 'node_modules/.bin/reins');

  test('reins demo submits its form and prints the delta', async () => {
    expect(await run(command, ['demo', '--headless'], { cwd })).toMatch(
      /^[+~] .*Saved: Ada rides Juniper on 2030-05-04, with a helmet/m,
    );
  });

  test('reins mcp serves a host', async () => {
    const server = { command, args: ['mcp', '--headless'], cwd, env: process.env };
    const host = await connectHost(new StdioClientTransport(server));
    onTestFinished(() => host.client.close());
    await host.call('navigate', { url: shop.url });
    expect((await host.act(...order('Ada'))).text).toContain('Done: save Ada Large');
  });

  test('the embed API drives a browser, and lets the process end', async () => {
    const script = `import { launch } from 'reins-browser';
      const browser = await launch({ headless: true });
      await browser.navigate({ url: '${shop.url}' });
      console.log((await browser.act(${JSON.stringify(order('Bo'))})).text);
      await browser.close();`;
    expect(await run(process.execPath, ['--input-type=module', '-e', script], { cwd })).toContain(
      'Done: save Bo Large',
    );
  });

  test('reins extension install registers a host that starts this copy, and names its extension', async () => {
    const home = join(cwd, 'home');
    const profile = join(home, 'browser');
    mkdirSync(profile, { recursive: true });
    const env = { ...process.env, HOME: home, REINS_HOME: join(home, 'reins') };
    const said = await run(command, ['extension', 'install', '--profile', profile], { cwd, env });
    const extension = join(packageOf(source), 'dist/extension');
    expect(said).toContain(extension);
    const { background, side_panel } = JSON.parse(readFileSync(join(extension, 'manifest.json'), 'utf8'));
    expect(readdirSync(extension)).toEqual(
      expect.arrayContaining([background.service_worker, side_panel.default_path]),
    );
    const hosts = join(profile, 'NativeMessagingHosts');
    const { path } = JSON.parse(readFileSync(join(hosts, readdirSync(hosts)[0]), 'utf8'));
    expect(readFileSync(path, 'utf8')).toContain(join(packageOf(source), 'dist/reins.js'));
  });
});

describe('the package', () => {
  const project = projectOf('npm pack');
  const installed = packageOf('npm pack');

  function checkTypes(files, types) {
    const compilerOptions = { strict: true, noEmit: true, module: 'NodeNext', target: 'ES2022', types };
    const config = { compilerOptions: { ...compilerOptions, typeRoots: [resolve('node_modules/@types')] }, files };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config));
    return run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', project]);
  }

  test('has types that work in a strict project with no Playwright, and with it', async () => {
    cpSync('examples', project, { recursive: true });
    cpSync('test/package/capability-types.ts', join(project, 'types.ts'));
    expect(existsSync(join(project, 'node_modules/playwright-core'))).toBe(false);
    expect(await checkTypes(['types.ts'], [])).toBe('');
    symlinkSync(realpathSync('node_modules/playwright-core'), join(project, 'node_modules/playwright-core'));
    expect(await checkTypes(['login.ts', 'scrape.ts', 'playwright.ts'], ['node'])).toBe('');
  });

  const filesOf = (root) =>
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));

  test('runs on Node alone, and depends only on the packages whose types it shows', async () => {
    const entryPoints = ['index.js', 'reins.js', 'pdf/worker.js'].map((file) => join(installed, 'dist', file));
    const options = { bundle: true, packages: 'external', platform: 'node', format: 'esm', outdir: 'unused' };
    const { metafile } = await build({ ...options, entryPoints, metafile: true, write: false, logLevel: 'error' });
    const imports = Object.values(metafile.inputs).flatMap(({ imports }) => imports);
    const packages = imports.filter(({ external, path }) => external && !isBuiltin(path)).map(({ path }) => path);
    // The downloader's proxy agent tries this one only under an option that the downloader never sets.
    expect(packages).toEqual(['kerberos']);

    const types = filesOf(join(installed, 'dist/types')).map((path) => readFileSync(path, 'utf8'));
    const named = [...types.join().matchAll(/(?:from |import\()['"]([^.'"][^'"]*)/g)].map(([, name]) => name);
    const { dependencies, peerDependencies } = manifest;
    expect(Object.keys({ ...dependencies, ...peerDependencies })).toEqual(expect.arrayContaining(named));
    expect(named).toEqual(expect.arrayContaining(Object.keys(dependencies)));
  });

  test('takes under 35 MB of a disk with 4 KB blocks, with its dependencies', () => {
    const blocks = filesOf(join(projectOf('a git URL'), 'node_modules')).map((path) =>
      Math.ceil(statSync(path).size / 4096),
    );
    expect(blocks.reduce((sum, each) => sum + each) * 4096).toBeLessThan(35e6);
  });

  test('holds the build and the manual, and nothing else', () => {
    const expected = [
      /^(package\.json|LICENSE|(README|CHANGELOG|SKILL)\.md|docs\/[\w-]+\.(md|png))$/,
      /^dist\/(index\.js|reins\.js|BUNDLED-LICENSES\.txt|chunks\/([\w.-]+\.js|xdg-open)|types\/.*\.d\.ts)$/,
      /^dist\/(pdf\/(worker\.js|cmaps\/.*)|extension\/[\w-]+\.(js|json|html|css|png))$/,
    ];
    const paths = filesOf(installed).map((path) => relative(installed, path));
    expect(paths.filter((path) => !expected.some((pattern) => pattern.test(path)))).toEqual([]);
    expect(paths).toEqual(expect.arrayContaining(['SKILL.md', 'docs/first-task.md', 'dist/chunks/xdg-open']));
  });

  test('becomes a plugin and a desktop bundle, each of which opens a page', async () => {
    await run(process.execPath, ['--import', 'tsx', 'scripts/hosts/main.ts'], { cwd: checkout });
    expect(readdirSync(join(checkout, 'release'))).toEqual(['claude-code', 'reins.mcpb']);
    const skill = readFileSync(join(checkout, 'release/claude-code/skills/reins/SKILL.md'), 'utf8');
    expect(skill).toContain(readFileSync('SKILL.md', 'utf8'));
  });

  test('carries the licences of what it bundles', () => {
    const licences = readFileSync(join(installed, 'dist/BUNDLED-LICENSES.txt'), 'utf8');
    for (const name of ['@modelcontextprotocol/server', 'ai', 'commander', 'react', 'rxjs']) {
      expect(licences).toMatch(new RegExp(`^${name} [\\d.]+ \\(.+\\)\n\n\\S`, 'm'));
    }
  });
});
