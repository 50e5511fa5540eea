// Makes a checkout ready to run: dependencies, build and, without --no-browser, a browser.
// With --quick it builds only what the quick tests need, and looks for no browser.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { needsInstall } from './dependencies.js';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Output goes to stderr, which leaves stdout to the command that set-up precedes. */
function run(program, args) {
  // On Windows npm is a batch file, which only a shell runs.
  const shell = program === 'npm' && process.platform === 'win32';
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], shell });
  if (status === 0) return;
  console.error(`Set-up stopped: \`${[program, ...args].join(' ')}\` failed${error ? ` (${error.message})` : ''}.`);
  process.exit(status ?? 1);
}

if (needsInstall(root)) {
  // Under `npm install --global` or `npm pack --dry-run`, npm hands those settings down to this script.
  // Without --ignore-scripts, `prepare` would start set-up again.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-global', '--no-dry-run', '--prefix', '.']);
}
const runScript = (...args) => run(process.execPath, ['--import', 'tsx', ...args]);
if (process.argv.includes('--quick')) runScript('scripts/build.ts', '--quick');
else {
  run('npm', ['run', '--silent', '--no-global', 'build']);
  if (!process.argv.includes('--no-browser')) runScript('scripts/setup-browser.ts');
}
