import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';

/** Resolves to stdout. A failure's message holds all that the program said. */
export async function run(program, args, options) {
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

/** Runs offline, and without the variables by which `npm test` tells its scripts where the checkout is. */
export function npm(args, cwd) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|_prefix$/i.test(name));
  const quiet = { npm_config_audit: 'false', npm_config_fund: 'false', npm_config_update_notifier: 'false' };
  return run('npm', args, { cwd, env: { ...Object.fromEntries(inherited), ...quiet, npm_config_offline: 'true' } });
}

/**
 * The checkout's lock, with an address for each package. npm then asks no registry where a package is, and finds its
 * archive by checksum in the cache that installing the checkout filled.
 */
function cachedLock(keep = () => true) {
  const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const packages = Object.entries(lock.packages)
    .filter(keep)
    .map(([path, entry]) => [path, path ? { ...entry, resolved: `http://127.0.0.1:1/${path}.tgz` } : entry]);
  return JSON.stringify({
    lockfileVersion: lock.lockfileVersion,
    packages: { '': {}, ...Object.fromEntries(packages) },
  });
}

/**
 * Drops the libraries that only tests drive. They are most of what an install from git would unpack.
 * The downloader's two optional peers are named by no source of ours.
 */
async function keepBuildDependencies(folder) {
  const outsideBuild = ['test', 'bench', 'fixtures', 'scripts/hosts', 'vitest.config.ts'].map((path) => `:!${path}`);
  const grep = ['grep', '--no-index', '-h', '', '--', '*.ts', '*.tsx', '*.js', ...outsideBuild];
  const source = await run('git', grep, { cwd: folder, maxBuffer: 2 ** 26 });
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const isNamed = ([name]) =>
    /^@types\/|^(yauzl|proxy-agent)$/.test(name) || new RegExp(`['/]${name}['/]`).test(source);
  manifest.devDependencies = Object.fromEntries(Object.entries(manifest.devDependencies).filter(isNamed));
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  await npm(['install', '--package-lock-only', '--ignore-scripts'], folder);
}

/** The checkout as a repository of its own, with nothing built: packing builds, and other tests are using dist/. */
export async function copyCheckout(folder) {
  const left = /^(node_modules|dist|release|\.git)$|\.generated\.ts$/;
  cpSync('.', folder, { recursive: true, filter: (path) => !left.test(relative('.', path)) });
  writeFileSync(join(folder, 'package-lock.json'), cachedLock());
  await keepBuildDependencies(folder);
  const settings = ['user.name=Test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Copy']]) {
    await run('git', [...settings, ...args], { cwd: folder });
  }
  symlinkSync(realpathSync('node_modules'), join(folder, 'node_modules'));
}

/** A new project that depends on `source`. Its lock steers npm to the cached versions, and npm drops the unneeded. */
export async function installInto(project, source) {
  const forUsers = cachedLock(([path, { dev }]) => path && !dev);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  writeFileSync(join(project, 'package-lock.json'), forUsers);
  await npm(['install', source], project);
}
