// Runs Reins beside its peers: npm run bench -- [FOLDER of HTML pages] [--rounds N] [--alone] [--newest]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { useScratchHome } from '../../fixtures/scratch-home.ts';
import { floor } from './floor.ts';
import { installPeers } from './install.ts';
import { devtools, playwright, reins } from './mcp-contenders.ts';
import { measure } from './measure.ts';
import { installPages } from './packaged-pages.ts';
import { report } from './report.ts';
import { agentBrowser, playwrightCli, reinsShell } from './shell-contenders.ts';
import { serveSite } from './site.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' }, alone: { type: 'boolean' }, newest: { type: 'boolean' } },
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number, such as 3.');

/** One script starts Chrome for everyone, and lets it resolve no name but this machine's. */
function loopbackChrome(chrome: string, folder: string): string {
  const flags = [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const words = [chrome, ...flags].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const script = join(folder, 'chrome');
  writeFileSync(script, `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return script;
}

const folder = await useScratchHome();
const setting = { folder, chrome: loopbackChrome(await findChrome(), folder) };
const installed = values.alone ? undefined : installPeers(join(folder, 'peers'), values);
const peers = installed && [
  playwright(installed.playwright, setting),
  devtools(installed.devtools, setting),
  playwrightCli(installed.playwrightCli, setting),
  agentBrowser(installed.agentBrowser, setting),
];
const saved = positionals[0] && resolve(process.env.INIT_CWD ?? '', positionals[0]);
const site = await serveSite(installPages(join(folder, 'pages')), saved);
const contenders = [reins(setting), reinsShell(setting), floor(setting), ...(peers ?? [])];
const [ours, shell, bare, ...theirs] = await measure(contenders, site, rounds).finally(site.close);

const browser = execFileSync(setting.chrome, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
console.log(`${browser}; Node ${process.version}; ${cpus().length} cores of ${cpus()[0]?.model}\n`);
if (ours && shell && bare) console.log(report({ reins: ours, shell, floor: bare, peers: theirs }));
